#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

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

// What keeps a command from replacing a file that is not its to replace.

/// A kind of file whose name anybody might use, and which is therefore known by its first bytes.
struct Signature {
  std::string_view kind;  ///< Such as "a series".
  const char* pattern;    ///< A regular expression.
};

/// Refuses, as bad input, a file at `path` that is neither empty nor of this kind.
void refuse_if_foreign(const std::filesystem::path& path, const Signature& signature);

/// Has a line with the name, and one with the hash, of each text written into its folder.
inline constexpr auto written_list = ".written";

/// Writes a file whole, and enters it in that list.
void write_listed(const std::filesystem::path& path, std::string_view content);

/// Gives a file another name, with a warning, unless that list has its content.
void set_aside_if_edited(const std::filesystem::path& path);

std::uint64_t hash_of_text(std::string_view text, std::uint64_t seed = 0);

/// The files that a case reads, each by its real path.
using Inputs = std::set<std::filesystem::path>;

/// Refuses, as bad input, to replace `files` if the case reads one of them.
void refuse_if_read(const std::vector<std::filesystem::path>& files, const Inputs& inputs);

/// `path` without links; as it is if it leads nowhere.
std::filesystem::path real_path(const std::filesystem::path& path);

}  // namespace saltation
