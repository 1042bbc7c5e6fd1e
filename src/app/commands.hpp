#pragma once

// What the commands do, once main.cpp has parsed their options.

#include <cstdint>
#include <filesystem>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/bench/bench.hpp"
#include "base/text.hpp"
#include "parallel/ranks.hpp"
#include "run/run.hpp"

namespace saltation {

/// Prints what this build has, and what it finds on this machine.
void info();

/// Prints what the CUDA runtime says of every kernel on the first GPU.
void list_kernels();

/// Prints the table of keys as a JSON Schema. It checks the form of a case, not its units or sense.
void print_schema();

/// Prints the table of keys as Markdown: the text of docs/reference.md.
void print_reference();

struct OccupancyOptions {
  std::string gpu;
  std::optional<std::int64_t> threads, registers, shared_bytes, blocks;
  std::optional<std::int64_t> sms, max_threads, max_blocks;
  bool json = false;
};

/// Prints how a kernel would fill a card, for one size of block or for all.
void occupancy(const OccupancyOptions& options);

struct InitOptions {
  std::string example;           ///< Empty to list them all.
  std::filesystem::path folder;  ///< Empty for the working directory.
};

Words example_names();

/// Copies an example and the files that it names. If one is in the way, it writes none.
void init(const InitOptions& options);

struct ReportOptions {
  std::filesystem::path folder;
  bool csv = false;
  std::optional<std::filesystem::path> trace;  ///< An empty path stands for the default.
};

/// Shows the performance record of a run, finished or not: as tables and advice, as one CSV row for
/// each launch, or as a timeline. Needs no MPI.
void report(const ReportOptions& options);

struct CheckOptions {
  std::filesystem::path case_file;
  std::vector<std::string> overrides;
  int ranks = 1;
  bool json = false;
};

/// Prints what follows from a case, and runs nothing.
void check(const CheckOptions& options);

/// Checks a case and writes its snapshot of step 0, in place of an earlier preview but never of a
/// run. An empty `output` stands for output/NAME-preview. Collective.
void check_and_preview(const Ranks& ranks, const CheckOptions& options,
                       const std::filesystem::path& output);

/// The `case_file` is the sweep's.
struct SweepOptions : RunOptions {
  bool check = false;          ///< Whether to stop once the members are checked.
  std::optional<int> at_once;  ///< For each rank.
};

/// Throws an Error if it leaves members to be resumed, or if some have failed.
void sweep(const Ranks& ranks, const SweepOptions& options);

/// Times drums that share a device against the same drums one after another. The names among the
/// options are counts of members. Writes a timeline of their steps to `trace`, unless that is
/// empty.
void bench_sweep(const Ranks& ranks, const BenchOptions& options,
                 const std::filesystem::path& trace);

/// Refuses, as bad input, a place for `--trace` that cannot be written or holds another file.
void check_trace_file(const std::filesystem::path& path);

/// Checks, and replaces an earlier trace only once the new one is whole. `path` may be a pipe.
void write_trace_file(const std::filesystem::path& path, std::string_view trace);

}  // namespace saltation
