#include "solvers/particles/feeds/demand.hpp"

namespace saltation::dem {

std::vector<Field> Demand::fields_with(std::vector<Field> more) {
  more.insert(more.begin(), {{"before", &Saved::before},
                             {"since", &Saved::since},
                             {"rate", &Saved::rate},
                             {"due", &Saved::due},
                             {"written_rate", &Saved::written_rate}});
  return more;
}

double Demand::by(double time) const {
  const double first = std::clamp(since_, from_, until_);
  const double last = std::clamp(time, from_, until_);
  return before_ + (rate_ ? *rate_ * (last - first) : written_.integral(first, last));
}

void Demand::set_rate(double rate, double time) {
  go_on_from(by(time), time);
  rate_ = rate;
}

void Demand::go_on_from(double due, double time) {
  before_ = due;
  since_ = time;
}

Demand::Saved Demand::saved(double time) const {
  return {before_, since_, rate_.value_or(-1), by(time), written_.at(time)};
}

bool Demand::restore(const Saved& saved, double time) {
  go_on_from(saved.before, saved.since);
  if (saved.rate >= 0 && saved.written_rate == written_.at(time)) rate_ = saved.rate;
  if (by(time) != saved.due) go_on_from(saved.due, time);
  return std::isfinite(saved.before + saved.since + saved.rate + saved.due);
}

}  // namespace saltation::dem
