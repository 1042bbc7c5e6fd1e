#pragma once

#include <hdf5.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/hdf5_handle.hpp"
#include "parallel/ranks.hpp"
#include "solvers/frame.hpp"

/// Owners for HDF5's handles. Every failure is an Error that names the file and the cause.
namespace saltation::hdf5 {

/// MPI counts bytes in an int.
inline constexpr std::int64_t largest_write_bytes = 1 << 28;

hid_t type_of(Scalar scalar);

/// Rows of equal width, which each rank fills on its own; or a volume.
class Dataset : public Handle {
 public:
  Dataset(Handle handle, hid_t type, int components)
      : Handle(std::move(handle)), type_(type), components_(components) {}

  /// Not collective, so a rank may write any number of times, or never.
  void write_rows(std::int64_t first, std::int64_t count, const void* data) const;
  void read_rows(std::int64_t first, std::int64_t count, void* data) const;
  void read_all(void* data) const;
  [[nodiscard]] std::int64_t rows() const;

  /// Collective, so that MPI merges the ranks' short rows into long writes. A box has at most
  /// `largest_write_bytes`, and may be empty on all ranks but one.
  void write_box(const CellBox& box, const void* data, const Ranks& ranks) const;

 private:
  /// Selects the rows in `in_file`, and returns their shape in memory.
  [[nodiscard]] Handle select(const Handle& in_file, std::int64_t first, std::int64_t count) const;

  hid_t type_;
  int components_;
};

/// A group, or the root of a file. In a shared file, all that creates something is collective.
class Group : public Handle {
 public:
  explicit Group(Handle handle) : Handle(std::move(handle)) {}

  [[nodiscard]] Group create_group(const std::string& name) const;
  [[nodiscard]] Group open_group(const std::string& name) const;
  /// The names in this group, sorted.
  [[nodiscard]] std::vector<std::string> members() const;

  [[nodiscard]] bool has(const std::string& name) const;
  /// Copies a member of another file's group, without unpacking it.
  void copy(const Group& source, const std::string& name) const;
  /// Links to a member of the root of a file, whose path starts at this file's folder.
  void link(const std::filesystem::path& file, const std::string& name) const;

  /// One-dimensional if there is one component.
  [[nodiscard]] Dataset create_dataset(const std::string& name, hid_t type, std::int64_t rows,
                                       int components = 1) const;
  /// Indexed by z, y, x and, if there are several, the component.
  [[nodiscard]] Dataset create_volume(const std::string& name, hid_t type, Cell size,
                                      int components) const;

  [[nodiscard]] Dataset open_rows(const std::string& name, hid_t type, int components) const;

  /// A whole column, shuffled, deflated and checksummed. Not for shared files.
  template <class T>
  void write_column(const std::string& name, const std::vector<T>& values) const {
    write_packed(name, type_of(scalar_of<T>()), values.size(), values.data());
  }
  void write_column(const std::string& name, const std::vector<std::string>& values) const;

  template <class T>
  void read_column(const std::string& name, std::vector<T>& values) const {
    const Dataset column = open_rows(name, type_of(scalar_of<T>()), 1);
    values.resize(column.rows());
    column.read_all(values.data());
  }
  void read_column(const std::string& name, std::vector<std::string>& values) const;

  template <class T>
  requires std::is_arithmetic_v<T>
  void set_attribute(const std::string& name, T value) const {
    write_attribute(name, type_of(scalar_of<T>()), own(H5Screate(H5S_SCALAR)), &value);
  }
  void set_attribute(const std::string& name, std::span<const std::int64_t> values) const;
  void set_attribute(const std::string& name, std::span<const double> values) const;
  /// Fixed-length ASCII with no NUL, as VTK wants it.
  void set_attribute(const std::string& name, std::string_view text) const;

  template <class T>
  [[nodiscard]] T attribute(const std::string& name) const {
    T value{};
    read_attribute(name, type_of(scalar_of<T>()), &value);
    return value;
  }

 private:
  [[nodiscard]] Handle create_unfilled(const std::string& name, hid_t type,
                                       const Handle& space) const;

  void write_packed(const std::string& name, hid_t type, hsize_t count, const void* data) const;
  void write_attribute(const std::string& name, hid_t type, const Handle& space,
                       const void* data) const;
  void read_attribute(const std::string& name, hid_t type, void* data) const;
};

/// A new file of this process alone, which is held in memory. Call `close` on it once its members
/// are closed.
Group create_file(const std::filesystem::path& path);

/// Collective: creates a file that all ranks write, of about `bytes`, calls `fill` and closes it.
/// `fill` must fail on all ranks or on none, and so does this.
void write_shared_file(const std::filesystem::path& path, const Ranks& ranks, std::int64_t bytes,
                       const std::function<void(const Group&)>& fill);

/// For reading.
Group open_file(const std::filesystem::path& path);
/// The same, but refuses as bad input a file whose attribute `format` is newer.
Group open_file(const std::filesystem::path& path, std::int64_t newest_format);

}  // namespace saltation::hdf5
