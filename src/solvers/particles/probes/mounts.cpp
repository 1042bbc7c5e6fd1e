#include "solvers/particles/probes/mounts.hpp"

namespace saltation::dem {

Mount mount_of(const GrainSystem& system, std::optional<int> follows, Vec3d centre, Step step) {
  if (!follows) return {};
  const Scale& scale = system.scale;
  const WallPose pose = system.walls.posed().placement(*follows, step).pose();
  Vec3d middle = scale.position(pose.moved(scale.origin + scale.metres * centre));
  Vec3l shift{};
  for (int axis = 0; axis < 3; ++axis) {
    if (!scale.space.periodic[axis]) continue;
    const std::int64_t period = scale.space.size[axis];
    const std::int64_t whole = period / 2 - nearest(middle[axis]);
    middle[axis] += static_cast<double>(whole);
    shift[axis] = whole % period;
  }
  return {true, shift, centre, middle, pose.axes[0], pose.axes[1], pose.axes[2]};
}

}  // namespace saltation::dem
