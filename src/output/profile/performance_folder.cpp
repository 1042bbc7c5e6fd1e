#include "output/profile/performance_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <regex>
#include <set>

#include "base/log.hpp"
#include "output/files.hpp"

namespace saltation::performance_folder {
namespace {

namespace fs = std::filesystem;
using Kind = File::Kind;

/// Copying these takes a quarter of a second.
constexpr std::uintmax_t most_gathered_bytes = 16'000'000;

fs::path folder_in(const fs::path& output_folder) { return output_folder / "performance"; }

std::string name_of(Kind kind, std::int64_t number) {
  return fmt::format("{}_{:06}", kind == Kind::span ? "span" : "part", number);
}

std::int64_t number_after(char mark, std::string_view name, std::int64_t otherwise = 0) {
  name.remove_prefix(name.find(mark) + 1);
  std::from_chars(name.data(), name.data() + name.size(), otherwise);
  return otherwise;
}

/// A file comes before any that it overrules.
std::vector<File> files_in(const fs::path& output_folder) {
  std::vector<File> files;
  if (fs::exists(main_file.path(output_folder))) files.push_back(main_file);
  if (!fs::is_directory(folder_in(output_folder))) return files;
  for (const auto& entry : fs::directory_iterator(folder_in(output_folder))) {
    const std::string name = entry.path().filename().string();
    const std::int64_t first = number_after('_', name);
    const File file{name.starts_with("span") ? Kind::span : Kind::parts, first,
                    number_after('-', name, first)};
    if (entry.path() == file.path(output_folder) && entry.is_regular_file()) files.push_back(file);
  }
  std::ranges::sort(files, {},
                    [](const File& file) { return std::tuple(file.kind, file.first, -file.last); });
  return files;
}

std::vector<Piece> pieces_of(const File& file, const fs::path& output_folder) {
  if (file.kind == Kind::span || file.first == file.last) return {{file, file.first, file.last}};
  const hdf5::Group root = hdf5::open_file(file.path(output_folder), newest_format);
  if (root.attribute<std::int64_t>("format") != whole_format) return {};
  std::vector<Piece> pieces;
  for (const std::string& name : root.members()) {
    const std::int64_t number = number_after('_', name);
    if (number >= file.first && number <= file.last) pieces.push_back({file, number, number});
  }
  std::ranges::sort(pieces, {}, &Piece::first);
  return pieces;
}

bool is_small_and_whole(const std::vector<Piece>& pieces, const fs::path& output_folder) {
  std::set<File> counted;
  std::uintmax_t bytes = 0;
  return std::ranges::all_of(pieces, [&](const Piece& piece) {
    if (counted.insert(piece.file).second) bytes += fs::file_size(piece.file.path(output_folder));
    return !piece.folded() && bytes <= most_gathered_bytes &&
           piece.file.paths(output_folder).size() == 1;
  });
}

void remove_teams_without_a_file(const fs::path& output_folder) {
  if (!fs::is_directory(folder_in(output_folder))) return;
  const std::regex of_a_team(R"(((part|span)_\d{6,}(-\d{6,})?)\.team_\d{6,}\.h5)");
  for (const auto& entry : fs::directory_iterator(folder_in(output_folder))) {
    const std::string name = entry.path().filename().string();
    std::smatch match;
    if (std::regex_match(name, match, of_a_team) &&
        !fs::exists(folder_in(output_folder) / (match.str(1) + ".h5"))) {
      remove_file(entry.path());
    }
  }
}

}  // namespace

void write_file(const fs::path& path, std::int64_t format,
                const std::function<void(const hdf5::Group&)>& fill) {
  hdf5::Group root = hdf5::create_file(draft_of(path));
  root.set_attribute("format", format);
  fill(root);
  root.close();
  publish(path);
}

fs::path File::path(const fs::path& output_folder, int team) const {
  if (kind == Kind::main) return output_folder / "performance.h5";
  return folder_in(output_folder) /
         (name_of(kind, first) + (last == first ? "" : fmt::format("-{:06}", last)) +
          (team == 0 ? "" : fmt::format(".team_{:06}", team)) + ".h5");
}

std::vector<fs::path> File::paths(const fs::path& output_folder) const {
  std::vector paths{path(output_folder)};
  for (int team = 1; kind != Kind::main && fs::exists(path(output_folder, team)); ++team)
    paths.push_back(path(output_folder, team));
  return paths;
}

std::string Piece::name() const { return name_of(file.kind, first); }

std::vector<Piece> pieces_in(const fs::path& output_folder) {
  std::vector<Piece> pieces;
  for (const File& file : files_in(output_folder)) {
    for (const Piece& piece : pieces_of(file, output_folder)) {
      if (pieces.empty() || piece.first > pieces.back().last) pieces.push_back(piece);
    }
  }
  return pieces;
}

void rewind(const fs::path& output_folder, std::int64_t count) {
  std::map<File, File> kept;  // And what each is to be called.
  for (const Piece& piece : pieces_in(output_folder)) {
    if (piece.last < count) {
      const File own{piece.folded() ? Kind::span : Kind::parts, piece.first};
      kept.try_emplace(piece.file, own).first->second.last = piece.last;
    } else if (piece.first < count) {
      warn("the record loses some steps before this checkpoint, which were folded with later ones");
    }
  }
  for (const File& file : files_in(output_folder)) {
    if (!kept.contains(file)) remove_file(file.path(output_folder));
  }
  remove_teams_without_a_file(output_folder);
  for (const auto& [file, renamed] : kept) {
    if (renamed == file) continue;
    make_folder(folder_in(output_folder));
    fs::rename(file.path(output_folder), renamed.path(output_folder));
  }
}

void link_parts(const fs::path& output_folder) {
  const std::vector<Piece> pieces = pieces_in(output_folder);
  write_file(main_file.path(output_folder), pieces.empty() ? whole_format : long_run_format,
             [&](const hdf5::Group& root) {
               for (const Piece& piece : pieces) {
                 if (!piece.folded()) root.link(piece.file.path({}), piece.name());
               }
             });
}

void gather_or_link_parts(const fs::path& output_folder) {
  const std::vector<Piece> pieces = pieces_in(output_folder);
  if (!is_small_and_whole(pieces, output_folder)) return link_parts(output_folder);
  write_file(main_file.path(output_folder), whole_format, [&](const hdf5::Group& root) {
    for (const Piece& piece : pieces)
      root.copy(hdf5::open_file(piece.file.path(output_folder)), piece.name());
  });
  sync_path(output_folder);
  for (const File& file : files_in(output_folder)) {
    if (file != main_file) remove_file(file.path(output_folder));
  }
  remove_folder_if_empty(folder_in(output_folder));
}

}  // namespace saltation::performance_folder
