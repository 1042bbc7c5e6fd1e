#include "output/seal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "base/error.hpp"
#include "kernels/core/random.hpp"
#include "output/files.hpp"
#include "parallel/together.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t seal_bytes = 32;
constexpr std::int64_t word_bytes = sizeof(std::uint64_t);
constexpr std::int64_t block_bytes = 1 << 20;

std::int64_t size_of(const fs::path& path) {
  return static_cast<std::int64_t>(fs::file_size(path));
}

void read_at(const fs::path& path, std::int64_t offset, std::int64_t bytes, void* to) {
  std::ifstream file(path, std::ios::binary);
  if (file.seekg(offset).read(static_cast<char*>(to), bytes)) return;
  throw Error(ExitCode::machine,
              fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
}

/// A sum over words, each scrambled with its place, is the same however the file is shared out.
std::uint64_t sum_share(const fs::path& path, std::int64_t bytes, int share, int shares) {
  const std::int64_t blocks = (bytes + block_bytes - 1) / block_bytes;
  std::vector<std::uint64_t> words;
  std::uint64_t sum = 0;
  for (auto block = blocks * share / shares; block < blocks * (share + 1) / shares; ++block) {
    const std::int64_t length = std::min(block_bytes, bytes - block * block_bytes);
    words.assign((length + word_bytes - 1) / word_bytes, 0);
    read_at(path, block * block_bytes, length, words.data());
    std::uint64_t place = block * block_bytes / word_bytes;
    for (const std::uint64_t word : words) sum += scramble(word + ++place * 0x9e3779b97f4a7c15ULL);
  }
  return sum;
}

std::uint64_t sum_together(const fs::path& path, std::int64_t trailing, const Ranks& ranks) {
  std::uint64_t own = 0;
  together(ranks,
           [&] { own = sum_share(path, size_of(path) - trailing, ranks.rank(), ranks.size()); });
  return ranks.wrapping_sum(own);
}

std::string seal_text(std::uint64_t sum, std::int64_t bytes) {
  return fmt::format("saltation seal {:016x}\n", sum + bytes);
}

bool seal_matches(const fs::path& path, std::uint64_t sum) {
  const std::int64_t bytes = size_of(path) - seal_bytes;
  if (bytes <= 0) return false;
  std::string found(seal_bytes, '\0');
  read_at(path, bytes, seal_bytes, found.data());
  return found == seal_text(sum, bytes);
}

}  // namespace

void seal(const fs::path& path, const Ranks& ranks) {
  const std::uint64_t sum = sum_together(path, 0, ranks);
  on_first_rank(ranks, [&] { GrowingFile(path).append(seal_text(sum, size_of(path))); });
}

bool is_intact(const fs::path& path, const Ranks& ranks) {
  const std::uint64_t sum = sum_together(path, seal_bytes, ranks);
  bool intact = false;
  on_first_rank(ranks, [&] { intact = seal_matches(path, sum); });
  return ranks.any(intact);
}

bool is_intact(const fs::path& path) {
  return seal_matches(path, sum_share(path, size_of(path) - seal_bytes, 0, 1));
}

}  // namespace saltation
