#include "app/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "device/cards.hpp"

namespace saltation {
namespace {

using Json = nlohmann::ordered_json;

struct Target {
  Card card;
  std::string_view sms_assumed_from;
};

int within(std::string_view option, std::int64_t value, int least, int most,
           std::string_view what) {
  if (value < least || value > most) {
    refuse_input("{}: {} is out of range; write {} to {} {}", option, value, least, most, what);
  }
  return static_cast<int>(value);
}

/// "RTX 4090" and "rtx4090" are one card.
std::string bare(std::string_view name) {
  std::string result = lower_case(name);
  std::erase_if(result, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return result;
}

Target find_target(std::string_view name) {
  Words cards;
  std::vector<std::string> architectures;
  for (const Card& card : known_cards()) {
    const std::string architecture = architecture_name(card.sm.capability);
    if (bare(name) == bare(card.name)) return {card};
    if (bare(name) == bare(architecture)) return {{{}, card.sm, card.sms}, card.name};
    cards.push_back(card.name);
    if (std::ranges::count(architectures, architecture) == 0) architectures.push_back(architecture);
  }
  if (bare(name).starts_with("sm")) {
    refuse_input("--gpu: unknown architecture {}; write {}", in_quotes(name),
                 alternatives({architectures.begin(), architectures.end()}));
  }
  refuse_input(
      "--gpu: unknown card {}; {} (for another card, give its architecture, "
      "such as sm_90, and --sms)",
      in_quotes(name), suggestion(name, cards));
}

Target read_target(const OccupancyOptions& options) {
  constexpr int most = 65536;
  Target target = find_target(options.gpu);
  Architecture& sm = target.card.sm;
  if (options.sms) target.sms_assumed_from = {};
  target.card.sms = within("--sms", options.sms.value_or(target.card.sms), 1, most, "SMs");
  sm.blocks =
      within("--max-blocks", options.max_blocks.value_or(sm.blocks), 1, most, "blocks for each SM");
  sm.threads = within("--max-threads", options.max_threads.value_or(sm.threads), warp_threads, most,
                      "threads for each SM");
  if (sm.threads % warp_threads != 0) {
    refuse_input("--max-threads: an SM holds whole warps; write a multiple of 32");
  }
  return target;
}

/// The shapes of all blocks of whole warps that fit, from the smallest. One warp always does.
std::vector<LaunchShape> shapes_that_fit(const Card& card, const OccupancyOptions& options) {
  const int registers = within("--registers", options.registers.value_or(0), 0,
                               most_thread_registers, "registers for each thread");
  const int shared_bytes =
      within("--shared", options.shared_bytes.value_or(0), 0, card.sm.most_block_shared_bytes(),
             "bytes of shared memory for each block on " + architecture_name(card.sm.capability));
  const int blocks = options.blocks ? within("--blocks", *options.blocks, 1,
                                             std::numeric_limits<int>::max(), "blocks")
                                    : 0;
  std::vector<LaunchShape> shapes;
  for (int threads = warp_threads; threads <= most_block_threads; threads += warp_threads) {
    LaunchShape shape = shape_on(card, threads, registers, shared_bytes);
    shape.blocks = blocks;
    if (shape.blocks_per_sm > 0) shapes.push_back(shape);
  }
  return shapes;
}

LaunchShape shape_with(std::int64_t wanted, const Card& card, const LaunchShape& largest) {
  const int threads = within("--threads", wanted, 1, most_block_threads, "threads for each block");
  LaunchShape shape = shape_on(card, threads, largest.registers, largest.shared_bytes);
  shape.blocks = largest.blocks;
  if (shape.blocks_per_sm > 0) return shape;
  refuse_input("--threads: an SM {} for a block of {} threads; write at most {}",
               shape.limiter == Limiter::registers
                   ? fmt::format("has too few registers, at {} each,", shape.registers)
                   : fmt::format("of {} threads is too small", card.sm.threads),
               threads, largest.threads);
}

int warps_per_sm(const LaunchShape& shape) { return shape.warps() * shape.blocks_per_sm; }

Json to_json(const Target& target, const LaunchShape& shape) {
  Json json{{"architecture", architecture_name(target.card.sm.capability)},
            {"sms", shape.sms},
            {"threads", shape.threads},
            {"registers", shape.registers},
            {"shared_bytes", shape.shared_bytes},
            {"blocks_per_sm", shape.blocks_per_sm},
            {"warps_per_sm", warps_per_sm(shape)},
            {"occupancy", shape.occupancy()},
            {"limiter", limiter_name(shape.limiter)},
            {"blocks_per_wave", shape.blocks_per_wave()}};
  if (shape.blocks > 0) {
    json["waves"] = shape.waves();
    json["tail_fill"] = shape.tail_fill();
  }
  if (!target.sms_assumed_from.empty()) json["sms_assumed_from"] = target.sms_assumed_from;
  return json;
}

void print_heading(const Target& target, const LaunchShape& shape) {
  const Card& card = target.card;
  inform("{}{}{}: {} of {} threads, {} and {} KiB of shared memory", card.name,
         card.name.empty() ? "" : ", ", architecture_name(card.sm.capability),
         counted(card.sms, "SM"), card.sm.threads, counted(card.sm.blocks, "block"),
         card.sm.shared_kibibytes);
  if (!target.sms_assumed_from.empty()) {
    inform("The count of SMs is that of the {}; --sms sets another.", target.sms_assumed_from);
  }
  if (shape.registers == 0) inform("Registers are not counted without --registers.");
  inform("\nthreads  blocks/SM  warps/SM  occupancy  limiter        blocks/wave{}",
         shape.blocks > 0 ? "     waves  tail fill" : "");
}

std::string row(const LaunchShape& shape) {
  std::string text = fmt::format("{:7}  {:9}  {:8}  {:8.1f}%  {:13}  {:11}", shape.threads,
                                 shape.blocks_per_sm, warps_per_sm(shape), 100 * shape.occupancy(),
                                 limiter_name(shape.limiter), shape.blocks_per_wave());
  if (shape.blocks > 0) {
    text += fmt::format("  {:8.2f}  {:8.1f}%", shape.waves(), 100 * shape.tail_fill());
  }
  return text;
}

void print_all(const Target& target, const std::vector<LaunchShape>& shapes, bool as_json) {
  const int most_warps = warps_per_sm(std::ranges::max(shapes, {}, warps_per_sm));
  if (as_json) {
    Json list = Json::array();
    for (const LaunchShape& shape : shapes) {
      list.emplace_back(to_json(target, shape))["best"] = warps_per_sm(shape) == most_warps;
    }
    return inform(list.dump(2));
  }
  print_heading(target, shapes.front());
  for (const LaunchShape& shape : shapes) {
    inform(row(shape) + (warps_per_sm(shape) == most_warps ? "  best" : ""));
  }
  if (shapes.back().threads < most_block_threads) inform("Larger blocks do not fit on an SM.");
}

}  // namespace

void occupancy(const OccupancyOptions& options) {
  const Target target = read_target(options);
  const std::vector<LaunchShape> shapes = shapes_that_fit(target.card, options);
  if (!options.threads) return print_all(target, shapes, options.json);
  const LaunchShape shape = shape_with(*options.threads, target.card, shapes.back());
  if (options.json) return inform(to_json(target, shape).dump(2));
  print_heading(target, shape);
  inform(row(shape));
}

}  // namespace saltation
