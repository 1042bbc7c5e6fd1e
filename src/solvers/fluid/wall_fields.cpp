#include "solvers/fluid/wall_fields.hpp"

#include "solvers/grid/mixing.hpp"
#include "solvers/grid/saved_cells.hpp"

namespace saltation::lbm {

template <class Use>
void WallFields::each_field(Step step, bool saving, Use use) const {
  const auto serialized = [&]<class Word>(const char* name, const char* unit, Word* field) {
    if (field == nullptr) return;
    const Layout<Single<Word>> layout{name, {{unit, &Single<Word>::value}}};
    use(layout, field_serializer(system_, field, saving));
  };
  const auto film_before = [&](Step which) {
    static_assert(sizeof(FilmCell) == sizeof(std::uint64_t));
    return reinterpret_cast<std::uint64_t*>(film().cells[which & 1]);
  };
  serialized("wall_rises", "rate", rises());
  serialized("wall_film", "bits", film_before(step));
  // A cell that a moving wall covers keeps both.
  serialized("earlier_wall_film", "bits", film_before(step + 1));
}

WallFields::WallFields(const GridSystem& system, const Start& start)
    : system_(system),
      rises_(system.machine.device, system.slips() ? system.block.stored.count() : 0),
      even_(system.machine.device, system.has_film() ? system.block.stored.count() : 0),
      odd_(system.machine.device, even_.capacity()),
      halo_buffer_(system.machine,
                   even_.capacity() > 0 ? near_routes(system.partition, system.machine.ranks.rank())
                                        : std::vector<CellRoute>{},
                   sizeof(FilmCell)) {
  rises_.zeroed(rises_.capacity());
  for (Buffer<FilmCell>* field : {&even_, &odd_}) field->zeroed(field->capacity());
  if (start.resumed == nullptr || start.resumed->format() < 3) return;
  each_field(start.step, false, [&](const auto& layout, auto serialize) {
    restore_cells(*start.resumed, layout, system, start.step, serialize);
  });
}

/// Its flow is at most the fluid's speed.
WallFilm WallFields::film() const {
  return {{even_.data(), odd_.data()}, turbulence_of(system_).speed / 128};
}

void WallFields::save(State& state, Step step) const {
  each_field(step, true, [&](const auto& layout, auto serialize) {
    save_cells(state, layout, system_, step, serialize);
  });
}

}  // namespace saltation::lbm
