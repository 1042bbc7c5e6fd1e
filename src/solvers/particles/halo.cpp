#include "solvers/particles/halo.hpp"

#include <algorithm>

#include "kernels/halo/migrate.hpp"
#include "kernels/particles/conduct.hpp"
#include "parallel/offsets.hpp"

namespace saltation {
namespace {

bool is_empty(const Extent& box) { return !box.contains(box.min); }

std::vector<Vec3l> periodic_shifts(const Space& space, std::int64_t reach) {
  std::vector<Vec3l> shifts{{}};
  for (int axis = 0; axis < 3; ++axis) {
    if (!space.periodic[axis]) continue;
    const std::int64_t period = space.size[axis];
    for (Vec3l shift : std::vector(shifts)) {
      for (std::int64_t far = period; far < reach + period; far += period) {
        for (const std::int64_t by : {far, -far}) {
          shift[axis] = by;
          shifts.push_back(shift);
        }
      }
    }
  }
  return shifts;
}

}  // namespace

std::vector<Route> find_routes(const std::vector<Extent>& boxes, int rank, const Space& space,
                               std::int64_t reach) {
  std::vector<Route> routes;
  const Extent& own = boxes[rank];
  for (const Vec3l shift : periodic_shifts(space, reach)) {
    for (std::size_t parcel = shift == Vec3l{} ? 1 : 0; parcel < boxes.size(); ++parcel) {
      const Extent& box = boxes[(rank + parcel) % boxes.size()];
      const Extent wanted = box.grown(reach);
      const Extent zone{highest(own.min, wanted.min - shift), lowest(own.max, wanted.max - shift)};
      if (!is_empty(box) && !is_empty(zone))
        routes.push_back({zone, shift, static_cast<Index>(parcel)});
    }
  }
  return routes;
}

Halo::Halo(Machine& machine, const Space& space)
    : machine_(machine),
      space_(space),
      routes_(machine.device),
      counts_(machine.device),
      targets_(machine.device),
      slots_(machine.device),
      first_export_(machine.device),
      rim_before_(machine.device),
      tiles_(machine.device),
      exports_(machine.device),
      newcomers_(machine.device),
      rows_(machine.device),
      bodies_(machine.device),
      warmth_(machine.device) {}

int Halo::peer_of(std::size_t parcel) const {
  return static_cast<int>((machine_.ranks.rank() + parcel) % machine_.ranks.size());
}

template <class T>
Exchange Halo::messages(T* outbox, T* inbox, std::size_t width, Exchange exchange) const {
  for (std::size_t parcel = images_ > 0 ? 1 : 0; parcel + 1 < sent_.size(); ++parcel) {
    exchange.send(peer_of(parcel), outbox + width * sent_[parcel],
                  width * (sent_[parcel + 1] - sent_[parcel]));
    exchange.receive(peer_of(parcel), inbox + width * received_[parcel],
                     width * (received_[parcel + 1] - received_[parcel]));
  }
  return exchange;
}

void Halo::gather(GrainStore& store, const std::vector<Extent>& boxes, std::int64_t reach,
                  Step step) {
  const Ranks& ranks = machine_.ranks;
  const std::vector<Route> routes = find_routes(boxes, ranks.rank(), space_, reach);
  FindGhosts find{store.view(), boxes[ranks.rank()].grown(-reach), routes_.assign(routes),
                  static_cast<Index>(routes.size())};
  const Index candidates = routes.empty() ? 0 : store.count();
  std::vector<Index> sending(boxes.size());
  if (candidates > 0) {
    find.counts = counts_.zeroed(boxes.size());
    machine_.launcher.run(find, candidates, step, 64);
    sending = counts_.read(boxes.size());
  }

  std::vector<std::uint64_t> by_rank(boxes.size());
  for (std::size_t parcel = 0; parcel < boxes.size(); ++parcel)
    by_rank[peer_of(parcel)] = sending[parcel];
  by_rank = ranks.all_to_all(by_rank);
  std::ranges::rotate(by_rank, by_rank.begin() + ranks.rank());
  sent_ = offsets_of<Index>(sending);
  received_ = offsets_of<Index>(by_rank);
  ghosts_ = received_.back();
  // A lone rank with a transport sends its images to itself, which times the real exchange.
  images_ = ranks.size() == 1 && machine_.transport ? 0 : sent_[1];

  Grain* outbox = newcomers_.reserve(sent_.back() + ghosts_ - images_);
  Grain* inbox = outbox + sent_.back() - images_;
  const std::size_t width = find.grains.attached.width;
  std::uint32_t* rows_out = rows_.reserve(width * (sent_.back() + ghosts_ - images_));
  std::uint32_t* rows_in = rows_out + width * (sent_.back() - images_);
  if (sent_.back() > 0) {
    std::vector<Index> starts = sent_;
    starts.back() = 0;
    find.counts = counts_.assign(starts);
    find.export_count = find.counts + boxes.size();
    find.targets = targets_.reserve(sent_.back());
    find.exports = exports_.reserve(sent_.back());
    find.ghosts = outbox;
    find.ghost_rows = rows_out;
    machine_.launcher.run(find, candidates, step, 64);
  }
  if (machine_.transport)
    machine_.transport->exchange(messages(rows_out, rows_in, width, messages(outbox, inbox)));
  first_ghost_ = store.extend(ghosts_, step);
  const auto admit = [&](const Grain* from, const std::uint32_t* rows, Index first, Index end) {
    machine_.launcher.run(
        Admit{
            from + first, rows + width * first, nullptr, store.view(), {}, first_ghost_ + first, 0},
        end - first, step, 2 * sizeof(Grain));
  };
  admit(outbox, rows_out, 0, images_);
  admit(inbox, rows_in, images_, ghosts_);
  if (machine_.transport && find.grains.attached.warmth.present())
    warmth_.reserve(sent_.back() + ghosts_);
}

void Halo::follow_sort(const Seat* seats, Index grains, Step step) {
  all_tiles_ = (grains + tile_size - 1) / tile_size;
  Index* rim = machine_.transport ? rim_before_.zeroed(all_tiles_ + 1) : nullptr;
  machine_.launcher.run(
      RenumberGhosts{seats, exports_.data(), targets_.data(), slots_.reserve(ghosts_), sent_.back(),
                     ghosts_, first_ghost_, images_, rim},
      std::max(sent_.back(), ghosts_), step, 48);
  if (!machine_.transport) return;
  machine_.launcher.scan(rim, all_tiles_ + 1, step);
  machine_.launcher.run(SplitTiles{rim, all_tiles_, tiles_.reserve(all_tiles_)}, all_tiles_, step,
                        8);
  rim_tiles_ = rim_before_.at(all_tiles_);
  bodies_.reserve(sent_.back() + ghosts_);
}

void Halo::mark_exports(const Grains& grains, Step step) {
  if (sent_.back() > 0) first_export_.reserve(grains.count);
  machine_.launcher.run(MarkExports{grains, ghosting()}, sent_.back(), step, 40);
}

Ghosting Halo::ghosting() const {
  return {exports_.data(), targets_.data(), sent_.back(), first_export_.data(), bodies_.data()};
}

Halo::Part Halo::interior() const {
  return {tiles_.data() + rim_tiles_, (all_tiles_ - rim_tiles_) * tile_size};
}

Launch Halo::unpack(const Grains& grains) const {
  return Launch::of(
      UnpackHalo{grains, slots_.data() + images_, bodies_.data() + sent_.back() + images_},
      ghosts_ - images_, 2 * sizeof(Body) + sizeof(Index));
}

void Halo::add_exchange(StepGraph& graph, const Grains& grains, StepGraph::TaskId after) const {
  const bool warm = grains.attached.warmth.present();
  Exchange all = messages(bodies_.data(), bodies_.data() + sent_.back());
  if (warm) all = messages(warmth_.data(), warmth_.data() + sent_.back(), 1, std::move(all));
  const auto unpacked = graph.run(unpack(grains), graph.exchange(std::move(all), after));
  if (!warm) return;
  graph.run(Launch::of(UnpackWarmth{grains.attached, slots_.data() + images_,
                                    warmth_.data() + sent_.back() + images_},
                       ghosts_ - images_, 2 * sizeof(double) + sizeof(Index)),
            unpacked);
}

void Halo::exchange_now(const Grains& grains, Step step) const {
  if (!machine_.transport) return;
  machine_.transport->exchange(messages(bodies_.data(), bodies_.data() + sent_.back()));
  machine_.launcher.run(unpack(grains), step);
}

}  // namespace saltation
