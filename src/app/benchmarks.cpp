#include "app/benchmarks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "case/load.hpp"

namespace saltation {
namespace {

Benchmark dense(std::string name, int side, Step steps, bool on_gpu, bool on_cpu) {
  constexpr Step warm_up = 200;
  return {std::move(name),
          "dense.yaml",
          {fmt::format("particles.grains.lattice.counts=[{0}, {0}, {0}]", side),
           fmt::format("domain.max=[{0} um, {0} um, {0} um]", 998 * side),
           fmt::format("time.steps={}", warm_up + steps)},
          warm_up,
          on_gpu,
          on_cpu};
}

std::vector<Benchmark> all_benchmarks() {
  return {dense("dense-32k", 32, 1000, true, true),
          dense("dense-262k", 64, 1000, true, false),
          dense("dense-4m", 160, 1000, true, false),
          dense("dense-100m", 465, 200, false, false),
          {"silo", "silo.yaml", {}, 300000, true, false},
          {"collapse", "collapse.yaml", {}, 0, true, false}};
}

}  // namespace

Case Benchmark::load(const std::vector<std::string>& more_overrides) const {
  static const std::map<std::string, std::string_view> texts{
#include "benchmark_cases.inc"
  };
  std::vector<std::string> all = overrides;
  all.insert(all.end(), more_overrides.begin(), more_overrides.end());
  return parse_case(texts.at(file), file, all);
}

std::vector<Benchmark> select_benchmarks(const std::vector<std::string>& names, bool gpu) {
  const std::vector<Benchmark> all = all_benchmarks();
  std::vector<Benchmark> chosen;
  std::string known;
  for (const Benchmark& benchmark : all) {
    known += (known.empty() ? "" : ", ") + benchmark.name;
    if (names.empty() && (gpu ? benchmark.default_on_gpu : benchmark.default_on_cpu)) {
      chosen.push_back(benchmark);
    }
  }
  for (const std::string& name : names) {
    const auto found = std::ranges::find(all, name, &Benchmark::name);
    if (found == all.end()) {
      throw Error(ExitCode::bad_input,
                  fmt::format("there is no benchmark \"{}\"; write one of {}", name, known));
    }
    chosen.push_back(*found);
  }
  return chosen;
}

}  // namespace saltation
