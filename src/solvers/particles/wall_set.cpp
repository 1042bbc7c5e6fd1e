#include "solvers/particles/wall_set.hpp"

#include <algorithm>

#include "kernels/particles/wall_contact/broad_phase.hpp"

namespace saltation::dem {

WallSet::WallSet(const Case& setup, const Scale& scale, Machine& machine, Index history_words)
    : WallSet(setup, scale, machine, history_words,
              WallGeometry(setup.walls, scale, 0, largest_diameter / 2.0)) {}

WallSet::WallSet(const Case& setup, const Scale& scale, Machine& machine, Index history_words,
                 const WallGeometry& geometry)
    : setup_(setup),
      scale_(scale),
      launcher_(machine.launcher),
      courses_(setup, device_),
      walls_(setup, scale, &Wall::acts_on_grains, launcher_, geometry, courses_,
             Courses::Clock::own),
      drives_(setup, launcher_, machine.ranks, courses_, walls_),
      maps_(setup, scale, device_, geometry,
            scale.metres * std::sqrt(scale.smallest_diameter * largest_diameter)),
      meshes_(std::ranges::any_of(
          setup.walls, [](const Wall& wall) { return std::holds_alternative<Mesh>(wall.shape); })),
      history_words_(history_words) {}

NearWalls WallSet::near() const {
  return {
      row_of_.data(),
      rows_.data(),
      candidates_.data(),
      touches_.data(),
      loads_.data(),
      {memories_.data(), history_words_},
      static_cast<Index>(rows_.capacity()),
      static_cast<Index>(candidates_.capacity()),
      listed_at_,
      static_cast<float>(1.001 * stride_),
      setup_.prior_run || setup_.has_breakage() ||
          std::ranges::any_of(setup_.walls, [](const Wall& wall) { return wall.active_from > 0; }),
      static_cast<std::uint64_t>(setup_.first_new_id()),
      team_bits(),
      anchors_.data(),
      planes_.data(),
      shortlist_.data(),
      drives_.grains_sums(),
      maps_.elements(),
      contact_records_.data(),
      notes_.data()};
}

/// Teams shorten the wait for the slowest row, but pay only while a card has room for all at once.
Index WallSet::team_bits() const {
  constexpr Index resident_threads = 1 << 17;
  if (!meshes_ || !device_.info().gpu) return 0;
  Index bits = 3;
  while (bits > 0 && row_count_ > resident_threads >> bits) --bits;
  return bits;
}

double WallSet::bytes_per_item() const {
  const double row = sizeof(WallRow) + sizeof(Body) + sizeof(Identity) +
                     8.0 * near().memories.width() + sizeof(WallLoad);
  return (row * row_count_ + 1.0 * sizeof(Candidate) * candidate_count_) / std::max(items(), 1U);
}

void WallSet::list(const Grains& grains, const HistoryTable& histories, std::uint32_t skin,
                   Step step) {
  if (setup_.walls.empty()) return;
  pose(step, step + 1);
  listed_at_ = step;
  stride_ = walls_.allow_stride(step, scale_.space.size.as<double>(), 4.0 * largest_diameter,
                                skin / 4096.0);
  row_of_.reserve(grains.count);
  for (;;) {
    launcher_.run(
        ListFacets{grains, view(), near(), histories, scale_.space, skin, meshes_, used_.zeroed(2)},
        grains.count, step, 64);
    const std::vector<std::uint64_t> used = used_.read(2);
    row_count_ = static_cast<Index>(used[0] >> 32);
    candidate_count_ = static_cast<Index>(used[0]);
    reserve_slots(meshes_ ? used[1] : candidate_count_);
    if (row_count_ <= rows_.capacity() && candidate_count_ <= candidates_.capacity()) break;
    rows_.reserve(row_count_);
    loads_.zeroed(rows_.capacity());
    memories_.reserve(rows_.capacity() * 2 * NearWalls::memory_slots * near().memories.width());
    candidates_.reserve(candidate_count_);
    if (meshes_) anchors_.reserve(candidates_.capacity());
  }
  drives_.expect_grains(row_count_);
  if (!meshes_ || candidate_count_ == 0) return;
  const double facets = static_cast<double>(slot_count_) / candidate_count_;
  launcher_.run(SeparateFacets{view(), near()}, candidate_count_, step,
                sizeof(Candidate) + facets * (sizeof(Facet) + sizeof(SeparatingPlane)));
}

void WallSet::reserve_slots(std::size_t slots) {
  slot_count_ = slots;
  touches_.reserve(slots);
  if (setup_.has_oriented_grains()) notes_.reserve(slots);
  if (maps_.elements().sums != nullptr) contact_records_.reserve(slots);
  if (!meshes_) return;
  planes_.reserve(slots);
  shortlist_.reserve(slots);
}

void WallSet::save(State& state) {
  drives_.save(state);
  maps_.save(state);
}

void WallSet::restore(const SavedState& saved, Step step, const Ranks& ranks) {
  drives_.restore(saved, step);
  maps_.restore(saved, ranks);
}

Step WallSet::steps_within(double range) const {
  return static_cast<Step>(stride_ > 0x1p-60 * range ? range / stride_ : 0x1p60);
}

}  // namespace saltation::dem
