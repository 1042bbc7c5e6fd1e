#pragma once

namespace saltation::dem::data {

/// What the tasks of a step read and write. Bodies and temperatures have a copy for the next step.
enum : unsigned {
  bodies = 1U << 0,
  next_bodies = 1U << 1,
  contacts = 1U << 2,
  wall_contacts = 1U << 3,
  outside_loads = 1U << 4,
  temperatures = 1U << 5,
  next_temperatures = 1U << 6,
  outbox = 1U << 7,
  inbox = 1U << 8,  ///< The ghosts of the next step.
  crossings = 1U << 9,
  poses = 1U << 10
};

}  // namespace saltation::dem::data
