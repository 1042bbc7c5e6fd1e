#include "output/checkpoint/checkpoint_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <optional>

#include "base/error.hpp"
#include "kernels/core/random.hpp"
#include "parallel/ranks.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t checksum_bytes = 32;
constexpr std::int64_t word_bytes = sizeof(std::uint64_t);
constexpr std::int64_t block_bytes = 1 << 20;

/// Opened once, as each opening asks a cluster's metadata server. Its size is that of the open
/// file: NFS may answer `stat` with what it knew before another node wrote.
class OpenFile {
 public:
  OpenFile(fs::path path, std::ios::openmode mode)
      : path_(std::move(path)), file_(path_, mode | std::ios::binary | std::ios::ate) {
    check("open");
    bytes_ = file_.tellg();
  }

  [[nodiscard]] std::int64_t bytes() const { return bytes_; }

  void read(std::int64_t offset, std::int64_t bytes, void* to) {
    file_.seekg(offset).read(static_cast<char*>(to), bytes);
    check("read");
  }

  void append_and_close(std::string_view text) {
    file_.seekp(bytes_) << text;
    file_.close();
    check("write");
  }

 private:
  void check(std::string_view action) const {
    if (file_) return;
    throw Error(ExitCode::machine, "cannot {} {}: {}", action, path_.string(),
                file_.eof() ? "it ends too soon" : std::strerror(errno));
  }

  fs::path path_;
  std::fstream file_;
  std::int64_t bytes_ = 0;
};

/// A sum over words, each scrambled with its place, is the same however the file is shared out.
std::uint64_t sum_of_block(OpenFile& file, std::int64_t block, std::int64_t bytes) {
  const std::int64_t length = std::min(block_bytes, bytes - block * block_bytes);
  std::vector<std::uint64_t> words((length + word_bytes - 1) / word_bytes);
  file.read(block * block_bytes, length, words.data());
  std::uint64_t place = block * block_bytes / word_bytes;
  std::uint64_t sum = 0;
  for (const std::uint64_t word : words) sum += scramble(word + ++place * 0x9e3779b97f4a7c15ULL);
  return sum;
}

/// Of the first `bytes`, as the first rank counts them. It has `file` open, and the other ranks
/// open it if there are blocks for them.
std::string checksum_of(const fs::path& path, std::optional<OpenFile>& file, std::int64_t bytes,
                        const Ranks& ranks) {
  bytes = ranks.max(bytes);
  const std::int64_t blocks = (bytes + block_bytes - 1) / block_bytes;
  const auto first_of = [&](int rank) { return (blocks * rank + ranks.size() - 1) / ranks.size(); };
  std::uint64_t own = 0;
  together(ranks, [&] {
    for (auto block = first_of(ranks.rank()); block < first_of(ranks.rank() + 1); ++block) {
      if (!file) file.emplace(path, std::ios::in);
      own += sum_of_block(*file, block, bytes);
    }
  });
  return fmt::format("saltation seal {:016x}\n", ranks.wrapping_sum(own) + bytes);
}

}  // namespace

void append_checksum(const fs::path& path, const Ranks& ranks) {
  std::optional<OpenFile> file;
  on_first_rank(ranks, [&] { file.emplace(path, std::ios::in | std::ios::out); });
  const std::string text = checksum_of(path, file, file ? file->bytes() : 0, ranks);
  on_first_rank(ranks, [&] { file->append_and_close(text); });
}

bool is_intact(const fs::path& path, const Ranks& ranks) {
  std::optional<OpenFile> file;
  std::int64_t bytes = 0;
  std::string found(checksum_bytes, '\0');
  on_first_rank(ranks, [&] {
    bytes = file.emplace(path, std::ios::in).bytes() - checksum_bytes;
    if (bytes > 0) file->read(bytes, checksum_bytes, found.data());
  });
  return ranks.any(found == checksum_of(path, file, bytes, ranks));
}

}  // namespace saltation
