#pragma once

#include <span>

#include "case/derived/streams.hpp"
#include "kernels/particles/insert/seed.hpp"
#include "solvers/particles/feeds/demand.hpp"
#include "solvers/particles/feeds/size_dealer.hpp"
#include "solvers/particles/feeds/timetable.hpp"
#include "solvers/particles/grain_system.hpp"
#include "solvers/particles/insert/room_store.hpp"

namespace saltation::dem {

/// The progress of one feed: which grains are due, and which of those still wait for room. Every
/// rank keeps the same. A grain keeps its size while it waits, so large ones are not left out.
class Feed {
 public:
  /// What a checkpoint holds, beside the radii of the grains that wait. A fibre waits as one, and
  /// is drawn as its spheres.
  struct Progress {
    std::int64_t drawn = 0, waiting = 0;
    double drawn_mass = 0, inserted_mass = 0;
  };

  struct SavedDemand : Demand::Saved {
    std::uint32_t by_mass, met_totals;
  };

  Feed(const GrainSystem& system, std::size_t group);

  [[nodiscard]] const Group& group() const { return group_; }
  [[nodiscard]] const ParticleTemplate& particle_template() const { return particle_template_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] const std::vector<SizeDealer::Dealt>& dealt() const { return dealer_.dealt(); }
  /// The box round a wall goes with the wall.
  [[nodiscard]] Region region(Step step) const;
  /// Their radii, the oldest first.
  [[nodiscard]] const std::vector<std::uint32_t>& waiting() const { return waiting_; }
  [[nodiscard]] Amount inserted() const {
    return {progress_.drawn - progress_.waiting * group_.placed_together(),
            progress_.inserted_mass};
  }

  /// The first step after `step` at which it may insert, or `never`.
  [[nodiscard]] Step next_insertion(Step step) const;
  /// Draws the grains that are due by `step`, as far as the region could hold them.
  void draw(Step step);
  /// Takes the waiting grains whose site is not no_index as inserted.
  void settle(std::span<const Index> sites);
  /// As the case writes it: kilograms a second for a `mass_rate`, and else real grains.
  void set_rate(double rate, Step step);
  [[nodiscard]] SavedDemand saved_demand(Step step) const;
  /// These return whether that could be its own. The demand comes last.
  [[nodiscard]] bool restore(const SavedDemand& demand, Step step);
  [[nodiscard]] bool restore(const Progress& progress, std::vector<std::uint32_t> waiting,
                             std::vector<SizeDealer::Dealt> dealt);

  /// Whether a lack of room has left it more than 1% behind, and more than `grains` grains.
  [[nodiscard]] bool is_choked(Step step, double grains) const;
  [[nodiscard]] std::string describe_choke(Step step) const;

 private:
  /// Works out what follows from the demand.
  void plan();
  void choose_next();
  [[nodiscard]] double time_at(Step step) const;
  [[nodiscard]] double mass_at(std::uint32_t radius) const;
  [[nodiscard]] bool totals_allow_next() const;
  /// These four are in the feed's own measure.
  [[nodiscard]] double drawn() const;
  [[nodiscard]] double mean_grain() const;
  [[nodiscard]] double asked(Step step) const;
  [[nodiscard]] double given() const;

  const Case& setup_;
  const Scale& scale_;
  const PosedWalls& walls_;
  const Group& group_;
  const StreamSource& source_;
  RoomStore room_;
  ParticleTemplate particle_template_;
  SizeDealer dealer_;
  SizeDealer::Size next_{};
  std::size_t most_waiting_;
  Demand demand_;
  Timetable timetable_;
  Progress progress_;
  std::vector<std::uint32_t> waiting_;
};

}  // namespace saltation::dem
