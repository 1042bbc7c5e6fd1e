#include "base/vector_of.hpp"
#include "output/profile/performance_part.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace saltation {
namespace {

/// The last rank to reach an exchange waits for nobody, so its time is the exchange's own, and what
/// the others spend beyond that is waiting.
class QuickestExchanges {
 public:
  QuickestExchanges(const Part& part, const Ranks& ranks) {
    std::vector<const LaunchRecord*> exchanges;
    Step end = 0;
    for (const RankRecord& table : part) {
      for (const LaunchRecord& record : table.launches) {
        if (record.kernel != exchange_name) continue;
        exchanges.push_back(&record);
        first_ = std::min(first_, record.first_step);
        end = std::max(end, record.first_step + std::ssize(record.nanoseconds));
      }
    }
    first_ = ranks.min(first_);
    least_.assign(std::max(first_, ranks.max(end)) - first_, INT64_MAX);
    for (const LaunchRecord* record : exchanges) {
      for (Step at = record->first_step - first_; const std::uint64_t time : record->nanoseconds) {
        least_[at] = std::min(least_[at], static_cast<std::int64_t>(time));
        ++at;
      }
    }
    ranks.min(least_);
  }

  /// For the launches of one record.
  [[nodiscard]] double waiting_in(const LaunchSums& sums) const {
    if (sums.kernel != exchange_name) return 0;
    return sums.nanoseconds.sum - std::accumulate(least_.begin() + (sums.first_step - first_),
                                                  least_.begin() + (sums.end_step - first_), 0.0);
  }

 private:
  Step first_ = INT64_MAX;
  std::vector<std::int64_t> least_;
};

/// Adds to the row of the same kernel in the same form, which `rows` has in order.
void add_row(std::vector<LaunchSums>& rows, const LaunchSums& sums, Step set_up) {
  const auto key = [set_up](const LaunchSums& row) {
    return std::tuple(row.end_step > set_up + 1, row.ranks, std::string_view(row.kernel),
                      row.shape.threads, row.shape.registers);
  };
  const auto row = std::ranges::lower_bound(rows, key(sums), {}, key);
  if (row != rows.end() && key(*row) == key(sums)) {
    row->add(sums);
  } else {
    rows.insert(row, sums);
  }
}

/// A record for each sample of the first sampled step and of the first sampled rebuild.
std::vector<LaunchRecord> first_sampled(const std::vector<LaunchRecord>& records) {
  std::array<Step, 2> firsts{INT64_MAX, INT64_MAX};
  for (const LaunchRecord& record : records) {
    Step& first = firsts[record.kernel.starts_with("rebuild.") ? 1 : 0];
    for (const LaunchSample& sample : record.samples) first = std::min(first, sample.step);
  }
  std::vector<LaunchRecord> kept;
  for (const LaunchRecord& record : records) {
    for (const LaunchSample& sample : record.samples) {
      if (std::ranges::count(firsts, sample.step) == 0) continue;
      kept.push_back({.kernel = record.kernel,
                      .first_step = sample.step,
                      .shape = record.shape,
                      .items = record.items,
                      .bytes = record.bytes,
                      .flops = record.flops,
                      .samples = {sample}});
    }
  }
  return kept;
}

CardReading mean_of(const std::vector<CardReading>& readings) {
  const auto mean = [&]<class Value>(Value CardReading::*member) {
    Statistic all;
    for (const CardReading& reading : readings)
      all.add(static_cast<double>(reading.*member), static_cast<double>(reading.count));
    return static_cast<Value>(all.mean());
  };
  return {mean(&CardReading::step),
          mean(&CardReading::sm_megahertz),
          mean(&CardReading::top_megahertz),
          mean(&CardReading::memory_megahertz),
          mean(&CardReading::watts),
          mean(&CardReading::watt_limit),
          mean(&CardReading::celsius),
          readings.front().throttle_reasons,
          sum_over(readings, &CardReading::count)};
}

/// Leaves one reading for each set of reasons to throttle.
void fold_readings(CardRecord& card) {
  std::map<std::uint64_t, std::vector<CardReading>> alike;
  for (const CardReading& reading : card.readings)
    alike[reading.throttle_reasons].push_back(reading);
  card.readings.clear();
  for (const auto& [reasons, readings] : alike) card.readings.push_back(mean_of(readings));
}

}  // namespace

Part fold(const Part& part, Step set_up, const Ranks& ranks) {
  const QuickestExchanges exchanges(part, ranks);
  const auto tables = static_cast<int>(ranks.sum(std::ssize(part)));
  Part span;
  for (const RankRecord& table : part) {
    RankRecord folded{first_sampled(table.launches), table.card};
    fold_readings(folded.card);
    for (const LaunchRecord& record : table.launches) {
      for (auto sums : {sums_of(record, 0, set_up + 1, tables),
                        sums_of(record, set_up + 1, INT64_MAX, tables)}) {
        if (!sums) continue;
        sums->waiting_nanoseconds = exchanges.waiting_in(*sums);
        add_row(folded.sums, *sums, set_up);
      }
    }
    span.push_back(std::move(folded));
  }
  return span;
}

void append(Part& span, const Part& later) {
  span.resize(std::max(span.size(), later.size()));
  for (std::size_t k = 0; k < later.size(); ++k) {
    RankRecord& table = span[k];
    for (const LaunchSums& sums : later[k].sums) add_row(table.sums, sums, 0);
    table.launches.insert(table.launches.end(), later[k].launches.begin(), later[k].launches.end());
    table.launches = first_sampled(table.launches);
    append(table.card, later[k].card);
    fold_readings(table.card);
  }
}

void append(CardRecord& card, const CardRecord& later) {
  std::vector<CardReading> readings;
  if (card.host == later.host && card.bus_id == later.bus_id) readings = std::move(card.readings);
  readings.insert(readings.end(), later.readings.begin(), later.readings.end());
  card = {later.name, later.host, later.bus_id, later.ceilings, std::move(readings)};
}

}  // namespace saltation
