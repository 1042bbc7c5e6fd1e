#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "output/hdf5.hpp"

/// Which file holds what of the performance record. Its parts are numbered, and a file's name says
/// which of them count. No file is ever changed: one is replaced by a wider one, which overrules it
/// until it is removed, so a run may be killed at any moment.
namespace saltation::performance_folder {

/// That of a file which holds whole parts itself.
inline constexpr std::int64_t whole_format = 1;
/// That of a span, and of a `performance.h5` which links to the parts.
inline constexpr std::int64_t long_run_format = 2;
/// That of a part or a span which links to the files of its teams, and of those.
inline constexpr std::int64_t teams_format = 3;
inline constexpr std::int64_t newest_format = teams_format;

struct File {
  /// `performance/span_*.h5`, `performance.h5` and `performance/part_*.h5`.
  enum class Kind : std::int64_t { span, main, parts };

  Kind kind;
  std::int64_t first = 0, last = INT64_MAX;

  /// Where the tables of a team of ranks are. Those of team 0 are in the file itself.
  [[nodiscard]] std::filesystem::path path(const std::filesystem::path& output_folder,
                                           int team = 0) const;
  /// Its own, and then those of its other teams.
  [[nodiscard]] std::vector<std::filesystem::path> paths(
      const std::filesystem::path& output_folder) const;
  auto operator<=>(const File&) const = default;
};

inline constexpr File main_file{File::Kind::main};

/// One whole part, or a span into which the parts from `first` to `last` are folded.
struct Piece {
  File file;
  std::int64_t first, last;

  static Piece part(std::int64_t number) {
    return {{File::Kind::parts, number, number}, number, number};
  }
  static Piece span(std::int64_t first, std::int64_t last) {
    return {{File::Kind::span, first, last}, first, last};
  }

  [[nodiscard]] bool folded() const { return file.kind == File::Kind::span; }
  /// Its group in the file.
  [[nodiscard]] std::string name() const;
};

void write_file(const std::filesystem::path& path, std::int64_t format,
                const std::function<void(const hdf5::Group&)>& fill);

/// The record in order, so the spans first. Opens only files that hold several parts.
std::vector<Piece> pieces_in(const std::filesystem::path& output_folder);

/// Keeps the first `count` parts, all in `performance/`, by renaming and removing files.
void rewind(const std::filesystem::path& output_folder, std::int64_t count);

/// Writes `performance.h5` with a link to each whole part.
void link_parts(const std::filesystem::path& output_folder);

/// The same, but a small record moves into that file, which can then be handed on alone.
void gather_or_link_parts(const std::filesystem::path& output_folder);

}  // namespace saltation::performance_folder
