#include "case/formats/grain_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/sheet.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "case/formats/column_heading.hpp"
#include "case/schema/keys.hpp"

namespace saltation {
namespace {

enum Slot {
  position = 0,
  velocity = 3,
  spin = 6,
  orientation = 9,
  shape = 13,
  diameter,
  radius,
  id,
  note,
  moment,
  other
};
using Values = std::array<double, id>;

const Words& slot_names() {
  static const Words names =
      split_words("x y z vx vy vz wx wy wz qw qx qy qz shape diameter radius id");
  return names;
}

Dimension dimension_of(int slot) {
  if (slot < velocity || slot >= diameter) return dimension::length;
  if (slot >= orientation) return dimension::none;
  return slot < spin ? dimension::speed : dimension::angular_speed;
}

/// Finds a last row that is a spreadsheet's sum or mean of the others, but has no label.
class Sums {
 public:
  void add(const Values& row) {
    for (std::size_t i = 0; i < row.size(); ++i) sums_[i] += last_[i];
    last_ = row;
    ++rows_;
  }

  [[nodiscard]] bool ends_in_sum() const { return ends_in_sum_over(1); }
  [[nodiscard]] bool ends_in_mean() const { return ends_in_sum_over(rows_ - 1); }

 private:
  [[nodiscard]] bool ends_in_sum_over(double divisor) const {
    const auto is_near = [&](double last, double sum) {
      return std::abs(last - sum / divisor) <= 1e-3 * std::abs(last) + 1e-12;
    };
    return rows_ > 2 && std::ranges::equal(last_, sums_, is_near);
  }

  Values sums_{}, last_{};
  double rows_ = 0;
};

bool names_x_and_y(const Words& cells) {
  const auto names = [&](std::string_view name) {
    return std::ranges::any_of(cells, [&](auto cell) { return ColumnHeading(cell).name == name; });
  };
  return names("x") && names("y");
}

class GrainTable {
 public:
  /// `length` is the unit of the lengths whose columns name none.
  GrainTable(Sheet sheet, const ShapeNames& shapes, const Unit& length = {})
      : sheet_(std::move(sheet)), shapes_(shapes.begin(), shapes.end()), length_(length) {
    const bool from_paraview = std::ranges::any_of(sheet_.header(), [](const std::string& cell) {
      return lower_case(cell).starts_with("points");
    });
    for (const auto& cell : sheet_.header()) add_column(cell, from_paraview);
    for (const int first : {position, velocity, spin, orientation}) {
      const int end = first == orientation ? shape : first + 3;
      const bool wanted = first == position || std::count(&has_[first], &has_[end], true) > 0;
      for (int slot = first; wanted && slot < end; ++slot) {
        if (!has_[slot]) sheet_.fail("the column \"{}\" is missing; add it", slot_names()[slot]);
      }
    }
    if (has_[diameter] && has_[radius])
      sheet_.fail("there is both a diameter and a radius; keep one");
  }

  Remarks read(const GrainVisitor& visit) {
    std::size_t needed = columns_.size();
    while (columns_[needed - 1].slot >= id) --needed;
    Sums sums;
    int first_ids = -1;
    bool lacks_id = false;
    for (Words cells; sheet_.next(cells);) {
      if (is_summary(cells)) continue;
      sheet_.require(cells, needed);
      const Values values = values_of(cells);
      visit(grain_of(values));
      sums.add(values);
      if (first_ids < 0) first_ids = count_ids(cells);
      lacks_id = count_ids(cells) < first_ids;
    }
    // In a pattern, a real grain may lie at the sum or the mean of the others' places.
    const bool sized = has_[diameter] || has_[radius];
    if (((sized || lacks_id) && sums.ends_in_sum()) || (lacks_id && sums.ends_in_mean())) {
      sheet_.fail(
          "the last row is the sum or the mean of the others; remove it, or if it is a grain, "
          "move it up");
    }
    if (unread_.empty()) return {};
    return {"nothing is taken from " +
            excerpt(alternatives(Words(unread_.begin(), unread_.end())), 300)};
  }

 private:
  struct Column {
    int slot;
    Unit unit;
  };

  /// ParaView saves all arrays, so there an unknown one is no slip.
  void add_column(std::string_view cell, bool from_paraview) {
    const ColumnHeading heading(cell);
    const Words& names = slot_names();
    const auto slot =
        static_cast<int>(std::find(names.begin(), names.end(), heading.name) - names.begin());

    if (cell.empty() || slot == id) return columns_.push_back({id, {}});
    if (ColumnHeading::is_note(heading.name)) return columns_.push_back({note, {}});
    const bool is_history = heading.name == "age" || heading.name == "damage";
    if (is_history || (from_paraview && slot > id) || (slot == shape && shapes_.empty()))
      return add_unread(cell);
    if (slot > id) {
      sheet_.fail("unknown column {}; remove it, or {}", in_quotes(cell),
                  suggestion(heading.name, names));
    }
    if (has_[slot]) sheet_.fail("the column {} is repeated; keep one", in_quotes(heading.name));
    has_[slot] = true;
    const Dimension expected = dimension_of(slot);
    columns_.push_back(
        {slot,
         heading.unit_of(expected, expected == dimension::length ? length_ : Unit{}, sheet_)});
  }

