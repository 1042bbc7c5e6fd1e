#pragma once

#include "case/derived/room_plan.hpp"
#include "device/buffer.hpp"
#include "solvers/particles/scale.hpp"

namespace saltation::dem {

/// Owns the arrays behind the Room of a fill or a feed.
class RoomStore {
 public:
  RoomStore(RoomPlan plan, const Case& setup, const Scale& scale, Device& device);

  [[nodiscard]] Room view() const { return room_; }

 private:
  Buffer<ShellNode> nodes_;
  Buffer<Triangle> triangles_;
  Buffer<Shell> shells_;
  Room room_{};
};

}  // namespace saltation::dem
