#include "solvers/particles/feeds/feed.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "case/derived/shapes.hpp"
#include "case/derived/time_step.hpp"
#include "solvers/particles/insert/insertion.hpp"

namespace saltation::dem {
namespace {

/// Grains that are put down at random hardly fill more than this share of a region.
constexpr double crowded = 0.3;

std::size_t room_in_region(const Group& group) {
  const double grains =
      crowded * volume(group.stream()->region) /
      (mean_volume(group.diameter) * whole_power(1.0 * group.placed_together(), 3));
  return static_cast<std::size_t>(std::clamp(grains, 4.0, 0x1p18));
}

/// Every insertion costs a rebuild, so insertions are as far apart as a steady flow allows: a grain
/// moves up to a diameter between two, and one insertion brings a small part of what the region
/// holds.
Timetable timetable_of(const Case& setup, const Group& group, double greatest_rate) {
  const StreamSource& source = *group.stream();
  const double launch = length(group.velocity) + group.velocity_noise;
  const double speed =
      std::sqrt(launch * launch + 2 * length(setup.gravity) * width(source.region));
  const double rate = source.by_mass ? greatest_rate / mean_mass(setup, group) : greatest_rate;
  double gap = std::max(static_cast<double>(room_in_region(group)) / 8, 1.0) *
               group.placed_together() / rate;
  if (speed > 0) {
    // A choked region gains nothing from insertions between which its grains have hardly moved.
    const double passage = group.diameter.max / speed;
    gap = std::clamp(gap, passage / 8, passage);
  }
  return {step_until(source.from, setup.time_step), step_from(source.until, setup.time_step),
          gap / setup.time_step};
}

/// A wall is judged where it is when the feed first meets it.
RoomPlan room_of(const Case& setup, const StreamSource& source) {
  std::vector<std::optional<WallPose>> poses;
  Region region = source.region;
  for (const Wall& wall : setup.walls) {
    const double appears = static_cast<double>(wall.active_from) * setup.time_step;
    const WallPose pose = Placement(wall, std::max(source.from, appears)).pose();
    const bool named = source.inside == std::ssize(poses);
    if (named) region = bounds_in_domain(wall, pose, setup.domain);
    const bool met = wall.acts_on_grains && appears <= source.until &&
                     wall.active_until > step_until(source.from, setup.time_step);
    // A plane that moves or vanishes may hide the region only for a while.
    const bool passing = std::holds_alternative<Plane>(wall.shape) &&
                         (wall.moves() || wall.active_from > 0 || wall.active_until != never);
    poses.push_back(named || (met && !passing) ? std::optional(pose) : std::nullopt);
  }
  return {setup, region, source.inside, poses, false};
}

}  // namespace

Feed::Feed(const GrainSystem& system, std::size_t group)
    : setup_(system.setup),
      scale_(system.scale),
      walls_(system.walls.posed()),
      group_(setup_.groups[group]),
      source_(*group_.stream()),
      room_(room_of(setup_, source_), setup_, scale_, system.machine.device),
      particle_template_(template_of(system, group, room_.view())),
      dealer_(group_.diameter, particle_template_, scale_.metres),
      most_waiting_(room_in_region(group_)),
      demand_(source_.rate, source_.from, source_.until),
      timetable_(timetable_of(setup_, group_, demand_.greatest_rate())) {
  plan();
}

void Feed::plan() {
  // A rate that has changed may change again, so only the totals then say how much is to come.
  const double owed = demand_.is_as_written() ? owed_by(source_, source_.until)
                                              : std::numeric_limits<double>::infinity();
  dealer_.aim_at(
      stream_quotas(source_, owed, group_.diameter, setup_.materials[group_.material].density),
      scale_.metres);
  timetable_ = timetable_of(setup_, group_, demand_.greatest_rate());
  choose_next();
}

double Feed::time_at(Step step) const { return static_cast<double>(step) * setup_.time_step; }

void Feed::set_rate(double rate, Step step) {
  const double real_grains = whole_power(group_.coarse_grain, 3);
  demand_.set_rate(source_.by_mass ? rate : group_.placed_together() * rate / real_grains,
                   time_at(step));
  plan();
}

Feed::SavedDemand Feed::saved_demand(Step step) const {
  return {demand_.saved(time_at(step)), source_.by_mass, !totals_allow_next()};
}

bool Feed::restore(const SavedDemand& demand, Step step) {
  if (!demand_.restore(demand, time_at(step))) return false;
  plan();
  // Nothing is made up for the time in which its totals held it back.
  const bool goes_on = demand.met_totals != 0 && totals_allow_next();
  if (goes_on || (demand.by_mass != 0) != source_.by_mass) {
    demand_.go_on_from(drawn(), time_at(step));
    plan();
  }
  return true;
}

Region Feed::region(Step step) const {
  if (!source_.inside) return source_.region;
  return bounds_in_domain(setup_.walls[*source_.inside],
                          walls_.placement(*source_.inside, step).pose(), setup_.domain);
}

void Feed::choose_next() {
  next_ = dealer_.next(progress_.drawn, (source_.most_mass - progress_.drawn_mass) / mass_at(1));
}

double Feed::mass_at(std::uint32_t radius) const {
  return group_.placed_together() * scale_.kilograms *
         Sphere::mass<double>(radius, scale_.density(setup_.materials[group_.material]));
}

bool Feed::totals_allow_next() const {
  return static_cast<double>(progress_.drawn) < source_.most_count &&
         progress_.drawn_mass + mass_at(next_.radius) / 2 <= source_.most_mass;
}

Step Feed::next_insertion(Step step) const {
  if (waiting_.empty() && !totals_allow_next()) return never;
  return timetable_.next(step);
}

void Feed::draw(Step step) {
  const double owed = demand_.by(time_at(step));
  while (waiting_.size() < most_waiting_) {
    const double mass = mass_at(next_.radius);
    const double halfway =
        source_.by_mass ? progress_.drawn_mass + mass / 2
                        : static_cast<double>(progress_.drawn) + 0.5 * group_.placed_together();
    if (halfway > owed || !totals_allow_next()) return;
    waiting_.push_back(next_.radius);
    ++progress_.waiting;
    progress_.drawn += group_.placed_together();
    progress_.drawn_mass += mass;
    dealer_.deal(next_);
    choose_next();
  }
}

void Feed::settle(std::span<const Index> sites) {
  std::vector<std::uint32_t> left;
  for (std::size_t k = 0; k < sites.size(); ++k) {
    if (sites[k] == no_index) {
      left.push_back(waiting_[k]);
    } else {
      progress_.inserted_mass += mass_at(waiting_[k]);
    }
  }
  waiting_ = std::move(left);
  progress_.waiting = std::ssize(waiting_);
}

bool Feed::restore(const Progress& progress, std::vector<std::uint32_t> waiting,
                   std::vector<SizeDealer::Dealt> dealt) {
  progress_ = progress;
  waiting_ = std::move(waiting);
  if (!dealer_.restore(std::move(dealt)) ||
      !std::isfinite(progress.drawn_mass + progress.inserted_mass))
    return false;
  choose_next();
  return waiting_.size() <= most_waiting_ && progress.drawn >= progress.waiting &&
         std::ranges::all_of(waiting_, [](std::uint32_t radius) {
           return radius > 0 && radius <= largest_diameter / 2;
         });
}

double Feed::drawn() const {
  return source_.by_mass ? progress_.drawn_mass : static_cast<double>(progress_.drawn);
}

double Feed::mean_grain() const { return source_.by_mass ? mean_mass(setup_, group_) : 1; }

double Feed::asked(Step step) const {
  // Once all are drawn, the totals are known exactly.
  if (!totals_allow_next()) return drawn();
  const double most = std::min(source_.most_count, source_.most_mass / mean_mass(setup_, group_));
  return std::min(demand_.by(time_at(step)), most * mean_grain());
}

double Feed::given() const {
  return source_.by_mass ? inserted().mass : static_cast<double>(inserted().count);
}

bool Feed::is_choked(Step step, double grains) const {
  if (waiting_.empty()) return false;
  return asked(step) - given() > std::max(0.01 * asked(step), grains * mean_grain());
}

std::string Feed::describe_choke(Step step) const {
  const auto text = [&](double amount) {
    return source_.by_mass ? fmt::format("{:.4g} kg", amount)
                           : fmt::format("{:.0f} grains", amount);
  };
  return fmt::format(
      "{}: the stream's region is choked: by {:.4g} s it had room for {} of the {} asked for; "
      "enlarge the region, give the grains more velocity, or keep walls and the pile clear of it",
      group_.origin, time_at(step), text(given()), text(asked(step)));
}

}  // namespace saltation::dem
