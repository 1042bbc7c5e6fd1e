#include "run/start_from.hpp"

#include <algorithm>
#include <utility>

#include "case/derived/constants.hpp"
#include "case/fingerprint.hpp"
#include "case/load.hpp"
#include "solvers/particles/insert/prior_run.hpp"
#include "solvers/walls/wall_motion.hpp"

namespace saltation {
namespace {

const Layout<Units> units_layout{
    "scale",
    {{"origin", &Units::origin}, {"metres", &Units::metres}, {"seconds", &Units::seconds}}};
const Layout<dem::SavedGrain> grain_layout{
    "grains",
    {{"id", &dem::SavedGrain::id},
     {"position", &dem::SavedGrain::position},
     {"radius", &dem::SavedGrain::radius},
     {"group", &dem::SavedGrain::group},
     {"observed_velocity", &dem::SavedGrain::observed_velocity},
     {"observed_surface_spin", &dem::SavedGrain::observed_surface_spin}}};
const Layout<dem::GrainTemperature> temperature_layout{
    "grain_warmth", {{"kelvin", &dem::GrainTemperature::kelvin}}};
const Layout<Course> stroke_layout{"servos",
                                   {{"distance", &Course::distance}, {"speed", &Course::speed}}};
const Layout<Single<Step>> servo_step_layout{"servo_turn", {{"since", &Single<Step>::value}}};

/// Those that the run received come first. Their materials are as that run had them.
void add_groups(PriorRun& prior_run, const Case& outline, const SavedState& saved) {
  for (PriorRun::Group& group : prior_run.groups) {
    const auto own = std::ranges::find(outline.materials, group.material.name, &Material::name);
    if (own != outline.materials.end()) group.material = *own;
  }
  for (const Group& group : outline.groups) {
    prior_run.groups.push_back({.name = group.name,
                                .material = outline.materials[group.material],
                                .temperature = group.temperature,
                                .fixed = group.fixed});
  }
  // Where grains carry heat, each brings its own temperature.
  const bool warm = saved.rows(temperature_layout) > 0;
  for (PriorRun::Group& group : prior_run.groups) {
    group.temperature = warm ? std::optional(group.temperature.value_or(0)) : std::nullopt;
    group.count = 0;
  }
}

void add_grain(PriorRun& prior_run, const dem::SavedGrain& grain, const Units& units) {
  PriorRun::Group& group = prior_run.groups[grain.group];
  const double diameter = 2 * units.metres * grain.radius;
  if (group.count++ == 0) group.diameter = {diameter, diameter};
  group.diameter.min = std::min(group.diameter.min, diameter);
  group.diameter.max = std::max(group.diameter.max, diameter);
  prior_run.next_id = std::max(prior_run.next_id, static_cast<std::int64_t>(grain.id) + 1);
  const double speed = length(grain.observed_velocity.as<double>()) +
                       length(grain.observed_surface_spin.as<double>());
  prior_run.fastest_grain = std::max(prior_run.fastest_grain, speed * units.metres / units.seconds);
  const Vec3d centre = scale_add(units.metres, grain.position.as<double>(), units.origin);
  prior_run.centres = {lowest(prior_run.centres.min, centre),
                       highest(prior_run.centres.max, centre)};
}

void add_grains(PriorRun& prior_run, const SavedState& saved, const Units& units) {
  constexpr std::int64_t chunk = 1 << 17;
  const double largest = units.metres * dem::largest_diameter;
  for (PriorRun::Group& group : prior_run.groups) group.diameter = {largest, largest};
  prior_run.fastest_grain = 0;
  prior_run.centres = {{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};
  const std::int64_t total = saved.rows(grain_layout);
  for (std::int64_t first = 0; first < total; first += chunk) {
    for (const dem::SavedGrain& grain :
         saved.read(grain_layout, first, std::min(chunk, total - first))) {
      if (grain.group >= prior_run.groups.size())
        saved.refuse("its groups are not those of resolved.yaml");
      add_grain(prior_run, grain, units);
    }
  }
}

void move_walls(PriorRun& prior_run, const Case& outline, const CheckpointFile& file,
                double time_step) {
  const std::vector<Course> strokes = file.all(stroke_layout);
  auto next_stroke = strokes.begin();
  auto starts = std::exchange(prior_run.walls, {});
  for (Wall wall : outline.walls) {
    wall.start = starts[wall.name];
    Course stroke;
    if (wall.servo_motion() != nullptr) {
      if (next_stroke == strokes.end()) file.refuse("its servos are not those of resolved.yaml");
      stroke = *next_stroke++;
      const auto steps = static_cast<double>(file.step() - file.one(servo_step_layout).value);
      stroke.distance += steps * time_step * stroke.speed;
    }
    const double time = static_cast<double>(file.step()) * time_step;
    prior_run.walls[wall.name] =
        Placement(wall, time, [&](Index /*drive*/) { return stroke; }).pose();
  }
}

PriorRun reconstruct(const CheckpointFile& file, const Case& outline) {
  const Units units = file.one(units_layout);
  PriorRun prior_run = dem::read_prior_run(file, dem::Handover::received).value_or(PriorRun{});
  add_groups(prior_run, outline, file);
  add_grains(prior_run, file, units);
  move_walls(prior_run, outline, file, units.seconds);
  return prior_run;
}

}  // namespace

std::optional<PriorRun> prior_run_of_format_1(const CheckpointFile& file, const Settings& settings,
                                              const std::filesystem::path& folder) {
  if (file.rows(units_layout) == 0) return std::nullopt;
  std::optional<PriorRun> prior_run = dem::read_prior_run(file, dem::Handover::left);
  if (!prior_run) prior_run = reconstruct(file, load_outline(folder / "resolved.yaml"));
  for (PriorRun::Group& group : prior_run->groups) {
    group.coarse_grain =
        number_in(settings, "particles." + group.name + ".coarse_grain").value_or(1);
  }
  return prior_run;
}

}  // namespace saltation
