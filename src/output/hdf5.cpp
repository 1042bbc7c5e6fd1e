#include "output/hdf5.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "base/error.hpp"
#include "output/files.hpp"

namespace saltation::hdf5 {
namespace {

constexpr hsize_t chunk_bytes = 1 << 20;
constexpr std::int64_t metadata_bytes = 1 << 16;
constexpr std::int64_t stripe_bytes = 1 << 20;
/// A dataset of this many stripes begins on one, so the gaps add a sixteenth at most.
constexpr std::int64_t stripes_to_align = 16;

/// For MPI to pass on to a parallel file system. Lustre would put a file on one server.
class Striping {
 public:
  Striping(std::int64_t bytes, int ranks) {
    constexpr std::int64_t bytes_for_a_server = 1 << 26;
    constexpr int most_servers = 64;
    const auto servers =
        std::min<std::int64_t>(bytes / bytes_for_a_server, std::min(ranks, most_servers));
    check_mpi(MPI_Info_create(&hints_));
    if (servers < 2) return;
    check_mpi(MPI_Info_set(hints_, "striping_factor", std::to_string(servers).c_str()));
    check_mpi(MPI_Info_set(hints_, "striping_unit", std::to_string(stripe_bytes).c_str()));
  }
  ~Striping() { MPI_Info_free(&hints_); }
  Striping(const Striping&) = delete;
  Striping& operator=(const Striping&) = delete;

  [[nodiscard]] MPI_Info hints() const { return hints_; }

 private:
  MPI_Info hints_ = MPI_INFO_NULL;
};

Group create_with(const std::filesystem::path& path, const Handle& access) {
  // The 1.10 format checksums its metadata and has small indexes; a later one shuts out readers.
  access.check(H5Pset_libver_bounds(access.id(), H5F_LIBVER_V110, H5F_LIBVER_V110));
  return Group(access.own(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access.id())));
}

Group create_shared_file(const std::filesystem::path& path, const Ranks& ranks,
                         std::int64_t bytes) {
  const Handle access = file_access("cannot write " + path.string());
  access.check(H5Pset_alignment(access.id(), stripes_to_align * stripe_bytes, stripe_bytes));
  // The plain driver starts faster, and its errors carry the system's reason.
  if (ranks.size() > 1) {
    access.check(
        H5Pset_fapl_mpio(access.id(), ranks.comm(), Striping(bytes, ranks.size()).hints()));
    access.check(H5Pset_all_coll_metadata_ops(access.id(), true));
    access.check(H5Pset_coll_metadata_write(access.id(), true));
  }
  return create_with(path, access);
}

Handle text_type(const Handle& owner, std::size_t length) {
  Handle type = owner.own(H5Tcopy(H5T_C_S1));
  type.check(H5Tset_size(type.id(), std::max<std::size_t>(length, 1)));
  type.check(H5Tset_strpad(type.id(), H5T_STR_NULLPAD));
  return type;
}

Handle rows_space(const Handle& owner, hsize_t rows, hsize_t components = 1) {
  const std::array extent{rows, components};
  return owner.own(H5Screate_simple(components == 1 ? 1 : 2, extent.data(), nullptr));
}

std::array<hsize_t, 4> slowest_first(Cell cell, int component) {
  const auto [x, y, z] = cell.as<hsize_t>();
  return {z, y, x, static_cast<hsize_t>(component)};
}

Handle volume_space(const Handle& owner, Cell size, int components) {
  const auto extent = slowest_first(size, components);
  return owner.own(H5Screate_simple(components == 1 ? 3 : 4, extent.data(), nullptr));
}

}  // namespace

hid_t type_of(Scalar scalar) {
  const std::array types{H5T_NATIVE_UINT8, H5T_NATIVE_UINT16, H5T_NATIVE_INT32, H5T_NATIVE_UINT32,
                         H5T_NATIVE_INT64, H5T_NATIVE_UINT64, H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE};
  return types.at(static_cast<int>(scalar));
}

void Dataset::write_rows(std::int64_t first, std::int64_t count, const void* data) const {
  const auto row_bytes = static_cast<std::int64_t>(H5Tget_size(type_)) * components_;
  const std::int64_t most_rows = largest_write_bytes / row_bytes;
  const Handle in_file = own(H5Dget_space(id()));
  for (std::int64_t done = 0; done < count; done += most_rows) {
    const Handle in_memory = select(in_file, first + done, std::min(most_rows, count - done));
    check(H5Dwrite(id(), type_, in_memory.id(), in_file.id(), H5P_DEFAULT,
                   static_cast<const char*>(data) + done * row_bytes));
  }
}

