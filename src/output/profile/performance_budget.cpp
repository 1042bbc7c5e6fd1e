#include "output/profile/performance_log.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/error.hpp"
#include "base/log.hpp"
#include "output/files.hpp"
#include "output/profile/performance_files.hpp"
#include "output/profile/performance_part.hpp"
#include "parallel/ranks.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;
using performance_folder::File;
using performance_folder::Piece;

constexpr double span_limit = 100;
constexpr double share_for_spans = 0.25;
/// The one that is being written, the newest and its spare.
constexpr std::size_t checkpoints_spared = 3;

/// The parts of a file have equal shares of it.
double bytes_of(const Piece& piece, const fs::path& output_folder) {
  double bytes = 0;
  for (const fs::path& path : piece.file.paths(output_folder)) {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(path, missing);
    if (!missing) bytes += static_cast<double>(size);
  }
  const std::int64_t sharing = piece.folded() ? 1 : piece.file.last - piece.file.first + 1;
  return bytes / static_cast<double>(sharing);
}

/// A damaged piece of the record is no reason to end the run.
Part read_as_span(const fs::path& output_folder, const Piece& piece, const Ranks& ranks) {
  Part part;
  try {
    together(ranks, [&] { part = performance_files::read(output_folder, piece, ranks); });
  } catch (const Error& error) {
    warn("{}; the record goes on without its steps", error.what());
    return {};
  }
  return piece.folded() ? part : fold(part, 0, ranks);
}

}  // namespace

PerformanceBudget::PerformanceBudget(fs::path output_folder, double bytes)
    : folder_(std::move(output_folder)), budget_(bytes) {}

void PerformanceBudget::resume(std::int64_t parts) {
  parts_ = parts;
  note_checkpoint(parts);
}

void PerformanceBudget::note_checkpoint(std::int64_t parts) {
  checkpoints_.push_back(parts);
  if (checkpoints_.size() > checkpoints_spared) checkpoints_.pop_front();
}

void PerformanceBudget::enforce(std::int64_t parts, const Ranks& ranks) {
  if (parts == parts_ || std::isinf(budget_)) return;
  take_stock(parts, ranks);
  double added = 0;
  for (const Entry& entry : whole_) added += entry.piece.first >= parts_ ? entry.bytes : 0;
  parts_ = parts;
  const double goal = std::max(budget_, bytes_ - 2 * added);
  while (bytes_ > goal && whole_.size() > 1) fold_oldest(ranks);
}

void PerformanceBudget::take_stock(std::int64_t parts, const Ranks& ranks) {
  std::vector<Entry> entries;
  on_first_rank(ranks, [&] {
    const auto add = [&](const Piece& piece) {
      entries.push_back({piece, bytes_of(piece, folder_)});
    };
    if (spans_.empty() && whole_.empty()) {
      std::ranges::for_each(performance_folder::pieces_in(folder_), add);
    } else {
      for (std::int64_t number = parts_; number < parts; ++number) add(Piece::part(number));
    }
  });
  for (const Entry& entry : ranks.broadcast(entries)) {
    entry.piece.folded() ? spans_.push_back(entry) : whole_.push_back(entry);
    bytes_ += entry.bytes;
  }
}

void PerformanceBudget::fold_oldest(const Ranks& ranks) {
  const std::size_t most = most_spans();
  spans_.push_back(whole_.front());
  whole_.pop_front();
  while (spans_.size() > most) {
    const std::optional<std::size_t> pair = shortest_pair();
    if (!pair) break;
    join(*pair, 2, ranks);
  }
  if (!spans_.back().piece.folded()) join(spans_.size() - 1, 1, ranks);
}

std::size_t PerformanceBudget::most_spans() const {
  double largest = 1;
  for (const Entry& span : spans_) largest = std::max(largest, span.bytes);
  return static_cast<std::size_t>(std::clamp(share_for_spans * budget_ / largest, 1.0, span_limit));
}

std::optional<std::size_t> PerformanceBudget::shortest_pair() const {
  std::optional<std::size_t> shortest;
  std::int64_t least = INT64_MAX;
  for (std::size_t k = 0; k + 1 < spans_.size(); ++k) {
    const std::int64_t first = spans_[k].piece.first;
    const std::int64_t last = spans_[k + 1].piece.last;
    const auto cuts = [&](std::int64_t kept) { return first < kept && kept <= last; };
    if (last - first >= least || std::ranges::any_of(checkpoints_, cuts)) continue;
    least = last - first;
    shortest = k;
  }
  return shortest;
}

void PerformanceBudget::join(std::size_t first, std::size_t count, const Ranks& ranks) {
  const std::span old = std::span(spans_).subspan(first, count);
  const Piece joined = Piece::span(old.front().piece.first, old.back().piece.last);
  Part tables;
  for (const Entry& entry : old) append(tables, read_as_span(folder_, entry.piece, ranks));
  performance_files::write(folder_, joined, tables, ranks);
  on_first_rank(ranks, [&] {
    sync_path(joined.file.path(folder_).parent_path());
    for (const Entry& entry : old) {
      const File& file = entry.piece.file;
      if (file != whole_.front().piece.file)
        std::ranges::for_each(file.paths(folder_), remove_file);
    }
  });
  const double bytes = ranks.max(ranks.is_first() ? bytes_of(joined, folder_) : 0.0);
  bytes_ += bytes;
  for (const Entry& entry : old) bytes_ -= entry.bytes;
  old.front() = {joined, bytes};
  const auto after = spans_.begin() + static_cast<std::ptrdiff_t>(first + 1);
  spans_.erase(after, after + std::ssize(old) - 1);
}

}  // namespace saltation
