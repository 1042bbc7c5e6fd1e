#include "base/hdf5_handle.hpp"

#include "base/error.hpp"

namespace saltation::hdf5 {
namespace {

// When it shuts down, HDF5 crashes on any file whose closing failed. It does so at exit unless told
// not to, and in MPI_Finalize unless it was started before MPI.
[[maybe_unused]] const bool never_shuts_down = H5dont_atexit() >= 0 && H5open() >= 0;

/// HDF5 quotes the system's words amid addresses and sizes that mean nothing to a user.
std::string in_plain_words(std::string_view description) {
  constexpr std::string_view marker = "error message = '";
  const auto at = description.find(marker);
  if (at == std::string_view::npos) return std::string(description);
  description.remove_prefix(at + marker.size());
  return std::string(description.substr(0, description.find('\'')));
}

/// The innermost entry of the error stack is the nearest to the cause.
std::string last_cause() {
  std::string cause = "HDF5 gives no reason";
  const auto keep_innermost = [](unsigned depth, const H5E_error2_t* entry, void* text) -> herr_t {
    if (depth == 0 && entry->desc != nullptr) {
      *static_cast<std::string*>(text) = in_plain_words(entry->desc);
    }
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_innermost, &cause);
  return cause;
}

}  // namespace

Lock lock_library() {
  static std::recursive_mutex mutex;
  return Lock(mutex);
}

Handle::Handle(hid_t id, std::string context) : id_(id), context_(std::move(context)) { check(id); }

Handle::~Handle() {
  if (id_ >= 0) H5Idec_ref(id_);
}

void Handle::close() { check(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID))); }

void Handle::check(std::int64_t code) const {
  if (code < 0) fail(last_cause());
}

void Handle::fail(std::string_view cause) const {
  throw Error(ExitCode::machine, context_ + ": " + std::string(cause));
}

Handle file_access(std::string context) {
  const Lock lock = lock_library();
  // For each thread, in builds that are thread-safe.
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  Handle access(H5Pcreate(H5P_FILE_ACCESS), std::move(context));
#if H5_VERSION_GE(1, 10, 7) && !(H5_VERS_MINOR == 12 && H5_VERS_RELEASE == 0)
  // Only closed files are read, and many cluster file systems have no locks.
  access.check(H5Pset_file_locking(access.id(), false, true));
#endif
  return access;
}

}  // namespace saltation::hdf5
