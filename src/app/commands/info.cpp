#include "app/commands.hpp"

#include <hdf5.h>
#include <omp.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "device/cards.hpp"
#include "parallel/transport.hpp"

namespace saltation {

void info() {
  inform("saltation " SALTATION_VERSION);
  const DeviceInfo cpu = open_cpu(omp_get_max_threads())->info();
  inform("CPU   {}, {} threads, {} free", cpu.name, cpu.threads,
         format_bytes(static_cast<double>(cpu.memory)));
  const GpuCount gpus = count_gpus();
  if (gpus.count == 0) inform("GPU   none ({}): runs use the CPU", gpus.why_none);
  for (int index = 0; index < gpus.count; ++index) {
    if (const std::string why = why_unusable(index); !why.empty()) {
      inform("GPU {} {}", index, why);
      continue;
    }
    const DeviceInfo gpu = open_gpu(index)->info();
    inform("GPU {} {}, {} free", index, gpu.name, format_bytes(static_cast<double>(gpu.memory)));
  }
  inform("CUDA  {}", SALTATION_HAS_CUDA != 0 ? "built in" : "not in this build");
  inform("NCCL  {}", nccl_available() ? "available" : "not available");

  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> library{};
  int length = 0;
  check_mpi(MPI_Get_library_version(library.data(), &length));
  const std::string_view version(library.data());
  inform("MPI   {}", version.substr(0, version.find_first_of(",\n")));
  inform("HDF5  {}.{}.{}, parallel", H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE);
}

void list_kernels() {
  const GpuCount gpus = count_gpus();
  if (const std::string why = gpus.count == 0 ? gpus.why_none : why_unusable(0); !why.empty())
    refuse_input("--kernels needs a GPU: " + why);
  const std::unique_ptr<Gpu> gpu = open_gpu(0);
  std::vector<Kernel> kernels = all_kernels();
  std::ranges::sort(kernels, {},
                    [](const Kernel& kernel) { return std::string_view(kernel.name); });
  if constexpr (SALTATION_HAS_CUDA != 0) {
    inform("{}, {}, {} SMs", gpu->info().name, architecture_name(capability_of_gpu(0)),
           gpu->shape(kernels.front()).sms);
  }
  inform("threads  registers  shared  blocks/SM  occupancy  limiter        kernel");
  for (const Kernel& kernel : kernels) {
    const LaunchShape shape = gpu->shape(kernel);
    inform("{:7}  {:9}  {:6}  {:9}  {:8.1f}%  {:13}  {}", shape.threads, shape.registers,
           shape.shared_bytes, shape.blocks_per_sm, 100 * shape.occupancy(),
           limiter_name(shape.limiter), kernel.name);
  }
}

}  // namespace saltation
