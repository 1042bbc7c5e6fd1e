#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "output/report/sections.hpp"
#include "output/report/totals.hpp"

namespace saltation::analysis {
namespace {

using Advice = std::vector<std::string>;

void on_cards(const RunTotals& run, Advice& advice) {
  const std::vector<CardHealth> healths = health_of(run.cards);
  if (std::ranges::any_of(healths, &CardHealth::shared)) {
    advice.emplace_back(
        "Ranks share a card, so they slow one another and its ceilings read low. Start one rank "
        "for each GPU.");
    return;
  }
  for (std::size_t rank = 0; rank < healths.size(); ++rank) {
    if (!healths[rank].slow()) continue;
    advice.push_back(fmt::format(
        "The card of rank {} ({} on {}) runs at {} of the others' pace, and they wait for it. "
        "Leave that node out, and tell whoever runs the machine.",
        rank, run.cards[rank].bus_id, run.cards[rank].host, percent(healths[rank].pace)));
  }
  const auto held_back = std::ranges::find_if(healths, [](const CardHealth& card) {
    return card.throttled >= 0.25 && card.megahertz < 0.9 * card.top_megahertz;
  });
  if (held_back == healths.end()) return;
  advice.push_back(
      fmt::format("The card of rank {} was throttled ({}) and ran at {:.0f} of {:.0f} MHz. No key "
                  "of the case changes that.",
                  held_back - healths.begin(), held_back->reasons, held_back->megahertz,
                  held_back->top_megahertz));
}

std::string on_memory(const std::string& name, const KernelTotals& kernel,
                      const Ceilings& ceilings) {
  const bool in_fp32 = name == "fluid.collide" && kernel.bytes > 100 * kernel.items;
  return fmt::format(
      "{} is bound by memory, at {} of the copy bandwidth. {}", name,
      percent(kernel.bytes_per_second() / ceilings.bytes_per_second),
      in_fp32 ? "`fluid.storage: fp16` halves its bytes, at some cost in accuracy."
      : name == "heat.conduct"
          ? "Try `execution.steps_per_pass: 3`, which reads the field a third as often."
          : "More cards or faster memory would help; `saltation check --ranks N` estimates by how "
            "much.");
}

void on_leading_kernel(const RunTotals& run, Advice& advice) {
  std::vector<std::string> names = run.stepping.by_cost();
  std::erase_if(names, [&](const auto& name) {
    return name.starts_with("halo.") || name.starts_with("rebuild.") || name.starts_with("output.");
  });
  if (names.empty()) return;
  const std::string& name = names.front();
  const KernelTotals& kernel = run.stepping.kernels.at(name);
  const LaunchShape& shape = kernel.form().shape;
  if (!shape.has_occupancy()) return;
  // A short kernel beside a full one, such as that of the walls, says nothing of the case's size.
  double waves = 0;
  for (const std::string& other : names) {
    const LaunchShape& own = run.stepping.kernels.at(other).form().shape;
    waves = std::fmax(waves, ratio(own.blocks, own.blocks_per_wave()));
  }
  const double tail_loss = kernel.form().tail_loss.mean();
  const Bound bound = verdict(name, kernel, run.ceilings);
  const double copied = kernel.bytes_per_second() / run.ceilings.bytes_per_second;
  if (waves <= 0.5) {
    advice.push_back(fmt::format(
        "{:.2f} waves: this case fills {} of the card. {}", waves, percent(waves),
        run.ranks.size() > 1
            ? "Use fewer ranks."
            : fmt::format(
                  "More ranks will not help; run {} cases at once on it with `saltation sweep`.",
                  std::min(32, static_cast<int>(1 / std::max(waves, 0.01))))));
  } else if (bound == Bound::memory) {
    advice.push_back(on_memory(name, kernel, run.ceilings));
  } else if (bound == Bound::arithmetic) {
    advice.push_back(
        fmt::format("{} is bound by arithmetic. More cards or faster ones would help.", name));
  } else if (tail_loss >= 0.25) {
    advice.push_back(
        fmt::format("{} loses {} of the card while its last blocks end. More work for each card "
                    "would lose less, so more ranks would gain little.",
                    name, percent(tail_loss)));
  } else if (bound == Bound::latency && copied > 0 && copied < 0.5) {
    advice.push_back(fmt::format(
        "{} fills the card but reaches {} of the copy bandwidth, as its threads wait. More cards "
        "would help, and faster memory would not.{}",
        name, percent(copied),
        name == "particles.advance" ? " A warp goes at the pace of its grain with the most "
                                      "neighbours, so try a narrower range of sizes."
                                    : ""));
  }
}

void on_launches(const Span& steps, Advice& advice) {
  const double share = steps.gap_nanoseconds() / (steps.gap_nanoseconds() + steps.nanoseconds());
  if (!(share >= 0.25)) return;
  advice.push_back(fmt::format("{} of the time passes between kernels. {}", percent(share),
                               steps.kernels.contains(exchange_name)
                                   ? "That includes the ranks' agreement after each step; fewer "
                                     "ranks would spend less on it."
                                   : "If `execution.schedule` is set, try `auto`; else the steps "
                                     "are too short to hide their launches."));
}

/// The median of the spans, since a run may be resumed on another number of ranks.
double typical_balance(const RunTotals& run) {
  std::vector<double> balances;
  for (const Span& span : run.spans) {
    if (const double each = span.rank_balance(); !std::isnan(each)) balances.push_back(each);
  }
  if (balances.empty()) return run.stepping.rank_balance();
  std::ranges::sort(balances);
  return balances[balances.size() / 2];
}

void on_ranks(const RunTotals& run, Advice& advice) {
  const Span& steps = run.stepping;
  if (const double balance = typical_balance(run); balance < 0.8) {
    advice.push_back(
        fmt::format("The mean rank works {} as long as the busiest, and waits for it. Fewer ranks "
                    "are easier to balance.",
                    percent(balance)));
  }
  const double hidden = std::fmax(steps.exchange_hidden(), 0.0);
  const double exposed =
      ratio((1 - hidden) * steps.nanoseconds(exchange_name), steps.nanoseconds());
  if (!(exposed >= 0.15)) return;
  advice.push_back(fmt::format(
      "The exchange takes {} of the time with nothing beside it. {}se fewer ranks: `saltation "
      "check --ranks N` estimates the efficiency.",
      percent(exposed),
      hidden < 0.1 && !run.cards.empty() ? "Try `execution.overlap: true`, or u" : "U"));
}

constexpr std::string_view cheaper_walls =
    "If a wall is a mesh, use a coarser one, or a plane, cylinder, cone or disc.";

/// A fused step has no time of its own for the walls, but output works out the same contacts alone.
void on_fused_walls(const Span& steps, Advice& advice) {
  const auto kernel = [&](std::string_view name) {
    const auto found = steps.kernels.find(name);
    return found != steps.kernels.end() ? found->second : KernelTotals{};
  };
  const KernelTotals step = kernel("particles.advance");
  const double share =
      ratio(kernel("output.touch_walls").mean_nanoseconds(), step.mean_nanoseconds());
  if (share >= 0.75 && 2 * kernel("walls.touch").launches < step.launches) {
    advice.push_back(fmt::format("Wall contacts alone take {} as long as the fused step. {}",
                                 percent(share), cheaper_walls));
  }
}

void on_shares(const Span& steps, Advice& advice) {
  const auto if_over = [&](double least, std::string_view prefix, std::string_view what,
                           std::string_view cure) {
    const double share = ratio(steps.nanoseconds(prefix), steps.nanoseconds());
    if (share >= least)
      advice.push_back(fmt::format("{} take {} of the time. {}", what, percent(share), cure));
  };
  if_over(0.35, "walls.touch", "Wall contacts", cheaper_walls);
  if_over(0.25, "rebuild.", "Rebuilds",
          "A larger `execution.skin` makes them rarer, and a narrower range of sizes cheaper.");
  if_over(0.15, "output.", "Measurements for output",
          "Write `output.series` and `output.snapshots` less often.");
}

}  // namespace

std::vector<std::string> advice(const RunTotals& run) {
  Advice advice;
  on_cards(run, advice);
  on_leading_kernel(run, advice);
  on_ranks(run, advice);
  on_launches(run.stepping, advice);
  on_shares(run.stepping, advice);
  on_fused_walls(run.stepping, advice);
  return advice;
}

}  // namespace saltation::analysis