void Dataset::read_rows(std::int64_t first, std::int64_t count, void* data) const {
  const Handle in_file = own(H5Dget_space(id()));
  const Handle in_memory = select(in_file, first, count);
  check(H5Dread(id(), type_, in_memory.id(), in_file.id(), H5P_DEFAULT, data));
}

void Dataset::read_all(void* data) const {
  check(H5Dread(id(), type_, H5S_ALL, H5S_ALL, H5P_DEFAULT, data));
}

std::int64_t Dataset::rows() const {
  const hssize_t values = H5Sget_simple_extent_npoints(own(H5Dget_space(id())).id());
  check(values);
  return values / components_;
}

void Dataset::write_box(const CellBox& box, const void* data, const Ranks& ranks) const {
  const Handle in_file = own(H5Dget_space(id()));
  const Handle in_memory = volume_space(*this, highest(box.size(), Cell{1, 1, 1}), components_);
  if (box.count() > 0) {
    check(H5Sselect_hyperslab(in_file.id(), H5S_SELECT_SET, slowest_first(box.min, 0).data(),
                              nullptr, slowest_first(box.size(), components_).data(), nullptr));
  } else {
    check(H5Sselect_none(in_file.id()));
    check(H5Sselect_none(in_memory.id()));
  }
  const Handle transfer = own(H5Pcreate(H5P_DATASET_XFER));
  if (ranks.size() > 1) check(H5Pset_dxpl_mpio(transfer.id(), H5FD_MPIO_COLLECTIVE));
  check(H5Dwrite(id(), type_, in_memory.id(), in_file.id(), transfer.id(), data));
}

Handle Dataset::select(const Handle& in_file, std::int64_t first, std::int64_t count) const {
  if (H5Sget_simple_extent_ndims(in_file.id()) > 2) fail("a table has more than two dimensions");
  const std::array<hsize_t, 2> start{static_cast<hsize_t>(first), 0};
  const std::array extent{static_cast<hsize_t>(count), static_cast<hsize_t>(components_)};
  check(H5Sselect_hyperslab(in_file.id(), H5S_SELECT_SET, start.data(), nullptr, extent.data(),
                            nullptr));
  return rows_space(*this, extent[0], extent[1]);
}

