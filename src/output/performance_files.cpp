#include "output/performance_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "base/error.hpp"
#include "output/card_table.hpp"
#include "output/files.hpp"
#include "output/hdf5.hpp"
#include "output/launch_table.hpp"
#include "parallel/together.hpp"

namespace saltation::performance_files {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t record_format = 1;

fs::path merged_file(const fs::path& output_folder) { return output_folder / "performance.h5"; }
fs::path parts_folder(const fs::path& output_folder) { return output_folder / "performance"; }
std::string part_name(std::int64_t number) { return fmt::format("part_{:06}", number); }
std::string rank_name(int rank) { return fmt::format("rank_{:06}", rank); }

std::vector<fs::path> part_files(const fs::path& output_folder) {
  std::vector<fs::path> files;
  if (!fs::is_directory(parts_folder(output_folder))) return files;
  for (const auto& entry : fs::directory_iterator(parts_folder(output_folder))) {
    const fs::path& path = entry.path();
    if (path.stem().string().starts_with("part_") && path.extension() == ".h5") {
      files.push_back(path);
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> record_files(const fs::path& output_folder) {
  auto files = part_files(output_folder);
  if (fs::exists(merged_file(output_folder))) {
    files.insert(files.begin(), merged_file(output_folder));
  }
  return files;
}

hdf5::Group create_draft(const fs::path& path) {
  auto file = hdf5::create_file(draft_of(path));
  file.set_attribute("format", record_format);
  return file;
}

/// A run that is killed just after merging leaves its parts in two places.
void for_each_distinct_part(
    const std::vector<fs::path>& files,
    const std::function<void(const hdf5::Group&, const std::string&)>& visit) {
  std::set<std::string> seen;
  for (const auto& path : files) {
    const auto file = hdf5::open_file(path, record_format);
    for (const auto& name : file.members()) {
      if (seen.insert(name).second) visit(file, name);
    }
  }
}

Part read_part(const hdf5::Group& group) {
  Part part(group.members().size());
  for (int rank = 0; rank < std::ssize(part); ++rank) {
    const hdf5::Group table = group.open_group(rank_name(rank));
    part[rank] = {read_launch_table(table), read_card_table(table)};
  }
  return part;
}

fs::path share_of(const fs::path& part_file, int rank) {
  return draft_of(part_file).string() + "." + rank_name(rank);
}

void join_shares(const fs::path& part_file, int ranks) {
  auto file = create_draft(part_file);
  auto part = file.create_group(part_file.stem().string());
  for (int rank = 0; rank < ranks; ++rank) {
    part.copy(hdf5::open_file(share_of(part_file, rank)), rank_name(rank));
    remove_file(share_of(part_file, rank));
  }
  part.close();
  file.close();
  publish(part_file);
}

std::string why_no_record(const fs::path& path) {
  if (fs::is_regular_file(path)) {
    return fmt::format("{} is a file; name the run's output folder, such as {}", path.string(),
                       path.has_parent_path() ? path.parent_path().string() : ".");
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

}  // namespace

void write_part(const fs::path& output_folder, std::int64_t number, const RankRecord& record,
                const Ranks& ranks) {
  const auto path = parts_folder(output_folder) / (part_name(number) + ".h5");
  on_first_rank(ranks, [&] { make_folder(path.parent_path()); });
  together(ranks, [&] {
    auto share = hdf5::create_file(share_of(path, ranks.rank()));
    auto table = share.create_group(rank_name(ranks.rank()));
    write_launch_table(table, record.launches);
    write_card_table(table, record.card);
    table.close();
    share.close();
  });
  on_first_rank(ranks, [&] { join_shares(path, ranks.size()); });
}

void merge_parts(const fs::path& output_folder) {
  auto merged = create_draft(merged_file(output_folder));
  for_each_distinct_part(record_files(output_folder),
                         [&](const auto& file, const auto& name) { merged.copy(file, name); });
  merged.close();
  publish(merged_file(output_folder));
  std::ranges::for_each(part_files(output_folder), remove_file);
  remove_folder_if_empty(parts_folder(output_folder));
}

void keep_parts(const fs::path& output_folder, std::int64_t count) {
  for (const auto& [number, path] : numbered_files(parts_folder(output_folder), "part_", ".h5")) {
    if (number >= count) remove_file(path);
  }
  const fs::path path = merged_file(output_folder);
  if (!fs::exists(path)) return;
  const auto merged = hdf5::open_file(path, record_format);
  std::vector<std::string> names = merged.members();
  if (std::erase_if(names, [&](const auto& name) { return name >= part_name(count); }) == 0) return;
  auto kept = create_draft(path);
  for (const std::string& name : names) kept.copy(merged, name);
  kept.close();
  publish(path);
}

void for_each_part(const fs::path& output_folder, const std::function<void(const Part&)>& visit) {
  try {
    const auto files = record_files(output_folder);
    if (files.empty()) throw Error(ExitCode::bad_input, why_no_record(output_folder));
    for_each_distinct_part(files, [&](const auto& file, const auto& name) {
      visit(read_part(file.open_group(name)));
    });
  } catch (const fs::filesystem_error& error) {
    throw Error(ExitCode::bad_input,
                fmt::format("cannot read {}: {}", error.path1().string(), error.code().message()));
  } catch (const Error& error) {
    if (error.code() == ExitCode::bad_input) throw;
    throw Error(ExitCode::bad_input,
                fmt::format("{}; it may be damaged, or not a performance record", error.what()));
  }
}

}  // namespace saltation::performance_files
