// What checkpoints and the hash hold of the drives. A later stage may have more of them than a
// checkpoint has, and those come last.

#include <algorithm>

#include "kernels/core/random.hpp"
#include "solvers/walls/drives.hpp"

namespace saltation {
namespace {

constexpr auto other_drives = "its servos and free walls are not those of this case";

struct SavedServo {
  double distance, speed, resistance, bias, loaded;
};

const Layout<Course> interval_layout{"servo_turn",
                                     {{"since", &Course::since}, {"until", &Course::until}}};
const Layout<SavedServo> servo_layout{"servos",
                                      {{"distance", &SavedServo::distance},
                                       {"speed", &SavedServo::speed},
                                       {"resistance", &SavedServo::resistance},
                                       {"bias", &SavedServo::bias},
                                       {"loaded", &SavedServo::loaded}}};
const std::vector<Field> course_fields{
    {"since", &Course::since},   {"distance", &Course::distance},
    {"speed", &Course::speed},   {"acceleration", &Course::acceleration},
    {"travel", &Course::travel}, {"velocity", &Course::velocity},
    {"linear", &Course::linear}, {"turn", &Course::turn},
    {"spin", &Course::spin},     {"angular", &Course::angular},
    {"offset", &Course::offset}, {"pace", &Course::pace}};
const Layout<Course> free_layout{"free_walls", course_fields};
const Layout<Course> seen_layout{"courses_on_grid", course_fields};
const Layout<Momenta> momenta_layout{"free_wall_momenta",
                                     {{"linear", &Momenta::linear},
                                      {"angular", &Momenta::angular},
                                      {"along", &Momenta::along},
                                      {"about", &Momenta::about},
                                      {"linear_due", &Momenta::linear_due},
                                      {"angular_due", &Momenta::angular_due},
                                      {"interval", &Momenta::interval},
                                      {"heft", &Momenta::heft}}};
using FeltDigit = Single<std::int64_t>;
const Layout<FeltDigit> servo_sums_layout{"servo_totals", {{"digits", &FeltDigit::value}}};
const Layout<FeltDigit> free_sums_layout{"free_wall_totals", {{"digits", &FeltDigit::value}}};
const Layout<FeltDigit> fluid_sums_layout{"fluid_drive_totals", {{"digits", &FeltDigit::value}}};

using Digits = std::vector<std::int64_t>;

constexpr std::size_t words_of_a_servo = std::size_t{DriveSums::servo_sums} * LongSum::length;

/// The rows of a table in turn.
template <class Row>
class Rows {
 public:
  Rows(const SavedState& saved, const Layout<Row>& layout)
      : saved_(saved), rows_(saved.all(layout)) {}

  [[nodiscard]] bool left() const { return next_ < rows_.size(); }
  Row take() {
    if (!left()) saved_.refuse(other_drives);
    return rows_[next_++];
  }

