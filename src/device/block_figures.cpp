#include "device/sampler.hpp"

#include <algorithm>
#include <numeric>

namespace saltation {
namespace {

/// The time that some blocks span.
struct Period {
  std::uint64_t start = UINT64_MAX, last_start = 0, end = 0;
  std::size_t blocks = 0;

  void add(const BlockStamp& block) {
    start = std::min(start, block.start);
    last_start = std::max(last_start, block.start);
    end = std::max(end, block.end);
    ++blocks;
  }
  [[nodiscard]] std::int64_t nanoseconds() const { return blocks > 0 ? end - start : 0; }
};

double achieved_occupancy(std::span<const BlockStamp> stamps, const LaunchShape& shape,
                          double sm_nanoseconds) {
  const std::uint32_t warps = shape.warps();
  double warp_nanoseconds = 0;
  for (const BlockStamp& block : stamps) {
    // A warp with nothing to do may end before the first has stamped the start.
    const auto early =
        static_cast<std::int32_t>(warps * static_cast<std::uint32_t>(block.end) - block.warp_ends);
    warp_nanoseconds += static_cast<double>(warps * (block.end - block.start)) - early;
  }
  return std::max(0.0, 32 * warp_nanoseconds / (sm_nanoseconds * shape.max_threads_per_sm));
}

double tail_loss(std::span<const BlockStamp> stamps, const Period& all, double room) {
  double empty = room * static_cast<double>(all.end - all.last_start);
  for (const BlockStamp& block : stamps) {
    if (block.end > all.last_start) empty -= static_cast<double>(block.end - all.last_start);
  }
  return std::max(0.0, empty / (room * static_cast<double>(all.nanoseconds())));
}

auto resident(std::span<const BlockStamp> stamps, const Period& all, double room) {
  constexpr int slices = LaunchSample::slices;
  const double per_nanosecond = slices / static_cast<double>(all.nanoseconds());
  std::array<double, slices> blocks{};
  for (const BlockStamp& block : stamps) {
    const double from = per_nanosecond * static_cast<double>(block.start - all.start);
    const double to = per_nanosecond * static_cast<double>(block.end - all.start);
    for (int slice = static_cast<int>(from); slice < std::min<double>(to, slices); ++slice) {
      blocks[slice] += std::min<double>(to, slice + 1) - std::max<double>(from, slice);
    }
  }
  std::array<float, slices> shares{};
  std::ranges::transform(blocks, shares.begin(), [&](double count) { return count / room; });
  return shares;
}

/// Whole SMs, so that a timeline has no holes. If even one has too many, its last blocks.
std::vector<BlockSpan> first_sms(std::span<const BlockStamp> stamps, const std::vector<Period>& sms,
                                 std::uint64_t start, std::size_t keep) {
  std::size_t end_sm = 0;
  for (std::size_t count = 0; end_sm < sms.size(); count += sms[end_sm++].blocks) {
    if (count > 0 && count + sms[end_sm].blocks > keep) break;
  }
  std::vector<BlockSpan> kept;
  for (auto block = stamps.rbegin(); block != stamps.rend() && kept.size() < keep; ++block) {
    if (block->sm >= end_sm) continue;
    kept.push_back({block->sm, static_cast<std::int64_t>(block->start - start),
                    static_cast<std::int64_t>(block->end - start)});
  }
  std::ranges::reverse(kept);
  return kept;
}

}  // namespace

void add_block_figures(LaunchSample& sample, std::span<const BlockStamp> stamps,
                       const LaunchShape& shape, std::size_t keep) {
  Period all;
  std::vector<Period> sms(shape.sms);
  for (const BlockStamp& block : stamps) {
    if (block.start == 0 || block.end < block.start) return;
    all.add(block);
    if (block.sm >= sms.size()) sms.resize(block.sm + 1);
    sms[block.sm].add(block);
  }
  std::vector<std::int64_t> busy(sms.size());
  std::ranges::transform(sms, busy.begin(), &Period::nanoseconds);
  const double all_busy = std::accumulate(busy.begin(), busy.end(), 0.0);
  if (all_busy == 0) return;

  const auto room = static_cast<double>(shape.blocks_per_wave());
  sample.achieved_occupancy = achieved_occupancy(stamps, shape, all_busy);
  sample.tail_loss = tail_loss(stamps, all, room);
  sample.sm_balance = all_busy / shape.sms / static_cast<double>(std::ranges::max(busy));
  sample.resident = resident(stamps, all, room);
  sample.sm_nanoseconds = std::move(busy);
  sample.blocks = first_sms(stamps, sms, all.start, keep);
}

}  // namespace saltation
