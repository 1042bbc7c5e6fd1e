#pragma once

#include "kernels/halo/migrate.hpp"
#include "parallel/machine.hpp"
#include "solvers/particles/contact_stash.hpp"
#include "solvers/particles/grain_store.hpp"

namespace saltation {

/// About `wanted` of this rank's `owned` grains, chosen at random.
std::vector<WorkSample> sample_work(Launcher& launcher, const Grains& grains, const Space& space,
                                    double wanted, std::int64_t owned, Step step);

/// Which rank owns which box, and the moving of grains to their owners. Calls are collective.
class Ownership {
 public:
  Ownership(Machine& machine, const Space& space);

  [[nodiscard]] const std::vector<Extent>& boxes() const { return boxes_; }
  [[nodiscard]] const Extent& own_box() const { return boxes_[machine_.ranks.rank()]; }

  /// The most that any rank has had, over the mean, of grains plus contacts.
  [[nodiscard]] double worst_imbalance() const { return worst_imbalance_; }

  /// From now on the cuts are these, whatever the work does.
  void pin(std::vector<Extent> boxes);
  /// Moves the cuts if the work has drifted to some ranks. The stash must be filled.
  void balance(const Grains& grains, Index owned, Index contacts, Step step);
  /// Wraps grains into the domain and sends each, with its contacts, to its owner. The old ghosts
  /// and the grains that were sent are marked as gone.
  void migrate(GrainStore& store, ContactStash& stash, Step step);

 private:
  void trade(GrainStore& store, ContactStash& stash, const std::vector<Headcount>& leaving,
             const std::vector<Headcount>& arriving, Step step);
  [[nodiscard]] Owners owners() const;

  Machine& machine_;
  Space space_;
  std::vector<Extent> boxes_;
  Buffer<Extent> device_boxes_;
  Buffer<Headcount> counts_, offsets_;
  Buffer<Grain> grains_;
  Buffer<std::uint32_t> rows_;
  Buffer<Contact> contacts_;
  int rebuilds_on_cuts_ = -1;
  bool pinned_ = false;
  double worst_imbalance_ = 1;
};

}  // namespace saltation
