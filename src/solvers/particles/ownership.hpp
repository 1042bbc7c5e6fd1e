#pragma once

#include "kernels/particles/halo/migrate.hpp"
#include "parallel/balancer.hpp"
#include "parallel/machine.hpp"
#include "parallel/relay.hpp"
#include "solvers/particles/contact/history.hpp"
#include "solvers/particles/grain_store.hpp"

namespace saltation::dem {

/// A share of this rank's grains, chosen by lots that are drawn from their ids.
std::vector<WorkSample> sample_work(Launcher& launcher, const Grains& grains, const Space& space,
                                    double chance, Step step);

/// About `each` for each rank, of all ranks' grains, and how many grains one stands for.
/// Collective.
std::pair<std::vector<WorkSample>, double> sample_all_work(Machine& machine, const Grains& grains,
                                                           const Space& space, double each,
                                                           Index owned, Step step);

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
  /// Moves the cuts if the work has drifted so far that it pays. The history table must be filled.
  void balance(const Grains& grains, Index owned, Index contacts, Step step);
  /// Wraps grains into the domain and sends each, with its contacts, to its owner. The old ghosts
  /// and the grains that were sent are marked as gone. Only ranks whose boxes touch talk to each
  /// other; grains that have further to go, as new ones do, are relayed through the hosts.
  void migrate(GrainStore& store, ContactHistory& histories, Step step);

 private:
  /// Messages of grains, end to end.
  struct Crate {
    explicit Crate(Device& device) : grains(device), rows(device), contacts(device) {}

    void reserve(Headcount count, const Grains& all, const ContactRows& kept);
    /// The three parts of the message from `start` on.
    [[nodiscard]] std::vector<Message> message(int peer, Headcount start, Headcount count) const;

    Buffer<Grain> grains;
    Buffer<std::uint32_t> rows;
    Buffer<std::uint32_t> contacts;
    std::size_t width = 0, contact_width = 0;
  };

  /// Packs the leavers, and returns a letter for each of their owners.
  Letters dispatch(GrainStore& store, ContactHistory& histories, Exchange& direct, Step step);
  void admit(Letters letters, GrainStore& store, ContactHistory& histories, Exchange& direct,
             Step step);
  void adopt(std::vector<Extent> boxes);
  [[nodiscard]] Owners owners() const;

  Machine& machine_;
  Space space_;
  std::vector<Extent> boxes_;
  Buffer<Extent> device_boxes_;
  std::optional<Balancer> balancer_;  ///< None once the cuts are pinned.
  Buffer<Headcount> counts_{machine_.device}, offsets_{machine_.device};
  Crate outbox_{machine_.device}, inbox_{machine_.device};
  std::optional<Step> sorted_at_;  ///< When the grains last went to the owners that they have now.
  double worst_imbalance_ = 1;
};

}  // namespace saltation::dem
