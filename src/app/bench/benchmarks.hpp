#pragma once

#include <string>
#include <vector>

#include "case/case.hpp"

namespace saltation {

class Simulation;

/// A case of configs/benchmarks, which are built into the program, at one size.
struct Benchmark {
  std::string name;
  std::string file;
  std::vector<std::string> overrides;
  Step warm_up;  ///< Steps before the clock starts.
  bool default_on_gpu, default_on_cpu;
  std::string baseline;  ///< The benchmark that it is compared with, if any.
  bool needs_nccl = false;
  bool rounds_boxes = false;  ///< Whether each box among its walls stands for a mesh of a sphere.
  int drum_triangles = 0;     ///< Unless 0, each cylinder stands for a ribbed mesh of this many.
  bool per_contact = false;   ///< Whether the comparison is of the time for each contact.
  bool is_example = false;    ///< Whether its file is one of configs/examples instead.

  [[nodiscard]] Case load(const std::vector<std::string>& more_overrides) const;
};

/// A lattice of any counts, timed over `steps`.
Benchmark dense_benchmark(Vec3<int> counts, Step steps);

struct Abilities {
  bool gpu, nccl;
};

/// Those that are named or, with no names, those that suit the device.
std::vector<Benchmark> select_benchmarks(const std::vector<std::string>& names,
                                         Abilities abilities);

/// Steps and takes the series' readings as a run does, but writes nothing. Returns the mean
/// count of contacts in those readings, or 0.
double step_to(Simulation& simulation, const Case& setup, Step end);

}  // namespace saltation