  void add_unread(std::string_view cell) {
    const std::string text = lower_case(cell);
    const bool is_moment = text == "time" || text == "timestep";
    columns_.push_back({is_moment ? moment : other, {}});
    if (is_moment || text.ends_with("magnitude") || text.starts_with("vtk") || text == "point id")
      return;
    const std::string array(cell.substr(0, cell.find(':')));
    if (unread_.empty() || unread_.back() != array) unread_.push_back(array);
  }

  [[nodiscard]] int count_ids(const Words& cells) const {
    int count = 0;
    for (std::size_t i = 0; i < cells.size(); ++i)
      count += columns_[i].slot == id && !cells[i].empty() ? 1 : 0;
    return count;
  }

  /// A label such as "Mean" marks one, or pandas' "25%". Among names it may be a grain's own.
  [[nodiscard]] bool is_summary(const Words& cells) const {
    for (std::size_t i = 0; i < std::min(cells.size(), columns_.size()); ++i) {
      const int slot = columns_[i].slot;
      if (slot == id && cells[i].ends_with('%')) return true;
      if (slot > note || slot == shape || !names_summary(cells[i])) continue;
      const auto words = split_words(cells[i]).size();
      if (slot != note || (i == 0 && words <= 2 && names_total(cells[i]))) return true;
      if (words > 1) continue;
      sheet_.fail("{} may mark a summary or a grain; remove the row, or that word",
                  in_quotes(cells[i]));
    }
    return false;
  }

  /// By its name, or by its index as in a snapshot, where -1 is a sphere.
  [[nodiscard]] double shape_index(std::string_view cell) const {
    const auto named = std::ranges::find(shapes_, cell);
    if (named != shapes_.end()) return static_cast<double>(named - shapes_.begin());
    const double index = parse_number(cell).value_or(-2);
    if (index == std::floor(index) && index >= -1 && index < static_cast<double>(shapes_.size()))
      return index;
    sheet_.fail("there is no shape {}; {}", in_quotes(cell), suggestion(cell, shapes_));
  }

  double number(std::string_view cell, const Column& column) {
    if (column.slot == shape) return shape_index(cell);
    const auto value = parse_number(sheet_.with_point(cell), column.unit);
    const bool is_size = column.slot >= diameter;
    if (!value || std::abs(*value) > largest_value || (is_size && *value < smallest_value)) {
      sheet_.fail("{} is {}; write a {} number, with any unit in the header",
                  slot_names()[column.slot], cell.empty() ? "empty" : in_quotes(cell),
                  is_size ? "positive" : "finite");
    }
    return *value;
  }

  Values values_of(const Words& cells) {
    Values values{};
    std::string time;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (columns_[i].slot < id) values[columns_[i].slot] = number(cells[i], columns_[i]);
      if (columns_[i].slot == moment) time.append(cells[i]).append(" ");
    }
    if (first_time_.empty()) first_time_ = time;
    if (time != first_time_) sheet_.fail("another time step begins here; save only one");
    return values;
  }

  [[nodiscard]] GrainRow grain_of(const Values& values) const {
    const auto vector = [&](int first) {
      return Vec3d{values[first], values[first + 1], values[first + 2]};
    };
    GrainRow grain{vector(position)};
    if (has_[velocity]) grain.velocity = vector(velocity);
    if (has_[spin]) grain.spin = vector(spin);
    if (has_[orientation]) {
      const Quaternion<double> turn{values[orientation], vector(orientation + 1)};
      if (!is_rotation(turn)) sheet_.fail("the orientation {}", not_a_rotation);
      grain.orientation = turn.unit();
    }
    if (has_[shape] && values[shape] >= 0) grain.shape = static_cast<int>(values[shape]);
    if (has_[diameter]) grain.diameter = values[diameter];
    if (has_[radius]) grain.diameter = 2 * values[radius];
    return grain;
  }

  Sheet sheet_;
  Words shapes_;
  Unit length_;
  std::vector<Column> columns_;
  std::array<bool, id> has_{};
  std::vector<std::string> unread_;
  std::string first_time_;
};

}  // namespace

Remarks for_each_table_grain(std::istream& input, const std::string& name,
                             const GrainVisitor& visit, const ShapeNames& shapes) {
  return GrainTable(Sheet(input, name, names_x_and_y, "x,y,z,diameter"), shapes).read(visit);
}

Clump read_clump_file(const std::filesystem::path& file, const Unit& unit) {
  std::ifstream input = open_input(file);
  const std::string name = file.string();
  Sheet sheet(input, name, names_x_and_y, "x,y,z,r", Sheet::NumberSign::comment,
              Sheet::Header::optional);
  Clump clump;
  GrainTable(std::move(sheet), {}, unit).read([&](const GrainRow& row) {
    if (!row.diameter) refuse_input("{}: the column \"r\" is missing; add it", name);
    clump.members.push_back({row.position, *row.diameter / 2});
  });
  if (clump.members.empty()) refuse_input("{} is empty; add a row for each sphere", name);
  return clump;
}

}  // namespace saltation
