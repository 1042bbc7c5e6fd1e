#include "case/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "base/vector_of.hpp"
#include "case/schema/keys.hpp"
#include "case/stages/stage_settings.hpp"
#include "case/yaml/yaml.hpp"
#include "kernels/core/random.hpp"

namespace saltation {
namespace {

constexpr auto last_step_key = "time";
constexpr std::size_t most_changes = 20;

std::uint64_t hash_of(std::string_view bytes, std::uint64_t hash = 0) {
  for (std::size_t at = 0; at < bytes.size(); at += sizeof hash) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, std::min(sizeof word, bytes.size() - at));
    hash = combine(hash, word);
  }
  return combine(hash, bytes.size());
}

std::string content_text(std::uint64_t hash) { return fmt::format("content {:016x}", hash); }

std::string content_in(const std::filesystem::path& file) {
  std::ifstream input = open_input(file);
  std::uint64_t hash = 0;
  while (input.peek() != EOF) hash = hash_of(read_up_to(input, 1 << 16), hash);
  return content_text(hash);
}

bool is_free(const std::string& path) {
  static const Words free{"format",    "output",   "probes",     "measure",
                          "execution", "time.end", "time.steps", "time.stop_when"};
  return contains(free, path);
}

void note(const Node& node, const std::string& path, Type type, Physics& physics);

/// Defaults are left out, so that a key which a later version adds is no change.
void note_keys(const Node& map, const std::string& prefix, const Type& type, Physics& physics) {
  for (const Node& entry : map.children) {
    const Key& key = *find_key(type.section, entry.key);
    const std::string path = prefix + entry.key;
    if (is_free(path) || (!key.fallback.empty() && on_one_line(entry) == key.fallback)) continue;
    const std::size_t noted = physics.settings.size() + physics.files.size();
    note(entry, path, key.type, physics);
    // A choice counts even where all that it holds is defaults.
    if (!key.choice.empty() && physics.settings.size() + physics.files.size() == noted)
      physics.settings[path] = "{}";
  }
}

/// The order of the items counts too: it gives ids and the order of sums.
void note_items(const Node& list, const std::string& path, Type type, Physics& physics) {
  type.count = Type::Count::one;
  std::string names;
  for (const Node& item : list.children) {
    names += (names.empty() ? "" : ", ") + item.key;
    note(item, path + "." + item.key, type, physics);
  }
  physics.settings[path] = "[" + names + "]";
}

void note(const Node& node, const std::string& path, Type type, Physics& physics) {
  const bool is_path = type.scalar == Type::Scalar::file ||
                       (type.scalar == Type::Scalar::count_or_file && node.is_text);
  if (is_path && node.kind == Node::Kind::scalar) {
    physics.files[path] = node.text;
  } else if (type.section == "grain" || (!type.columns.empty() && node.kind == Node::Kind::list)) {
    physics.settings[path] = content_text(hash_of(on_one_line(node)));
  } else if (type.section.empty() || node.kind == Node::Kind::scalar) {
    physics.settings[path] = on_one_line(node);
  } else if (type.is_single(node.kind == Node::Kind::list)) {
    note_keys(node, path + ".", type, physics);
  } else {
    note_items(node, path, type, physics);
  }
}

Settings with_contents(const Physics& physics) {
  Settings settings = physics.settings;
  for (const auto& [key, file] : physics.files) settings[key] = content_in(file);
  return settings;
}

/// What is wrong with a setting, or nothing. An empty value is a default, or no value.
std::string objection(const std::string& key, const std::string& before, const std::string& now) {
  if (before == now || (key == "name" && (before.empty() || now.empty()))) return "";
  // Format 1 did not note it.
  if (key == start_content && before.empty()) return "";
  // Format 1 noted what `auto` came to, also for a wall that the grid does not see.
  if (key.starts_with("walls.") && key.ends_with(".solid") && now.empty()) return "";
  if (key == last_step_key) {
    if (parse_number(now) >= parse_number(before)) return "";
    return fmt::format("ends at step {} but ended at step {}; time.end or time.steps may only grow",
                       now, before);
  }
  if (before.starts_with("content ") && now.starts_with("content ")) return "its content changed";
  const auto shown = [](const std::string& value) {
    return value.empty() ? "left out or the default" : excerpt(value, 300);
  };
  return fmt::format("is {} but was {}", shown(now), shown(before));
}

}  // namespace

