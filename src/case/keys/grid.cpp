#include "case/borders.hpp"
#include "case/keys/table.hpp"

namespace saltation::keys {
namespace {

constexpr Type flow_rule = word_or("wall slip inlet outlet", map("flow_rule"));
constexpr Type heat_rule = word_or("insulated", map("heat_rule"));

std::vector<Key> faces(Type rule) {
  std::vector<Key> keys;
  keys.reserve(face_names.size());
  for (const std::string_view face : face_names) keys.push_back(optional(face, rule));
  return keys;
}

}  // namespace

// clang-format off
Sections of_grid() {
  return {
    {"grid", {required("cell", size)}},
    {"fluid", {
      required("density", density),
      required("viscosity", quantity(dimension::viscosity, positive)),
      optional("speed", quantity(dimension::speed, positive)),
      optional("collision", word("regularized trt bgk"), "regularized"),
      optional("turbulence", word_or("none smagorinsky", map("turbulence")), "none"),
      optional("storage", word("fp32 fp16"), "fp32"),
      optional("acceleration", vector(dimension::acceleration), "[0, 0, 0]"),
      optional("initial", map("initial_flow"), "{}"),
      optional("faces", map("flow_faces"), "{}"),
      optional("patches", list(map("patch")), "[]")}},
    {"turbulence", {required("smagorinsky", number({0.01, 1, "from 0.01 to 1"}))}},
    {"initial_flow", {
      optional("velocity", velocity, "[0, 0, 0]"),
      optional("taylor_green", map("vortex"))}},
    {"vortex", {required("speed", quantity(dimension::speed))}},
    {"flow_faces", faces(flow_rule)},
    {"flow_rule", {
      required("wall", word_or("true", map("sliding")), "rule"),
      required("slip", word_or("true", map("empty")), "rule"),
      required("inlet", map("inlet"), "rule"),
      required("outlet", word_or("true", map("outlet")), "rule")}},
    {"patch", {
      required("name", name),
      required("face", word("x_min x_max y_min y_max z_min z_max")),
      required("region", map("region")),
      required("wall", word_or("true", map("sliding")), "rule"),
      required("slip", word_or("true", map("empty")), "rule"),
      required("inlet", map("inlet"), "rule"),
      required("outlet", word_or("true", map("outlet")), "rule"),
      optional("temperature", temperature)}},
    {"sliding", {optional("velocity", velocity, "[0, 0, 0]")}},
    {"inlet", {
      required("velocity", velocity),
      optional("profile", word("uniform parabolic"), "uniform"),
      optional("ramp", instant, "0")}},
    {"outlet", {optional("pressure", quantity(dimension::pressure), "0")}},

    {"heat", {
      required("conductivity", conductivity),
      required("heat_capacity", heat_capacity),
      optional("density", density),
      optional("expansion", quantity(dimension::expansion), "0"),
      optional("initial", or_map("initial_heat", temperature), "293.15"),
      optional("sources", list(map("source")), "[]"),
      optional("faces", map("heat_faces"), "{}")}},
    {"initial_heat", {
      optional("temperature", temperature, "293.15"),
      optional("sine", map("sine")),
      optional("regions", list(map("spot")), "[]")}},
    {"sine", {
      required("amplitude", temperature_difference),
      required("waves", several(Count::three, number({0, 1e6, "from 0 to a million"})))}},
    {"spot", {required("region", map("region")), required("temperature", temperature)}},
    {"source", {
      optional("region", map("region")),
      required("power", quantity(dimension::power), "strength"),
      required("power_density", quantity(dimension::power_density), "strength")}},
    {"heat_faces", faces(heat_rule)},
    {"heat_rule", {
      required("temperature", temperature, "rule"),
      required("flux", quantity(dimension::heat_flux), "rule")}},

    {"coupling", {
      required("model", word("resolved unresolved")),
      optional("drag", word("beetstra gidaspow di-felice")),
      optional("one_way", word("true false")),
      optional("smoothing", word_or("auto", quantity(dimension::length, not_negative))),
      optional("lubrication", word("true false")),
      optional("substeps", word_or("auto", whole({1, 1e6, "from 1 to a million"})), "auto"),
      optional("interval", word_or("auto", whole({1, 1000, "from 1 to 1000"})))}},
  };
}
// clang-format on

}  // namespace saltation::keys