 private:
  const SavedState& saved_;
  std::vector<Row> rows_;
  std::size_t next_ = 0;
};

void take_digits(Rows<FeltDigit>& rows, Digits& digits, Index drive, std::size_t count) {
  for (std::size_t k = 0; k < count; ++k)
    digits[drive * FeltSums::words_of_a_drive + k] = rows.take().value;
}

std::uint64_t with_numbers(std::uint64_t hash, std::initializer_list<double> values) {
  for (const double value : values) hash = combine(hash, bits_as<std::uint64_t>(value));
  return hash;
}

std::uint64_t with_course(std::uint64_t hash, const Course& course) {
  hash = with_numbers(hash, {course.distance, course.speed, course.acceleration, course.turn.w});
  for (const Vec3d part :
       {course.travel, course.velocity, course.linear, course.turn.v, course.spin, course.angular})
    hash = with_numbers(hash, {part.x, part.y, part.z});
  return hash;
}

}  // namespace

std::uint64_t Drives::hash() {
  const Index count = courses_.count();
  if (count == 0) return 0;
  const std::vector<Course>& courses = courses_.known();
  std::uint64_t hash = combine(courses[0].since, courses[0].until);
  Digits digits = of_grains_.digits(ranks_);
  for (Index drive = 0; drive < count && !digits.empty(); ++drive) {
    for (int sum = 0; sum < (is_servo(drive) ? int{DriveSums::servo_sums} : int{DriveSums::sums});
         ++sum)
      hash = with_numbers(hash,
                          {LongSum::among(digits.data(), drive * DriveSums::sums + sum).value()});
  }
  const std::vector<dem::Regulator> regulators = regulators_.read(count);
  for (Index drive = 0; drive < count; ++drive) {
    const Course& course = courses[drive];
    const dem::Regulator& one = regulators[drive];
    hash = is_servo(drive) ? with_numbers(hash, {course.distance, course.speed, one.resistance,
                                                 one.bias, one.loaded})
                           : with_course(hash, course);
  }
  return hash;
}

void Drives::save(State& state) {
  courses_.save_steerings(state);
  const Index count = courses_.count();
  if (count == 0) return;
  const std::vector<Course>& courses = courses_.known();
  const std::vector<dem::Regulator> regulators = regulators_.read(count);
  const std::vector<Momenta> all_momenta = momenta_.read(count);
  const Digits felt = of_grains_.digits(ranks_);
  std::vector<SavedServo> servos;
  std::vector<Course> free, seen;
  std::vector<Momenta> momenta;
  Digits servo_sums, free_sums;
  for (Index drive = 0; drive < count; ++drive) {
    const Course& course = courses[drive];
    const dem::Regulator& one = regulators[drive];
    if (is_servo(drive)) {
      servos.push_back({course.distance, course.speed, one.resistance, one.bias, one.loaded});
    } else {
      free.push_back(course);
      momenta.push_back(all_momenta[drive]);
    }
    if (setup_.is_coupled())
      seen.insert(seen.end(), {courses[count + drive], courses[2 * count + drive]});
    if (felt.empty()) continue;
    std::copy_n(&felt[drive * FeltSums::words_of_a_drive],
                is_servo(drive) ? words_of_a_servo : FeltSums::words_of_a_drive,
                std::back_inserter(is_servo(drive) ? servo_sums : free_sums));
  }
  state.push_back(Table(interval_layout, {courses[0]}));
  state.emplace_back(servo_layout, servos);
  state.emplace_back(free_layout, free);
  state.emplace_back(momenta_layout, momenta);
  state.emplace_back(seen_layout, seen);
  state.emplace_back(servo_sums_layout, singles<std::int64_t>(servo_sums));
  state.emplace_back(free_sums_layout, singles<std::int64_t>(free_sums));
  state.emplace_back(fluid_sums_layout, singles<std::int64_t>(of_fluid_.digits(ranks_)));
}

void Drives::restore(const SavedState& saved, Step step) {
  courses_.restore_steerings(saved);
  const Index count = courses_.count();
  Course interval =
      saved.rows(interval_layout) > 0 ? saved.one(interval_layout) : Course{step, step + 1};
  Rows servos(saved, servo_layout);
  Rows free(saved, free_layout);
  Rows momenta(saved, momenta_layout);
  Rows seen(saved, seen_layout);
  Rows servo_sums(saved, servo_sums_layout);
  Rows free_sums(saved, free_sums_layout);
  std::vector<Course>& courses = courses_.known();
  std::vector<dem::Regulator> regulators(count);
  std::vector<Momenta> all_momenta(count);
  Digits felt(count * FeltSums::words_of_a_drive);
  bool has_new = false;
  bool sound = interval.since >= 0 && interval.since <= step && step < interval.until;
  for (Index drive = 0; drive < count; ++drive) {
    const Drive& own = courses_.drive(drive);
    Course& course = courses[drive];
    if (!(is_servo(drive) ? servos.left() : free.left())) {
      sound = sound && own.duty.from >= step;
      has_new = true;
      continue;
    }
    if (is_servo(drive)) {
      const SavedServo servo = servos.take();
      course = {.distance = servo.distance, .speed = servo.speed};
      regulators[drive] = {servo.resistance, servo.bias, servo.loaded};
      sound = sound && std::isfinite(servo.resistance + servo.bias + servo.loaded);
      take_digits(servo_sums, felt, drive, words_of_a_servo);
    } else {
      course = free.take();
      all_momenta[drive] = momenta.take();
      if (setup_.has_grains()) take_digits(free_sums, felt, drive, FeltSums::words_of_a_drive);
    }
    sound = sound && std::isfinite(course.top_speed(own.body.joint, 1, 1) +
                                   course.gap_to({}, own.body.joint, 1));
    for (Index copy = 1; copy < 3 && setup_.is_coupled(); ++copy)
      courses[copy * count + drive] = seen.take();
  }
  if (!sound || servos.left() || free.left()) saved.refuse(other_drives);
  for (Course& course : std::span(courses).first(count)) {
    course.since = interval.since;
    course.until = interval.until;
  }
  const std::vector<Course> before = courses;
  if (has_new || is_cut(interval)) {
    // A new interval begins here, and the courses stand in for what the old one has felt.
    for (Index drive = 0; drive < count; ++drive) {
      const Drive& own = courses_.drive(drive);
      Course& course = courses[drive] = before[drive].at(step, setup_.time_step);
      Course stopped = before[drive];
      stopped.stop_within(own.low, own.high);
      if (stopped.distance == before[drive].distance) course.stop_within(own.low, own.high);
      if (!own.duty.covers(step)) course = course.at_rest();
      course.since = step;
      course.until = step + 1;
      all_momenta[drive].heft = 0;
    }
    felt.clear();
  }
  regulators_.write(regulators);
  momenta_.write(all_momenta);
  if (ranks_.is_first()) {
    of_grains_.assign(felt);
    of_fluid_.assign(values_of<Digits>(saved.all(fluid_sums_layout)));
  }
  release(step, before);
  renew();
}

bool Drives::is_cut(const Course& interval) const {
  for (Index drive = 0; drive < courses_.count(); ++drive) {
    const auto [from, until] = courses_.drive(drive).duty;
    const Course& course = courses_.of(drive, Courses::Clock::own, 0);
    const bool runs_on =
        until == interval.since && course.top_speed(courses_.drive(drive).body.joint, 1, 1) > 0;
    const auto within = [&](Step bound) {
      return bound > interval.since && bound < interval.until;
    };
    if (within(from) || within(until) || runs_on) return true;
  }
  return false;
}

}  // namespace saltation
