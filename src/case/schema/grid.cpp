#include "base/vector_of.hpp"
#include "case/derived/borders.hpp"
#include "case/schema/table.hpp"

namespace saltation::keys {
namespace {

std::vector<Key> faces(Type rule, std::string_view help) {
  return vector_of(face_names, [&](std::string_view face) { return optional(face, rule, help); });
}

// The rules for a fluid, on a face or on a patch of one.
constexpr Key wall = one_of("rule", "wall", word_or("true", map("sliding")), "No slip.");
constexpr Key slip = one_of("rule", "slip", word_or("true", map("empty")),
                            "No flow through it, and no friction. `{}` does as well as `true`.");
constexpr Key inlet = one_of("rule", "inlet", map("inlet"), "Sets the velocity.");
constexpr Key outlet =
    one_of("rule", "outlet", word_or("true", map("outlet")), "Holds the pressure.");

}  // namespace

// clang-format off
Sections of_grid() {
  return {
    {"grid", {required("cell", size, "The side of a cell. It must divide the domain.")}},
    {"fluid", {
      required("density", density, "Of the fluid."),
      required("viscosity", quantity(dimension::viscosity, positive),
               "The kinematic viscosity times the density."),
      optional("speed", quantity(dimension::speed, positive),
               "The top speed that you expect; the time step follows. By default 1.25 times the "
               "fastest inlet peak, mean outflow, wall or initial flow, and needed without any."),
      optional("collision", word("regularized trt bgk"), "regularized",
               "`trt` suits slow flow through narrow gaps, and `bgk` comparing with other codes."),
      optional("turbulence", word_or("none smagorinsky", map("turbulence")), "none",
               "An eddy viscosity and conductivity, with a wall model. The bare word "
               "`smagorinsky` has a constant of 0.1."),
      optional("storage", word("fp32 fp16"), "fp32",
               "`fp16` halves the fluid's memory and keeps three digits."),
      optional("acceleration", vector(dimension::acceleration), "[0, 0, 0]",
               "A body force for each unit of mass, which stands for a pressure gradient."),
      optional("initial", map("initial_flow"), "{}", "The flow at the start."),
      optional("faces", map("flow_faces"), "{}", "The rules of the faces that are not periodic."),
      optional("patches", list(map("patch")), "[]",
               "Parts of faces with rules of their own. A later one covers an earlier.")}},
    {"turbulence", {
      required("smagorinsky", number({0.01, 1, "from 0.01 to 1"}), "Smagorinsky's constant.")}},
    {"initial_flow", {
      optional("velocity", velocity, "[0, 0, 0]", "The same in every cell."),
      optional("taylor_green", map("vortex"), "Adds a Taylor-Green vortex.")}},
    {"vortex", {required("speed", quantity(dimension::speed), "Its greatest speed along x.")}},
    {"flow_faces", faces(word_or("wall slip inlet outlet", map("flow_rule")),
                         "By default `wall`. An inlet needs a map, for its velocity.")},
    {"flow_rule", {wall, slip, inlet, outlet}},
    {"patch", {
      required("name", name, "Names its columns of the series."),
      required("face", word("x_min x_max y_min y_max z_min z_max"), "On which it lies."),
      required("region", map("region"), "The patch is the part of the face that lies in it."),
      wall, slip, inlet, outlet,
      optional("temperature", temperature,
               "At which it is held, or blows. By default it keeps its face's heat rule.")}},
    {"sliding", {
      optional("velocity", velocity, "[0, 0, 0]", "At which the wall slides within its face.")}},
    {"inlet", {
      required("velocity", velocity,
               "The mean over its area; with grains, superficial. One that points outwards sucks."),
      optional("profile", word("uniform parabolic"), "uniform", "Of the speed over its area."),
      optional("ramp", instant, "0", "The time in which it comes up to speed.")}},
    {"outlet", {
      optional("pressure", quantity(dimension::pressure), "0",
               "The fluid starts at the mean of the outlets' pressures.")}},

    {"heat", {
      required("conductivity", conductivity,
               "Of the fluid, or without one of what fills the domain."),
      required("heat_capacity", heat_capacity, "Of the same."),
      optional("density", density, "Needed without a fluid; with one it is the fluid's."),
      optional("expansion", quantity(dimension::expansion), "0",
               "For Boussinesq buoyancy, which needs a fluid and `gravity`."),
      optional("initial", or_map("initial_heat", temperature), "293.15",
               "The temperature at the start."),
      optional("sources", list(map("source")), "[]", "Regions that make or take heat."),
      optional("faces", map("heat_faces"), "{}", "The rules of the faces that are not periodic.")}},
    {"initial_heat", {
      optional("temperature", temperature, "293.15", "Of every cell, before the rest is applied."),
      optional("sine", map("sine"),
               "Adds `amplitude` times sin(2 pi `waves` x / side), with a sine for each axis that "
               "has waves."),
      optional("regions", list(map("spot")), "[]", "Other temperatures, applied in turn.")}},
    {"sine", {
      required("amplitude", temperature_difference, "A difference, so `5 degC` is 5 K."),
      required("waves", several(Count::three, number({0, 1e6, "from 0 to a million"})),
               "The periods across the domain.")}},
    {"spot", {
      required("region", map("region"), "The cells that get the temperature."),
      required("temperature", temperature, "At which they start.")}},
    {"source", {
      optional("region", map("region"), "By default the whole domain."),
      one_of("strength", "power", quantity(dimension::power), "In all; negative to cool."),
      one_of("strength", "power_density", quantity(dimension::power_density),
             "For each unit of volume; negative to cool.")}},
    {"heat_faces", faces(word_or("insulated", map("heat_rule")), "By default `insulated`.")},
    {"heat_rule", {
      one_of("rule", "temperature", temperature, "At which the face is held, or an inlet blows."),
      one_of("rule", "flux", quantity(dimension::heat_flux), "Into the domain.")}},

    {"coupling", {
      required("model", word("resolved unresolved"),
               "`resolved` if a grain covers many cells; `unresolved` if a cell is wider than a "
               "grain."),
      optional("drag", word("standard beetstra gidaspow di-felice"),
               "Unresolved: the drag law. By default `standard`."),
      optional("added_mass", word("auto true false"), "auto",
               "Unresolved: `auto` is on if any grain has under 100 times the fluid's density."),
      optional("lift", word("auto true false"), "auto",
               "Unresolved: that of shear and of spin. `auto` is on."),
      optional("torque", word("auto true false"), "auto",
               "Unresolved: turns a grain with the fluid. `auto` is on."),
      optional("dispersion", word("auto true false"), "auto",
               "Unresolved: by the modelled eddies and the wakes of neighbours. `auto` is on in a liquid or with a turbulence model."),
      optional("one_way", yes_or_no,
               "Unresolved: with `true`, the fluid feels nothing of the grains."),
      optional("smoothing", word_or("auto", quantity(dimension::length, not_negative)),
               "Unresolved: the standard deviation with which a grain is spread over cells. By "
               "default `auto`, which is 1.25 of the largest diameters."),
      optional("lubrication", yes_or_no,
               "The force of gaps too narrow for the cells. By default it is on if grains are "
               "resolved, or any has under 100 times the fluid's density."),
      optional("substeps", word_or("auto", whole({1, 1e6, "from 1 to a million"})), "auto",
               "The steps of the grains in a step of the fluid."),
      optional("interval", word_or("auto", whole({1, 1000, "from 1 to 1000"})),
               "Unresolved: the steps of the fluid from one coupling step with the grains to the next. "
               "By default `auto`.")}},
  };
}
// clang-format on

}  // namespace saltation::keys
