#pragma once

// Whether all the ranks of a job are there.

#include "parallel/ranks.hpp"

namespace saltation {

/// It need not be for a single rank.
bool mpi_is_running();

/// An MPI that does not speak its launcher's PMI makes each task a world of its own, and they would
/// all run the whole case into one folder. The innermost launcher counts.
void refuse_unjoined_tasks(const Ranks& ranks);

/// Whether every rank gets here within the time, which is longer for later ranks so that the first
/// to fail is the one to speak.
bool all_arrive(const Ranks& ranks);

}  // namespace saltation
