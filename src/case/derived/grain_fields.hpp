#pragma once

// The table of the grains' fields. Their rows of words, the hash, checkpoints, snapshots and the
// estimates of memory and disk all follow from it.

#include <algorithm>
#include <functional>
#include <span>

#include "base/layout.hpp"
#include "case/case.hpp"
#include "kernels/core/quantity.hpp"
#include "kernels/particles/state/attached.hpp"

namespace saltation::dem {

struct GrainField {
  enum Use : unsigned {
    hashed = 1,     ///< The next step depends on it.
    saved = 2,      ///< As the table grain_NAME of a checkpoint.
    inherited = 4,  ///< By start_from, from that table.
    shown = 8       ///< As the array NAME of a snapshot.
  };
  using Wanted = bool (*)(const Case&);
  using Owners = std::vector<std::string> (*)(const Case&);
  static bool always(const Case& /*setup*/) { return true; }

  /// A number or a vector in SI units, zero in a new grain. See GrainFields::column.
  template <class T>
  static GrainField of(std::string name, Dimension dimension, unsigned uses, Wanted wanted) {
    return {std::move(name), dimension, uses, wanted, {{"value", &Single<T>::value}},
            Column<T>::words};
  }
  /// One whose column all kernels find in Attached. A checkpoint holds its `members`.
  template <class T>
  static GrainField of(std::string name, Column<T> Attached::*column, unsigned uses, Wanted wanted,
                       std::vector<Field> members = {}) {
    const auto place = [column](Attached& row, Index offset) { row.*column = {offset}; };
    return {std::move(name), {}, uses, wanted, std::move(members), Column<T>::words, place};
  }
  /// One that is worked out for snapshots, and takes no room.
  template <class T>
  static GrainField of(std::string name, T ShownGrain::*member, Dimension dimension = {},
                       Wanted wanted = always) {
    return {std::move(name), dimension, shown, wanted, {{"value", member}}};
  }

  /// The same once for each of some probes, as the field NAME_PROBE.
  [[nodiscard]] GrainField for_each(Owners probes) && {
    owners = probes;
    return std::move(*this);
  }

  [[nodiscard]] bool is(Use use) const { return (uses & use) != 0; }

  std::string name;
  Dimension dimension;
  unsigned uses;
  Wanted wanted;
  std::vector<Field> members;
  Index words = 0;  ///< In a grain's attached row.
  std::function<void(Attached&, Index)> place;
  Owners owners = nullptr;
};

/// All that a case may have.
const std::vector<GrainField>& grain_fields();

/// The fields that one case has. The offsets of attached members count from the start of the row.
struct GrainFields {
  static GrainFields of(const Case& setup, std::span<const GrainField> table = grain_fields());

  /// For the arguments of a kernel. The case must have the field.
  template <class T>
  [[nodiscard]] Column<T> column(std::string_view name) const {
    const auto found = std::ranges::find(all, name, &GrainField::name);
    return {static_cast<Index>(all.at(found - all.begin()).members.at(0).offset / 4)};
  }

  Attached columns;                         ///< With no memory yet.
  std::vector<GrainField> all, shown;       ///< The latter are those of `output.fields`.
  std::size_t shown_bytes = sizeof(Vec3d);  ///< Of a grain in a snapshot, with its centre.
};

}  // namespace saltation::dem
