#pragma once

#include "solvers/particles/feeds/feed.hpp"
#include "solvers/particles/feeds/site_search.hpp"
#include "solvers/state.hpp"

namespace saltation::dem {

/// The feeds of a case. Only `insert` is collective.
class Feeds {
 public:
  explicit Feeds(GrainSystem& system);

  /// The first step after `step` at which `insert` must be called, or `never`.
  [[nodiscard]] Step next_insertion(Step step) const;
  /// Appends the grains that are due to the store, an equal share on each rank. Returns whether
  /// there were any; the lists must then be rebuilt.
  bool insert(Step step);

  /// Feeds a group at another rate from `step` on, the step that the run has reached. The rate is
  /// as the case writes it: kilograms a second for a `mass_rate`, and else grains. All ranks must
  /// set the same. Throws a bad-input Error if the group has no stream, or the rate is impossible.
  void set_rate(std::size_t group, double rate, Step step);

  [[nodiscard]] Amount inserted() const;
  /// Leaves the next ids to grains that were made otherwise.
  void skip(std::int64_t count) { at_start_ += count; }
  /// The grains of step 0, and all that were made since.
  [[nodiscard]] std::int64_t ever_held() const { return at_start_ + inserted().count; }
  [[nodiscard]] std::int64_t next_id() const;
  /// Warns of each feed that is choked at `step`, and returns the names of their groups.
  [[nodiscard]] std::vector<std::string> report_choked(Step step) const;

  /// Zero without feeds.
  [[nodiscard]] std::uint64_t hash() const;
  void save(State& state, Step step) const;
  void restore(const SavedState& saved, std::int64_t ever_held, Step step);

 private:
  void insert_due(Feed& feed, Step step);
  void insert_grains(const ParticleTemplate& particle_template, std::span<const FedGrain> sites,
                     Step step);

  GrainSystem& system_;
  std::int64_t
      at_start_;  ///< A checkpoint's word goes, as its fills may have come to another count.
  std::vector<Feed> feeds_;
  std::vector<bool> warned_;  ///< For each group.
  SiteSearch search_;
  Buffer<FedGrain> taken_;
};

}  // namespace saltation::dem
