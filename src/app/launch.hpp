#pragma once

#include <functional>

#include "parallel/ranks.hpp"

namespace saltation {

/// From now on SIGUSR1, SIGINT, SIGTERM and SIGHUP ask a run to stop instead of ending the process.
void catch_stop_signals();

/// Runs a command that needs no MPI. Under mpirun only the first rank does. Returns the exit code.
int run_alone(const std::function<void()>& command);

/// Runs a command on all ranks. An error is printed once and ends them all. Returns the exit code.
int run_on_ranks(const std::function<void(const Ranks&)>& command);

}  // namespace saltation
