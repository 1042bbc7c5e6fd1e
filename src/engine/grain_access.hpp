#pragma once

#include <string>
#include <vector>

#include "kernels/particles/access/set_field.hpp"
#include "kernels/particles/probes/observe.hpp"
#include "solvers/simulation.hpp"

namespace saltation::engine {

/// One field of this rank's grains on the device, in SI units and in order of id.
struct FieldValues {
  Scalar type;
  int components;
  Index rows;
  Buffer<std::uint32_t> words;

  [[nodiscard]] std::size_t row_bytes() const { return components * size_of(type); }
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

  /// Reuses the memory of `values`. The device may still be at work when it returns.
  void read(Simulation& simulation, const std::string& name, FieldValues& values);
  /// `wanted` has a row for each of those that `read` gave as `shown`, just before. It returns
  /// whether that changed any grain, or throws a bad-input Error and changes none.
  bool write(Simulation& simulation, dem::Settable field, const FieldValues& shown,
             dem::Numbers wanted);

 private:
  void order_ids(Launcher& launcher, Index count, Step step);

  Device& device_;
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
