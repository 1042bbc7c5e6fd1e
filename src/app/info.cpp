#include "app/info.hpp"

#include <fmt/core.h>
#include <hdf5.h>
#include <omp.h>

#include <array>

#include "app/fit.hpp"
#include "base/log.hpp"
#include "parallel/transport.hpp"

namespace saltation {

void info() {
  inform("saltation " SALTATION_VERSION);
  const DeviceInfo cpu = open_cpu(omp_get_max_threads())->info();
  inform(fmt::format("CPU   {}, {} threads, {} free", cpu.name, cpu.threads,
                     format_bytes(static_cast<double>(cpu.memory))));
  const GpuCount gpus = count_gpus();
  if (gpus.count == 0) inform(fmt::format("GPU   none ({}): runs use the CPU", gpus.why_none));
  for (int index = 0; index < gpus.count; ++index) {
    const DeviceInfo gpu = open_gpu(index)->info();
    inform(fmt::format("GPU {} {}, {} free", index, gpu.name,
                       format_bytes(static_cast<double>(gpu.memory))));
  }
  inform(fmt::format("CUDA  {}", SALTATION_HAS_CUDA != 0 ? "built in" : "not in this build"));
  inform(fmt::format("NCCL  {}", nccl_available() ? "available" : "not available"));

  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> library{};
  int length = 0;
  check_mpi(MPI_Get_library_version(library.data(), &length));
  const std::string_view version(library.data());
  inform(fmt::format("MPI   {}", version.substr(0, version.find_first_of(",\n"))));
  inform(fmt::format("HDF5  {}.{}.{}, parallel", H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE));
}

}  // namespace saltation
