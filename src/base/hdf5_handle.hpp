#pragma once

#include <hdf5.h>

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

namespace saltation::hdf5 {

/// HDF5 is not thread-safe, so threads take turns: it is a thread's for as long as that has a
/// Handle.
using Lock = std::unique_lock<std::recursive_mutex>;
Lock lock_library();

/// Owns an identifier of any kind, and knows which file to blame.
class Handle {
 public:
  /// Takes what an HDF5 call returned, and throws if that call failed. `context` starts every
  /// message: "cannot write FILE".
  Handle(hid_t id, std::string context);
  ~Handle();
  Handle(Handle&& other) noexcept
      : id_(std::exchange(other.id_, H5I_INVALID_HID)), context_(std::move(other.context_)) {}
  Handle& operator=(Handle&&) = delete;

  [[nodiscard]] hid_t id() const { return id_; }

  /// Closes now and reports a failure, which the destructor cannot.
  void close();
  /// Leaves it open for good.
  void abandon() { id_ = H5I_INVALID_HID; }

  [[nodiscard]] Handle own(hid_t id) const { return {id, context_}; }
  void check(std::int64_t code) const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  Lock lock_ = lock_library();
  hid_t id_;
  std::string context_;
};

/// The properties with which to open or create a file.
Handle file_access(std::string context);

}  // namespace saltation::hdf5
