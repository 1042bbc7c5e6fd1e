#include "solvers/particles/ownership.hpp"

#include <algorithm>

#include "parallel/offsets.hpp"
#include "parallel/split.hpp"

namespace saltation {
namespace {

Index grains_in(Headcount count) { return static_cast<Index>(count >> 32); }
Index contacts_in(Headcount count) { return static_cast<Index>(count); }

}  // namespace

std::vector<WorkSample> sample_work(Launcher& launcher, const Grains& grains, const Space& space,
                                    double wanted, std::int64_t owned, Step step) {
  const auto capacity = static_cast<Index>(2 * wanted + 256);
  const Buffer<WorkSample> samples(launcher.device(), capacity);
  Buffer<Index> count(launcher.device());
  const double chance = wanted / static_cast<double>(std::max<std::int64_t>(owned, 1));
  launcher.run(SampleWork{grains, space, chance, samples.data(), count.zeroed(1), capacity},
               grains.count, step, 48);
  return samples.read(std::min(count.at(0), capacity));
}

Ownership::Ownership(Machine& machine, const Space& space)
    : machine_(machine),
      space_(space),
      boxes_(split_by_work({{}, space.size}, {}, machine.ranks.size())),
      device_boxes_(machine.device, boxes_),
      counts_(machine.device),
      offsets_(machine.device),
      grains_(machine.device),
      rows_(machine.device),
      contacts_(machine.device) {}

Owners Ownership::owners() const {
  return {device_boxes_.data(), static_cast<Index>(machine_.ranks.rank())};
}

void Ownership::pin(std::vector<Extent> boxes) {
  boxes_ = std::move(boxes);
  device_boxes_.write(boxes_);
  if (!std::exchange(pinned_, true)) worst_imbalance_ = 1;
  rebuilds_on_cuts_ = -1;
}

void Ownership::balance(const Grains& grains, Index owned, Index contacts, Step step) {
  const Ranks& ranks = machine_.ranks;
  if (ranks.size() == 1) return;
  if (rebuilds_on_cuts_++ >= 0) {
    // A contact is in the stash twice, once for each grain.
    const std::int64_t work = 2 * std::int64_t{owned} + contacts;
    const double imbalance = static_cast<double>(ranks.max(work) * ranks.size()) /
                             static_cast<double>(std::max<std::int64_t>(ranks.sum(work), 1));
    worst_imbalance_ = std::max(worst_imbalance_, imbalance);
    // Some loads cannot be balanced, and are not cut again at every rebuild.
    if (imbalance <= 1.05 || rebuilds_on_cuts_ < 2) return;
  }
  if (pinned_) return;

  // 4,096 samples for each rank place its share within 2%.
  const auto all = static_cast<double>(std::max<std::int64_t>(ranks.sum(std::int64_t{owned}), 1));
  const double share = std::min(1.0, std::min(4096.0 * ranks.size(), 1e6) / all);
  const auto samples = sample_work(machine_.launcher, grains, space_, share * owned, owned, step);
  boxes_ = split_by_work({{}, space_.size}, ranks.concatenate(samples), ranks.size());
  device_boxes_.write(boxes_);
  rebuilds_on_cuts_ = 0;
}

void Ownership::migrate(GrainStore& store, ContactStash& stash, Step step) {
  const Ranks& ranks = machine_.ranks;
  if (ranks.size() == 1 && space_.periodic == Vec3<bool>{}) return;
  machine_.launcher.run(FindLeavers{store.view(), space_, owners(), counts_.zeroed(ranks.size())},
                        store.count(), step, 64);
  if (ranks.size() == 1) return;
  const std::vector<Headcount> leaving = counts_.read(ranks.size());
  trade(store, stash, leaving, ranks.all_to_all(leaving), step);
}

void Ownership::trade(GrainStore& store, ContactStash& stash, const std::vector<Headcount>& leaving,
                      const std::vector<Headcount>& arriving, Step step) {
  const int ranks = machine_.ranks.size();
  const std::vector<Headcount> out = offsets_of<Headcount>(leaving);
  const std::vector<Headcount> in = offsets_of<Headcount>(arriving);
  Grain* outbox = grains_.reserve(grains_in(out.back() + in.back()));
  Grain* inbox = outbox + grains_in(out.back());
  const std::size_t width = store.view().attached.width;
  std::uint32_t* rows_out = rows_.reserve(width * grains_in(out.back() + in.back()));
  std::uint32_t* rows_in = rows_out + width * grains_in(out.back());
  Contact* contacts_out = contacts_.reserve(contacts_in(out.back() + in.back()));
  Contact* contacts_in_box = contacts_out + contacts_in(out.back());
  if (out.back() != 0) {
    machine_.launcher.run(PackLeavers{store.view(), stash.view(), owners(), offsets_.assign(out),
                                      counts_.zeroed(ranks), outbox, rows_out, contacts_out},
                          store.count(), step, 64);
  }

  Exchange exchange;
  for (int peer = 0; peer < ranks; ++peer) {
    exchange.send(peer, outbox + grains_in(out[peer]), grains_in(leaving[peer]));
    exchange.send(peer, rows_out + width * grains_in(out[peer]), width * grains_in(leaving[peer]));
    exchange.send(peer, contacts_out + contacts_in(out[peer]), contacts_in(leaving[peer]));
    exchange.receive(peer, inbox + grains_in(in[peer]), grains_in(arriving[peer]));
    exchange.receive(peer, rows_in + width * grains_in(in[peer]),
                     width * grains_in(arriving[peer]));
    exchange.receive(peer, contacts_in_box + contacts_in(in[peer]), contacts_in(arriving[peer]));
  }
  machine_.transport->exchange(exchange);

  const Index first_grain = store.extend(grains_in(in.back()), step);
  const Index first_contact = stash.extend(contacts_in(in.back()));
  for (int peer = 0; peer < ranks; ++peer) {
    const Index grains = grains_in(in[peer]);
    const Index contacts = contacts_in(in[peer]);
    machine_.launcher.run(
        Admit{inbox + grains, rows_in + width * grains, contacts_in_box + contacts, store.view(),
              stash.view(), first_grain + grains, first_contact + contacts},
        grains_in(arriving[peer]), step, 2 * sizeof(Grain));
  }
  // New cuts can move most grains at once, and that room is not needed again soon.
  if (grains_.capacity() > store.count() / 8 + 4096) {
    grains_ = Buffer<Grain>(machine_.device);
    rows_ = Buffer<std::uint32_t>(machine_.device);
    contacts_ = Buffer<Contact>(machine_.device);
  }
}

}  // namespace saltation
