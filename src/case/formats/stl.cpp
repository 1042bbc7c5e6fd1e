#include "case/formats/mesh_file.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/error.hpp"
#include "base/file_format.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace saltation {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t header_bytes = 84;
constexpr std::size_t facet_bytes = 50;

std::vector<Triangle> read_binary(std::istream& input, const std::string& name, std::size_t count) {
  if (count > max_triangles) refuse_input("{}: {}", name, too_many_triangles);
  std::vector<Triangle> triangles(count);
  input.seekg(header_bytes);
  for (std::size_t i = 0; i < count; ++i) {
    std::array<char, facet_bytes> facet{};
    std::array<Vec3f, 4> normal_and_vertices{};
    if (!input.read(facet.data(), facet_bytes))
      refuse_input("{}: reading failed; check the disk", name);
    std::memcpy(normal_and_vertices.data(), facet.data(), sizeof normal_and_vertices);
    for (int k = 0; k < 3; ++k) {
      triangles[i][k] = normal_and_vertices[k + 1].as<double>();
      if (std::isfinite(dot(triangles[i][k], triangles[i][k]))) continue;
      refuse_input(
          "{}: triangle {} has a vertex that is not a finite number; export the mesh again", name,
          i + 1);
    }
  }
  return triangles;
}

class AsciiReader {
 public:
  AsciiReader(std::istream& input, const std::string& name) : lines_(input, name) {}

  std::vector<Triangle> read() {
    std::vector<Triangle> triangles;
    bool in_solid = false;
    for (auto word = next(); !word.empty(); word = next()) {
      if (word == "facet") {
        if (triangles.size() == max_triangles) lines_.fail(too_many_triangles);
        triangles.push_back(facet());
        in_solid = true;
      } else if (word.starts_with("solid") || word.starts_with("endsolid") || word == "end") {
        in_solid = word.starts_with("solid");
        position_ = words_.size();
      } else {
        unexpected(word, "\"facet\"");
      }
    }
    if (in_solid) unexpected("", "\"endsolid\"");
    return triangles;
  }

 private:
  /// The next word in lower case, or nothing at the end.
  std::string_view next() {
    while (position_ == words_.size()) {
      if (!lines_.next(line_)) return {};
      line_ = lower_case(line_);
      words_ = split_words(line_);
      position_ = 0;
    }
    return words_[position_++];
  }

  [[noreturn]] void unexpected(std::string_view word, const std::string& expected) const {
    const std::string found = word.empty() ? "the file is cut short" : "found " + in_quotes(word);
    lines_.fail(found + " where " + expected + " should be; export the mesh again as STL");
  }

  void expect(std::string_view keyword) {
    if (const auto word = next(); word != keyword) unexpected(word, in_quotes(keyword));
  }

  double coordinate() {
    const auto word = next();
    // Exporters that follow the locale write decimal commas.
    const auto value = parse_number(replaced(word, ",", "."));
    if (!value || std::abs(*value) > std::numeric_limits<float>::max())
      unexpected(word, "a finite number");
    return *value;
  }

  Triangle facet() {
    auto word = next();
    if (word == "normal") {
      for (int i = 0; i < 4; ++i) word = next();
    }
    if (word != "outer") unexpected(word, "\"outer loop\"");
    expect("loop");
    Triangle triangle{};
    for (Vec3d& vertex : triangle) {
      expect("vertex");
      vertex = {coordinate(), coordinate(), coordinate()};
    }
    expect("endloop");
    expect("endfacet");
    return triangle;
  }

  LineReader lines_;
  std::string line_;
  Words words_;
  std::size_t position_ = 0;
};

/// A binary header may start with "solid" too, but control bytes soon follow it.
bool looks_like_text(std::string_view head) {
  const bool utf16 = head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff");
  return utf16 || !is_binary(head);
}

}  // namespace

std::vector<Triangle> read_stl(std::istream& input, const std::string& name) {
  const auto size = static_cast<std::size_t>(input.seekg(0, std::ios::end).tellg());
  const std::string head = read_up_to(input.seekg(0), 512);
  std::uint32_t count = 0;
  if (size >= header_bytes) std::memcpy(&count, &head[header_bytes - sizeof count], sizeof count);
  const std::size_t stated_size = header_bytes + facet_bytes * count;

  std::vector<Triangle> triangles;
  if (looks_like_text(head) && size != stated_size) {
    triangles = AsciiReader(input.seekg(0), name).read();
  } else if (size >= stated_size && size < stated_size + facet_bytes) {
    triangles = read_binary(input, name, count);
  } else {
    const std::size_t held = (std::max(size, header_bytes) - header_bytes) / facet_bytes;
    refuse_input(
        "{}: the header promises {} triangles{} but the file holds {}: it is cut short, damaged or "
        "not STL; export the mesh again",
        name, count, count > max_triangles ? " (the limit is 50 million)" : "", held);
  }
  if (triangles.empty()) refuse_input("{}: holds no triangles; export the mesh again as STL", name);
  return triangles;
}

}  // namespace saltation
