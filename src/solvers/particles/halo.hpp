#pragma once

#include "kernels/halo/ghosts.hpp"
#include "parallel/machine.hpp"
#include "schedule/step_graph.hpp"
#include "solvers/particles/grading.hpp"
#include "solvers/particles/grain_store.hpp"

namespace saltation {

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
  void gather(GrainStore& store, const Extent& own_box, const std::vector<Territory>& territories,
              const SizeLevels& levels, Margin margin, Step step);
  void follow_sort(const Seat* seats, Index grains, Step step);
  /// Must come after the lists, which reset the tags.
  void follow_lists(const Grains& grains, const Neighbours& lists, Step step);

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

  /// The ghosts of other ranks' grains, and where they begin in a box that has an item for each
  /// export and then one for each ghost.
  struct Foreign {
    const Index* slots;
    Index first, count;
  };
  [[nodiscard]] Foreign from_elsewhere() const {
    return {slots_.data() + images_, sent_.back() + images_, ghosts_ - images_};
  }
  /// Takes the items of those ghosts to the exports that they came from.
  template <class T>
  [[nodiscard]] Exchange replies(T* box) const {
    auto* bytes = reinterpret_cast<std::byte*>(box);
    return replies(bytes, sizeof(T));
  }

 private:
  [[nodiscard]] Exchange replies(std::byte* box, std::size_t width) const;
  /// Tells the territories' ranks how many ghosts they get, and hears the same. Collective.
  void announce(const std::vector<Territory>& territories, const std::vector<Index>& sending);
  [[nodiscard]] Launch unpack(const Grains& grains) const;
  /// Adds those of `width` items for each ghost.
  template <class T>
  [[nodiscard]] Exchange messages(T* outbox, T* inbox, std::size_t width = 1,
                                  Exchange exchange = {}) const;

  Machine& machine_;
  Space space_;
  std::vector<int> receivers_, senders_;  ///< Of each parcel; the first is this rank.
  std::vector<Index> sent_, received_;    ///< Where each parcel begins, then the total.
  Index first_ghost_ = 0, ghosts_ = 0, images_ = 0, rim_tiles_ = 0, all_tiles_ = 0;
  Buffer<Route> routes_;
  Buffer<Giant> giants_;
  Buffer<Index> counts_, targets_, slots_, first_export_, rim_before_, tiles_;
  Buffer<Export> exports_;
  Buffer<Grain> newcomers_;
  Buffer<std::uint32_t> rows_;
  Buffer<Body> bodies_;
  Buffer<double> warmth_;
};

}  // namespace saltation
