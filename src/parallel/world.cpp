#include "parallel/world.hpp"

#include <cstdlib>
#include <thread>

#include "base/error.hpp"
#include "base/stopwatch.hpp"

namespace saltation {

bool mpi_is_running() {
  int started = 0;
  int ended = 0;
  check_mpi(MPI_Initialized(&started));
  check_mpi(MPI_Finalized(&ended));
  return started != 0 && ended == 0;
}

void refuse_unjoined_tasks(const Ranks& ranks) {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const char* tasks = std::getenv(name);
    if (tasks == nullptr) continue;
    if (ranks.size() > 1 || std::strtol(tasks, nullptr, 10) <= 1) return;
    refuse_input(
        "{} tasks were started, but MPI did not join them; use the mpirun of the MPI that "
        "saltation was built with, or set SLURM_MPI_TYPE to the one of \"srun --mpi=list\" that it "
        "speaks. If each task is meant to run alone, unset {}",
        tasks, name);
  }
}

bool all_arrive(const Ranks& ranks) {
  const double patience = 2 + 2.0 * ranks.rank() / ranks.size();
  MPI_Request barrier = MPI_REQUEST_NULL;
  int arrived = 0;
  if (MPI_Ibarrier(ranks.comm(), &barrier) != MPI_SUCCESS) return false;
  for (const Stopwatch waiting; arrived == 0 && waiting.seconds() < patience;) {
    if (MPI_Test(&barrier, &arrived, MPI_STATUS_IGNORE) != MPI_SUCCESS) return false;
    if (arrived == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return arrived != 0;
}

}  // namespace saltation
