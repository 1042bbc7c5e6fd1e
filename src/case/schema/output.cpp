#include "case/derived/grain_fields.hpp"
#include "case/schema/table.hpp"

namespace saltation::keys {
namespace {

constexpr Key group = optional("group", name, "The only grains that count. By default all.");
constexpr Key follows =
    optional("follows", name, "A wall that carries it. Write it where that wall is written.");
constexpr Key sampled =
    optional("every", period, "From one sample to the next. By default 64 steps.");
constexpr Key every_steps = cadence("every_steps", whole(from_one), "The same in steps.");

std::string snapshot_arrays() {
  std::string words;
  for (const dem::GrainField& field : dem::grain_fields()) {
    if (field.is(dem::GrainField::shown)) words += field.name + ' ';
  }
  return words + "pressure solid_fraction";
}

}  // namespace

// clang-format off
Sections of_output() {
  static const std::string arrays = snapshot_arrays();
  return {
    {"probe", {
      required("name", name, "Names its columns of the series, or its file."),
      one_of("kind", "particles", map("selection"), "The count, mass and means of some grains."),
      one_of("kind", "point", point, "The fluid and heat there; in the domain or on a face."),
      one_of("kind", "line", map("line"),
             "The fluid and heat along a line at the last step, in `probes/NAME.csv`."),
      one_of("kind", "bulk", map("bulk"), "The bulk density and solid fraction of grains."),
      one_of("kind", "flow", map("flow"),
             "The grains that pass a plane, with their sieve curve in `probes/NAME.csv`."),
      one_of("kind", "residence", map("zone"), "The time that each grain has spent in a zone."),
      one_of("kind", "spray", map("spray"), "Coats the grains that it sees."),
      one_of("kind", "repose", map("repose"), "The angle of the grains' surface; needs `gravity`."),
      one_of("kind", "mixing", map("mixing"), "Lacey's index of how well a group is mixed."),
      one_of("kind", "collisions", map("collisions"),
             "The energy spectra of all collisions, in `probes/NAME.csv`. The series gains the "
             "energy balance.")}},
    {"collisions", {
      optional("from", instant, "0", "Collisions that end before this do not count."),
      optional("energies", several(Count::two, quantity(dimension::energy, positive)),
               "The lowest and the highest of the classes. By default they span all that the "
               "case's grains and speeds can give."),
      optional("classes", whole({1, 1000, "from 1 to 1000"}),
               "In equal ratios between those. By default five to each factor of ten.")}},
    {"mixing", {
      required("group", name, "The one whose spread among all other grains is measured."),
      required("cell", several(Count::one_or_three, size),
               "The size of a sample; 20 to 100 grains is usual."),
      optional("region", map("region"), "Only centres inside it count. By default the domain.")}},
    {"bulk", {group, required("region", map("region"), "Inside the domain."), follows}},
    {"zone", {
      required("region", map("region"), "A grain is in it while its centre is."),
      group, follows, sampled}},
    {"spray", {
      required("from", point, "The nozzle."),
      required("direction", direction, "The axis of its cone."),
      required("angle", quantity(dimension::angle, {1e-4, 3.1416, "from 0.01 deg to 180 deg"}),
               "From one side of the cone to the other."),
      required("mass_rate", over_time(quantity(dimension::mass_rate, not_negative)),
               "Of the coat, once it is dry."),
      optional("group", name, "The only grains that its columns describe. By default all."),
      follows, sampled}},
    {"flow", {
      required("point", point, "On the plane."),
      required("normal", direction, "The way that counts as positive; 0 along a periodic axis."),
      optional("radius", size, "Only grains that cross this near to `point` count."),
      optional("region", map("region"), "Only grains that cross inside it count."),
      group}},
    {"repose", {
      optional("shape", word("cone ridge slope"), "cone",
               "A round heap, one with two flanks, or a single flank as in a drum."),
      optional("axis", direction, "Along which a `ridge` or `slope` is level; they need it."),
      group,
      optional("region", map("region"), "Where the heap is. By default the domain.")}},
    {"line", {
      required("from", point, "One end, in the domain."),
      required("to", point, "The other end."),
      optional("samples", whole({2, 1e6, "from 2 to a million"}), "100",
               "Evenly spaced, with both ends.")}},
    {"selection", {
      group,
      optional("region", map("region"), "Only centres inside it count. By default the domain."),
      follows}},
    {"output", {
      optional("snapshots", word_or("none", map("snapshots")), "{}",
               "Grains, walls and fields for ParaView and Python."),
      optional("series", word_or("none", map("series")), "{}",
               "Totals, wall forces and probes, as rows of `series.csv`."),
      optional("checkpoints", word_or("none", map("checkpoints")), "{}",
               "States to resume or start from.")}},
    {"snapshots", {
      cadence("every", period, "From one to the next. By default a hundredth of the run."),
      every_steps,
      optional("fields", list(word(arrays)),
               "The arrays to write. By default all that the case has."),
      optional("averages", word_or("none", map("averages")), "none",
               "Adds the grains' density, velocity and stress on a grid."),
      optional("contacts", yes_or_no, "false", "Adds a line for each contact between two grains."),
      optional("from", instant, "0", "Of the first snapshot."),
      optional("until", instant, "Of the last. By default the end.")}},
    {"averages", {
      required("cell", several(Count::one_or_three, size),
               "Of that grid; two or three diameters suit a picture."),
      optional("region", map("region"), "The grid covers the box round it. By default the domain."),
      group}},
    {"series", {
      cadence("every", period, "From one row to the next. By default a thousandth of the run."),
      every_steps}},
    {"checkpoints", {
      cadence("every", period, "From one to the next, in simulated time."),
      every_steps,
      cadence("every_wall", period, "The same by the clock. Without a cadence it is 15 min."),
      optional("keep", whole({1, 1e6, "from 1 to a million"}), "2",
               "How many of the newest stay.")}},
  };
}
// clang-format on

}  // namespace saltation::keys
