
#include <fmt/core.h>

#include <numeric>
#include <regex>

#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/log.hpp"
#include "kernels/core/random.hpp"
#include "output/files.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

std::string entry_of(const fs::path& path, std::string_view content) {
  return fmt::format("{}\n{:016x}\n", path.filename().string(), hash_of_text(content));
}

}  // namespace

void write_listed(const fs::path& path, std::string_view content) {
  GrowingFile(path.parent_path() / written_list).append(entry_of(path, content));
  write_whole(path, content);
}

void set_aside_if_edited(const fs::path& path) {
  if (!fs::is_regular_file(path)) return;
  const std::string list = read_whole(path.parent_path() / written_list);
  if (list.find(entry_of(path, read_whole(path))) != std::string::npos) return;
  fs::path aside = path;
  for (int number = 1; fs::exists(fs::symlink_status(aside)); ++number) {
    aside.replace_filename(
        fmt::format("{}.edited-{}{}", path.stem().string(), number, path.extension().string()));
  }
  fs::rename(path, aside);
  warn("{} may have been edited, and is kept as {}", path.string(), aside.filename().string());
}

std::uint64_t hash_of_text(std::string_view text, std::uint64_t seed) {
  return std::accumulate(text.begin(), text.end(), seed, [](std::uint64_t hash, char byte) {
    return combine(hash, static_cast<unsigned char>(byte));
  });
}

void refuse_if_foreign(const fs::path& path, const Signature& signature) {
  if (!fs::is_regular_file(path)) return;
  std::string head(1 << 15, '\0');
  head.resize(open_input(path).read(head.data(), std::ssize(head)).gcount());
  const std::regex pattern(signature.pattern);
  if (head.empty() || std::regex_search(head, pattern)) return;
  // A spreadsheet may have saved it as UTF-16.
  if (std::regex_search(Decoder(head)(head, true), pattern)) return;
  refuse_input(
      "{} is in the way, and is not {} as saltation writes it; move it, or write somewhere else",
      path.string(), signature.kind);
}

void refuse_if_read(const std::vector<fs::path>& files, const Inputs& inputs) {
  for (const fs::path& file : files) {
    if (!inputs.contains(real_path(file))) continue;
    refuse_input(
        "{} is read by the case, and is one of the results that would be "
        "replaced; read a copy of it, or choose another --output",
        file.string());
  }
}

fs::path real_path(const fs::path& path) {
  std::error_code nowhere;
  const fs::path real = fs::canonical(path, nowhere);
  return nowhere ? path : real;
}

}  // namespace saltation
