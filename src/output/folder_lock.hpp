#pragma once

#include <filesystem>

namespace saltation {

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
