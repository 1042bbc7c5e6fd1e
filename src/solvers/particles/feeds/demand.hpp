#pragma once

#include <limits>
#include <optional>

#include "case/over_time.hpp"
#include "solvers/state.hpp"

namespace saltation::dem {

/// What a rate has come to. The rate may change while a run goes, or between its stages, and what
/// was due by then stays due.
class Demand {
 public:
  struct Saved {
    double before, since;
    double rate;  ///< That was set; negative for none.
    /// What the amount and the case's rate were when it was saved. They tell a changed case.
    double due, written_rate;
  };

  /// Nothing falls due outside the times `from` and `until`.
  explicit Demand(const OverTime<double>& rate, double from = 0,
                  double until = std::numeric_limits<double>::infinity())
      : written_(rate), from_(from), until_(until) {}

  /// The fields of a table whose rows extend Saved by `more`.
  static std::vector<Field> fields_with(std::vector<Field> more);

  /// `time` is not before the last change.
  [[nodiscard]] double by(double time) const;
  [[nodiscard]] double greatest_rate() const { return rate_.value_or(written_.greatest()); }
  /// Whether all of it is still what the case says.
  [[nodiscard]] bool is_as_written() const { return since_ == 0 && !rate_; }

  /// Takes the place of the case's rate from `time` on.
  void set_rate(double rate, double time);
  /// Forgets the past, and takes `due` for all of it.
  void go_on_from(double due, double time);

  [[nodiscard]] Saved saved(double time) const;
  /// A rate that was set holds unless the case's own has changed. Returns whether it is sound.
  [[nodiscard]] bool restore(const Saved& saved, double time);

 private:
  const OverTime<double>& written_;
  double from_, until_;
  double before_ = 0, since_ = 0;  ///< What was due at the last change, and its time.
  std::optional<double> rate_;
};

}  // namespace saltation::dem
