#pragma once

#include "kernels/particles/drive/regulator.hpp"

#include "kernels/walls/pose_driven_walls.hpp"

namespace saltation::dem {

/// The threads of one block. On the CPU there is one.
struct Threads {
  Index size, own;

  /// Calls `work(item)` for each of so many, and then lets all see what they have written.
  template <class Work>
  SALTATION_HD void share(Index items, Work work) const {
    for (Index item = own; item < items; item += size) work(item);
#ifdef __CUDA_ARCH__
    __syncthreads();
#endif
  }
};

/// The sums of one solver, with its units.
struct FeltLoads {
  DriveSums sums;        ///< Of no drives, if there is no such solver.
  std::int64_t* joined;  ///< Scratch for one copy of those, and then for the value of each sum.
  double* values;
  double newtons, metres, seconds, kilograms;

  /// Reads the sums, and clears them.
  SALTATION_HD void take(Threads threads) const {
    if (sums.drives == 0) return;
    threads.share(sums.words(), [&](Index word) { joined[word] = sums.take(word); });
    threads.share(sums.drives * DriveSums::sums,
                  [&](Index k) { values[k] = LongSum::among(joined, k).value(); });
  }

  [[nodiscard]] SALTATION_HD double value(Index drive, int sum) const {
    return sums.drives > 0 ? values[drive * DriveSums::sums + sum] : 0;
  }
  [[nodiscard]] SALTATION_HD Vec3d impulse(Index drive, int first) const {
    return newtons * seconds * (first == DriveSums::torque ? metres : 1) *
           Vec3d{value(drive, first), value(drive, first + 1), value(drive, first + 2)};
  }
};

/// After the last step of an interval: updates all drives, and poses their walls for the next. It
/// has one item, which is a block on a GPU.
///
/// With grains in a fluid, an interval ends with each step of the fluid. That update waits until
/// both solvers have met, and also settles where the grid has the walls one of its steps later.
struct DriveWalls {
  static constexpr auto name = "walls.drive";
  static constexpr int tile_threads = 256;
  static constexpr int tile_shared_bytes = 0;

  PoseDrivenWalls walls;
  PoseDrivenWalls on_grid;  ///< Of no walls, unless a grid with steps of its own sees them.
  Regulator* regulators;
  Momenta* momenta;
  Step* wishes;               ///< Scratch: when each drive wants its next update.
  const Setpoint* setpoints;  ///< A ring with a row for each step.
  FeltLoads of_grains, of_fluid;
  Step substeps;      ///< To a step of the fluid; 0 if none sees the walls.
  bool meets;         ///< Whether this launch is one of the fluid's, and is told its step.
  StepClock* clocks;  ///< That of the steps, then the fluid's. Null between batches.

  [[nodiscard]] static Index tiles() { return 1; }

  /// It does nothing in the steps before.
  [[nodiscard]] SALTATION_HD Step next_step() const { return walls.courses->until - 1; }

  SALTATION_HD void operator()(Index /*item*/, Step told) const { in_block({1, 0}, told); }

  SALTATION_HD void in_block(Threads threads, Step told) const {
    const Step step = meets ? told * substeps - 1 : told;
    if (step != next_step()) return;
    if (clocks != nullptr && !meets && on_grid.count > 0 && ends_fluid_step(step)) return;
    drive(threads, step);
  }

 private:
  [[nodiscard]] SALTATION_HD bool ends_fluid_step(Step step) const {
    return substeps > 0 && (step + 1) % substeps == 0;
  }

  SALTATION_RARE void drive(Threads threads, Step step) const {
    const Index count = walls.drive_count;
    of_grains.take(threads);
    if (ends_fluid_step(step)) of_fluid.take(threads);
    threads.share(count, [&](Index drive) { update(drive, step); });
    Step until = substeps > 0 ? ((step + 1) / substeps + 1) * substeps : StepClock::unasked;
    for (Index drive = 0; drive < count; ++drive) until = lesser(until, wishes[drive]);
    const auto own = walls.count * static_cast<Index>(lesser(until, ring_end(step)) - (step + 1));
    // A pose does not depend on when its interval ends.
    for (Index drive = threads.own; drive < count; drive += threads.size)
      walls.courses[drive].until = until;
    threads.share(own + (ends_fluid_step(step) ? on_grid.count : 0), [&](Index item) {
      const bool is_own = item < own;
      (is_own ? walls : on_grid)(is_own ? item : item - own,
                                 is_own ? step + 1 : (step + 1) / substeps + 1);
    });
  }

