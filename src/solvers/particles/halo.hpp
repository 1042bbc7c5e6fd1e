#pragma once

#include "kernels/halo/ghosts.hpp"
#include "parallel/machine.hpp"
#include "schedule/step_graph.hpp"
#include "solvers/particles/grain_store.hpp"

namespace saltation {

/// The ways by which grains of rank `rank` come within `reach` of a box. Parcel k goes to the rank
/// k places on, so parcel 0 holds the rank's images of its own grains.
std::vector<Route> find_routes(const std::vector<Extent>& boxes, int rank, const Space& space,
                               std::int64_t reach);

/// The ghosts of one rank, and what keeps them fresh.
class Halo {
 public:
  /// Items of Advance, as a list of tiles.
  struct Part {
    const Index* tiles;
    Index items;
  };

  Halo(Machine& machine, const Space& space);

  /// Appends the ghosts to the grains. Collective.
  void gather(GrainStore& store, const std::vector<Extent>& boxes, std::int64_t reach, Step step);
  void follow_sort(const Seat* seats, Index grains, Step step);
  /// Must come after the lists, which reset the tags.
  void mark_exports(const Grains& grains, Step step);

  [[nodiscard]] Index ghosts() const { return ghosts_; }
  [[nodiscard]] Ghosting ghosting() const;
  [[nodiscard]] double* warmth_outbox() const { return warmth_.data(); }

  /// The grains that other ranks are waiting for, and the rest.
  [[nodiscard]] Part rim() const { return {tiles_.data(), rim_tiles_ * tile_size}; }
  [[nodiscard]] Part interior() const;
  /// Brings the bodies and temperatures that are written once the task `after` is done to their
  /// ghosts on other ranks.
  void add_exchange(StepGraph& graph, const Grains& grains, StepGraph::TaskId after) const;
  /// The same, between steps. Collective.
  void exchange_now(const Grains& grains, Step step) const;

 private:
  [[nodiscard]] int peer_of(std::size_t parcel) const;
  [[nodiscard]] Launch unpack(const Grains& grains) const;
  /// Adds those of `width` items for each ghost.
  template <class T>
  [[nodiscard]] Exchange messages(T* outbox, T* inbox, std::size_t width = 1,
                                  Exchange exchange = {}) const;

  Machine& machine_;
  Space space_;
  std::vector<Index> sent_, received_;  ///< Where each parcel begins, then the total.
  Index first_ghost_ = 0, ghosts_ = 0, images_ = 0, rim_tiles_ = 0, all_tiles_ = 0;
  Buffer<Route> routes_;
  Buffer<Index> counts_, targets_, slots_, first_export_, rim_before_, tiles_;
  Buffer<Export> exports_;
  Buffer<Grain> newcomers_;
  Buffer<std::uint32_t> rows_;
  Buffer<Body> bodies_;
  Buffer<double> warmth_;
};

}  // namespace saltation
