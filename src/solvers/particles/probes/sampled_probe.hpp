#pragma once

#include "parallel/totals.hpp"
#include "solvers/particles/probes/subject.hpp"

namespace saltation::dem {

/// A probe that gives each grain a number, which grows from sample to sample. What it shows between
/// two samples is worked out anew and kept by no grain, so output changes nothing.
class SampledProbe {
 public:
  static constexpr Step default_interval = 64;

  /// The first step after `step` at which it must be sampled.
  [[nodiscard]] Step next_sample(Step step) const { return (step / interval_ + 1) * interval_; }

 protected:
  struct Spread {
    double total, mean, cov;
  };

  /// `field` names the grains' numbers, and `every` is a time.
  SampledProbe(Subject subject, const std::string& field, std::optional<double> every);

  /// Among the grains that are in the run. `unit` is about the size of their numbers. Collective.
  [[nodiscard]] Spread spread(double unit, Step step);
  [[nodiscard]] const Subject& subject() const { return subject_; }
  [[nodiscard]] Column<double> shown() const { return shown_; }

 private:
  Subject subject_;
  Column<double> shown_;
  Step interval_;
  Totals moments_;
};

}  // namespace saltation::dem
