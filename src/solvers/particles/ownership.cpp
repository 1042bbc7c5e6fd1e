#include "solvers/particles/ownership.hpp"

#include <algorithm>

#include "parallel/offsets.hpp"

namespace saltation::dem {
namespace {

/// A search for new cuts is the host's work, and so takes a GPU far more steps than a CPU.
constexpr double steps_of_a_search_on_gpu = 100;
constexpr double steps_of_a_search_on_cpu = 0.5;

Index grains_in(Headcount count) { return static_cast<Index>(count >> 32); }
Index contacts_in(Headcount count) { return static_cast<Index>(count); }

}  // namespace

std::vector<WorkSample> sample_work(Launcher& launcher, const Grains& grains, const Space& space,
                                    double chance, Step step) {
  const auto capacity = static_cast<Index>(std::min(2 * chance, 1.0) * grains.count + 256);
  const Buffer<WorkSample> samples(launcher.device(), capacity);
  Buffer<Index> count(launcher.device());
  launcher.run(SampleWork{grains, space, chance, samples.data(), count.zeroed(1), capacity},
               grains.count, step, 48);
  return samples.read(std::min(count.at(0), capacity));
}

std::pair<std::vector<WorkSample>, double> sample_all_work(Machine& machine, const Grains& grains,
                                                           const Space& space, double each,
                                                           Index owned, Step step) {
  const auto all = static_cast<double>(machine.ranks.sum(std::int64_t{owned}));
  const double stands_for = std::max(1.0, all / (each * machine.ranks.size()));
  return {sample_work(machine.launcher, grains, space, 1 / stands_for, step), stands_for};
}

void Ownership::Crate::reserve(Headcount count, const Grains& all, const ContactRows& kept) {
  width = all.attached.width;
  contact_width = kept.width();
  grains.reserve(grains_in(count));
  rows.reserve(width * grains_in(count));
  contacts.reserve(contact_width * contacts_in(count));
}

std::vector<Message> Ownership::Crate::message(int peer, Headcount start, Headcount count) const {
  Exchange parts;
  parts.send(peer, grains.data() + grains_in(start), grains_in(count));
  parts.send(peer, rows.data() + width * grains_in(start), width * grains_in(count));
  parts.send(peer, contacts.data() + contact_width * contacts_in(start),
             contact_width * contacts_in(count));
  return parts.sends;
}

Ownership::Ownership(Machine& machine, const Space& space)
    : machine_(machine),
      space_(space),
      boxes_{{{}, space.size}},
      device_boxes_(machine.device, boxes_),
      balancer_(std::in_place, boxes_.front(), machine.ranks.size(),
                machine.device.info().gpu ? steps_of_a_search_on_gpu : steps_of_a_search_on_cpu) {}

Owners Ownership::owners() const {
  return {device_boxes_.data(), static_cast<Index>(machine_.ranks.rank()),
          static_cast<Index>(boxes_.size())};
}

void Ownership::adopt(std::vector<Extent> boxes) {
  boxes_ = std::move(boxes);
  device_boxes_.assign(boxes_);
}

void Ownership::pin(std::vector<Extent> boxes) {
  adopt(std::move(boxes));
  if (std::exchange(balancer_, std::nullopt)) worst_imbalance_ = 1;
  sorted_at_.reset();
}

void Ownership::balance(const Grains& grains, Index owned, Index contacts, Step step) {
  const Ranks& ranks = machine_.ranks;
  if (ranks.size() == 1) return;
  // A contact is in the history table twice, once for each grain.
  const std::int64_t work = 2 * std::int64_t{owned} + contacts;
  const auto most = static_cast<double>(ranks.max(work) * ranks.size());
  const double imbalance = most / static_cast<double>(std::max<std::int64_t>(ranks.sum(work), 1));
  if (sorted_at_) worst_imbalance_ = std::max(worst_imbalance_, imbalance);
  // The rounds of a fill are no steps, but take as long.
  const Step steps = std::max<Step>(step - std::exchange(sorted_at_, step).value_or(step), 1);
  if (!balancer_) return;
  const auto sample = [&] {
    return sample_all_work(machine_, grains, space_, Balancer::samples_for_a_box, owned, step)
        .first;
  };
  if (auto boxes = balancer_->review(imbalance, steps, sample, ranks)) adopt(std::move(*boxes));
}

void Ownership::migrate(GrainStore& store, ContactHistory& histories, Step step) {
  const Ranks& ranks = machine_.ranks;
  if (ranks.size() == 1 && !space_.wraps()) return;
  machine_.launcher.run(FindLeavers{store.view(), space_, owners(), counts_.zeroed(ranks.size())},
                        store.count(), step, 64);
  if (ranks.size() == 1) return;
  Exchange direct;
  admit(relay(ranks, dispatch(store, histories, direct, step)), store, histories, direct, step);
  // New cuts can move most grains at once, and that room is not needed again soon.
  for (Crate* crate : {&outbox_, &inbox_}) {
    if (crate->grains.capacity() > store.count() / 16 + 2048) *crate = Crate(machine_.device);
  }
}

Letters Ownership::dispatch(GrainStore& store, ContactHistory& histories, Exchange& direct,
                            Step step) {
  const int ranks = machine_.ranks.size();
  const std::vector<Headcount> leaving = counts_.read(ranks);
  const std::vector<Headcount> starts = offsets_of<Headcount>(leaving);
  if (starts.back() == 0) return {};
  outbox_.reserve(starts.back(), store.view(), histories.view());
  machine_.launcher.run(
      PackLeavers{store.view(), histories.view(), owners(), offsets_.assign(starts),
                  counts_.zeroed(ranks), outbox_.grains.data(), outbox_.rows.data(),
                  histories.view().in(outbox_.contacts.data())},
      store.count(), step, 64);
  const std::vector<int> touching = boxes_meeting(boxes_, own_box().grown(1), space_);
  Letters letters;
  for (int peer = 0; peer < ranks; ++peer) {
    if (leaving[peer] == 0) continue;
    Letter& letter = letters[peer] = Letter::of(leaving[peer]);
    for (const Message& part : outbox_.message(peer, starts[peer], leaving[peer])) {
      if (std::ranges::binary_search(touching, peer)) {
        direct.sends.push_back(part);
      } else {
        machine_.device.fetch(letter.extend(part.bytes), part.data, part.bytes, StreamRole::main);
      }
    }
  }
  return letters;
}

void Ownership::admit(Letters letters, GrainStore& store, ContactHistory& histories,
                      Exchange& direct, Step step) {
  std::vector<Headcount> arriving;
  for (auto& [peer, letter] : letters) arriving.push_back(letter.take<Headcount>());
  const std::vector<Headcount> starts = offsets_of<Headcount>(arriving);
  inbox_.reserve(starts.back(), store.view(), histories.view());
  for (std::size_t k = 0; auto& [peer, letter] : letters) {
    for (const Message& part : inbox_.message(peer, starts[k], arriving[k])) {
      if (letter.has_more()) {
        machine_.device.copy(part.data, letter.next(part.bytes), part.bytes, StreamRole::main);
      } else {
        direct.receives.push_back(part);
      }
    }
    ++k;
  }
  machine_.transport->exchange(direct);

  const Index first_grain = store.extend(grains_in(starts.back()), step);
  const Index first_contact = histories.extend(contacts_in(starts.back()));
  for (std::size_t k = 0; k < arriving.size(); ++k) {
    const Index grains = grains_in(starts[k]);
    const Index contacts = contacts_in(starts[k]);
    machine_.launcher.run(
        Admit{inbox_.grains.data() + grains, inbox_.rows.data() + inbox_.width * grains,
              histories.view().in(inbox_.contacts.data() + inbox_.contact_width * contacts),
              store.view(), histories.view(), first_grain + grains, first_contact + contacts},
        grains_in(arriving[k]), step, 2 * sizeof(Grain));
  }
}

}  // namespace saltation::dem
