#include "case/stages/stage_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/units.hpp"
#include "base/vector_of.hpp"
#include "case/fingerprint.hpp"
#include "case/stages/stage_trees.hpp"
#include "case/yaml/yaml.hpp"

namespace saltation {
namespace {

constexpr auto ends_key = "stages.ended";
constexpr auto removed_value = "null";

std::string stage_key(const std::string& stage, std::string_view key) {
  return fmt::format("stages.{}.{}", stage, key);
}

std::string list_of_names(std::span<const std::string> names) {
  Node list{.kind = Node::Kind::list};
  for (const std::string& name : names) list.children.emplace_back().set_text(name);
  return on_one_line(list);
}

template <class Map>
void note_differences(const Map& before, const Map& now, const std::string& prefix, Map& changed,
                      Settings& removed) {
  for (const auto& [key, value] : now) {
    if (!before.contains(key) || before.at(key) != value) changed[prefix + key] = value;
  }
  for (const auto& entry : before) {
    if (!now.contains(entry.first)) removed.emplace(prefix + entry.first, removed_value);
  }
}

/// Leaves the stages up to `last`.
void drop_later_stages(Settings& settings, std::size_t last) {
  std::vector<std::string> names = names_in(settings, "stages");
  for (; names.size() > last + 1; names.pop_back()) {
    const std::string& name = names.back();
    settings.erase(stage_key(name, "duration"));
    settings.erase(stage_key(name, "stop_when"));
    std::erase_if(settings,
                  [&](auto& entry) { return entry.first.starts_with(stage_key(name, "set.")); });
  }
  settings["stages"] = list_of_names(names);
  settings.erase(ends_key);
  settings.erase("time");
}

}  // namespace

Physics physics_of_stages(const std::vector<Case>& stages, const StageTrees& trees) {
  Physics all = stages.front().physics;
  std::vector<std::string> names;
  for (const Case& setup : stages) {
    const Node& entry = trees.entry(setup.stage);
    all.settings[stage_key(names.emplace_back(entry.key), "duration")] = entry["duration"].text;
    if (setup.stop_when) all.settings[stage_key(entry.key, "stop_when")] = setup.stop_when->text;
    if (setup.stage == 0) continue;
    const Physics& before = stages[setup.stage - 1].physics;
    const std::string prefix = stage_key(entry.key, "set.");
    note_differences(before.settings, setup.physics.settings, prefix, all.settings, all.settings);
    note_differences(before.files, setup.physics.files, prefix, all.files, all.settings);
  }
  all.settings["stages"] = list_of_names(names);
  return all;
}

std::string note_of_ends(std::span<const Step> ends) {
  return fmt::format("{}\t[{}]\n", ends_key, fmt::join(ends, ", "));
}

std::vector<Step> ends_in(const Settings& settings) {
  return vector_of(names_in(settings, ends_key), [](const std::string& text) {
    return static_cast<Step>(std::clamp(parse_number(text).value_or(0), 0.0, 1e15));
  });
}

Settings in_present_stage(Settings settings) {
  const std::vector<std::string> names = names_in(settings, "stages");
  if (names.empty()) return settings;
  const std::size_t present = std::min(ends_in(settings).size(), names.size() - 1);
  for (std::size_t k = 1; k <= present; ++k) {
    const std::string prefix = stage_key(names[k], "set.");
    for (const auto& [key, value] : Settings(settings)) {
      if (!key.starts_with(prefix)) continue;
      settings[key.substr(prefix.size())] = value;
      if (value == removed_value) settings.erase(key.substr(prefix.size()));
    }
  }
  // What was still to come has no part in the state.
  drop_later_stages(settings, present);
  settings.erase(stage_key(names[present], "duration"));
  settings.erase(stage_key(names[present], "stop_when"));
  return settings;
}

void drop_what_is_to_come(Settings& before, Settings& now) {
  const std::vector<std::string> names = names_in(before, "stages");
  if (names.empty() || !now.contains("stages")) return;
  const std::size_t present = before.contains(ends_key)
                                  ? std::min(ends_in(before).size(), names.size() - 1)
                                  : names.size() - 1;
  const std::string duration = stage_key(names[present], "duration");
  const bool grows = number_in(now, duration) >= number_in(before, duration);
  for (Settings* settings : {&before, &now}) {
    drop_later_stages(*settings, present);
    settings->erase(stage_key(names[present], "stop_when"));
    if (grows) settings->erase(duration);
  }
}

bool have_same_stages(Settings before, Settings now) {
  for (Settings* settings : {&before, &now}) {
    std::erase_if(*settings, [](auto& entry) {
      return !entry.first.starts_with("stages") || entry.first == ends_key;
    });
  }
  return before == now;
}

}  // namespace saltation
