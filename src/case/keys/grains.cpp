#include "case/keys/table.hpp"

namespace saltation::keys {

// clang-format off
Sections of_grains() {
  return {
    {"material", {
      required("density", density),
      for_grains("young", quantity(dimension::pressure, positive)),
      for_grains("poisson", number({-0.99, 0.5, "from -0.99 to 0.5"})),
      optional("conductivity", conductivity),
      optional("heat_capacity", heat_capacity)}},
    {"contacts", {
      optional("model", word("hertz-mindlin linear"), "hertz-mindlin"),
      optional("rolling", word("spring constant-torque"), "spring"),
      optional("pairs", list(map("pair")), "[]")}},
    {"pair", {
      required("between", several(Count::two, name)),
      required("restitution", number({0, 1, "from 0 to 1"})),
      required("friction", number(not_negative)),
      optional("rolling_friction", number(not_negative), "0"),
      optional("stiffness", quantity(dimension::stiffness, positive)),
      optional("tangential_stiffness", quantity(dimension::stiffness, not_negative)),
      optional("surface_energy", quantity(dimension::stiffness, not_negative))}},

    {"group", {
      required("name", name),
      required("material", name),
      optional("diameter", {Scalar::quantity, dimension::length, positive, {}, "sizes"}),
      optional("velocity", velocity, "[0, 0, 0]"),
      optional("velocity_noise", quantity(dimension::speed, not_negative), "0"),
      optional("spin", spin, "[0, 0, 0]"),
      required("list", list(map("grain")), "source"),
      required("lattice", map("lattice"), "source"),
      required("fill", map("fill"), "source"),
      required("file", file, "source"),
      required("stream", map("stream"), "source"),
      optional("coarse_grain", number({1, 1000, "from 1 to 1000"})),
      optional("temperature", temperature),
      optional("fixed", word("true false"))}},
    {"sizes", {
      required("uniform", several(Count::two, size), "law"),
      required("lognormal", map("lognormal"), "law"),
      required("mix", several(Count::shares, {}), "law"),
      required("sieve", several(Count::shares, file), "law"),
      optional("by", word("number mass"), "number")}},
    {"lognormal", {
      required("median", size),
      required("sigma", number({1e-6, 3, "from 1e-6 to 3, the standard deviation of ln d"})),
      optional("limits", several(Count::two, size))}},
    {"grain", {
      required("position", point),
      optional("diameter", size),
      optional("velocity", velocity),
      optional("spin", spin)}},
    {"lattice", {
      required("origin", point),
      required("spacing", several(Count::one_or_three, size)),
      required("counts", several(Count::three, whole(from_one)))}},
    {"fill", {
      required("region", map("region")),
      required("count", whole(from_zero), "amount"),
      required("fraction", number(positive), "amount"),
      required("mass", quantity(dimension::mass, positive), "amount")}},
    {"stream", {
      required("region", map("region")),
      required("rate", quantity(dimension::frequency, positive), "rate"),
      required("mass_rate", quantity(dimension::mass_rate, positive), "rate"),
      optional("from", instant, "0"),
      optional("until", instant),
      optional("count", whole(from_one)),
      optional("mass", quantity(dimension::mass, positive))}},
    {"sink", {required("name", name), required("region", map("region"))}},
  };
}
// clang-format on

}  // namespace saltation::keys
