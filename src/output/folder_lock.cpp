#include "output/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.hpp"
#include "base/log.hpp"

namespace saltation {
namespace {

bool is_named(int descriptor, const std::filesystem::path& path) {
  struct stat held {};
  struct stat named {};
  return fstat(descriptor, &held) == 0 && stat(path.c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder) : path_(folder / ".lock") {
  while (!try_lock()) close(descriptor_);
}

FolderLock::~FolderLock() {
  // Ours is empty.
  if (lseek(descriptor_, 0, SEEK_END) == 0) unlink(path_.c_str());
  close(descriptor_);
}

/// False if the last holder removed the file between our opening and our locking it.
bool FolderLock::try_lock() {
  const std::string folder = path_.parent_path().string();
  descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    throw Error(ExitCode::machine, "cannot write into {}: {}", folder, std::strerror(errno));
  }
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return is_named(descriptor_, path_);
  if (errno != EWOULDBLOCK) {
    warn("cannot lock {} ({}), so nothing keeps a second run out of it", folder,
         std::strerror(errno));
    return true;
  }
  close(descriptor_);
  refuse_input(folder +
               " is in use by another run; wait for it to end, or choose another --output");
}

}  // namespace saltation
