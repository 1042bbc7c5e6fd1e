#include "app/sweep/member_queue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/sweep/remarks.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "output/files.hpp"

namespace saltation {
namespace {

/// The progress line counts each member as this many steps.
constexpr Step whole_member = 1'000'000;

std::vector<std::size_t> those_left(const std::vector<MemberRow>& rows) {
  std::vector<std::size_t> members;
  for (const MemberRow& row : rows) {
    if (row.is_left()) members.push_back(row.member);
  }
  return members;
}

/// A measure without a value has had its warning.
void warn_of_notes(const std::vector<MemberRow>& rows) {
  Remarks notes;
  for (const MemberRow& row : rows) {
    for (const MeasureFields& measure : row.measures) {
      if (!measure.note.empty() && !measure.value.empty())
        notes.add(row.member, fmt::format("{}: {}", in_quotes(measure.name), measure.note));
    }
  }
  for (const std::string& line : notes.lines(rows.size())) warn(line);
}

}  // namespace

MemberQueue::MemberQueue(const Sweep& sweep, std::vector<MemberRow> rows, const RunOptions& options,
                         const Stopwatch& since_start)
    : sweep_(sweep),
      rows_(std::move(rows)),
      queue_(those_left(rows_)),
      table_(options.output / "sweep.csv"),
      max_wall_(options.max_wall),
      since_start_(since_start),
      progress_(0, whole_member * std::ssize(queue_), 0) {
  write_table();
}

Orders MemberQueue::answer(int rank, WorkerReport report) {
  for (MemberRow& row : std::exchange(report.ended, {})) {
    if (!row.is_left()) ++ended_;
    rows_[row.member] = std::move(row);
  }
  signalled_ = signalled_ || report.asked_to_stop;
  Orders orders{.stop = signalled_};
  // A rank's first call is always served, so that a sweep gets somewhere however soon it must stop.
  const bool serves = !reports_.contains(rank) ||
                      !(signalled_ || (max_wall_ && since_start_.seconds() >= *max_wall_));
  while (serves && std::ssize(orders.start) < report.room && started_ < queue_.size()) {
    orders.start.push_back(queue_[started_++]);
    ++report.running;
  }
  orders.leave = report.running == 0;
  reports_[rank] = std::move(report);
  if (ended_ > written_ && since_start_.seconds() >= next_writing_) write_table();
  show_progress();
  return orders;
}

bool MemberQueue::all_left(int ranks) const {
  return std::ranges::count_if(reports_,
                               [](auto& workers) { return workers.second.running == 0; }) == ranks;
}

void MemberQueue::conclude() {
  progress_.clear();
  write_table();
  warn_of_notes(rows_);
  const std::string all = counted(std::ssize(rows_), "member");
  if (const auto first = std::ranges::find_if(rows_, &MemberRow::machine_failed);
      first != rows_.end()) {
    throw Error(
        ExitCode::machine,
        "The machine failed {} of {}, which --resume tries again. The first is member {}: {}",
        std::ranges::count_if(rows_, &MemberRow::machine_failed), all, first->member, first->error);
  }
  if (const auto left = those_left(rows_).size(); left > 0) {
    throw Error(ExitCode::stopped,
                "Stopped by {} with {} of {} left, and results so far in {}; run again "
                "with --resume",
                signalled_ ? "a signal" : "--max-wall", left, all, table_.string());
  }
  const auto failed = [](const MemberRow& row) { return row.status != MemberStatus::finished; };
  if (const auto first = std::ranges::find_if(rows_, failed); first != rows_.end()) {
    throw Error(ExitCode::unstable, "{} of {} failed, as {} records. The first is member {}: {}",
                std::ranges::count_if(rows_, failed), all, table_.string(), first->member,
                first->error);
  }
  inform("Finished {} in {:.3g} s. Results are in {}", all, since_start_.seconds(),
         table_.string());
}

void MemberQueue::write_table() {
  const Stopwatch writing;
  write_whole(table_, sweep_table(sweep_, rows_));
  written_ = ended_;
  next_writing_ = since_start_.seconds() + std::max(1.0, 50 * writing.seconds());
}

void MemberQueue::show_progress() {
  auto done = static_cast<double>(ended_);
  int running = 0;
  for (const auto& [rank, workers] : reports_) {
    done += workers.done;
    running += workers.running;
  }
  progress_.update(
      static_cast<Step>(done * whole_member),
      {.words = fmt::format("{} of {} ended, {} running", rows_.size() - queue_.size() + ended_,
                            counted(std::ssize(rows_), "member"), running)});
}

}  // namespace saltation
