#include "output/profile/performance_files.hpp"

#include <fmt/core.h>

#include <optional>
#include <string>

#include "base/error.hpp"
#include "output/files.hpp"
#include "output/hdf5.hpp"

namespace saltation::performance_files {
namespace {

namespace fs = std::filesystem;
using namespace performance_folder;

/// The ranks whose tables one of them joins into a file.
constexpr int team_size = 16;

std::string rank_name(int rank) { return fmt::format("rank_{:06}", rank); }

fs::path share_of(const fs::path& path, int rank) {
  return draft_of(path).string() + "." + rank_name(rank);
}

/// Moves the shares of the team that this rank leads into `group`.
void join_shares(const hdf5::Group& group, const fs::path& path, const Ranks& ranks) {
  for (int rank = ranks.rank(); rank < std::min(ranks.rank() + team_size, ranks.size()); ++rank) {
    auto share = hdf5::open_file(share_of(path, rank));
    for (const std::string& table : share.members()) group.copy(share, table);
    share.close();
    remove_file(share_of(path, rank));
  }
}

void write_own_file(const fs::path& output_folder, const Piece& piece, std::int64_t tables,
                    const Ranks& ranks) {
  const fs::path path = piece.file.path(output_folder);
  const std::int64_t plain_format = piece.folded() ? long_run_format : whole_format;
  write_file(path, ranks.size() > team_size ? teams_format : plain_format, [&](const auto& root) {
    auto group = root.create_group(piece.name());
    join_shares(group, path, ranks);
    for (int table = 0; table < tables; ++table) {
      const int team = table % ranks.size() / team_size;
      if (team > 0) group.link(piece.file.path({}, team).filename(), rank_name(table));
    }
    group.close();
  });
}

std::string why_no_record(const fs::path& path) {
  if (fs::is_regular_file(path)) {
    return fmt::format("{} is a file; name the run's output folder, such as {}", path.string(),
                       path.has_parent_path() ? path.parent_path().string() : ".");
  }
  if (fs::exists(main_file.path(path))) {
    return fmt::format(
        "{} only links to the files in {}, which are missing; copy that folder along with it",
        main_file.path(path).string(), (path / "performance").string());
  }
  if (read_whole(path / "resolved.yaml").find("\n  record: false\n") != std::string::npos) {
    return fmt::format(
        "the run in {} kept no record, as execution.record was false; repeat it with --set "
        "execution.record=true",
        path.string());
  }
  return fmt::format(
      "{} holds no performance.h5; name the output folder of a run that has ended or is some "
      "minutes old",
      path.string());
}

/// That of a run which launched no kernel.
bool is_empty_record(const fs::path& output_folder) {
  const fs::path path = main_file.path(output_folder);
  return fs::exists(path) && hdf5::open_file(path).members().empty();
}

std::optional<Part> read_unless_gone(const fs::path& output_folder, const Piece& piece) {
  try {
    return read(output_folder, piece, Ranks(MPI_COMM_SELF));
  } catch (const Error&) {
    if (fs::exists(piece.file.path(output_folder))) throw;
    return std::nullopt;
  }
}

/// From the part `next` on. Returns false if the run has replaced a file in the meantime.
bool read_on(const fs::path& output_folder, std::int64_t& next, const Visitor& visit_span,
             const Visitor& visit_part) {
  const std::vector<Piece> pieces = pieces_in(output_folder);
  if (pieces.empty() && !is_empty_record(output_folder)) refuse_input(why_no_record(output_folder));
  for (const Piece& piece : pieces) {
    if (piece.last < next) continue;
    if (piece.first < next) {
      refuse_input("the run in {} folded its record while that was read; try again",
                   output_folder.string());
    }
    const std::optional<Part> part = read_unless_gone(output_folder, piece);
    if (!part) return false;
    (piece.folded() ? visit_span : visit_part)(*part);
    next = piece.last + 1;
  }
  return true;
}

}  // namespace

void write(const fs::path& output_folder, const Piece& piece, std::span<const RankRecord> tables,
           const Ranks& ranks) {
  const fs::path path = piece.file.path(output_folder);
  on_first_rank(ranks, [&] { make_folder(path.parent_path()); });
  together(ranks, [&] {
    auto share = hdf5::create_file(share_of(path, ranks.rank()));
    for (int rank = ranks.rank(); const RankRecord& record : tables) {
      write_rank_table(share.create_group(rank_name(rank)), record, piece.folded());
      rank += ranks.size();
    }
    share.close();
  });
  together(ranks, [&] {
    if (ranks.is_first() || ranks.rank() % team_size != 0) return;
    write_file(piece.file.path(output_folder, ranks.rank() / team_size), teams_format,
               [&](const hdf5::Group& root) { join_shares(root, path, ranks); });
  });
  const std::int64_t all = ranks.sum(std::ssize(tables));
  on_first_rank(ranks, [&] { write_own_file(output_folder, piece, all, ranks); });
}

Part read(const fs::path& output_folder, const Piece& piece, const Ranks& ranks) {
  const auto file = hdf5::open_file(piece.file.path(output_folder), newest_format);
  const auto group = file.open_group(piece.name());
  const std::int64_t tables = std::ssize(group.members());
  Part part;
  for (int rank = ranks.rank(); rank < tables; rank += ranks.size())
    part.push_back(read_rank_table(group.open_group(rank_name(rank)), piece.folded()));
  return part;
}

void read_all(const fs::path& output_folder, const Visitor& visit_span, const Visitor& visit_part) {
  try {
    std::int64_t next = 0;
    while (!read_on(output_folder, next, visit_span, visit_part)) {
    }
  } catch (const fs::filesystem_error& error) {
    refuse_input("cannot read {}: {}", error.path1().string(), error.code().message());
  } catch (const Error& error) {
    if (error.code() == ExitCode::bad_input) throw;
    refuse_input("{}; it may be damaged, or not a performance record", error.what());
  }
}

}  // namespace saltation::performance_files
