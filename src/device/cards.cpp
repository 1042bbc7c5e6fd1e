#include "device/cards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace saltation {
namespace {

constexpr Architecture sm_75{75, 1024, 16, 64};
constexpr Architecture sm_80{80, 2048, 32, 164};
constexpr Architecture sm_86{86, 1536, 16, 100};
constexpr Architecture sm_87{87, 1536, 16, 164};
constexpr Architecture sm_89{89, 1536, 24, 100};
constexpr Architecture sm_90{90, 2048, 32, 228};
constexpr Architecture sm_100{100, 2048, 32, 228};
constexpr Architecture sm_103{103, 2048, 32, 228};
constexpr Architecture sm_110{110, 1536, 24, 228};
constexpr Architecture sm_120{120, 1536, 24, 100};
constexpr Architecture sm_121{121, 1536, 24, 100};

constexpr auto cards = std::to_array<Card>({
    {"t4", sm_75, 40},
    {"a100", sm_80, 108},
    {"a30", sm_80, 56},
    {"a40", sm_86, 84},
    {"a10", sm_86, 72},
    {"rtx3090", sm_86, 82},
    {"orin", sm_87, 16},
    {"l40s", sm_89, 142},
    {"l4", sm_89, 58},
    {"rtx4090", sm_89, 128},
    {"h100", sm_90, 132},
    {"h100-pcie", sm_90, 114},
    {"h200", sm_90, 132},
    {"b200", sm_100, 148},
    {"b300", sm_103, 148},
    {"thor", sm_110, 20},
    {"rtx5090", sm_120, 170},
    {"gb10", sm_121, 48},
});

constexpr int unlimited = std::numeric_limits<int>::max();

int units(int amount, int unit) { return (amount + unit - 1) / unit; }

/// An SM's 65,536 registers lie in four partitions, and a warp takes all of its own from one of
/// them, 256 at a time.
int blocks_by_registers(int warps, int registers) {
  constexpr int partitions = 4;
  constexpr int unit = 256;
  constexpr int units_in_partition = 65536 / partitions / unit;
  if (registers == 0) return unlimited;
  return units_in_partition / units(registers * warp_threads, unit) * partitions / warps;
}

int blocks_by_shared_memory(const Architecture& sm, int bytes) {
  const int unit = sm.capability >= 80 ? 128 : 256;
  const int taken = units(bytes + sm.reserved_shared_bytes(), unit);
  return taken == 0 ? unlimited : 1024 * sm.shared_kibibytes / unit / taken;
}

}  // namespace

std::span<const Card> known_cards() { return cards; }

std::string not_covered(std::string_view name, int capability) {
  const std::string card = fmt::format("{} is {}", name, architecture_name(capability));
  if (capability < sm_75.capability) return card + ", and saltation needs sm_75 or newer";
  return fmt::format("{}, which this build does not cover: build with scripts/build --cuda-arch {}",
                     card, capability);
}

LaunchShape shape_on(const Card& card, int threads, int registers, int shared_bytes) {
  const int warps = units(threads, warp_threads);
  // Of equal limits the first is named: the one that no change to the kernel would lift.
  const auto [blocks, limiter] = std::min({
      std::pair{card.sm.threads / warp_threads / warps, Limiter::threads},
      std::pair{card.sm.blocks, Limiter::blocks},
      std::pair{blocks_by_registers(warps, registers), Limiter::registers},
      std::pair{blocks_by_shared_memory(card.sm, shared_bytes), Limiter::shared_memory},
  });
  return {.threads = threads,
          .registers = registers,
          .shared_bytes = shared_bytes,
          .blocks_per_sm = blocks,
          .limiter = limiter,
          .sms = card.sms,
          .max_threads_per_sm = card.sm.threads};
}

}  // namespace saltation
