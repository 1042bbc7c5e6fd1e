#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/units.hpp"
#include "case/load.hpp"
#include "case/read/measures.hpp"
#include "case/read/number_and_unit.hpp"
#include "case/schema/conform.hpp"
#include "case/schema/expectations.hpp"
#include "case/sweep.hpp"
#include "case/yaml/yaml.hpp"
#include "kernels/core/random.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;
using Kind = Node::Kind;
using Axis = Sweep::Axis;
/// The keys that a sweep varies, and where each is first written.
using VariedKeys = std::map<std::string, Location>;

constexpr std::size_t most_keys = 100;

/// One coordinate of the points of a Latin hypercube: a number in each of `count` equal parts of
/// [0, 1), shuffled. It depends on the arguments and on nothing else.
std::vector<double> hypercube_column(std::size_t count, std::uint64_t seed, std::uint64_t column) {
  Random random(seed, Purpose::sample, column);
  std::vector<double> shares(count);
  // std::shuffle differs from one standard library to the next.
  for (std::size_t part = 0; part < count; ++part) {
    const auto below = static_cast<double>(part);
    shares[part] = (below + random.uniform()) / static_cast<double>(count);
    std::swap(shares[part], shares[static_cast<std::size_t>(random.uniform() * (below + 1))]);
  }
  return shares;
}

void orphan(Node& node) {
  node.parent = nullptr;
  for (Node& child : node.children) orphan(child);
}

/// `value` under the key of `entry`, apart from the tree that it came from.
Node setting_of(const Node& entry, Node value) {
  value.key = entry.key;
  value.key_place = entry.key_place;
  orphan(value);
  return value;
}

/// Gives each node the parent and the key from which its path is made.
void adopt_children(Node& node) {
  int index = 0;
  for (Node& child : node.children) {
    child.parent = &node;
    if (node.kind == Kind::list) child.key = std::to_string(index++);
    adopt_children(child);
  }
}

class SweepReader {
 public:
  SweepReader(Sweep& sweep, Problems& problems)
      : sweep_(sweep), problems_(problems), expect_(problems) {}

  void read(const Node& root, const fs::path& file) {
    expect_.keys(root, {"case", "format", "name", "set", "members", "sample", "together", "vary",
                        "seeds", "measure"});
    expect_.whole(root["format"], 1, 1);
    read_name(root["name"], file);
    read_case(root, file.parent_path());
    for (const Node& entry : expect_.entries(root["set"]))
      sweep_.common.push_back(setting_of(entry, entry));
    read_axes(root);
    for (const Node& entry : expect_.entries(root["measure"])) add_measure(entry);
  }

  void override_with(const std::string& option) {
    const Location place{sweep_.sources.emplace_back("--set " + excerpt(option, 200))};
    Node setting = parse_setting(option, place, problems_);
    if (const auto varied = varied_.find(setting.key); varied != varied_.end()) {
      problems_.add(place, "",
                    fmt::format("the sweep varies this key, at {}; change its values there",
                                varied->second.text()));
    }
    sweep_.common.push_back(std::move(setting));
  }

 private:
  void read_name(const Node& name, const fs::path& file) {
    sweep_.name = name.given() ? name.text : file.stem().string();
    if (!name.given() || !expect_.word(name, "a name")) return;
    expect_.that(name.text != "." && name.text != ".." && name.text.size() <= longest_name &&
                     name.text.find_first_of("/\\") == std::string::npos,
                 name, "a short name without slashes, for a folder under output/");
  }

  void read_case(const Node& root, const fs::path& folder) {
    const Node& node = root["case"];
    if (!node.given() || !expect_.word(node, "the path of a case file")) return;
    sweep_.case_file = folder / replaced(node.text, "\\", "/");
    try {
      sweep_.case_text = text_of(sweep_.case_file);
    } catch (const Error& error) {
      problems_.error(node, "{}; write its path from the sweep file's folder", error.what());
    }
  }

  void read_axes(const Node& root) {
    if (root["members"].given()) read_members(root["members"]);
    if (root["sample"].given()) read_sample(root["sample"]);
    read_together(root["together"]);
    for (const Node& entry : expect_.entries(root["vary"])) add(entry, values_under(entry, entry));
    if (const Node& seeds = root["seeds"]; seeds.given()) {
      add(seeds, values_under({.key = "seed", .key_place = seeds.key_place}, seeds));
    }
  }

  bool is_list(const Node& node, std::string_view form) {
    return expect_.that(node.kind == Kind::list && !node.children.empty(), node, form) &&
           has_room(node, node.children.size());
  }

  /// A choice for each item of `list`, under the key of `entry`.
  Axis values_under(const Node& entry, const Node& list) {
    Axis axis;
    if (!is_list(list, "a list of values, such as [1, 2, 3]")) return axis;
    for (const Node& value : list.children) axis.push_back({setting_of(entry, value)});
    return axis;
  }

  void read_members(const Node& list) {
    if (!is_list(list, "a list of members, each a map from key paths to values")) return;
    Axis axis;
    for (const Node& member : list.children) {
      Sweep::Choice& choice = axis.emplace_back();
      for (const Node& entry : expect_.entries(member)) choice.push_back(setting_of(entry, entry));
    }
    add(list, std::move(axis));
  }

