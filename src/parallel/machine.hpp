#pragma once

#include "case/case.hpp"
#include "device/launcher.hpp"
#include "parallel/watchdog.hpp"

namespace saltation {

enum class BackendChoice { automatic, cuda, cpu };

/// The thread that feeds a GPU needs a core beside the writer's. Collective.
void warn_if_bound_to_one_core(const Ranks& ranks);

/// Whether to run on GPUs, given why this rank cannot, if so. It says why not, or throws an Error
/// if they were asked for. Collective.
bool uses_gpus(const Ranks& ranks, BackendChoice choice, const std::string& why_not);

/// The index of the GPU that this rank would take, which goes by its local rank.
int own_gpu(const Ranks& ranks);

/// This rank's device: that GPU, or its share of the node's cores. Collective.
std::unique_ptr<Device> open_device(const Ranks& ranks, BackendChoice choice);

/// How many ranks, this one included, draw on the memory of this rank's device. Collective.
int ranks_sharing(const Ranks& ranks, const Device& device);

/// All that a solver runs on.
struct Machine {
  Machine(const Ranks& ranks, Device& device, const Execution& execution);

  [[nodiscard]] std::string_view transport_name() const {
    return transport ? transport->name() : "none";
  }

  const Ranks& ranks;
  Device& device;
  Launcher launcher;
  /// Null for one rank, unless the case names one: periodic images then pass through it.
  std::unique_ptr<Transport> transport;
  Watchdog watchdog;
};

}  // namespace saltation
