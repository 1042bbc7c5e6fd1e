// The command line: each command declares its options, and returns what then carries it out.

#include <CLI/CLI.hpp>

#include "app/bench/bench.hpp"
#include "app/commands.hpp"
#include "app/commands/completion.hpp"
#include "app/launch.hpp"
#include "app/sweep/places.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "device/device.hpp"

#include "run/run.hpp"

namespace saltation {
namespace {

/// Returns the exit code. It owns the options that the parser writes to.
using Action = std::function<int()>;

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

/// For a flag that chooses what a command does, and so is none of its options.
std::shared_ptr<bool> add_switch(CLI::App& command, const char* name, const char* help) {
  auto given = std::make_shared<bool>();
  command.add_flag(name, *given, help);
  return given;
}

/// Those that a run and a sweep share.
void add_run_options(CLI::App& command, RunOptions& options, const char* resume_help) {
  command.add_option("--output", options.output, "The folder for results; by default output/NAME");
  add_backend(command, options.backend);
  add_overrides(command, options.overrides);
  command.add_flag("--overwrite", options.overwrite,
                   "Replace the results of an earlier " + command.get_name());
  command.add_flag("--resume", options.resume, resume_help)->excludes("--overwrite");
  add_max_wall(command, options.max_wall);
  command.add_flag_callback(
      "--quiet", [] { set_verbosity(Verbosity::warnings); }, "Print only warnings and errors");
}

Action add_run(CLI::App& command) {
  const auto options = std::make_shared<RunOptions>();
  command.add_option("case", options->case_file, "A YAML case")->required();
  add_run_options(command, *options, "Go on from the newest checkpoint, if there is one");
  return [=] {
    catch_stop_signals();
    return run_on_ranks([&](const Ranks& ranks) { run(ranks, *options); });
  };
}

Action add_sweep(CLI::App& command) {
  const auto options = std::make_shared<SweepOptions>();
  command.add_option("sweep", options->case_file, "A YAML sweep")->required();
  add_run_options(command, *options, "Run what an earlier sweep left undone");
  command.add_flag("--check", options->check, "Check every member, and run and write nothing");
  command
      .add_option("--at-once", options->at_once,
                  "The members that a rank runs at a time; by default what suits its device")
      ->check(CLI::Range(1, most_places));
  return [=] {
    catch_stop_signals();
    ask_for_all_queues();
    return run_on_ranks([&](const Ranks& ranks) { sweep(ranks, *options); });
  };
}

Action add_check(CLI::App& command) {
  const auto options = std::make_shared<CheckOptions>();
  const auto folder = std::make_shared<std::filesystem::path>();
  command.add_option("case", options->case_file, "A YAML case")->required();
  add_overrides(command, options->overrides);
  command.add_option("--ranks", options->ranks, "The ranks to plan for")
      ->check(CLI::Range(1, 1000000));
  command.add_flag("--json", options->json, "Print JSON");
  const auto previews =
      add_switch(command, "--preview", "Write the first snapshot, and take no step");
  command.add_option("--output", *folder, "The folder for it; by default output/NAME-preview")
      ->needs("--preview");
  return [=] {
    if (!*previews) return run_alone([&] { check(*options); });
    return run_on_ranks([&](const Ranks& ranks) { check_and_preview(ranks, *options, *folder); });
  };
}

Action add_init(CLI::App& command) {
  const auto options = std::make_shared<InitOptions>();
  command.add_option("example", options->example, "By default they are listed")
      ->type_name("EXAMPLE");
  command.add_option("folder", options->folder, "By default the working directory");
  return [=] { return run_alone([&] { init(*options); }); };
}

Action add_schema(CLI::App& command) {
  const auto markdown =
      add_switch(command, "--markdown", "Print the manual's page of keys instead");
  return [=] { return run_alone(*markdown ? print_reference : print_schema); };
}

Action add_report(CLI::App& command) {
  const auto options = std::make_shared<ReportOptions>();
  command.add_option("folder", options->folder, "A run's results")->required();
  command.add_flag("--csv", options->csv, "Print a row for each step, rank and kernel");
  command
      .add_option_function<std::string>(
          "--trace", [=](const std::string& file) { options->trace = file; },
          "Write a timeline for Perfetto; by default to trace.json among the results")
      ->expected(0, 1)
      ->type_name("[FILE]")
      ->excludes("--csv");
  return [=] { return run_alone([&] { report(*options); }); };
}

Action add_bench(CLI::App& command) {
  const auto options = std::make_shared<BenchOptions>();
  const auto trace = std::make_shared<std::filesystem::path>();
  command.add_option("names", options->names,
                     "The benchmarks to run; by default those that suit the device");
  add_backend(command, options->backend);
  add_overrides(command, options->overrides);
  command.add_flag("--techniques", options->techniques,
                   "Time ways to be fast with each off and on; the names are then theirs");
  const auto sweeps =
      add_switch(command, "--sweep",
                 "Time drums at once and one after another; the names are then counts of them");
  command.get_option("--sweep")->excludes("--techniques");
  command.add_option("--trace", *trace, "Write a timeline of the drums for Perfetto")
      ->type_name("FILE")
      ->needs("--sweep");
  command.add_flag("--json", options->json, "Print JSON");
  return [=] {
    set_verbosity(Verbosity::warnings);
    if (!*sweeps) return run_on_ranks([&](const Ranks& ranks) { bench(ranks, *options); });
    ask_for_all_queues();
    return run_on_ranks([&](const Ranks& ranks) { bench_sweep(ranks, *options, *trace); });
  };
}

Action add_occupancy(CLI::App& command) {
  const auto options = std::make_shared<OccupancyOptions>();
  command
      .add_option("--gpu", options->gpu, "A card, such as h100, or an architecture, such as sm_90")
      ->type_name("NAME")
      ->required();
  command.add_option("--threads", options->threads, "In a block; by default a table of all sizes");
  command.add_option("--registers", options->registers, "For each thread; by default none");
  command.add_option("--shared", options->shared_bytes, "Shared memory for each block")
      ->type_name("BYTES");
  command.add_option("--blocks", options->blocks, "In the launch, to count its waves");
  command.add_option("--sms", options->sms, "Override the card's count of SMs");
  command.add_option("--max-threads", options->max_threads,
                     "Override the threads that an SM holds");
  command.add_option("--max-blocks", options->max_blocks, "Override the blocks that an SM holds");
  command.add_flag("--json", options->json, "Print JSON");
  return [=] { return run_alone([&] { occupancy(*options); }); };
}

Action add_info(CLI::App& command) {
  const auto kernels =
      add_switch(command, "--kernels", "List every kernel with its occupancy on the first GPU");
  return [=] { return run_alone(*kernels ? list_kernels : info); };
}

Action add_completion(CLI::App& command) {
  const auto shell = std::make_shared<std::string>("bash");
  command.add_option("shell", *shell, "By default bash")->check(CLI::IsMember({"bash", "zsh"}));
  return [shell, program = command.get_parent()] {
    return run_alone([&] { print_completion(*program, *shell, {{"EXAMPLE", example_names()}}); });
  };
}

struct Command {
  const char* name;
  const char* purpose;
  Action (*add)(CLI::App&);
};

constexpr auto commands = std::to_array<Command>({
    {"run", "Run a case", add_run},
    {"sweep", "Run many variants of a case at once", add_sweep},
    {"check", "Check a case and say what follows from it", add_check},
    {"init", "Copy an example, with its meshes", add_init},
    {"schema", "Print a JSON Schema of the case file, for editors", add_schema},
    {"report", "Show where a run's time went", add_report},
    {"bench", "Measure the speed of this machine", add_bench},
    {"occupancy", "Work out how a kernel fills a card; needs no GPU", add_occupancy},
    {"info", "Show what this build has and what it finds here", add_info},
    {"completion", "Print a script with which a shell completes commands", add_completion},
});

void require_known_command(std::string_view word) {
  Words known;
  for (const Command& command : commands) known.emplace_back(command.name);
  if (word.starts_with('-') || contains(known, word)) return;
  throw CLI::ValidationError("unknown command " + in_quotes(word) + "; " + suggestion(word, known));
}

int dispatch(int argc, char** argv) {
  CLI::App program(
      "Simulates grains, fluid and heat on GPUs, with the same bits on any number of ranks.",
      "saltation");
  program.set_version_flag("--version", "saltation " SALTATION_VERSION);
  program.require_subcommand(1);
  std::map<std::string, Action> actions;
  for (const auto& [name, purpose, add] : commands)
    actions[name] = add(*program.add_subcommand(name, purpose));

  try {
    if (argc > 1) require_known_command(argv[1]);
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return run_alone([&] { program.exit(request); });
  } catch (const CLI::ParseError& error) {
    return run_alone([&] {
      const std::string cause = error.what();
      refuse_input(cause + (cause.ends_with('?') ? "" : "; see saltation --help"));
    });
  }
  return actions.at(program.get_subcommands().front()->get_name())();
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