  SALTATION_HD void update(Index index, Step step) const {
    const Drive& drive = walls.drives[index];
    const FreeBody& body = drive.body;
    const Course course = walls.courses[index];
    const double time_step = walls.time_step;
    Course next = course.at(step + 1, time_step);
    Step length = 1;
    regulators[index].adrift = false;
    if (body.joint == Joint::servo) {
      next.speed = 0;
      // In its first step it only feels, since the wall may start under its load.
      if (drive.duty.covers(course.since) && drive.duty.covers(step + 1))
        length = regulate(index, step, course.steps(), next.speed);
    } else {
      if (drive.duty.covers(course.since) && drive.duty.covers(step))
        length = advance(index, step, course, next);

      if (step + 1 >= drive.duty.until) next = next.at_rest();
      Course last = course.at(step, time_step);
      last.stop_within(drive.low, drive.high);
      next.pace = greater(next.gap_to(last, body.joint, body.reach) / time_step,
                          next.top_speed(body.joint, body.reach, length * time_step));
    }
    next.since = step + 1;
    walls.courses[index] = next;
    const bool outpaces_grid =
        on_grid.count > 0 && ends_fluid_step(step) && show_grid(index, next, (step + 1) / substeps);
    if (clocks != nullptr && (outpaces_grid || next.pace > walls.allowed_pace)) {
      StopFlag{clocks}.raise(step);
      if (meets) clocks[1].step = clocks[1].end;  // the fluid's step waits too
    }
    const Step until =
        step + 1 < drive.duty.from ? drive.duty.from : lesser(drive.duty.until, step + 1 + length);
    wishes[index] = until > step + 1 ? until : StepClock::unasked;
  }

  [[nodiscard]] SALTATION_HD const Setpoint& setpoint(Index drive, Step step) const {
    return setpoints[ring_row(step) * walls.drive_count + drive];
  }

  SALTATION_HD Step regulate(Index index, Step step, double steps, double& speed) const {
    const Regulator::Feedback means{
        of_grains.newtons * of_grains.value(index, DriveSums::push) / steps,
        of_grains.kilograms / of_grains.seconds * of_grains.value(index, DriveSums::resistance) /
            steps};
    return regulators[index].regulate(speed, setpoint(index, step), walls.drives[index].max_speed,
                                      means, steps, walls.time_step);
  }

  [[nodiscard]] SALTATION_HD Impulses taken(Index index, Step step, double steps) const {
    Impulses all{of_grains.impulse(index, DriveSums::force),
                 of_grains.impulse(index, DriveSums::torque),
                 {},
                 {},
                 of_grains.value(index, DriveSums::vibration) / steps,
                 of_grains.value(index, DriveSums::damping) / steps};
    if (!ends_fluid_step(step)) return all;
    // A lattice swings from step to step, and a wall that answered that would feed it (Ladd 1994).
    const auto over_two_steps = [&](int sum, Vec3d& due) {
      const Vec3d half = 0.5 * of_fluid.impulse(index, sum);
      const Vec3d both = due + half;
      due = half;
      return both;
    };
    const Vec3d linear = over_two_steps(DriveSums::force, momenta[index].linear_due);
    const Vec3d angular = over_two_steps(DriveSums::torque, momenta[index].angular_due);
    all.linear += linear;
    all.angular += angular;
    if (substeps > 1) {
      all.sudden_linear = linear;
      all.sudden_angular = angular;
    }
    return all;
  }

  /// Moves a free body on through the interval that has ended.
  SALTATION_HD Step advance(Index index, Step step, const Course& course, Course& next) const {
    const Drive& drive = walls.drives[index];
    const double steps = course.steps();
    const double time_step = walls.time_step;
    // Any other drive of its wall is at rest, and its update changes nothing that is read here.
    const RigidMotion now = walls.motion(drive.wall, step, [&](Index other) {
      if (other != index) return walls.courses[other].at_rest();
      const Course last = course.at(step, time_step);
      return last.steady().after(0.5, time_step).at_rest();
    });
    const Setpoint& wanted = setpoint(index, step);
    const FreeBody::Interval past{
        steps,        time_step,   (course.since == 0 ? steps - 0.5 : steps) * time_step,
        wanted.force, wanted.load, taken(index, step, steps)};
    next = drive.body.advanced(course, momenta[index], now, past);
    const double speed = next.speed;
    next.stop_within(drive.low, drive.high);
    if (next.speed != speed) drive.body.take_blow(momenta[index], now, next.speed - speed);
    return drive.body.interval_after(past, next, momenta[index].interval);
  }

  /// At the start of a step of the fluid, settles the course for the one after it. Returns whether
  /// that is too fast for the grid's list.
  [[nodiscard]] SALTATION_HD bool show_grid(Index index, const Course& now, Step fluid_step) const {
    const Drive& drive = walls.drives[index];
    Course seen = now.steady().after(1, on_grid.time_step);
    seen.stop_within(drive.low, drive.high);
    seen.since = fluid_step + 1;
    const Course before = on_grid.course(index, fluid_step).at(fluid_step, on_grid.time_step);
    if (drive.body.joint != Joint::servo) {
      seen.acceleration = (seen.speed - before.speed) / on_grid.time_step;
      seen.linear = (seen.velocity - before.velocity) / on_grid.time_step;
      seen.angular = (seen.spin - before.spin) / on_grid.time_step;
    }
    seen.pace = seen.gap_to(before, drive.body.joint, drive.body.reach) / on_grid.time_step;
    on_grid.course(index, fluid_step + 1) = seen;
    return seen.pace > on_grid.allowed_pace;
  }
};

}  // namespace saltation::dem
