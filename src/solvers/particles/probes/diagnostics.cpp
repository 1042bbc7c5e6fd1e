#include "solvers/particles/probes/diagnostics.hpp"

namespace saltation::dem {

Diagnostics::Diagnostics(GrainSystem& system, const StepKernels& kernels) {
  const Case& setup = system.setup;
  const double* densities = kernels.densities();
  for (const auto& probe : setup.bulk_probes) bulks_.emplace_back(probe, system, densities);
  for (const auto& probe : setup.flow_probes) flows_.emplace_back(probe, system, densities);
  for (const auto& probe : setup.repose_probes) heaps_.emplace_back(probe, system, densities);
  for (const auto& probe : setup.mixing_probes) mixtures_.emplace_back(probe, system, densities);
  for (const auto& probe : setup.zone_probes) zones_.emplace_back(probe, system, densities);
  for (const auto& probe : setup.spray_probes) sprays_.emplace_back(probe, system, densities);
  if (!setup.sinks.empty()) residence_.emplace(system, densities);
  if (setup.output.averages) averager_.emplace(*setup.output.averages, system, kernels);
  if (setup.output.contacts) network_.emplace(system, kernels);
}

void Diagnostics::begin(Step step, const SavedState* resumed) {
  for (FlowProbe& probe : flows_) probe.begin(step, resumed);
  for (ZoneProbe& probe : zones_) probe.show(step);
  if (resumed == nullptr) return;
  for (SprayProbe& probe : sprays_) probe.restore(*resumed, step);
  if (residence_) residence_->restore(*resumed);
}

void Diagnostics::add_tasks(StepGraph& step) const {
  for (const FlowProbe& probe : flows_) probe.add_tasks(step);
}

Step Diagnostics::next_sample(Step step) const {
  Step next = never;
  for (const ZoneProbe& probe : zones_) next = std::min(next, probe.next_sample(step));
  for (const SprayProbe& probe : sprays_) next = std::min(next, probe.next_sample(step));
  return next;
}

void Diagnostics::sample(Step step) {
  const auto sample_due = [step](auto& probes) {
    for (auto& probe : probes) {
      if (probe.next_sample(step - 1) == step) probe.sample(step);
    }
  };
  sample_due(zones_);
  sample_due(sprays_);
}

void Diagnostics::show(Step step) {
  for (ZoneProbe& probe : zones_) probe.show(step);
  for (SprayProbe& probe : sprays_) probe.show(step);
}

void Diagnostics::keep_departed(Step step) {
  for (FlowProbe& probe : flows_) probe.keep_departed(step);
  if (residence_) residence_->collect(step);
}

void Diagnostics::discount_from(Index first, Step step) {
  for (FlowProbe& probe : flows_) probe.discount_from(first, step);
  for (ZoneProbe& probe : zones_) probe.show(step, first);
}

void Diagnostics::read(Readings& row, Step step) {
  for (BulkProbe& probe : bulks_) probe.read(row, step);
  for (FlowProbe& probe : flows_) probe.read(row, step);
  for (ReposeProbe& probe : heaps_) probe.read(row, step);
  for (MixingProbe& probe : mixtures_) probe.read(row, step);
  if (residence_) residence_->read(row, step);
  show(step);
  for (ZoneProbe& probe : zones_) probe.read(row, step);
  for (SprayProbe& probe : sprays_) probe.read(row, step);
}

void Diagnostics::save(State& state, Step step) {
  FlowProbe::save(flows_, state, step);
  SprayProbe::save(sprays_, state, step);
  if (residence_) residence_->save(state, step);
}

std::optional<GridFrame> Diagnostics::averages(Step step) {
  return averager_ ? std::optional(averager_->frame(step)) : std::nullopt;
}

std::optional<ContactFrame> Diagnostics::contacts(Step step) {
  return network_ ? std::optional(network_->frame(step)) : std::nullopt;
}

std::vector<ResidenceClass> Diagnostics::residences(Step step) {
  return residence_ ? residence_->distribution(step) : std::vector<ResidenceClass>{};
}

std::vector<SieveCurve> Diagnostics::sink_curves(Step step) {
  return residence_ ? residence_->sieve_curves(step) : std::vector<SieveCurve>{};
}

std::vector<SieveCurve> Diagnostics::sieve_curves(Step step) {
  std::vector<SieveCurve> curves = sink_curves(step);
  for (FlowProbe& probe : flows_) curves.push_back(probe.curve(step));
  return curves;
}

}  // namespace saltation::dem
