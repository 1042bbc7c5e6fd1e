// A free wall's joint, and what acts on that.

#include <numbers>

#include "base/error.hpp"
#include "case/read/motions.hpp"

namespace saltation {
namespace {

/// Rewrites a value in SI. That of a hinge may leave out its "/rad".
double read_on_joint(Node& node, Dimension dimension, Problems& problems) {
  if (!node.valid) return unknown;
  const std::string text = node.text;
  const std::string example = dimension.length == 2
                                  ? std::string("N m") + (dimension.time == -1  ? " s"
                                                          : dimension.angle < 0 ? "/rad"
                                                                                : "")
                                  : "";
  const auto unit = text.find_first_not_of("0123456789+-.eE_ ");
  if (unit != std::string::npos) {
    const auto written = parse_unit(std::string_view(text).substr(unit));
    if (written && written->dimension.angle == 0) dimension.angle = std::max(dimension.angle, 0);
  }
  try {
    node.set_number(parse_quantity(text, dimension));
  } catch (const Error& error) {
    if (example.empty())
      problems.error(node, "{}", error.what());
    else
      problems.error(node, "found {}; on a hinge write such as \"5 {}\"", in_quotes(text), example);
  }
  node.is_bare = unit == std::string::npos;
  return node.number;
}

double read_resistance(Node& free, const char* key, Dimension dimension, Problems& problems) {
  if (!free[key].given()) return 0;
  const double value = read_on_joint(free.at(key), dimension, problems);
  if (value < 0)
    problems.error(free[key], "is negative, and would drive the wall; write 0 or more");
  return value;
}

void read_load(Node& node, Freedom& free, Problems& problems) {
  const bool loose = free.joint == Joint::loose;
  const Dimension dimension = free.joint == Joint::hinge ? dimension::energy : dimension::force;
  const auto read_value = [&](Node& value) {
    const bool is_vector = value.kind == Node::Kind::list;
    if (!is_vector) read_on_joint(value, dimension, problems);
    for (Node& part : value.children) read_on_joint(part, dimension, problems);
    if (is_vector && !loose) {
      problems.error(value, "acts along the slide or about the hinge; write one value");
    } else if (!is_vector && loose && value.number != 0) {
      problems.error(value,
                     "needs a direction on a wall without a hinge or a slide; write [x, y, z]");
    }
  };
  if (!node.valid) return;
  if (node.kind == Node::Kind::map) {
    for (Node& row : node.at("table").children) read_value(row.children.back());
  } else {
    read_value(node);
  }
  if (loose) {
    free.loose_load = read_over_time(node, [](const Node& value) { return value.vector(); });
  } else {
    free.load = read_over_time(node, [](const Node& value) { return value.number; });
  }
}

void read_stops(Node& node, Freedom& free, Problems& problems) {
  if (!node.valid) return;
  if (free.joint == Joint::loose)
    return problems.error(node,
                          "are those of a hinge or a slide; add one of these, or remove them");
  const Dimension dimension = free.joint == Joint::hinge ? dimension::angle : dimension::length;
  free.low = read_on_joint(node.children.front(), dimension, problems);
  free.high = read_on_joint(node.children.back(), dimension, problems);
  for (const Node& stop : node.children) {
    if (stop.is_bare && free.joint == Joint::hinge && std::abs(stop.number) > 2 * std::numbers::pi)
      problems.warn(
          stop,
          "a bare {0:g} is in radians; write \"{0:g} deg\", or \"{0:g} rad\" if that is meant",
          stop.number);
  }
  if (free.high < free.low)
    problems.error(node, "are the wrong way round; write the lower one first");
}

void check_launch(const Node& node, const Freedom& free, Problems& problems) {
  if (free.joint == Joint::loose) return;
  const bool hinged = free.joint == Joint::hinge;
  for (const auto& [key, value] : {std::pair{"velocity", free.velocity}, {"spin", free.spin}}) {
    const bool along_joint = hinged == (key == std::string_view("spin"));
    if (length(along_joint ? cross(value, free.direction) : value) > 1e-3 * length(value)) {
      problems.error(node[key], "is not one that its {} allows; write a \"{}\" along {}",
                     hinged ? "hinge" : "slide", hinged ? "spin" : "velocity",
                     point_text(free.direction));
    }
  }
}

void check_companions(const Node& node, const WallMotion& motion, Joint joint, Problems& problems) {
  const bool turns_twice = joint != Joint::slide && motion.rotate;
  if (motion.servo || turns_twice) {
    problems.error(node, "cannot share a motion with \"{}\"; write a list of motions",
                   motion.servo ? "servo" : "rotate");
  } else if (joint == Joint::loose && motion.shifts()) {
    problems.error(
        node,
        "without a hinge or a slide it has no other motion; for a start, give it a \"velocity\"");
  }
}

}  // namespace

void read_freedom(Node& node, WallMotion& motion, Problems& problems) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  const Node& hinge = node["hinge"];
  const Joint joint = hinge.given()           ? Joint::hinge
                      : node["slide"].given() ? Joint::slide
                                              : Joint::loose;
  check_companions(node, motion, joint, problems);
  const auto vector_or_zero = [&](const char* key) {
    return node[key].given() ? node[key].vector() : Vec3d{};
  };
  const Dimension spring = joint == Joint::hinge
                               ? Dimension{.mass = 1, .length = 2, .time = -2, .angle = -1}
                               : dimension::stiffness;
  Dimension damper = spring;
  ++damper.time;
  Freedom free{
      .joint = joint,
      .direction = joint == Joint::loose
                       ? Vec3d{0, 0, 1}
                       : read_direction(hinge.given() ? hinge["axis"] : node["slide"]["direction"],
                                        problems),
      .spring = read_resistance(node, "spring", spring, problems),
      .damping = read_resistance(node, "damping", damper, problems),
      .low = -endless,
      .high = endless,
      .velocity = vector_or_zero("velocity"),
      .spin = vector_or_zero("spin"),
      .coasts = !node["velocity"].given() && !node["spin"].given()};
  if (Node* load = node.find("load")) read_load(*load, free, problems);
  if (Node* limits = node.find("limits")) read_stops(*limits, free, problems);
  check_launch(node, free, problems);
  if (joint != Joint::slide)
    motion.rotate = {hinge.given() ? hinge["origin"].vector() : Vec3d{}, free.direction, {}};
  motion.free = std::make_shared<Freedom>(std::move(free));
}

}  // namespace saltation
