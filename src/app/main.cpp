#include <CLI/CLI.hpp>

#include "app/bench.hpp"
#include "app/check.hpp"
#include "app/completion.hpp"
#include "app/info.hpp"
#include "app/init.hpp"
#include "app/launch.hpp"
#include "app/occupancy.hpp"
#include "app/pace.hpp"
#include "app/preview.hpp"
#include "app/report.hpp"
#include "app/run.hpp"
#include "app/schema.hpp"
#include "app/sweep.hpp"
#include "app/sweep/bench.hpp"
#include "app/sweep/places.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "device/sharing.hpp"
#include "output/together.hpp"

namespace saltation {
namespace {

void add_overrides(CLI::App& command, std::vector<std::string>& overrides) {
  // Taken one by one, or a YAML list in brackets would be split at its commas.
  command
      .add_option_function<std::string>(
          "--set", [&](const std::string& text) { overrides.push_back(text); },
          "Change or add a key of the case; may be repeated")
      ->type_name("KEY.PATH=VALUE")
      ->trigger_on_parse();
}

void add_backend(CLI::App& command, BackendChoice& backend) {
  const auto choose = [&](const std::string& name) {
    backend = name == "cuda"  ? BackendChoice::cuda
              : name == "cpu" ? BackendChoice::cpu
                              : BackendChoice::automatic;
  };
  command
      .add_option_function<std::string>("--backend", choose,
                                        "Where to run; by default a GPU if there is one")
      ->check(CLI::IsMember({"auto", "cuda", "cpu"}));
}

void add_max_wall(CLI::App& command, std::optional<double>& seconds) {
  const auto read = [&](const std::string& text) {
    if (text.ends_with('m') && parse_number(trimmed(text.substr(0, text.size() - 1)))) {
      throw CLI::ValidationError("--max-wall", "m is metres; for minutes, write " + text + "in");
    }
    try {
      seconds = parse_quantity(text, dimension::time);
    } catch (const Error& error) {
      throw CLI::ValidationError("--max-wall", error.what());
    }
    if (*seconds <= 0) throw CLI::ValidationError("--max-wall", "write a time above 0, such as 2h");
  };
  command
      .add_option_function<std::string>(
          "--max-wall", read, "Stop with a checkpoint after this long, such as 2h or 90min")
      ->type_name("TIME");
}

void add_quiet(CLI::App& command) {
  command.add_flag_callback(
      "--quiet", [] { set_verbosity(Verbosity::warnings); }, "Print only warnings and errors");
}

CLI::App& add_sweep(CLI::App& program, SweepOptions& options) {
  CLI::App& command = *program.add_subcommand("sweep", "Run many variants of a case at once");
  command.add_option("sweep", options.file, "A YAML sweep")->required();
  command.add_option("--output", options.output, "The folder for results; by default output/NAME");
  add_backend(command, options.backend);
  add_overrides(command, options.overrides);
  command.add_flag("--overwrite", options.overwrite, "Replace the results of an earlier sweep");
  command.add_flag("--resume", options.resume, "Run what an earlier sweep left undone")
      ->excludes("--overwrite");
  command.add_flag("--check", options.check, "Check every member, and run and write nothing");
  add_max_wall(command, options.max_wall);
  command
      .add_option("--at-once", options.at_once,
                  "The members that a rank runs at a time; by default what suits its device")
      ->check(CLI::Range(1, most_places));
  add_quiet(command);
  return command;
}

CLI::App& add_occupancy(CLI::App& program, OccupancyOptions& options) {
  CLI::App& command =
      *program.add_subcommand("occupancy", "Work out how a kernel fills a card; needs no GPU");
  command
      .add_option("--gpu", options.gpu, "A card, such as h100, or an architecture, such as sm_90")
      ->type_name("NAME")
      ->required();
  command.add_option("--threads", options.threads, "In a block; by default a table of all sizes");
  command.add_option("--registers", options.registers, "For each thread; by default none");
  command.add_option("--shared", options.shared_bytes, "Shared memory for each block")
      ->type_name("BYTES");
  command.add_option("--blocks", options.blocks, "In the launch, to count its waves");
  command.add_option("--sms", options.sms, "Override the card's count of SMs");
  command.add_option("--max-threads", options.max_threads, "Override the threads that an SM holds");
  command.add_option("--max-blocks", options.max_blocks, "Override the blocks that an SM holds");
  command.add_flag("--json", options.json, "Print JSON");
  return command;
}

CLI::App& add_init(CLI::App& program, InitOptions& options) {
  CLI::App& command = *program.add_subcommand("init", "Copy an example, with its meshes");
  command.add_option("example", options.example, "By default they are listed")
      ->type_name("EXAMPLE");
  command.add_option("folder", options.folder, "By default the working directory");
  return command;
}

void check_and_preview(const Ranks& ranks, const CheckOptions& options,
                       const std::filesystem::path& output) {
  on_first_rank(ranks, [&] { check(options); });
  if (options.json && ranks.is_first()) set_verbosity(Verbosity::warnings);
  const auto folder = preview(ranks, {options.case_file, options.overrides, output});
  inform("preview    " + folder.string());
}

void require_known_command(const CLI::App& program, std::string_view word) {
  Words known;
  for (const CLI::App* command : program.get_subcommands({}))
    known.emplace_back(command->get_name());
  if (word.starts_with('-') || contains(known, word)) return;
  throw CLI::ValidationError("unknown command " + in_quotes(word) + "; " + suggestion(word, known));
}

int dispatch(int argc, char** argv) {
  CLI::App program(
      "Simulates grains, fluid and heat on GPUs, with the same bits on any number of ranks.",
      "saltation");
  program.set_version_flag("--version", "saltation " SALTATION_VERSION);
  program.require_subcommand(1);

  RunOptions run_options;
  CLI::App& run_command = *program.add_subcommand("run", "Run a case");
  run_command.add_option("case", run_options.case_file, "A YAML case")->required();
  run_command.add_option("--output", run_options.output,
                         "The folder for results; by default output/NAME");
  add_backend(run_command, run_options.backend);
  add_overrides(run_command, run_options.overrides);
  run_command.add_flag("--overwrite", run_options.overwrite,
                       "Replace the results of an earlier run");
  run_command
      .add_flag("--resume", run_options.resume, "Go on from the newest checkpoint, if there is one")
      ->excludes("--overwrite");
  add_max_wall(run_command, run_options.max_wall);
  add_quiet(run_command);

  SweepOptions sweep_options;
  const CLI::App& sweep_command = add_sweep(program, sweep_options);

  CheckOptions check_options;
  CLI::App& check_command =
      *program.add_subcommand("check", "Check a case and say what follows from it");
  check_command.add_option("case", check_options.case_file, "A YAML case")->required();
  add_overrides(check_command, check_options.overrides);
  check_command.add_option("--ranks", check_options.ranks, "The ranks to plan for")
      ->check(CLI::Range(1, 1000000));
  check_command.add_flag("--json", check_options.json, "Print JSON");
  bool previews = false;
  std::filesystem::path preview_folder;
  check_command.add_flag("--preview", previews, "Write the first snapshot, and take no step");
  check_command
      .add_option("--output", preview_folder, "The folder for it; by default output/NAME-preview")
      ->needs("--preview");

  InitOptions init_options;
  const CLI::App& init_command = add_init(program, init_options);
  const CLI::App& schema_command =
      *program.add_subcommand("schema", "Print a JSON Schema of the case file, for editors");

  ReportOptions report_options;
  CLI::App& report_command = *program.add_subcommand("report", "Show where a run's time went");
  report_command.add_option("folder", report_options.folder, "A run's results")->required();
  report_command.add_flag("--csv", report_options.csv,
                          "Print a row for each step, rank and kernel");
  report_command
      .add_option_function<std::string>(
          "--trace", [&](const std::string& file) { report_options.trace = file; },
          "Write a timeline for Perfetto; by default to trace.json among the results")
      ->expected(0, 1)
      ->type_name("[FILE]")
      ->excludes("--csv");

  BenchOptions bench_options;
  CLI::App& bench_command = *program.add_subcommand("bench", "Measure the speed of this machine");
  bench_command.add_option("names", bench_options.names,
                           "The benchmarks to run; by default those that suit the device");
  add_backend(bench_command, bench_options.backend);
  add_overrides(bench_command, bench_options.overrides);
  bench_command.add_flag("--techniques", bench_options.techniques,
                         "Time ways to be fast with each off and on; the names are then theirs");
  bool bench_sweeps = false;
  std::filesystem::path sweep_trace;
  bench_command
      .add_flag("--sweep", bench_sweeps,
                "Time drums at once and one after another; the names are then counts of them")
      ->excludes("--techniques");
  bench_command.add_option("--trace", sweep_trace, "Write a timeline of the drums for Perfetto")
      ->type_name("FILE")
      ->needs("--sweep");
  bench_command.add_flag("--json", bench_options.json, "Print JSON");

  OccupancyOptions occupancy_options;
  const CLI::App& occupancy_command = add_occupancy(program, occupancy_options);

  bool kernels = false;
  program.add_subcommand("info", "Show what this build has and what it finds here")
      ->add_flag("--kernels", kernels, "List every kernel with its occupancy on the first GPU");

  std::string shell = "bash";
  CLI::App& completion_command =
      *program.add_subcommand("completion", "Print a script with which a shell completes commands");
  completion_command.add_option("shell", shell, "By default bash")
      ->check(CLI::IsMember({"bash", "zsh"}));

  try {
    if (argc > 1) require_known_command(program, argv[1]);
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return run_alone([&] { program.exit(request); });
  } catch (const CLI::ParseError& error) {
    return run_alone([&] {
      const std::string cause = error.what();
      throw Error(ExitCode::bad_input,
                  cause + (cause.ends_with('?') ? "" : "; see saltation --help"));
    });
  }

  if (run_command.parsed()) {
    catch_stop_signals();
    return run_on_ranks([&](const Ranks& ranks) { run(ranks, run_options); });
  }
  if (sweep_command.parsed()) {
    catch_stop_signals();
    ask_for_all_queues();
    return run_on_ranks([&](const Ranks& ranks) { sweep(ranks, sweep_options); });
  }
  if (bench_command.parsed()) {
    set_verbosity(Verbosity::warnings);
    if (bench_sweeps) ask_for_all_queues();
    return run_on_ranks([&](const Ranks& ranks) {
      bench_sweeps ? bench_sweep(ranks, bench_options, sweep_trace) : bench(ranks, bench_options);
    });
  }
  if (previews) {
    return run_on_ranks(
        [&](const Ranks& ranks) { check_and_preview(ranks, check_options, preview_folder); });
  }
  if (init_command.parsed()) return run_alone([&] { init(init_options); });
  if (schema_command.parsed()) return run_alone(print_schema);
  if (completion_command.parsed())
    return run_alone([&] { print_completion(program, shell, {{"EXAMPLE", example_names()}}); });
  if (check_command.parsed()) return run_alone([&] { check(check_options); });
  if (report_command.parsed()) return run_alone([&] { report(report_options); });
  if (occupancy_command.parsed()) return run_alone([&] { occupancy(occupancy_options); });
  return run_alone(kernels ? list_kernels : info);
}

}  // namespace
}  // namespace saltation

int main(int argc, char** argv) {
  try {
    return saltation::dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(saltation::ExitCode::machine);
  }
}
