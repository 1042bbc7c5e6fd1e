
#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "base/vector_of.hpp"
#include "case/formats/mesh_file.hpp"

namespace saltation {
namespace {

/// Cutting a concave face takes more than linear time.
constexpr std::size_t most_concave_corners = 1000;

/// A face, seen along its mean normal.
class Polygon {
 public:
  explicit Polygon(std::vector<Vec3d> corners) : corners_(std::move(corners)) {
    // Some exporters repeat a corner to make a quad, or to close the outline.
    if (size() > 3) corners_.erase(std::unique(corners_.begin(), corners_.end()), corners_.end());
    if (size() > 3 && corners_.front() == corners_.back()) corners_.pop_back();
    while (size() < 3) corners_.push_back(corners_.back());
    for (std::size_t i = 2; i < size(); ++i)
      normal_ = normal_ + cross(corners_[i - 1] - corners_[0], corners_[i] - corners_[0]);
  }

  [[nodiscard]] std::size_t size() const { return corners_.size(); }

  /// Whether the triangles that fan out from the first corner all face the same way.
  [[nodiscard]] bool is_fan() const {
    const double rounding = 1e-9 * dot(normal_, normal_);
    for (std::size_t i = 2; i < size(); ++i) {
      if (winding(corners_[0], corners_[i - 1], corners_[i]) < -rounding) return false;
    }
    return true;
  }

  void add_fan(std::vector<Triangle>& triangles) const {
    for (std::size_t i = 2; i < size(); ++i)
      triangles.push_back({corners_[0], corners_[i - 1], corners_[i]});
  }

  /// Cuts off ears until a fan is left. Fails if the outline crosses itself.
  bool clip_ears(std::vector<Triangle>& triangles) {
    for (std::size_t at = 0, tried = 0; !is_fan(); at %= size()) {
      if (size() == 3 || tried++ == size()) return false;
      const Triangle ear{corners_[(at + size() - 1) % size()], corners_[at],
                         corners_[(at + 1) % size()]};
      if (!is_ear(ear)) {
        ++at;
        continue;
      }
      triangles.push_back(ear);
      corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(at));
      tried = 0;
    }
    return true;
  }

 private:
  [[nodiscard]] double winding(Vec3d a, Vec3d b, Vec3d c) const {
    return dot(cross(b - a, c - a), normal_);
  }

  [[nodiscard]] bool is_ear(const Triangle& ear) const {
    const auto lies_inside = [&](Vec3d p) {
      return std::ranges::find(ear, p) == ear.end() && winding(ear[0], ear[1], p) >= 0 &&
             winding(ear[1], ear[2], p) >= 0 && winding(ear[2], ear[0], p) >= 0;
    };
    return winding(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(corners_, lies_inside);
  }

  std::vector<Vec3d> corners_;
  Vec3d normal_{};
};

class ObjReader {
 public:
  ObjReader(std::istream& input, const std::string& name) : lines_(input, name) {}

  std::vector<Triangle> read() {
    static const Words without_surface = split_words(
        "vt vn vp g o s mg l p usemtl mtllib usemap maplib bevel c_interp d_interp lod shadow_obj "
        "trace_obj ctech stech cstype deg bmat step curv curv2 parm end");
    for (std::string line; next_statement(line);) {
      const Words words = split_words(line);
      if (words.empty()) continue;
      const std::string keyword = lower_case(words[0]);
      if (keyword == "v") {
        add_vertex(words);
      } else if (keyword == "f") {
        add_face(words);
      } else if (keyword == "surf") {
        lines_.fail("free-form surfaces are not read; export the mesh as polygons");
      } else if (!contains(without_surface, keyword)) {
        lines_.fail(in_quotes(words[0]) + " has no meaning in OBJ; export the mesh again");
      }
    }
    if (triangles_.empty()) lines_.fail_at(0, "holds no faces; export the mesh again as polygons");
    return std::move(triangles_);
  }

 private:
  /// A backslash at the end of a line joins the next to it.
  bool next_statement(std::string& statement) {
    statement.clear();
    while (lines_.next(line_)) {
      statement += trimmed(std::string_view(line_).substr(0, line_.find('#')));
      if (!statement.ends_with('\\')) return true;
      statement.back() = ' ';
    }
    return !statement.empty();
  }

  /// A weight or a colour may follow the coordinates.
  void add_vertex(const Words& words) {
    if (words.size() < 4) lines_.fail("a vertex needs three coordinates; export the mesh again");
    Vec3d& vertex = vertices_.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      const auto value = parse_number(replaced(words[axis + 1], ",", "."));
      if (!value || std::abs(*value) > std::numeric_limits<float>::max())
        lines_.fail(in_quotes(words[axis + 1]) + " is not a finite number; export the mesh again");
      vertex[axis] = *value;
    }
  }

  /// "7", "7/2/3" or "7//3". Vertices count from 1, or backwards from -1.
  [[nodiscard]] Vec3d corner(std::string_view word) const {
    const auto digits = word.substr(0, word.find('/'));
    const auto count = std::ssize(vertices_);
    std::int64_t index = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), index).ptr;
    if (end != digits.data() + digits.size() || index == 0 || index > count || index < -count) {
      lines_.fail(
          "{} names none of the {} vertices above it, which count from 1; export the mesh again",
          in_quotes(word), count);
    }
    return vertices_[index > 0 ? index - 1 : count + index];
  }

  void add_face(const Words& words) {
    if (words.size() < 4) lines_.fail("a face needs three corners; export the mesh again");
    if (triangles_.size() + words.size() - 3 > max_triangles) lines_.fail(too_many_triangles);
    Polygon polygon(
        vector_of(std::span(words).subspan(1), [&](auto word) { return corner(word); }));
    if (polygon.size() > most_concave_corners && !polygon.is_fan())
      lines_.fail("a concave face has more than 1,000 corners; export the mesh as triangles");
    if (!polygon.clip_ears(triangles_))
      lines_.fail("the outline of this face crosses itself; export the mesh as triangles");
    polygon.add_fan(triangles_);
  }

  LineReader lines_;
  std::string line_;
  std::vector<Vec3d> vertices_;
  std::vector<Triangle> triangles_;
};

}  // namespace

std::vector<Triangle> read_obj(std::istream& input, const std::string& name) {
  return ObjReader(input, name).read();
}

}  // namespace saltation
