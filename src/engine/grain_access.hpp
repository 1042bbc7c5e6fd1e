#pragma once

#include <string>
#include <vector>

#include "kernels/particles/access/set_field.hpp"
#include "kernels/particles/probes/observe.hpp"
#include "solvers/simulation.hpp"

namespace saltation::engine {

/// One field of this rank's grains on the device, in SI units and in order of id.
struct FieldValues {
  Buffer<std::uint32_t> words;
  Scalar type{};
  int components = 0;
  Index rows = 0;

  [[nodiscard]] std::size_t row_bytes() const { return components * size_of(type); }
  [[nodiscard]] std::size_t bytes() const { return rows * row_bytes(); }
  [[nodiscard]] std::vector<std::int64_t> shape() const {
    if (components == 1) return {rows};
    return {rows, components};
  }
};

/// The fields that snapshots of the case can show, whether or not they do.
std::vector<std::string> field_names(Simulation& simulation);

/// Throws a bad-input Error unless the field can be set in this case.
dem::Settable settable(const std::string& name, const Case& setup);

/// Reads and sets fields of the grains between two steps. All calls are collective, and the names
/// must be among field_names().
class GrainAccess {
 public:
  explicit GrainAccess(Device& device) : device_(device) {}

  /// They hold until the next call. The device may still be at work on them.
  const FieldValues& read(Simulation& simulation, const std::string& name);
  /// The same, for the caller to keep.
  FieldValues take(Simulation& simulation, const std::string& name);
  /// Sets the field that has just been read, from as many rows. It returns whether that changed any
  /// grain, or throws a bad-input Error and changes none.
  bool write(Simulation& simulation, dem::Settable field, dem::Numbers wanted);
  /// A copy on the device, which holds until the next one. Not collective.
  const double* upload(std::span<const double> values) { return uploaded_.assign(values); }

 private:
  void order_ids(Launcher& launcher, Index count, Step step);

  Device& device_;
  FieldValues values_{Buffer<std::uint32_t>(device_)};
  Buffer<double> uploaded_{device_};
  Buffer<Vec3d> points_{device_};
  Buffer<std::int64_t> ids_{device_};
  Buffer<std::uint32_t> unsorted_{device_}, bits_{device_};
  Buffer<Index> count_{device_}, before_{device_};
  Buffer<dem::FillSnapshot::Array> arrays_{device_};
  Buffer<dem::IdSpan> span_{device_};
  Buffer<dem::Review> review_{device_};
  dem::IdOrder order_{};
};

}  // namespace saltation::engine
