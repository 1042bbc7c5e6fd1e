#pragma once

#include <filesystem>

#include "output/hdf5.hpp"
#include "parallel/ranks.hpp"
#include "solvers/state.hpp"

namespace saltation {

/// Appends a checksum of every byte of a closed file. HDF5 ignores what follows its own data, and
/// can crash on damage, so a sealed file is checked before HDF5 sees it. Collective.
void append_checksum(const std::filesystem::path& path, const Ranks& ranks);

/// Whether the file is as it was sealed. Collective: each rank reads a share.
bool is_intact(const std::filesystem::path& path, const Ranks& ranks);

/// Writes a group for each table and a dataset for each field, and seals the file. Collective.
void write_checkpoint_file(const std::filesystem::path& path, Step step, const State& state,
                           const Ranks& ranks);

/// A checkpoint whose checksum has been checked.
class CheckpointFile : public SavedState {
 public:
  /// Refuses a newer format as bad input.
  explicit CheckpointFile(std::filesystem::path path);

  [[nodiscard]] Step step() const { return step_; }
  [[nodiscard]] std::int64_t format() const override { return format_; }
  [[nodiscard]] std::int64_t rows(const AnyLayout& layout) const override;
  [[noreturn]] void refuse(const std::string& reason) const override;

 private:
  void copy_rows(const AnyLayout& layout, std::int64_t first, std::int64_t count,
                 std::byte* values) const override;

  std::filesystem::path path_;
  hdf5::Group file_;
  std::int64_t format_;
  Step step_;
};

}  // namespace saltation
