#include "output/report/totals.hpp"

#include <algorithm>

#include "output/profile/performance_files.hpp"
#include "output/profile/performance_part.hpp"

namespace saltation::analysis {
namespace {

constexpr Step span_count = 5;

/// Calls `visit(rank, record)` for every record that has a launch.
template <class Visit>
void each_record(const Part& part, Visit visit) {
  for (std::size_t rank = 0; rank < part.size(); ++rank) {
    for (const LaunchRecord& record : part[rank].launches) {
      if (!record.nanoseconds.empty()) visit(rank, record);
    }
  }
}

/// Calls `visit(rank, sums)` for every row of sums.
template <class Visit>
void each_sum(const Part& part, Visit visit) {
  for (std::size_t rank = 0; rank < part.size(); ++rank) {
    for (const LaunchSums& sums : part[rank].sums) visit(rank, sums);
  }
}

/// A resumed run may be on other cards, and then the last ones count.
void add_cards(const Part& part, RunTotals& run) {
  run.cards.resize(part.empty() || part[0].card.name.empty() ? 0 : part.size());
  for (std::size_t rank = 0; rank < run.cards.size(); ++rank) {
    append(run.cards[rank], part[rank].card);
    run.clock_tick = clock_tick(part[rank].launches, run.clock_tick);
  }
}

void add_totals(const Part& folded, RunTotals& run) {
  run.ranks.resize(std::max(run.ranks.size(), folded.size()));
  each_sum(folded, [&](std::size_t rank, const LaunchSums& sums) {
    run.whole.add(sums, rank);
    run.stepping.add(sums, rank);
    RankTimes& times = run.ranks[rank];
    (sums.kernel.starts_with("halo.") ? times.exchange : times.compute) +=
        sums.nanoseconds.sum - sums.waiting_nanoseconds;
    times.waiting += sums.waiting_nanoseconds;
  });
}

Ceilings mean_ceilings(const std::vector<CardRecord>& cards) {
  const auto mean = [&](float Ceilings::*ceiling) {
    Statistic all;
    for (const CardRecord& card : cards) all.add(card.ceilings.*ceiling);
    return static_cast<float>(all.mean());
  };
  return {mean(&Ceilings::bytes_per_second), mean(&Ceilings::flops_per_second),
          mean(&Ceilings::launch_seconds)};
}

RunTotals empty_spans(const std::filesystem::path& output_folder) {
  Step first = INT64_MAX;
  Step end = 0;
  const auto cover = [&](Step from, Step to) {
    first = std::min(first, from);
    end = std::max(end, to);
  };
  const auto cover_part = [&](const Part& part) {
    each_sum(part, [&](std::size_t /*rank*/, const LaunchSums& sums) {
      cover(sums.first_step, sums.end_step);
    });
    each_record(part, [&](std::size_t /*rank*/, const LaunchRecord& record) {
      cover(record.first_step, record.first_step + std::ssize(record.nanoseconds));
    });
  };
  performance_files::read_all(output_folder, cover_part, cover_part);
  if (first >= end) return {};
  RunTotals run{{first, end}, {first + 1, end}};
  const Step steps = end - first - 1;
  for (Step k = 0; k < span_count && steps >= 2 * span_count; ++k) {
    run.spans.push_back(
        {first + 1 + k * steps / span_count, first + 1 + (k + 1) * steps / span_count});
  }
  return run;
}

}  // namespace

RunTotals sum_up(const std::filesystem::path& output_folder) {
  RunTotals run = empty_spans(output_folder);
  const auto add_span = [&](const Part& folded) {
    each_sum(folded, [&](std::size_t rank, const LaunchSums& sums) {
      for (Span& span : run.spans) span.add(sums, rank);
      run.folded_end = std::max(run.folded_end, sums.end_step);
    });
    add_totals(folded, run);
    add_cards(folded, run);
  };
  const auto add_part = [&](const Part& part) {
    each_record(part, [&](std::size_t rank, const LaunchRecord& record) {
      for (Span& span : run.spans) span.add(record, rank, part.size());
    });
    add_totals(fold(part, run.whole.first, Ranks(MPI_COMM_SELF)), run);
    add_cards(part, run);
  };
  performance_files::read_all(output_folder, add_span, add_part);
  run.ceilings = mean_ceilings(run.cards);
  return run;
}

}  // namespace saltation::analysis
