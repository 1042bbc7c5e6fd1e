#include "case/read/motions.hpp"

#include <numbers>

#include "base/error.hpp"
#include "case/formats/path_file.hpp"
#include "case/yaml/yaml.hpp"

namespace saltation {
namespace {

constexpr double no_end = std::numeric_limits<double>::infinity();

using Motions = std::vector<WallMotion>;

/// Without what a later stage may change while the motion goes on.
std::string identity_of(Node motion) {
  const auto keep = [&](const char* part, std::string_view keys) {
    if (Node* node = motion.find(part))
      node->children.remove_if(
          [&](const Node& entry) { return !contains(split_words(keys), entry.key); });
  };
  keep("servo", "direction");
  keep("free", "hinge slide velocity spin");
  const bool is_driven = motion["servo"].given() || motion["free"].given();
  motion.children.remove_if([&](const Node& entry) {
    return entry.key == "until" || (is_driven && entry.key == "from");
  });
  return on_one_line(motion);
}

/// The rate that takes a value from each row of a path to the next.
template <class Value>
auto rates_along(const std::vector<Waypoint>& path, double start, Value value) {
  OverTime<decltype(value(path[0]))> rates;
  rates.add(start + path.front().time, {});
  for (std::size_t k = 1; k < path.size(); ++k) {
    const auto rate = (value(path[k]) - value(path[k - 1])) / (path[k].time - path[k - 1].time);
    rates.add(start + path[k - 1].time, rate);
    rates.add(start + path[k].time, rate);
  }
  rates.add(start + path.back().time, {});
  return rates;
}

/// A rotation for each angle that changes, about its axis as the first row has that. The last also
/// travels.
Motions motions_along(const std::vector<Waypoint>& path, Vec3d origin, const WallMotion& plain) {
  Motions parts;
  for (int axis = 0; axis < 3; ++axis) {
    Rotation rotation{
        origin, {}, rates_along(path, plain.from, [&](auto& row) { return row.angles[axis]; })};
    rotation.axis[axis] = 1;
    for (int later = axis + 1; later < 3; ++later) {
      Vec3d turn{};
      turn[later] = path.front().angles[later];
      rotation.axis = turn_by(turn).turned(rotation.axis);
    }
    if (rotation.rate.greatest() > 0) parts.emplace_back(plain).rotate = std::move(rotation);
  }
  if (parts.empty()) parts.push_back(plain);
  parts.back().velocity = rates_along(path, plain.from, [](auto& row) { return row.position; });
  return parts;
}

Motions read_path(const Node& item, const WallMotion& plain, Draft& draft) {
  const Node& node = item["path"];
  const Node& file = node.kind == Node::Kind::map ? node["file"] : node;
  for (const Node& entry : item.children) {
    if (!contains(split_words("path repeat from until"), entry.key))
      draft.problems.error(entry, "cannot share a motion with \"path\"; write a list of motions");
  }
  if (!node.valid) return {};
  std::vector<Waypoint> path;
  try {
    path = read_path_file(file.text, read_length_unit(node["unit"], draft.problems));
  } catch (const Error& error) {
    draft.problems.error(file, "{}", error.what());
    return {};
  }
  if (item["repeat"].number < (1 - 1e-9) * path.back().time) {
    draft.problems.error(item["repeat"],
                         "{:g} s would cut the path short, which takes {:g} s; write that or more",
                         item["repeat"].number, path.back().time);
  }
  if (const double first = path.front().time;
      first > std::max(1e3, 100 * (path.back().time - first)))
    draft.problems.error(
        file,
        "its times begin at {:g} s, but count from when the motion starts; let them begin at 0",
        first);
  double furthest = 0;
  for (const Waypoint& row : path)
    furthest = std::max(furthest, length(row.position - path[0].position));
  if (draft.domain && !node["unit"].given() &&
      furthest > 20 * length(draft.domain->max - draft.domain->min)) {
    draft.problems.error(node,
                         "goes {:.3g} m, over 20 times across the domain; write {{file: ..., unit: "
                         "mm}}, or \"unit: m\" if that is meant",
                         furthest);
  }
  return motions_along(path, node["origin"].given() ? node["origin"].vector() : path[0].position,
                       plain);
}

bool has_table(const Node& node) {
  return node.key == "table" || node.key == "path" || std::ranges::any_of(node.children, has_table);
}

/// Their times count from `delay`.
void repeat_tables(WallMotion& motion, double delay, double period) {
  const auto repeat = [&](auto&... tables) { (tables.repeat(motion.from, delay, period), ...); };
  repeat(motion.velocity, motion.belt);
  if (motion.rotate) repeat(motion.rotate->rate);
  if (motion.servo) repeat(motion.servo->force);
  if (motion.free) repeat(motion.free->load, motion.free->loose_load);
}

WallMotion with_parts(WallMotion motion, Node& node, Problems& problems) {
  const auto velocity_of = [](const Node& part) {
    return read_over_time(part["velocity"], [](const Node& value) { return value.vector(); });
  };
  if (node["translate"].given()) motion.velocity = velocity_of(node["translate"]);
  if (node["conveyor"].given()) motion.belt = velocity_of(node["conveyor"]);
  const auto number = [](const Node& value) { return value.number; };
  if (const Node& rotate = node["rotate"]; rotate.given()) {
    motion.rotate = {rotate["origin"].vector(), read_direction(rotate["axis"], problems),
                     read_over_time(rotate["rate"], number)};
  }
  if (const Node& servo = node["servo"]; servo.given()) {
    motion.servo = {read_direction(servo["direction"], problems),
                    read_over_time(servo["force"], number), servo["max_speed"].number};
  }
  if (const Node& oscillate = node["oscillate"]; oscillate.given()) {
    motion.amplitude = oscillate["amplitude"].vector();
    motion.angular_frequency = 2 * std::numbers::pi * oscillate["frequency"].number;
  }
  if (node["free"].given()) read_freedom(node.at("free"), motion, problems);
  return motion;
}

/// The times between which an item of a wall's list runs, given the earlier stage's that it goes on
/// from. What has happened stays as it was.
std::pair<double, double> span_of(const Node& node, const WallMotion* kept, Draft& draft) {
  check_time_span(node, draft.problems);
  const double begins = draft.begins;
  const bool has_begun = kept != nullptr && kept->from < begins;
  const double from = has_begun ? kept->from : std::max(node["from"].number_or(0), begins);
  const double until = node["until"].number_or(no_end);
  if (kept == nullptr && begins > 0 && until <= begins) {
    draft.problems.warn(node["until"],
                        "{:g} s is before its stage begins, at {:g} s, so the motion never acts; "
                        "write a time of the run",
                        until, begins);
  }
  return {from, std::max(until, has_begun ? std::min(kept->until, begins) : from)};
}

/// Whether an item only carries on an earlier stage's motion, and does not begin it again.
bool carries_on(const Node& node, const WallMotion& earlier, double begins) {
  if (earlier.until <= begins) return node["until"].number_or(no_end) <= begins;
  return earlier.from >= begins || node["from"].number_or(0) <= begins;
}

Motions read_item(Node& node, const WallMotion* kept, Draft& draft) {
  const auto [from, until] = span_of(node, kept, draft);
  const WallMotion plain{.from = from,
                         .until = until,
                         .owner = static_cast<int>(draft.result.walls.size()),
                         .written = identity_of(node)};
  Motions parts = node["path"].given() ? read_path(node, plain, draft)
                                       : Motions{with_parts(plain, node, draft.problems)};
  if (const Node& period = node["repeat"]; period.valid) {
    if (!has_table(node))
      draft.problems.error(period,
                           "repeats a path or a table, and this motion has neither; remove it");
    for (WallMotion& part : parts)
      repeat_tables(part, node["path"].given() ? 0 : part.from, period.number);
  }
  return parts;
}

/// Drives are numbered in the order in which the stages bring them.
int next_drive(const Motions& own, const Draft& draft) {
  int next = 0;
  const auto pass = [&](const Motions& motions) {
    for (const WallMotion& motion : motions) next = std::max(next, motion.drive + 1);
  };
  pass(own);
  for (const Wall& wall : draft.result.walls) pass(wall.motions);
  if (draft.earlier == nullptr) return next;
  for (const Wall& wall : draft.earlier->walls) pass(wall.motions);
  return next;
}

}  // namespace

/// An earlier stage's motion goes on if the list still has it. Else it ends, and stays, so that the
/// wall does not jump. A new one comes just before the next that goes on.
Motions read_motions(Node* node, Draft& draft) {
  const std::size_t index = draft.result.walls.size();
  Motions before;
  if (draft.earlier != nullptr && index < draft.earlier->walls.size()) {
    before = draft.earlier->walls[index].motions;
    std::erase_if(
        before, [&](const WallMotion& motion) { return std::cmp_not_equal(motion.owner, index); });
  }
  Motions motions;
  Motions fresh;
  auto next = before.begin();
  const auto end_those_before = [&](auto kept) {
    for (; next != kept; ++next) {
      next->until = std::clamp(draft.begins, next->from, next->until);
      next->written.clear();
      motions.push_back(*next);
    }
    std::ranges::copy(std::exchange(fresh, {}), std::back_inserter(motions));
  };
  bool is_first = true;
  const auto read = [&](Node& item) {
    const auto kept =
        std::ranges::find(next, before.end(), identity_of(item), &WallMotion::written);
    const bool goes_on = kept != before.end() && carries_on(item, *kept, draft.begins);
    if (goes_on) end_those_before(kept);
    for (WallMotion& part : read_item(item, goes_on ? &*kept : nullptr, draft)) {
      if (!goes_on || next == before.end()) {
        part.rides = is_first && (!before.empty() || item["path"].given());
        fresh.push_back(std::move(part));
        continue;
      }
      part.rides = next->rides;
      part.drive = next++->drive;
      motions.push_back(std::move(part));
    }
    is_first = false;
  };
  if (node != nullptr && node->kind == Node::Kind::map) {
    read(*node);
  } else if (node != nullptr) {
    std::ranges::for_each(node->children, read);
  }
  end_those_before(before.end());
  for (WallMotion& motion : motions) {
    if (motion.is_driven() && motion.drive < 0) motion.drive = next_drive(motions, draft);
  }
  return motions;
}

}  // namespace saltation
