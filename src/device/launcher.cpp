#include "device/launcher.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "device/named_range.hpp"
#include "kernels/core/clock.hpp"

namespace saltation {
namespace {

constexpr std::size_t single_stamps = 512;

constexpr std::size_t start_of(int ring) {
  return single_stamps + static_cast<std::size_t>(ring) * ring_steps;
}

/// For each task of a batch, in nanoseconds over its passes: how long the device stood idle just
/// before it, and how long another task ran beside it.
class Overlaps {
 public:
  explicit Overlaps(std::size_t tasks) : gaps_(tasks), hidden_(tasks) {}

  void add_pass(std::span<const Stamp> tasks) {
    std::uint64_t last_end = last_end_;
    for (std::size_t own = 0; own < tasks.size(); ++own) {
      const auto [start, end] = tasks[own];
      std::uint64_t idle_since = last_end_;
      std::uint64_t beside = 0;
      for (std::size_t k = 0; k < tasks.size(); ++k) {
        if (k == own) continue;
        const Stamp& other = tasks[k];
        if (other.start < start || (other.start == start && k < own)) {
          idle_since = std::max(idle_since, other.end);
        }
        beside += between(std::max(start, other.start), std::min(end, other.end));
      }
      if (idle_since > 0) gaps_[own] += between(idle_since, start);
      hidden_[own] += std::min(beside, between(start, end));
      last_end = std::max(last_end, end);
    }
    last_end_ = last_end;
  }

  [[nodiscard]] std::int64_t gap(std::size_t task) const { return gaps_[task]; }
  [[nodiscard]] std::int64_t hidden(std::size_t task) const { return hidden_[task]; }

 private:
  static std::uint64_t between(std::uint64_t from, std::uint64_t to) {
    return to > from ? to - from : 0;
  }

