#include "device/sampler.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

namespace saltation {
namespace {

constexpr Step longest_gap = 1 << 16;
constexpr std::size_t most_kept_blocks = 2048;
/// More than any card holds at once.
constexpr Index most_resident_blocks = 1 << 13;
/// The stamps of a step take at most a thousandth of the device's memory.
constexpr std::size_t memory_share = 1000;

Index blocks_of(const Launch* launch) {
  return launch == nullptr || launch->items == 0 ? 0 : static_cast<Index>(launch->blocks());
}

}  // namespace

void Sampler::Cadence::take(Step step) {
  if (taken++ == 0) first = step;
  last = step;
  next = step + std::clamp((step - first) / 5, least_gap, longest_gap);
}

/// The first sample does, and the 4th, the 16th and so on.
bool Sampler::Cadence::keeps_blocks() const {
  return std::has_single_bit(taken) && std::countr_zero(taken) % 2 == 0;
}

Sampler::Sampler(Device& device, bool recording)
    : device_(device), recording_(recording), stamps_(device) {}

void Sampler::begin_step(std::span<const Launch* const> tasks, bool looped) {
  rooms_.assign(tasks.size(), {});
  if (!device_.info().gpu) return;
  Index widest = 1;
  for (const Launch* task : tasks) widest = std::max(widest, blocks_of(task));
  const std::size_t most = device_.info().memory / memory_share / sizeof(BlockStamp);
  std::size_t total = 0;
  for (std::size_t task = 0; task < tasks.size(); ++task) {
    const Index blocks = looped ? std::min(widest, most_resident_blocks) : blocks_of(tasks[task]);
    if (total + blocks <= most) total += rooms_[task].count = blocks;
  }
  // Growing waits for the device, so a small case does it only once.
  stamps_.reserve(std::max<std::size_t>(total, 1024));
  BlockStamp* next = stamps_.zeroed(total);
  for (BlockStamps& room : rooms_) room.data = std::exchange(next, next + room.count);
}

void Sampler::end_step(Step step) {
  steps_.take(step);
  keeps_blocks_ = steps_.keeps_blocks();
}

bool Sampler::begin_launch(const Launch& launch, Step step) {
  if (!recording_ || (step < rebuilds_.next && step != rebuilds_.last)) return false;
  if (!std::string_view(launch.kernel.name).starts_with("rebuild.")) return false;
  if (step != rebuilds_.last) rebuilds_.take(step);
  keeps_blocks_ = rebuilds_.keeps_blocks();
  const Launch* const task = &launch;
  begin_step({&task, 1}, false);
  return true;
}

LaunchSample Sampler::read(std::size_t task, Step step, const LaunchShape& shape,
                           StreamRole role) const {
  LaunchSample sample{.step = step, .role = static_cast<int>(role)};
  const BlockStamps room = rooms_[task];
  if (shape.blocks == 0 || shape.blocks > room.count) return sample;
  std::vector<BlockStamp> stamps(shape.blocks);
  device_.fetch(stamps.data(), room.data, stamps.size() * sizeof(BlockStamp), StreamRole::main);
  add_block_figures(sample, stamps, shape, keeps_blocks_ ? most_kept_blocks : 0);
  return sample;
}

}  // namespace saltation