Group Group::create_group(const std::string& name) const {
  return Group(own(H5Gcreate2(id(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)));
}

Group Group::open_group(const std::string& name) const {
  return Group(own(H5Gopen2(id(), name.c_str(), H5P_DEFAULT)));
}

std::vector<std::string> Group::members() const {
  std::vector<std::string> names;
  const auto collect = [](hid_t, const char* name, const H5L_info_t*, void* list) -> herr_t {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return 0;
  };
  check(H5Literate(id(), H5_INDEX_NAME, H5_ITER_INC, nullptr, collect, &names));
  return names;
}

bool Group::has(const std::string& name) const { return std::ranges::count(members(), name) > 0; }

void Group::copy(const Group& source, const std::string& name) const {
  check(H5Ocopy(source.id(), name.c_str(), id(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT));
}

void Group::link(const std::filesystem::path& file, const std::string& name) const {
  check(
      H5Lcreate_external(file.c_str(), name.c_str(), id(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT));
}

Dataset Group::create_dataset(const std::string& name, hid_t type, std::int64_t rows,
                              int components) const {
  return {create_unfilled(name, type, rows_space(*this, rows, components)), type, components};
}

Dataset Group::create_volume(const std::string& name, hid_t type, Cell size, int components) const {
  return {create_unfilled(name, type, volume_space(*this, size, components)), type, components};
}

Handle Group::create_unfilled(const std::string& name, hid_t type, const Handle& space) const {
  const Handle layout = own(H5Pcreate(H5P_DATASET_CREATE));
  check(H5Pset_fill_time(layout.id(), H5D_FILL_TIME_NEVER));
  return own(
      H5Dcreate2(id(), name.c_str(), type, space.id(), H5P_DEFAULT, layout.id(), H5P_DEFAULT));
}

Dataset Group::open_rows(const std::string& name, hid_t type, int components) const {
  return {own(H5Dopen2(id(), name.c_str(), H5P_DEFAULT)), type, components};
}

void Group::write_packed(const std::string& name, hid_t type, hsize_t count,
                         const void* data) const {
  const Handle layout = own(H5Pcreate(H5P_DATASET_CREATE));
  if (count > 0) {
    const hsize_t chunk = std::clamp<hsize_t>(chunk_bytes / H5Tget_size(type), 1, count);
    check(H5Pset_chunk(layout.id(), 1, &chunk));
    check(H5Pset_shuffle(layout.id()));
    check(H5Pset_deflate(layout.id(), 4));
    check(H5Pset_fletcher32(layout.id()));
  }
  const Handle space = rows_space(*this, count);
  Handle dataset =
      own(H5Dcreate2(id(), name.c_str(), type, space.id(), H5P_DEFAULT, layout.id(), H5P_DEFAULT));
  if (count > 0) check(H5Dwrite(dataset.id(), type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data));
  dataset.close();
}

void Group::write_column(const std::string& name, const std::vector<std::string>& values) const {
  std::size_t width = 1;
  for (const auto& value : values) width = std::max(width, value.size());
  std::string padded;
  for (const auto& value : values) padded.append(value).append(width - value.size(), '\0');
  write_packed(name, text_type(*this, width).id(), values.size(), padded.data());
}

void Group::read_column(const std::string& name, std::vector<std::string>& values) const {
  const Dataset stored = open_rows(name, H5T_C_S1, 1);
  const std::size_t width = H5Tget_size(own(H5Dget_type(stored.id())).id());
  const std::size_t count = stored.rows();
  std::string padded(width * count, '\0');
  open_rows(name, text_type(*this, width).id(), 1).read_all(padded.data());
  values.resize(count);
  for (std::size_t row = 0; row < count; ++row) {
    const char* text = padded.data() + row * width;
    values[row].assign(text, strnlen(text, width));
  }
}

void Group::set_attribute(const std::string& name, std::span<const std::int64_t> values) const {
  write_attribute(name, H5T_NATIVE_INT64, rows_space(*this, values.size()), values.data());
}

void Group::set_attribute(const std::string& name, std::span<const double> values) const {
  write_attribute(name, H5T_NATIVE_DOUBLE, rows_space(*this, values.size()), values.data());
}

void Group::set_attribute(const std::string& name, std::string_view text) const {
  write_attribute(name, text_type(*this, text.size()).id(), own(H5Screate(H5S_SCALAR)),
                  std::string(text).c_str());
}

void Group::write_attribute(const std::string& name, hid_t type, const Handle& space,
                            const void* data) const {
  const Handle attribute =
      own(H5Acreate2(id(), name.c_str(), type, space.id(), H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute.id(), type, data));
}

void Group::read_attribute(const std::string& name, hid_t type, void* data) const {
  const Handle attribute = own(H5Aopen(id(), name.c_str(), H5P_DEFAULT));
  const Handle space = own(H5Aget_space(attribute.id()));
  if (H5Sget_simple_extent_npoints(space.id()) != 1) fail(name + " is not one number");
  check(H5Aread(attribute.id(), type, data));
}

Group create_file(const std::filesystem::path& path) {
  // HDF5 can crash if a write fails amid a copy, so nothing is written before the file is closed.
  const Handle access = file_access("cannot write " + path.string());
  access.check(H5Pset_fapl_core(access.id(), metadata_bytes, true));
  return create_with(path, access);
}

void write_shared_file(const std::filesystem::path& path, const Ranks& ranks, std::int64_t bytes,
                       const std::function<void(const Group&)>& fill) {
  // Parallel HDF5 may hang or crash on a full disk, and cannot say what happened.
  on_first_rank(ranks,
                [&] { check_room(path, bytes + bytes / stripes_to_align + metadata_bytes); });
  std::optional<Group> file;
  try {
    together(ranks, [&] { file.emplace(create_shared_file(path, ranks, bytes)); });
    fill(*file);
    together(ranks, [&] { file->check(H5Fflush(file->id(), H5F_SCOPE_LOCAL)); });
    together(ranks, [&] { file->close(); });
  } catch (const Error&) {
    // Closing is collective, and hangs if some rank cannot write.
    if (file) file->abandon();
    throw;
  }
}

Group open_file(const std::filesystem::path& path) {
  const Handle access = file_access("cannot read " + path.string());
  return Group(access.own(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access.id())));
}

Group open_file(const std::filesystem::path& path, std::int64_t newest_format) {
  Group file = open_file(path);
  const auto format = file.attribute<std::int64_t>("format");
  if (format <= newest_format) return file;
  refuse_input("{} has format {}, but saltation {} reads formats up to {}; use a newer saltation",
               path.string(), format, SALTATION_VERSION, newest_format);
}

}  // namespace saltation::hdf5