  void read_together(const Node& node) {
    if (node.kind == Kind::list) {
      for (const Node& group : node.children) read_together(group);
      return;
    }
    Axis axis;
    for (const Node& entry : expect_.entries(node)) {
      Axis values = values_under(entry, entry);
      if (axis.empty()) axis.resize(values.size());
      if (values.empty() ||
          !expect_.that(values.size() == axis.size(), entry,
                        fmt::format("{} values, as for the keys before it", axis.size()))) {
        continue;
      }
      for (std::size_t k = 0; k < axis.size(); ++k) axis[k].push_back(std::move(values[k][0]));
    }
    add(node, std::move(axis));
  }

  void read_sample(const Node& node) {
    if (!expect_.keys(node, {"count", "ranges", "seed"}, 2)) return;
    Axis axis(expect_.whole(node["count"], 1, most_members));
    const std::uint64_t seed =
        node["seed"].given() ? expect_.whole(node["seed"], 0, 1ULL << 53) : 1;
    const Node& ranges = node["ranges"];
    const std::size_t columns = ranges.kind == Kind::map ? ranges.children.size() : 0;
    if (!expect_.that(columns > 0 && columns <= most_keys, ranges,
                      fmt::format("1 to {} key paths, each with [low, high]", most_keys)) ||
        !expect_.that(columns * axis.size() <= max_nodes, ranges,
                      "at most two million values in all")) {
      return;
    }
    std::uint64_t column = 0;
    for (const Node& range : ranges.children) {
      draw(range, hypercube_column(axis.size(), seed, column++), axis);
    }
    add(node, std::move(axis));
  }

  /// Gives each choice the value that lies its share of the way through the range.
  void draw(const Node& range, const std::vector<double>& shares, Axis& axis) {
    const bool log = range["log"].given() && expect_.keys(range, {"log"});
    const Node& ends = log ? range["log"] : range;
    if (!expect_.that(ends.kind == Kind::list && ends.children.size() == 2, ends,
                      "[low, high] or {log: [low, high]}")) {
      return;
    }
    const Node& first = ends.children.front();
    const Node& second = ends.children.back();
    const auto low = number_and_unit(first.text);
    const auto high = number_and_unit(second.text);
    if (!expect_.that(low && (!log || low->number > 0), first,
                      log ? "a number above 0" : "a number") ||
        !expect_.that(high && high->number > low->number && high->unit == low->unit, second,
                      fmt::format("a number above {}, in the same unit", in_quotes(first.text)))) {
      return;
    }
    for (std::size_t k = 0; k < axis.size(); ++k) {
      const double number =
          log ? std::exp(std::lerp(std::log(low->number), std::log(high->number), shares[k]))
              : std::lerp(low->number, high->number, shares[k]);
      const std::string text = fmt::format("{:.9g} {}", number, low->unit);
      axis[k].push_back(setting_of(
          range, {.kind = Kind::scalar, .text = std::string(trimmed(text)), .place = ends.place}));
    }
  }

  bool has_room(const Node& node, std::size_t choices) {
    if (sweep_.size() * choices <= most_members) return true;
    problems_.error(node, "makes {} members or more, and the limit is {}; use fewer values",
                    sweep_.size() * choices, most_members);
    return false;
  }

  void add(const Node& node, Axis axis) {
    if (axis.empty() || !has_room(node, axis.size())) return;
    VariedKeys own;
    for (const Sweep::Choice& choice : axis) {
      for (const Node& setting : choice) {
        if (own.emplace(setting.key, setting.key_place).second) add_key(setting);
      }
    }
    varied_.merge(own);
    sweep_.axes.push_back(std::move(axis));
  }

  void add_key(const Node& setting) {
    const auto refuse = [&](const std::string& message) {
      problems_.add(setting.key_place, excerpt(setting.key), message);
    };
    if (trimmed(setting.key).empty()) refuse("the key is empty; write a path, such as time.end");
    if (const auto other = varied_.find(setting.key); other != varied_.end()) {
      refuse(fmt::format("is also varied on line {}; keep one", other->second.line));
    }
    if (sweep_.keys.size() == most_keys) {
      refuse(fmt::format("a sweep varies {} keys at most; use fewer", most_keys));
    }
    sweep_.keys.push_back(setting.key);
  }

  void add_measure(const Node& node) {
    if (varied_.contains(node.key) || trimmed(node.key).empty() ||
        contains({"member", "status", "state_hash", "error"}, node.key)) {
      problems_.add(node.key_place, node.path(),
                    "the name is empty, or that of another column of sweep.csv; choose another");
    }
    Node entry = node;
    conform(entry, {.section = "measure"}, {}, problems_);
    if (entry.valid) sweep_.measures.push_back(read_measure(entry, problems_));
  }

  Sweep& sweep_;
  Problems& problems_;
  Expectations expect_;
  VariedKeys varied_;
};

}  // namespace

Sweep parse_sweep(std::string_view yaml, const fs::path& file,
                  const std::vector<std::string>& overrides) {
  Sweep sweep;
  Problems problems;
  const Location origin{sweep.sources.emplace_back(file.string()), 1, 1};
  Node root = parse_yaml(yaml, origin, problems);
  if (root.kind != Kind::map || root["domain"].given()) {
    refuse_at(origin, 1, 1,
              fmt::format("this is {}not a sweep; write a file with keys such as \"case:\" and "
                          "\"vary:\"",
                          root.kind == Kind::map ? "a case, " : ""));
  }
  check_format(root);
  adopt_children(root);
  SweepReader reader(sweep, problems);
  reader.read(root, file);
  for (const std::string& option : overrides) reader.override_with(option);
  problems.throw_if_any();
  return sweep;
}

}  // namespace saltation
