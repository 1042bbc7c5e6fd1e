#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "output/profile/chrome_trace.hpp"
#include "output/profile/performance_files.hpp"
#include "output/report/report.hpp"

namespace saltation {
namespace {

struct Task {
  const LaunchRecord* record;
  const LaunchSample* sample;
};

/// A process for each rank, with a thread for each stream and for each block that an SM holds.
/// Times are in nanoseconds from the start of the trace.
class Trace {
 public:
  /// The ranks' clocks differ, so each rank's step is made to begin with its first task.
  void add_step(Step step, const std::map<std::size_t, std::vector<Task>>& ranks) {
    const double begin = end_;
    for (const auto& [rank, tasks] : ranks) {
      std::uint64_t origin = UINT64_MAX;
      for (const Task& task : tasks) origin = std::min(origin, task.sample->start);
      for (const Task& task : tasks) {
        add_task(rank, step, task, begin + static_cast<double>(task.sample->start - origin));
      }
    }
    end_ += (end_ - begin) / 4;
  }

  [[nodiscard]] const ChromeTrace& events() const { return events_; }

 private:
  using Track = ChromeTrace::Track;
  static constexpr std::int64_t tracks_per_sm = 100;

  void add_task(std::size_t rank, Step step, const Task& task, double start) {
    const auto& [record, sample] = task;
    const auto length = static_cast<double>(std::max(sample->end, sample->start) - sample->start);
    const Track stream{static_cast<std::int64_t>(rank) + 1, sample->role + 1};
    events_.name_process(stream.process, fmt::format("rank {}", rank));
    events_.name_track(stream, fmt::format("stream {}", sample->role));
    events_.add_slice(stream, record->kernel, "task", start, length,
                      {{"step", step}, {"items", record->items}, {"blocks", record->shape.blocks}});
    end_ = std::max(end_, start + length);
    if (sample->sm_nanoseconds.empty()) return;

    for (int k = 0; k <= LaunchSample::slices; ++k) {
      events_.add_counter(stream.process, fmt::format("resident blocks, stream {}", sample->role),
                          start + k * length / LaunchSample::slices,
                          {{"share", k < LaunchSample::slices ? sample->resident[k] : 0}});
    }
    std::vector<BlockSpan> blocks = sample->blocks;
    std::ranges::sort(blocks, {}, &BlockSpan::start);
    for (const BlockSpan& block : blocks) add_block(stream.process, record->kernel, block, start);
  }

  /// On the first track of its SM that is free.
  void add_block(std::int64_t process, const std::string& kernel, const BlockSpan& block,
                 double origin) {
    const double start = origin + static_cast<double>(block.start);
    const auto length = static_cast<double>(block.end - block.start);
    const std::int64_t first = tracks_per_sm * (block.sm + 1);
    Track slot{process, first};
    while (busy_until_[slot] > start) ++slot.thread;
    busy_until_[slot] = start + length + 1;
    events_.name_track(slot, fmt::format("SM {:03} slot {:02}", block.sm, slot.thread - first));
    events_.add_slice(slot, kernel, "block", start, length, {{"sm", block.sm}});
    end_ = std::max(end_, start + length);
  }

  ChromeTrace events_;
  std::map<Track, double> busy_until_;
  double end_ = 0;
};

}  // namespace

std::string trace_of(const std::filesystem::path& output_folder) {
  Trace trace;
  const auto add_samples = [&](const Part& part) {
    std::map<Step, std::map<std::size_t, std::vector<Task>>> steps;
    for (std::size_t rank = 0; rank < part.size(); ++rank) {
      for (const LaunchRecord& record : part[rank].launches) {
        for (const LaunchSample& sample : record.samples)
          steps[sample.step][rank].push_back({&record, &sample});
      }
    }
    for (const auto& [step, ranks] : steps) trace.add_step(step, ranks);
  };
  performance_files::read_all(output_folder, add_samples, add_samples);
  if (trace.events().empty()) {
    refuse_input("the run in {} has no sampled step to trace; repeat it with more steps",
                 output_folder.string());
  }
  return trace.events().text();
}

}  // namespace saltation
