#include "case/keys/table.hpp"

namespace saltation::keys {
namespace {

constexpr Type caps = word("none from to both");

}  // namespace

// clang-format off
Sections of_walls() {
  return {
    {"wall", {
      required("name", name),
      for_grains("material", name),
      required("plane", map("plane"), "shape"),
      required("box", map("box"), "shape"),
      required("cylinder", map("tube"), "shape"),
      required("cone", map("cone"), "shape"),
      required("disc", map("disc"), "shape"),
      required("mesh", map("mesh"), "shape"),
      optional("motion", several(Count::one_or_list, map("motion"))),
      optional("active", map("active")),
      optional("torque_about", point),
      optional("temperature", temperature),
      optional("acts_on", word("both grains fluid"), "both"),
      optional("solid", word("auto true false"), "auto"),
      optional("stress", word("true false")),
      optional("wear", word("none archard finnie")),
      optional("wear_coefficient", quantity(dimension::wear, positive))}},
    {"plane", {required("point", point), required("normal", direction)}},
    {"tube", {
      required("from", point),
      required("to", point),
      required("radius", size),
      optional("caps", caps, "none")}},
    {"cone", {
      required("from", point),
      required("to", point),
      required("radii", several(Count::two, quantity(dimension::length, not_negative))),
      optional("caps", caps, "none")}},
    {"disc", {
      required("center", point),
      required("normal", direction),
      required("radius", size),
      optional("hole", quantity(dimension::length, not_negative), "0")}},
    {"mesh", {
      required("file", file),
      optional("unit", name),
      optional("rotate", map("turn")),
      optional("translate", point, "[0, 0, 0]")}},
    {"turn", {
      optional("origin", point, "[0, 0, 0]"),
      required("axis", direction),
      required("angle", quantity(dimension::angle, {-1e6, 1e6, "between -1e6 and 1e6 rad"}))}},
    {"motion", {
      optional("translate", map("translation")),
      optional("rotate", map("rotation")),
      optional("oscillate", map("oscillation")),
      optional("conveyor", map("translation")),
      optional("servo", map("servo")),
      optional("from", instant, "0"),
      optional("until", instant)}},
    {"servo", {
      required("direction", direction),
      required("force", over_time(quantity(dimension::force, not_negative))),
      required("max_speed", quantity(dimension::speed, positive))}},
    {"translation", {required("velocity", over_time(velocity))}},
    {"oscillation", {
      required("amplitude", point),
      required("frequency", quantity(dimension::frequency, not_negative))}},
    {"rotation", {
      optional("origin", point, "[0, 0, 0]"),
      required("axis", direction),
      required("rate", over_time(quantity(dimension::angular_speed)))}},
    {"active", {optional("from", instant, "0"), optional("until", instant)}},
  };
}
// clang-format on

}  // namespace saltation::keys