Physics physics_of(const Node& root) {
  Physics physics;
  note_keys(root, "", case_key.type, physics);
  return physics;
}

std::string fingerprint_of(const Case& setup) {
  Settings settings = with_contents(setup.physics);
  settings[last_step_key] = std::to_string(setup.steps);
  std::string text;
  for (const auto& [key, value] : settings) text += key + '\t' + value + '\n';
  return text;
}

/// The case and the step decide the state. The grains' extremes also tell two versions apart.
std::string content_of(const PriorRun& prior_run, Step step) {
  const auto [low, high] = prior_run.centres;
  std::string text = fmt::format("{} {} {} {} {} {} {} {}\n", step, prior_run.fastest_grain, low.x,
                                 low.y, low.z, high.x, high.y, high.z);
  for (const auto& [key, value] : prior_run.settings) {
    if (key != "name" && key != last_step_key) text.append(key).append("\t").append(value) += '\n';
  }
  return content_text(hash_of(text));
}

/// Names hold no control characters, so a tab and a line break are safe as separators.
Settings settings_in(std::string_view fingerprint) {
  Settings settings;
  while (!fingerprint.empty()) {
    const std::string_view line = fingerprint.substr(0, fingerprint.find('\n'));
    fingerprint.remove_prefix(std::min(line.size() + 1, fingerprint.size()));
    const std::size_t tab = line.find('\t');
    if (tab != std::string_view::npos) settings.emplace(line.substr(0, tab), line.substr(tab + 1));
  }
  return settings;
}

std::optional<double> number_in(const Settings& settings, const std::string& key) {
  const auto found = settings.find(key);
  return found == settings.end() ? std::nullopt : parse_number(found->second);
}

std::vector<std::string> names_in(const Settings& settings, const std::string& key) {
  const auto found = settings.find(key);
  if (found == settings.end()) return {};
  Problems ignored;
  const Node value = parse_yaml(found->second, {key}, ignored);
  if (value.kind == Node::Kind::scalar) return {value.text};
  return vector_of(value.children, &Node::text);
}

bool has_same_shape(const Node& wall, const Settings& settings) {
  return std::ranges::all_of(keys_of("wall"), [&](const Key& key) {
    if (key.choice != "shape" && key.name != "rotate" && key.name != "copies") return true;
    const std::string path = fmt::format("walls.{}.{}", wall.key, key.name);
    Physics now;
    if (wall[key.name].given()) note(wall[key.name], path, key.type, now);
    // The slash is the character after the point.
    const Settings before(settings.lower_bound(path + '.'), settings.lower_bound(path + '/'));
    return before == with_contents(now);
  });
}

std::string forbidden_changes(std::string_view fingerprint_before, std::string_view fingerprint_now,
                              const std::filesystem::path& case_file,
                              std::set<std::string> waived) {
  Settings before = settings_in(fingerprint_before);
  Settings now = settings_in(fingerprint_now);
  drop_what_is_to_come(before, now);
  // Counts of different steps cannot be compared.
  if (waived.contains("time.step") && before["time.step"] != now["time.step"])
    waived.insert(last_step_key);
  for (const auto& entry : before) now.try_emplace(entry.first);
  std::string lines;
  std::size_t count = 0;
  for (const auto& [key, value] : now) {
    const std::string why = objection(key, before[key], value);
    if (why.empty() || waived.contains(key) || ++count > most_changes) continue;
    lines += fmt::format("{}: {}: {}\n", case_file.string(), key, why);
  }
  return lines;
}

}  // namespace saltation
