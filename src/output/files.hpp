#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace saltation {

/// A file that grows by whole pieces: one that does not fit is taken back.
class GrowingFile {
 public:
  /// Opens `path` at its end, and creates it if need be.
  explicit GrowingFile(std::filesystem::path path);
  ~GrowingFile();
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;

  void append(std::string_view piece);
  /// Returns once the content would survive the loss of this node.
  void sync();

 private:
  std::filesystem::path path_;
  int descriptor_;
};

/// Where `path` is written until it is whole.
std::filesystem::path draft_of(const std::filesystem::path& path);

/// Brings the draft of `path` to the disk and gives it its name.
void publish(const std::filesystem::path& path);

/// Drafts and publishes.
void write_whole(const std::filesystem::path& path, std::string_view content);

/// Writes `piece` before the `ending` of a file, and leaves the file as it was if that fails.
/// Returns false, and writes nothing, unless there is a file with that ending.
bool insert_before_ending(const std::filesystem::path& path, std::string_view ending,
                          std::string_view piece);

/// Empty if there is no such file.
std::string read_whole(const std::filesystem::path& path);

/// Brings a file, or the names in a folder, to the disk.
void sync_path(const std::filesystem::path& path);

/// The files in `folder`, if it is there, that have a number between `prefix` and `suffix`.
std::map<std::int64_t, std::filesystem::path> numbered_files(const std::filesystem::path& folder,
                                                             std::string_view prefix,
                                                             std::string_view suffix);

/// Throws unless a file of this size could now be written at `path`, which it removes.
void check_room(const std::filesystem::path& path, std::int64_t bytes);

/// Creates `path` and its parents, unless they are there.
void make_folder(const std::filesystem::path& path);

/// Removes a file, if it is there.
void remove_file(const std::filesystem::path& path);

/// Removes a folder, unless it holds something or is a link.
void remove_folder_if_empty(const std::filesystem::path& path);

}  // namespace saltation
