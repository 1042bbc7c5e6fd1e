#pragma once

#include <functional>
#include <optional>

#include "parallel/ranks.hpp"

namespace saltation::engine {

/// The ranks of a simulation, in a process whose MPI may be someone else's to start and to end.
/// A process that is alone never starts it.
class Membership {
 public:
  /// `communicator` is in Fortran's form, and by default all processes. `leave` is called if MPI
  /// is about to end while this lives. Collective.
  Membership(std::optional<int> communicator, std::function<void()> leave);
  ~Membership();
  Membership(const Membership&) = delete;
  Membership& operator=(const Membership&) = delete;

  [[nodiscard]] const Ranks& ranks() const { return ranks_; }
  /// For a rank that may be alone in failing: whether all get here within seconds.
  [[nodiscard]] bool all_fail() const;
  /// Says that this rank has left the others waiting. It then exits without ending MPI, which
  /// would wait for them, and so mpirun ends the job.
  void desert() const;

 private:
  Ranks ranks_, failing_;
  std::function<void()> leave_;
  int key_ = MPI_KEYVAL_INVALID;
};

}  // namespace saltation::engine
