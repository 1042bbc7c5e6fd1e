#include "output/own_files.hpp"

#include <fmt/core.h>

#include <regex>

#include "base/error.hpp"
#include "base/line_reader.hpp"

namespace saltation {

namespace fs = std::filesystem;

void refuse_if_foreign(const fs::path& path, const Signature& signature) {
  if (!fs::is_regular_file(path)) return;
  std::string head(1 << 15, '\0');
  head.resize(open_input(path).read(head.data(), std::ssize(head)).gcount());
  if (head.empty() || std::regex_search(head, std::regex(signature.pattern))) return;
  throw Error(ExitCode::bad_input,
              fmt::format("{} is in the way, and is not {} as saltation writes it; move it, or "
                          "write somewhere else",
                          path.string(), signature.kind));
}

void refuse_if_read(const std::vector<fs::path>& files, const Inputs& inputs) {
  for (const fs::path& file : files) {
    if (!inputs.contains(real_path(file))) continue;
    throw Error(ExitCode::bad_input,
                fmt::format("{} is read by the case, and is one of the results that would be "
                            "replaced; read a copy of it, or choose another --output",
                            file.string()));
  }
}

fs::path real_path(const fs::path& path) {
  std::error_code nowhere;
  const fs::path real = fs::canonical(path, nowhere);
  return nowhere ? path : real;
}

}  // namespace saltation
