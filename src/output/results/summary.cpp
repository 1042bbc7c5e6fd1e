#include "output/results/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/vector_of.hpp"
#include "output/files.hpp"
#include "output/results/series_reader.hpp"

namespace saltation {
namespace {

using Document = nlohmann::ordered_json;

constexpr int summary_format = 1;
constexpr std::array status_names{"finished", "unstable", "stopped", "failed"};

nlohmann::json read_summary(const std::filesystem::path& output_folder) {
  return nlohmann::json::parse(read_whole(output_folder / "summary.json"), nullptr, false);
}

/// Null where the file or the key is missing or damaged.
nlohmann::json read_entry(const std::filesystem::path& output_folder, const char* key) {
  const nlohmann::json json = read_summary(output_folder);
  return json.contains(key) ? json[key] : nlohmann::json();
}

std::string text_of_document(const Document& json) {
  // Names come from the case file, which need not be valid UTF-8.
  return json.dump(2, ' ', false, Document::error_handler_t::replace) + '\n';
}

Document entry_of_stage(const StageSpan& stage) {
  return {{"name", stage.name},
          {"first_step", stage.first_step},
          {"last_step", stage.last_step},
          {"from", stage.from},
          {"until", stage.until}};
}

std::vector<StageSpan> stages_in(const nlohmann::json& summary) {
  try {
    return vector_of(summary.at("stages"), [](const nlohmann::json& stage) {
      return StageSpan{stage.at("name"), stage.at("first_step"), stage.at("last_step"),
                       stage.at("from"), stage.at("until")};
    });
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

/// Changes with any key of the measure.
std::string fingerprint_of(const Measure& measure) {
  const Document keys{measure.name,
                      vector_of(measure.terms, &Measure::Term::column),
                      vector_of(measure.terms, &Measure::Term::sign),
                      measure.take_name(),
                      measure.from,
                      measure.until,
                      measure.stage,
                      measure.per_text,
                      measure.unit_name};
  return fmt::format("{:016x}", hash_of_text(text_of_document(keys), 0));
}

/// That of this very measure among a summary's; else nullptr.
const nlohmann::json* entry_of_measure(const nlohmann::json& entries, const Measure& measure) {
  const std::string fingerprint = fingerprint_of(measure);
  for (const nlohmann::json& entry : entries) {
    if (entry.contains("fingerprint") && entry["fingerprint"] == fingerprint) return &entry;
  }
  return nullptr;
}

double figure_in(const nlohmann::json& entry, const char* key, double otherwise) {
  return entry.contains(key) && entry[key].is_number() ? entry[key].get<double>() : otherwise;
}

/// What is not a number becomes null.
Document entries_of_measures(const std::vector<Measured>& results) {
  Document entries = Document::object();
  for (const Measured& result : results) {
    entries[result.measure.name] = {
        {"value", result.estimate.value},
        {"uncertainty", result.estimate.uncertainty},
        {"unit", result.measure.si_unit_name},
        {"text", result.text()},
        {"definition", result.definition()},
        {"note", result.note},
        {"columns", vector_of(result.measure.terms, &Measure::Term::column)},
        {"fingerprint", fingerprint_of(result.measure)}};
  }
  return entries;
}

std::size_t letters_in(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

std::string results_text(const Summary& summary) {
  std::size_t names = 0, values = 0;
  for (const Measured& result : summary.measures) {
    names = std::max(names, letters_in(result.measure.name));
    values = std::max(values, letters_in(result.text()));
  }
  std::string text;
  for (const Measured& result : summary.measures) {
    text += fmt::format("{}  {:{}}  {:{}}  {}{}", text.empty() ? "" : "\n",
                        excerpt(result.measure.name, 200), names, result.text(), values,
                        result.definition(), result.note.empty() ? "" : "; " + result.note);
  }
  return text;
}

std::vector<Measured> measures_in(const std::filesystem::path& output_folder,
                                  const std::vector<Measure>& measures) {
  if (measures.empty()) return {};
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  const nlohmann::json summary = read_summary(output_folder);
  std::vector<Measured> results =
      take_measures(output_folder, measures, stages_in(summary), figure_in(summary, "time_step", 0),
                    figure_in(summary, "time", none));
  if (!summary.contains("measures")) return results;
  for (Measured& result : results) {
    const nlohmann::json* kept = entry_of_measure(summary["measures"], result.measure);
    if (kept == nullptr) continue;
    result.estimate = {figure_in(*kept, "value", none), figure_in(*kept, "uncertainty", none)};
    const nlohmann::json note = kept->value("note", nlohmann::json());
    result.note = note.is_string() ? note.get<std::string>() : "";
  }
  return results;
}

bool has_measures(const std::filesystem::path& output_folder,
                  const std::vector<Measure>& measures) {
  const nlohmann::json entries = read_entry(output_folder, "measures");
  return entries.size() == measures.size() &&
         std::ranges::all_of(measures, [&](const Measure& measure) {
           return entry_of_measure(entries, measure) != nullptr;
         });
}

void require_whole_series(const std::filesystem::path& output_folder) {
  constexpr auto sequel =
      "so no results can be taken from it; put back the file that the run wrote, or remove the "
      "run's "
      "folder to run it again";
  const std::filesystem::path path = output_folder / "series.csv";
  SeriesReader series(path, sequel);
  if (!series.next()) refuse_input("{}: it is missing or has no rows, {}", path.string(), sequel);
  while (series.next()) {
  }
  const double last = figure_in(read_summary(output_folder), "steps", 0);
  if (static_cast<double>(series.step()) < last)
    refuse_input("{}: it ends at step {} of {:.0f}, {}", path.string(), series.step(), last,
                 sequel);
}

std::string renew_measures(const std::filesystem::path& output_folder,
                           const std::vector<Measure>& measures) {
  const std::filesystem::path path = output_folder / "summary.json";
  const Summary summary{.measures = measures_in(output_folder, measures)};
  if (!has_measures(output_folder, measures)) {
    Document json = Document::parse(read_whole(path));
    json["measures"] = entries_of_measures(summary.measures);
    set_aside_if_edited(path);
    write_listed(path, text_of_document(json));
  }
  return results_text(summary);
}

std::string to_json(const Summary& summary) {
  return text_of_document({
      {"format", summary_format},
      {"version", SALTATION_VERSION},
      {"name", summary.name},
      {"status", status_names.at(static_cast<std::size_t>(summary.status))},
      {"condition_met", summary.condition_met},
      {"measures", entries_of_measures(summary.measures)},
      {"stages", vector_of(summary.stages, entry_of_stage)},
      {"steps", summary.steps},
      {"time", summary.time},
      {"time_step", summary.time_step},
      {"particles", summary.particles},
      {"inserted", summary.inserted},
      {"pinched", summary.pinched},
      {"greatest_overlap", summary.greatest_overlap},
      {"stability_used", summary.stability_used},
      {"cells", summary.cells},
      {"groups", summary.groups},
      {"choked", summary.choked},
      {"state_hash", summary.state_hash},
      {"ranks", summary.ranks},
      {"threads", summary.threads},
      {"backend", summary.backend},
      {"device", summary.device},
      {"transport", summary.transport},
      {"schedule", summary.schedule},
      {"mps", summary.mps},
      {"ipc", summary.ipc},
      {"rebuilds", summary.rebuilds},
      {"worst_imbalance", summary.worst_imbalance},
      {"mpi_messages_per_step", summary.mpi_messages_per_step},
      {"mpi_collectives_per_step", summary.mpi_collectives_per_step},
      {"mpi_bytes_per_step", summary.mpi_bytes_per_step},
      {"mpi_peers", summary.mpi_peers},
      {"wall_seconds", summary.wall_seconds},
      {"stepping_seconds", summary.stepping_seconds},
      {"output_wait_seconds", summary.output_wait_seconds},
      {"particle_steps_per_second", summary.particle_steps_per_second},
      {"cell_updates_per_second", summary.cell_updates_per_second},
      {"peak_host_bytes", summary.peak_host_bytes},
      {"peak_device_bytes", summary.peak_device_bytes},
  });
}

std::optional<RunStatus> status_in(const std::filesystem::path& output_folder) {
  const nlohmann::json status = read_entry(output_folder, "status");
  for (std::size_t k = 0; k < status_names.size(); ++k) {
    if (status == status_names.at(k)) return static_cast<RunStatus>(k);
  }
  return std::nullopt;
}

bool has_finished(const std::filesystem::path& output_folder, std::int64_t last_step,
                  const std::string& condition) {
  return status_in(output_folder) == RunStatus::finished &&
         (read_entry(output_folder, "steps") == last_step ||
          (!condition.empty() && read_entry(output_folder, "condition_met") == condition));
}

std::string state_hash_in(const std::filesystem::path& output_folder) {
  const nlohmann::json hash = read_entry(output_folder, "state_hash");
  return hash.is_string() ? hash.get<std::string>() : "";
}

std::string output_limit_note(const Summary& summary) {
  const double waited = summary.output_wait_seconds;
  // Every run waits a moment for its last files.
  if (waited < 0.5 || waited < 0.2 * summary.wall_seconds) return "";
  return fmt::format(
      "Output was the limit: the run waited {:.3g} s of {:.3g} s for the disk; write "
      "fewer snapshots, fields or checkpoints, or use a faster disk",
      waited, summary.wall_seconds);
}

std::string output_limit_in(const std::filesystem::path& output_folder) {
  const auto seconds = [&](const char* key) {
    const nlohmann::json entry = read_entry(output_folder, key);
    return entry.is_number() ? entry.get<double>() : 0;
  };
  return output_limit_note({.wall_seconds = seconds("wall_seconds"),
                            .output_wait_seconds = seconds("output_wait_seconds")});
}

}  // namespace saltation