  std::vector<std::int64_t> gaps_, hidden_;
  std::uint64_t last_end_ = 0;  ///< Of the pass before.
};

}  // namespace

Launcher::Launcher(Device& device, bool recording)
    : device_(device),
      stamps_(device, recording ? start_of(rings) : 0),
      sampler_(device, recording),
      clock_(device, std::vector<StepClock>(device.info().gpu ? 1 : 0)) {
  stamps_.zeroed(stamps_.capacity());
}

void Launcher::run(const Launch& launch, Step step) {
  if (launch.items == 0) return;
  const NamedRange range(launch.kernel.name);
  if (stamps_.data() == nullptr) {
    device_.launch(launch, {launch.items, nullptr, step}, StreamRole::main);
    return;
  }
  const std::size_t stamp = claim_singles(1);
  Invocation invocation{launch.items, nullptr, step, stamps_.data() + stamp};
  const bool sampled = sampler_.begin_launch(launch, step);
  if (sampled) invocation.sample = sampler_.room(0);
  const LaunchShape shape = device_.launch(launch, invocation, StreamRole::main);
  LaunchRecord record{launch.kernel.name, step, shape,       launch.items,
                      launch.bytes,       {},   launch.flops};
  if (sampled) record.samples.push_back(sampler_.read(0, step, shape, StreamRole::main));
  pending_.push_back({std::move(record), stamp, stamp, 1});
}

void Launcher::repeat(const Launch& launch, const void* loop, Step rounds, Step step) {
  const NamedRange range(launch.kernel.name);
  const bool recording = stamps_.data() != nullptr;
  const std::size_t first = recording ? claim_singles(rounds) : 0;
  const auto stamp = [&](Step round) {
    return recording ? stamps_.data() + first + round : nullptr;
  };
  LaunchShape shape;
  if (auto* gpu = dynamic_cast<Gpu*>(&device_)) {
    shape = gpu->launch_loop(loop, std::array{&launch},
                             {clock_.data(), 0, rounds, 1, false, {{launch.items, stamp(0)}}});
  } else {
    for (Step round = 0; round < rounds; ++round)
      shape =
          device_.launch(launch, {launch.items, nullptr, round, stamp(round)}, StreamRole::main);
  }
  if (!recording) return;
  pending_.push_back({{launch.kernel.name, step, shape, launch.items, launch.bytes},
                      first,
                      first + rounds - 1,
                      1});
}

void Launcher::scan(Index* values, std::size_t count, Step step) {
  const NamedRange range("rebuild.scan");
  if (stamps_.data() == nullptr) return device_.scan(values, count);
  // The scan is a library's, so only its time is known.
  const Launch mark = Launch::of(Mark{}, 1, 0);
  const std::size_t stamp = claim_singles(2);
  device_.launch(mark, {1, nullptr, step, stamps_.data() + stamp}, StreamRole::main);
  device_.scan(values, count);
  device_.launch(mark, {1, nullptr, step, stamps_.data() + stamp + 1}, StreamRole::main);
  const auto items = static_cast<std::int64_t>(count);
  pending_.push_back({{"rebuild.scan", step, {}, items, 8 * items}, stamp, stamp + 1, 1});
}

void Launcher::reserve_rings(int count) {
  if (stamps_.data() == nullptr || start_of(count) <= stamps_.capacity()) return;
  collect();
  stamps_.zeroed(start_of(count));
}

Stamp* Launcher::ring(int index) const {
  return stamps_.data() == nullptr ? nullptr : stamps_.data() + start_of(index);
}

void Launcher::begin_batch(Step first) {
  if (first / ring_steps != std::exchange(lap_, first / ring_steps)) collect();
}

void Launcher::note(LaunchRecord record, Passes passes, Moment from, Moment to,
                    std::optional<LaunchSample> sample) {
  const auto [end, stride, steps_per_row] = passes;
  const Step steps = (end - record.first_step + stride - 1) / stride * stride;
  if (stamps_.data() == nullptr || end <= record.first_step) return;
  record.bytes /= stride;
  record.flops /= stride;
  if (sample) record.samples.push_back(std::move(*sample));
  const std::size_t row = ring_row(record.first_step / steps_per_row);
  pending_.push_back({std::move(record), start_of(from.ring) + row, start_of(to.ring) + row,
                      static_cast<std::size_t>(steps), from.side, to.side,
                      static_cast<std::size_t>(stride), static_cast<std::size_t>(steps_per_row),
                      end});
}

std::vector<LaunchRecord> Launcher::take_records() {
  collect();
  return std::exchange(records_, {});
}

std::size_t Launcher::claim_singles(std::size_t count) {
  if (singles_ + count > single_stamps) collect();
  return std::exchange(singles_, singles_ + count);
}

void Launcher::find_gaps(std::span<Pending> batch, const std::vector<Stamp>& stamps) {
  Overlaps overlaps(batch.size());
  std::vector<Stamp> tasks(batch.size());
  const auto stride = static_cast<Step>(batch[0].stride);
  for (Step step = batch[0].record.first_step; step < batch[0].batch; step += stride) {
    std::ranges::transform(batch, tasks.begin(), [&](const Pending& task) {
      const Step since = step - task.record.first_step;
      return since >= 0 && since % task.stride == 0 ? task.at(since, stamps) : Stamp{};
    });
    overlaps.add_pass(tasks);
  }
  for (std::size_t task = 0; task < batch.size(); ++task) {
    batch[task].record.gap_nanoseconds = overlaps.gap(task);
    batch[task].record.hidden_nanoseconds = overlaps.hidden(task);
  }
}

void Launcher::collect() {
  if (pending_.empty()) return;
  std::size_t used = 0;
  for (const Pending& launches : pending_) {
    used = std::max(
        used, launches.ends + (launches.count - launches.stride) / launches.steps_per_row + 1);
  }
  const std::vector<Stamp> stamps = stamps_.read(used);
  for (auto first = pending_.begin(); first != pending_.end();) {
    const auto end = std::find_if(first + 1, pending_.end(), [&](const Pending& other) {
      return other.batch != first->batch;
    });
    if (first->batch >= 0) find_gaps({first, end}, stamps);
    first = end;
  }
  for (Pending& launches : pending_) {
    LaunchRecord& record = launches.record;
    for (LaunchSample& sample : record.samples) {
      const Stamp stamp = launches.at(sample.step - record.first_step, stamps);
      sample.start = stamp.start;
      sample.end = stamp.end;
    }
    const std::size_t stride = launches.stride;
    record.nanoseconds.resize(launches.count);
    for (std::size_t pass = 0; pass < launches.count; pass += stride) {
      const auto [start, end] = launches.at(pass, stamps);
      for (std::size_t k = 0; k < stride; ++k)
        record.nanoseconds[pass + k] = (end - start + k) / stride;
    }
    records_.push_back(std::move(record));
  }
  pending_.clear();
  singles_ = 0;
}

}  // namespace saltation
