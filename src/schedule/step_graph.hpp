#pragma once

#include <array>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "parallel/transport.hpp"

namespace saltation {

enum class Form {
  plain,
  fused,       ///< With fewer launches, whose parts must share one count of registers.
  staggered,   ///< With launches that start before those that they wait for have ended.
  overlapped,  ///< Cut so that the exchange runs beside other work, which reads more memory.
  cooperative  ///< With all launches as the phases of one resident kernel.
};

/// What a task reads and writes, as bits that its solver names. By default that is everything.
struct Access {
  unsigned reads = ~0U, writes = ~0U;

  [[nodiscard]] bool conflicts_with(Access other) const {
    return ((writes & (other.reads | other.writes)) | (reads & other.writes)) != 0;
  }
};

/// The other ways in which a launch can be run.
struct Offers {
  /// Two launches that do its work, and do not wait for each other.
  struct Parts {
    Launch rim, interior;
    unsigned of_rim;  ///< What the rim alone writes.
  };

  std::optional<Parts> parts{};
  std::optional<Launch> fused{};  ///< Does the task before it too.
  bool staggers = false;          ///< Whether it may start while the task before it still runs.
  bool aside = false;             ///< Whether it is worth a stream of its own.
};

/// One step, as tasks that give the right result if they are run as listed. It names no stream,
/// rank or back end: StepPass finds those from what the tasks read, write and offer.
struct StepGraph {
  /// That of even steps, and that of odd ones.
  using Exchanges = std::array<Exchange, 2>;
  using Work = std::variant<Launch, Exchanges>;

  struct Task {
    Work work;
    Access access;
    Offers offers{};
  };

  /// A kernel from loop_of(), or null, that does the tasks [first, end).
  struct Loop {
    const void* kernel;
    std::size_t first, end;
    std::vector<Launch> phases;  ///< If there are none, those tasks are its phases.
  };

  /// Tasks of a slower solver, which count steps of their own. They follow one another, and belong
  /// to the first of their substeps, so a batch that ends later has taken them whole.
  struct Subcycling {
    Step substeps = 1;
    Step period = 1;  ///< In steps, from one coupling step to the next: a multiple of the substeps.
    /// Those that begin a period and may touch what both solvers do, and those that may run beside
    /// the substeps.
    std::vector<Task> coupling_step, beside;
  };

  void run(Launch launch, Access access = {}, Offers offers = {}) {
    tasks.push_back({std::move(launch), access, std::move(offers)});
  }
  /// It must come after a launch.
  void exchange(const Exchange& messages, Access access = {}) {
    tasks.push_back({Exchanges{messages, messages}, access});
  }
  /// The same for messages of one size whose places alternate.
  void exchange(Exchange even, Exchange odd, Access access) {
    alternates = true;
    tasks.push_back({Exchanges{std::move(even), std::move(odd)}, access});
  }
  /// For the tasks from `first` up to the latest.
  void offer_loop(const void* kernel, std::size_t first, std::vector<Launch> phases = {}) {
    loop = {kernel, first, tasks.size(), std::move(phases)};
  }

  /// The steps after which its tasks repeat.
  [[nodiscard]] Step period() const {
    return std::lcm(subcycling ? subcycling->period : 1, Step{alternates ? 2 : 1});
  }

  std::vector<Task> tasks;
  std::optional<Subcycling> subcycling;
  std::optional<Loop> loop;
  /// What to tell a user who asks for a form, should no task offer it.
  std::map<Form, const char*> why_not_offered;
  /// One pass through the tasks takes this many steps, and its kernels are told the first of them.
  /// Batches must be whole passes.
  Step stride = 1;
  bool alternates = false;
};

}  // namespace saltation
