#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "parallel/ranks.hpp"

namespace saltation {

/// Says whose results a folder holds: it is written before them, and removed after them.
inline constexpr auto fingerprint_file = ".fingerprint";

/// The files that a run into this folder would replace. They include the drafts that a killed run
/// leaves, and the lock files that MPI puts beside them.
std::vector<std::filesystem::path> results_in(const std::filesystem::path& path);

/// One of those, besides the hidden ones; or empty.
std::filesystem::path any_result_in(const std::filesystem::path& folder);

/// The folder that a run writes into. All calls but `path` are collective and fail on all ranks
/// alike.
class OutputFolder {
 public:
  /// Refuses, as bad input, a folder that a run may not write into. Changes nothing.
  static void check(const Ranks& ranks, const std::filesystem::path& path, bool overwrite);

  /// Checks, creates the folder, and removes the files of an earlier run and no others.
  OutputFolder(const Ranks& ranks, std::filesystem::path path, bool overwrite);

  /// For a resumed run: removes only drafts, and what a run writes at its end, which no longer
  /// holds.
  static OutputFolder reopen(const Ranks& ranks, std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Writes the first rank's `content` as the file `name`, whole or not at all.
  void write(std::string_view name, std::string_view content) const;

 private:
  OutputFolder(const Ranks& ranks, std::filesystem::path path)
      : ranks_(ranks), path_(std::move(path)) {}

  const Ranks& ranks_;
  std::filesystem::path path_;
};

/// Keeps other runs out of a folder. The system drops the lock when its process ends, however it
/// ends, so the file that a killed run leaves blocks nobody.
class FolderLock {
 public:
  /// Throws a bad-input Error if another run holds the folder, which must exist.
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  bool try_lock();

  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace saltation
