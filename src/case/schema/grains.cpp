
#include <algorithm>

#include "base/error.hpp"
#include "case/contact_models.hpp"
#include "case/schema/table.hpp"

namespace saltation::keys {
namespace {

constexpr Type orientation{.section = "orientation", .count = Count::row, .columns = "quaternion"};

std::string_view model_names() {
  static const std::string words = [] {
    std::string text;
    for (const ContactModel& model : contact_models()) {
      if (model.extends.empty()) text.append(model.name) += ' ';
    }
    return text;
  }();
  return words;
}

Sections with_keys_of_models(Sections sections) {
  std::vector<Key>& pair = sections["pair"];
  for (const ContactModel& model : contact_models()) {
    for (const dem::ContactKey& key : model.keys) {
      const auto earlier = std::ranges::find(pair, key.name, &Key::name);
      if (earlier == pair.end()) {
        pair.push_back(optional(key.name, quantity(key.dimension, key.range), key.help));
      } else if (earlier->type.dimension != key.dimension ||
                 earlier->type.scalar != Scalar::quantity) {
        refuse_input("the key \"{}\" of the {} model means something else in a pair; rename it",
                     key.name, model.name);
      }
    }
  }
  return sections;
}

}  // namespace

// clang-format off
Sections of_grains() {
  return with_keys_of_models({
    {"material", {
      required("density", density, "Of the solid itself, not of a bed of it."),
      for_grains("young", quantity(dimension::pressure, positive), "Young's modulus."),
      optional("real_young", quantity(dimension::pressure, positive),
               "The true modulus, where `young` is lowered for a longer step. Contacts conduct "
               "heat, and share the energy of a blow, as they would with it."),
      for_grains("poisson", number({-0.99, 0.5, "from -0.99 to 0.5"}), "Poisson's ratio."),
      optional("conductivity", conductivity,
               "Needed where grains carry heat. With `heat` it makes a still wall conduct."),
      optional("heat_capacity", heat_capacity,
               "Needed for grains that carry heat, and for solid walls that conduct."),
      optional("breakage", map("breakage"), "Lets its grains break into fragments.")}},
    {"contacts", {
      optional("model", word(model_names()), "hertz-mindlin",
               "The law of the normal and tangential forces, for pairs that name none."),
      optional("rolling", word("spring constant-torque"), "spring",
               "The law of rolling resistance. Only with `spring` can a grain rest on a slope."),
      optional("twisting", word("spring none"), "spring",
               "How a contact resists a spin about its normal. `none` is for comparing with codes "
               "that have no such law."),
      optional("max_overlap", number({0.001, 0.45, "from 0.001 to 0.45"}),
               "The share of the smaller diameter at which an overlap stops the run. By default a "
               "third."),
      optional("pinched", word("stop remove"), "stop",
               "What happens when walls crush a grain past `max_overlap`. `remove` counts it and "
               "goes on."),
      optional("pairs", list(map("pair")), "[]", "One for every two materials that can meet.")}},
    {"pair", {
      required("between", several(Count::two, name), "Two materials, in either order."),
      required("restitution", number({0, 1, "from 0 to 1"}),
               "The speed of rebound over that of approach; 0 is critical damping."),
      required("friction", number(not_negative), "The coefficient of sliding friction."),
      optional("rolling_friction", number(not_negative), "0",
               "The coefficient of rolling friction."),
      optional("model", word(model_names()), "By default `contacts.model`."),
      optional("liquid", map("liquid"), "Bridges of liquid, which act besides that model.")}},
    {"liquid", {
      one_of("amount", "content", number({0, 0.5, "from 0 to 50%"}),
             "The mass of liquid over that of the dry grains."),
      one_of("amount", "volume", quantity({.length = 3}, not_negative), "Of one bridge."),
      optional("surface_tension", quantity(dimension::stiffness, {0, 3, "from 0 to 3 N/m"}),
               "72 mN/m", "Of the liquid."),
      optional("contact_angle",
               quantity(dimension::angle, {0, 0.8727, "from 0 to 50 deg, where the law ends"}),
               "0 deg", "Of the liquid on both materials."),
      optional("viscosity", quantity(dimension::viscosity, not_negative), "1 mPa s",
               "With 0 a bridge has no viscous force."),
      optional("density", density, "1000 kg/m3", "Of the liquid, to turn `content` into a volume."),
      optional("roughness", size,
               "The gap below which the viscous force stops growing. By default a hundredth of the "
               "grains' radius.")}},

    {"group", {
      required("name", name, "By which probes, results and `--set` know the group."),
      required("material", name, "One of `materials`."),
      optional("shape", or_map("shape_mix", name), "One of `shapes`, or a mix. By default a sphere."),
      optional("diameter", or_map("sizes", size),
               "One size or a law of sizes; with a shape, of the sphere of equal volume. Needed "
               "unless a `shape`, a `list` or a `file` gives them all."),
      optional("orientation", orientation,
               "Turns each shape from how it was written. By default not at all in a `list`, and at "
               "random elsewhere."),
      optional("fibre", map("fibre"),
               "Makes each grain of a `fill` or `stream` a [flexible row](bonds.md#fibres) of "
               "spheres of `diameter`."),
      optional("velocity", velocity, "[0, 0, 0]", "With which its grains start."),
      optional("velocity_noise", quantity(dimension::speed, not_negative), "0",
               "Adds a uniform speed of up to plus or minus this on each axis."),
      optional("spin", spin, "[0, 0, 0]", "The angular velocity with which its grains start."),
      one_of("source", "list", list(map("grain")), "Grains, one by one."),
      one_of("source", "lattice", map("lattice"), "Grains in rows along the axes."),
      one_of("source", "fill", map("fill"), "Grains at random in a region, with no overlaps."),
      one_of("source", "file", file,
             "Grains from a CSV file, a LAMMPS or LIGGGHTS dump or data file, or a snapshot."),
      one_of("source", "stream", map("stream"), "Grains that are fed as the run goes."),
      optional("coarse_grain", number({1, 1000, "from 1 to 1000"}),
               "Makes the grains of a `fill` or `stream` this many times as wide, and so fewer."),
      optional("temperature", temperature,
               "With which its grains start; makes all grains carry heat. By default that of "
               "`heat.initial`, or 20 degC."),
      optional("fixed", yes_or_no,
               "With `true`, its grains keep their velocity and spin whatever pushes them.")}},
    {"sizes", {
      one_of("law", "uniform", several(Count::two, size), "The least and the greatest diameter."),
      one_of("law", "lognormal", map("lognormal"), "A normal law of ln d."),
      one_of("law", "mix", several(Count::shares, {}), "Diameters, and the share of each."),
      one_of("law", "sieve", several(Count::shares, file),
             "Openings, and the share that passes each; or a sieve table."),
      optional("by", word("number mass"), "number",
               "What the shares count. This default is that of `uniform`; the other laws go by "
               "`mass`.")}},
    {"lognormal", {
      required("median", size, "That of the law before `limits` cut it."),
      required("sigma", number({1e-6, 3, "from 1e-6 to 3, the standard deviation of ln d"}),
               "The standard deviation of ln d."),
      optional("limits", several(Count::two, size),
               "The least and the greatest diameter. By default 3 `sigma` either side, and never "
               "more than 6.")}},
    {"grain", {
      required("position", point, "Of its centre of mass."),
      optional("shape", name, "One of `shapes`. By default the group's."),
      optional("orientation", orientation, "By default the group's."),
      optional("diameter", size, "By default the group's."),
      optional("velocity", velocity, "By default the group's."),
      optional("spin", spin, "By default the group's.")}},
    {"lattice", {
      required("origin", point, "The first centre."),
      required("spacing", several(Count::one_or_three, size), "From one centre to the next."),
      required("counts", several(Count::three, whole(from_one)), "The grains along each axis.")}},
    {"fill", {
      required("region", map("region"), "Inside the domain. Grains lie wholly in it."),
      one_of("amount", "count", whole(from_zero), "Of the grains."),
      one_of("amount", "fraction", number(positive),
             "The share of the region's free room that the grains take up; at most 0.55."),
      one_of("amount", "mass", quantity(dimension::mass, positive), "Of all the grains.")}},
    {"stream", {
      required("region", map("region"), "Inside the domain. New grains lie wholly in it."),
      one_of("rate", "rate", over_time(quantity(dimension::frequency, not_negative)),
             "Grains a second."),
      one_of("rate", "mass_rate", over_time(quantity(dimension::mass_rate, not_negative)),
             "Mass a second."),
      optional("from", instant, "0", "When it starts."),
      optional("until", instant, "When it ends."),
      optional("count", whole(from_one), "It ends once it has made this many grains."),
      optional("mass", quantity(dimension::mass, positive), "It ends once it has made this.")}},
    {"sink", {
      required("name", name, "Names its columns of the series."),
      required("region", map("region"), "A grain whose centre enters it leaves the run.")}},
  });
}
// clang-format on

}  // namespace saltation::keys
