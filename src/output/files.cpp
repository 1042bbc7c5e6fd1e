#include "output/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <fstream>
#include <system_error>
#include <utility>

#include "base/error.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

void check(std::error_code cause, std::string_view action, const fs::path& path) {
  if (!cause) return;
  throw Error(ExitCode::machine, "cannot {} {}: {}", action, path.string(), cause.message());
}

}  // namespace

GrowingFile::GrowingFile(fs::path path)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) check(last_error(), "write", path_);
}

GrowingFile::~GrowingFile() { close(descriptor_); }

void GrowingFile::append(std::string_view piece) {
  const off_t end = lseek(descriptor_, 0, SEEK_END);
  while (!piece.empty()) {
    const ssize_t written = write(descriptor_, piece.data(), piece.size());
    if (written >= 0) {
      piece.remove_prefix(written);
    } else if (errno != EINTR) {
      const auto cause = last_error();
      check(cause, ftruncate(descriptor_, end) == 0 ? "write" : "write or repair", path_);
    }
  }
}

fs::path draft_of(const fs::path& path) { return path.string() + ".partial"; }

void publish(const fs::path& path) {
  sync_path(draft_of(path));
  std::error_code cause;
  fs::rename(draft_of(path), path, cause);
  check(cause, "write", path);
}

void write_whole(const fs::path& path, std::string_view content) {
  remove_file(draft_of(path));
  try {
    GrowingFile(draft_of(path)).append(content);
    publish(path);
  } catch (const Error&) {
    unlink(draft_of(path).c_str());
    throw;
  }
}

bool insert_before_ending(const fs::path& path, std::string_view ending, std::string_view piece) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  std::string found(ending.size(), '\0');
  const auto start = file.seekg(-std::ssize(ending), std::ios::end).tellg();
  if (!file.read(found.data(), std::ssize(found)) || found != ending) return false;
  // Blanks take the room first, so that a full disk cannot break off the write that counts.
  GrowingFile(path).append(std::string(piece.size(), ' '));
  const std::string text = std::string(piece).append(ending);
  if (!file.seekp(start).write(text.data(), std::ssize(text)).flush())
    check(last_error(), "write", path);
  sync_path(path);
  return true;
}

std::string read_whole(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file && errno != ENOENT) check(last_error(), "read", path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void sync_path(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) check(last_error(), "open", path);
  // EINVAL: this file system has nothing to synchronise.
  const auto cause = fsync(descriptor) == 0 || errno == EINVAL ? std::error_code() : last_error();
  close(descriptor);
  check(cause, "write", path);
}

std::map<std::int64_t, fs::path> numbered_files(const fs::path& folder, std::string_view prefix,
                                                std::string_view suffix) {
  std::map<std::int64_t, fs::path> files;
  if (!fs::is_directory(folder)) return files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(prefix) || entry.is_directory()) continue;
    std::int64_t number = 0;
    const auto [rest, error] =
        std::from_chars(name.data() + prefix.size(), name.data() + name.size(), number);
    if (error == std::errc{} && rest == suffix) files[number] = entry.path();
  }
  return files;
}

void check_room(const fs::path& path, std::int64_t bytes) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) check(last_error(), "write", path);
  // Allocating also meets quotas and size limits, but not every file system can do it.
  auto cause = fallocate(descriptor, 0, 0, bytes) == 0 ? std::error_code() : last_error();
  close(descriptor);
  remove_file(path);
  if (cause == std::errc::operation_not_supported || cause == std::errc::interrupted) {
    const auto free_bytes = fs::space(path.parent_path(), cause).available;
    if (std::cmp_less(free_bytes, bytes)) cause = make_error_code(std::errc::no_space_on_device);
  }
  check(cause, "write", path);
}

void make_folder(const fs::path& path) {
  std::error_code cause;
  fs::create_directories(path, cause);
  check(cause, "create the folder", path);
}

void remove_file(const fs::path& path) {
  if (unlink(path.c_str()) != 0 && errno != ENOENT) check(last_error(), "remove", path);
}

void remove_folder_if_empty(const fs::path& path) { rmdir(path.c_str()); }

}  // namespace saltation
