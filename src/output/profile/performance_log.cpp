#include "output/profile/performance_log.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/vector_of.hpp"
#include "output/profile/performance_files.hpp"

namespace saltation {
namespace {

// Large enough to compress well; short enough that a killed run loses little.
constexpr std::size_t part_bytes = 4 << 20;
constexpr std::chrono::minutes part_age{5};

}  // namespace

PerformanceLog::PerformanceLog(Writer& writer, std::filesystem::path output_folder, double budget)
    : writer_(writer), folder_(std::move(output_folder)), budget_(folder_, budget) {}

PerformanceLog::~PerformanceLog() { writer_.drain(); }

void PerformanceLog::add(std::vector<LaunchRecord> records, CardRecord card) {
  writer_.submit(
      [this, records = std::move(records), card = std::move(card)](const Ranks& ranks) mutable {
        std::ranges::move(records, std::back_inserter(held_.launches));
        card.readings.insert(card.readings.begin(), held_.card.readings.begin(),
                             held_.card.readings.end());
        held_.card = std::move(card);
        if (!ranks.any(part_is_due())) return;
        write_part(ranks);
        budget_.enforce(parts_, ranks);
      });
}

void PerformanceLog::flush() {
  writer_.submit([this](const Ranks& ranks) {
    write_part(ranks);
    budget_.note_checkpoint(parts_);
    budget_.enforce(parts_, ranks);
  });
}

void PerformanceLog::finish() {
  flush();
  writer_.submit([this](const Ranks& ranks) {
    if (ranks.is_first()) performance_folder::gather_or_link_parts(folder_);
  });
}

void PerformanceLog::stop() {
  writer_.submit([this](const Ranks& ranks) {
    write_part(ranks);
    if (ranks.is_first()) performance_folder::link_parts(folder_);
  });
}

void PerformanceLog::rewind(std::int64_t parts) {
  writer_.submit([this, parts](const Ranks& ranks) {
    parts_ = parts;
    budget_.resume(parts);
    if (ranks.is_first()) performance_folder::rewind(folder_, parts);
  });
}

bool PerformanceLog::part_is_due() const {
  const std::size_t bytes = sum_over(held_.launches, [](const LaunchRecord& record) {
    return sizeof(record) + record.nanoseconds.capacity() * sizeof(std::uint64_t);
  });
  return bytes >= part_bytes || std::chrono::steady_clock::now() - part_start_ >= part_age;
}

void PerformanceLog::write_part(const Ranks& ranks) {
  if (!ranks.any(!held_.launches.empty())) return;
  clock_tick_ = clock_tick(held_.launches, clock_tick_);
  drop_figures_finer_than(clock_tick_, held_.launches);
  performance_files::write(folder_, performance_folder::Piece::part(parts_++), {&held_, 1}, ranks);
  held_.launches.clear();
  held_.card.readings.clear();
  part_start_ = std::chrono::steady_clock::now();
}

}  // namespace saltation
