#include "parallel/machine.hpp"

#include <fmt/core.h>
#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/host.hpp"
#include "base/log.hpp"
#include "parallel/transport.hpp"
#include "parallel/world.hpp"

namespace saltation {
namespace {

/// The cores that this rank may use, shared among the ranks that may use the same ones.
int cpu_threads(const Ranks& ranks) {
  cpu_set_t own{};
  if (sched_getaffinity(0, sizeof own, &own) != 0) CPU_SET(0, &own);
  const auto sharing = std::ranges::count_if(
      ranks.on_node().gather(own), [&](const cpu_set_t& other) { return CPU_EQUAL(&other, &own); });
  if (std::getenv("OMP_NUM_THREADS") != nullptr) return omp_get_max_threads();

  // Open MPI 5 sets no variable that says so, but its daemon has the cores that a rank could have.
  if (std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr &&
      2 * allowed_cores() * ranks.local_size() <= allowed_cores(getppid())) {
    inform("mpirun bound each rank to {} of this node's cores; add --bind-to none to use them all",
           allowed_cores());
  }
  return std::max(1, CPU_COUNT(&own) / static_cast<int>(sharing));
}

std::unique_ptr<Transport> open_transport(const Ranks& ranks, Device& device,
                                          TransportChoice choice) {
  if (choice == TransportChoice::automatic && ranks.size() == 1) return nullptr;
  if (!mpi_is_running()) {
    refuse_input(
        "execution.transport: MPI is not running; import mpi4py.MPI first, or write \"auto\"");
  }
  auto* gpu = dynamic_cast<Gpu*>(&device);
  if (gpu == nullptr || choice == TransportChoice::mpi) return mpi_transport(ranks, device);
  if (choice == TransportChoice::automatic && ranks.any(ranks_sharing(ranks, device) > 1)) {
    if (auto on_card = ipc_transport(ranks, *gpu)) return on_card;
    inform("Ranks share a GPU and CUDA IPC does not work here, so halos go through the host");
    return mpi_transport(ranks, device);
  }
  if (!ranks.any(!nccl_available())) return nccl_transport(ranks, *gpu);
  if (choice == TransportChoice::nccl) {
    refuse_input(
        "execution.transport: NCCL is not in this build, or libnccl.so.2 does not load; "
        "write \"mpi\" or \"auto\"");
  }
  warn("NCCL is not available, so halos go through MPI");
  return mpi_transport(ranks, device);
}

}  // namespace

void warn_if_bound_to_one_core(const Ranks& ranks) {
  if (!ranks.any(allowed_cores() == 1)) return;
  warn(
      "a rank is bound to one core, so its GPU waits while files are written; give mpirun "
      "--bind-to none, or srun --cpus-per-task=4");
}

bool uses_gpus(const Ranks& ranks, BackendChoice choice, const std::string& why_not) {
  const std::int64_t first = ranks.min(why_not.empty() ? ranks.size() : ranks.rank());
  if (first == ranks.size()) return true;
  const std::string own = first > 0 ? fmt::format("on rank {}, {}", first, why_not) : why_not;
  const std::vector<char> told =
      ranks.concatenate(std::vector(own.begin(), first == ranks.rank() ? own.end() : own.begin()));
  const std::string_view why(told.data(), told.size());
  if (choice == BackendChoice::cuda) {
    refuse_input("--backend cuda: there is no GPU to use ({}); write --backend cpu", why);
  }
  inform("No GPU ({}): running on the CPU", why);
  return false;
}

int own_gpu(const Ranks& ranks) { return ranks.local_rank() % std::max(count_gpus().count, 1); }

std::unique_ptr<Device> open_device(const Ranks& ranks, BackendChoice choice) {
  if (choice == BackendChoice::cpu) return open_cpu(cpu_threads(ranks));
  const GpuCount gpus = count_gpus();
  const int own = own_gpu(ranks);
  if (!uses_gpus(ranks, choice, gpus.count == 0 ? gpus.why_none : why_unusable(own)))
    return open_cpu(cpu_threads(ranks));
  warn_if_bound_to_one_core(ranks);
  return open_gpu(own);
}

int ranks_sharing(const Ranks& ranks, const Device& device) {
  if (!device.info().gpu) return ranks.local_size();
  const std::uint64_t identity = device.info().identity;
  return static_cast<int>(std::ranges::count(ranks.on_node().gather(identity), identity));
}

Machine::Machine(const Ranks& ranks, Device& device, const Execution& execution)
    : ranks(ranks),
      device(device),
      launcher(device, execution.record),
      transport(open_transport(ranks, device, execution.transport)),
      watchdog(ranks, transport.get(), execution.deadline) {
  if (auto* gpu = dynamic_cast<Gpu*>(&device); gpu != nullptr && execution.managed_memory)
    gpu->use_managed_memory();
}

}  // namespace saltation
