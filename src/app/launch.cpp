#include "app/launch.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <thread>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/stopwatch.hpp"
#include "run/pace.hpp"

namespace saltation {
namespace {

constexpr auto out_of_memory = "the host is out of memory; use more ranks or a smaller case";

int print(const Error& error) {
  std::cerr << error.what() << '\n';
  return static_cast<int>(error.code());
}

/// Any write that fails is a failure, one to standard output included.
std::optional<Error> attempt(const std::function<void()>& command) {
  // A limit on the size of files then shows as a write that fails, with a message.
  std::signal(SIGXFSZ, SIG_IGN);
  if (auto failure = failure_of(command, out_of_memory)) return failure;
  if (std::cout.flush() && std::ferror(stdout) == 0) return std::nullopt;
  return Error(ExitCode::machine, "cannot write to standard output in full");
}

/// An MPI that does not speak its launcher's PMI makes each task a world of its own, and they would
/// all run the whole case into one folder. The innermost launcher counts.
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

/// Whether every rank gets here within the time, which is longer for later ranks so that the first
/// to fail is the one to speak.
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

}  // namespace

void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = [](int /*number*/) { asked_to_stop = true; };
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGUSR1, SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  // Under nohup it is ignored, and stays so.
  struct sigaction hangup {};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  // A hangup also ends whatever reads the log, such as tee.
  std::signal(SIGPIPE, SIG_IGN);
}

int run_alone(const std::function<void()>& command) {
  if (launched_rank().value_or(0) != 0) return 0;
  const std::optional<Error> failure = attempt(command);
  return failure ? print(*failure) : 0;
}

int run_on_ranks(const std::function<void(const Ranks&)>& command) {
  const MpiSession session;
  const Ranks ranks;
  const Ranks failing;
  if (!ranks.is_first()) set_verbosity(Verbosity::silent);
  const std::optional<Error> failure = attempt([&] {
    refuse_unjoined_tasks(ranks);
    command(ranks);
  });
  if (!failure) return 0;
  // Only the machine can fail some ranks and not others.
  if (failure->code() == ExitCode::machine && !all_arrive(failing)) {
    MPI_Abort(MPI_COMM_WORLD, print(*failure));
  }
  return ranks.is_first() ? print(*failure) : static_cast<int>(failure->code());
}

}  // namespace saltation
