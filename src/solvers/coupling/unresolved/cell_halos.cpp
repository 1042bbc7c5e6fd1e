#include "solvers/coupling/unresolved/cell_halos.hpp"

#include "kernels/coupling/unresolved/post.hpp"

namespace saltation {
namespace {

std::vector<CellRoute> deep_routes(const GridSystem& system) {
  return ghost_routes(system.partition, system.machine.ranks.rank());
}

std::vector<CellRoute> reversed(std::vector<CellRoute> routes) {
  for (CellRoute& route : routes)
    route = {route.receiver, route.sender, route.from.shifted(route.shift), -route.shift};
  return routes;
}

}  // namespace

CellHalos::CellHalos(const GridSystem& system)
    : system_(system),
      field_(system.machine, near_routes(system.partition, system.machine.ranks.rank()),
             sizeof(float)),
      near_offers_(system.machine, near_routes(system.partition, system.machine.ranks.rank()),
                   int{Offered::planes} * sizeof(Quad)),
      deep_offers_(system.machine, deep_routes(system), int{Offered::planes} * sizeof(Quad)),
      deposits_(system.machine, near_routes(system.partition, system.machine.ranks.rank()),
                sizeof(Deposit)),
      sums_(system.machine, reversed(deep_routes(system)), Deposit::words * sizeof(std::int64_t)) {}

template <class Post>
void CellHalos::add(StepGraph& step, const Mail& mail, Post post) const {
  if (!system_.machine.transport) return;
  Exchange messages;
  mail.add_messages(messages);
  const auto packed = step.run(post(mail.outgoing(), true));
  step.run(post(mail.incoming(), false), step.exchange(std::move(messages), packed));
}

void CellHalos::add_field(StepGraph& step, float* even, float* odd, const char* name) const {
  add(step, field_, [&](Mail::Side side, bool outgoing) {
    const auto post = [&]<bool Outgoing>() {
      return Launch::of(
          PostCells<Outgoing>{
              system_.block.stored, {even, odd}, side.parcels, static_cast<float*>(field_.box())},
          side.items, 2 * sizeof(float));
    };
    Launch launch = outgoing ? post.template operator()<true>() : post.template operator()<false>();
    launch.kernel.name = name;
    return launch;
  });
}

void CellHalos::add_density(StepGraph& step, const Pores& pores, int later) const {
  add_field(step, pores.density[later & 1], pores.density[(later + 1) & 1],
            "coupling.post_density");
}

void CellHalos::add_nearness(StepGraph& step, const Pores& pores) const {
  if (pores.nearness != nullptr)
    add_field(step, pores.nearness, pores.nearness, "coupling.post_nearness");
}

void CellHalos::add_planes(StepGraph& step, const Mail& mail, Planes fields, int planes) const {
  add(step, mail, [&](Mail::Side side, bool outgoing) {
    return Launch::of(PostPlanes{system_.block.stored, fields, planes, side.parcels,
                                 static_cast<Quad*>(mail.box()), outgoing},
                      side.items, 2.0 * planes * sizeof(Quad));
  });
}

void CellHalos::add_offers(StepGraph& step, Planes offers, bool deep) const {
  add_planes(step, deep ? deep_offers_ : near_offers_, offers, Offered::planes);
}

void CellHalos::add_deposits(StepGraph& step, Planes deposits) const {
  add_planes(step, deposits_, deposits, Deposit::planes);
}

void CellHalos::add_sums(StepGraph& step, std::int64_t* sums) const {
  add(step, sums_, [&](Mail::Side side, bool outgoing) {
    return Launch::of(PostSums{system_.block.stored, sums, side.parcels,
                               static_cast<std::int64_t*>(sums_.box()), outgoing},
                      side.items, 2.0 * Deposit::words * sizeof(std::int64_t));
  });
}

}  // namespace saltation
