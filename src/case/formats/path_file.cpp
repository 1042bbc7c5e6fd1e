#include "case/formats/path_file.hpp"

#include <numbers>

#include "base/error.hpp"
#include "case/formats/column_heading.hpp"

namespace saltation {
namespace {

constexpr int path_time = 0, path_place = 1, path_turn = 4, path_columns = 7;

const Words& path_names() {
  static const Words names = split_words("time x y z roll pitch yaw");
  return names;
}

/// Past the last for any other.
int path_slot(std::string_view cell) {
  static const Words others = split_words("t dx dy dz rx ry rz");
  const std::string name = ColumnHeading(cell).name;
  const Words& names = contains(others, name) ? others : path_names();
  return static_cast<int>(std::ranges::find(names, name) - names.begin());
}

class PathTable {
 public:
  PathTable(std::istream& input, const std::string& name, const Unit& length)
      : sheet_(
            input, name,
            [](const Words& cells) {
              return cells.size() > 1 && std::ranges::any_of(cells, [](auto cell) {
                       return path_slot(cell) == path_time;
                     });
            },
            "time,x,y,z") {
    for (const std::string& cell : sheet_.header()) add_column(cell, length);
    while (columns_.back().slot == path_columns) columns_.pop_back();
  }

  std::vector<Waypoint> read() {
    std::vector<Waypoint> path;
    for (Words cells; sheet_.next(cells);) {
      sheet_.require(cells, columns_.size());
      const Waypoint point = waypoint_of(cells);
      if (!path.empty()) check_step(path.back(), point);
      path.push_back(point);
    }
    if (path.size() < 2) sheet_.fail("a path needs two rows or more; add where it goes");
    return path;
  }

 private:
  struct Column {
    int slot;
    Unit unit;
    bool bare;
  };

  void add_column(std::string_view cell, const Unit& length) {
    const ColumnHeading heading(cell);
    const int slot = path_slot(cell);
    if (cell.empty() || ColumnHeading::is_note(heading.name) || heading.name == "id")
      return columns_.push_back({path_columns});
    if (slot == path_columns) {
      sheet_.fail("unknown column {}; remove it, or {}", in_quotes(cell),
                  suggestion(heading.name, path_names()));
    }
    if (std::ranges::count(columns_, slot, &Column::slot) > 0)
      sheet_.fail("the column {} is repeated; keep one", in_quotes(path_names()[slot]));
    const Dimension expected = slot == path_time  ? dimension::time
                               : slot < path_turn ? dimension::length
                                                  : dimension::angle;
    columns_.push_back(
        {slot, heading.unit_of(expected, expected == dimension::length ? length : Unit{}, sheet_),
         heading.unit.empty()});
  }

  Waypoint waypoint_of(const Words& cells) {
    std::array<double, path_columns> values{};
    for (std::size_t k = 0; k < columns_.size(); ++k) {
      const auto [slot, unit, bare] = columns_[k];
      if (slot == path_columns) continue;
      const auto value = parse_number(sheet_.with_point(cells[k]), unit);
      if (!value || std::abs(*value) > largest_value || (slot == path_time && *value < 0)) {
        sheet_.fail("{} is {}; write a number{}, with any unit in the header", path_names()[slot],
                    cells[k].empty() ? "empty" : in_quotes(cells[k]),
                    slot == path_time ? " of 0 or more" : "");
      }
      if (slot >= path_turn && bare && std::abs(*value) > 2.001 * std::numbers::pi) {
        sheet_.fail(
            "{0} is {1}, which may be degrees or radians; write \"{0} [deg]\" or \"{0} [rad]\" in "
            "the header",
            path_names()[slot], in_quotes(cells[k]));
      }
      values.at(slot) = *value;
    }
    const auto three = [&](int first) {
      return Vec3d{values.at(first), values.at(first + 1), values.at(first + 2)};
    };
    return {values[path_time], three(path_place), three(path_turn)};
  }

  void check_step(const Waypoint& before, const Waypoint& point) const {
    constexpr double half_turn = std::numbers::pi;
    if (point.time <= before.time)
      sheet_.fail("its time is not after that of the row before; write the times in rising order");
    for (int axis = 0; axis < 3; ++axis) {
      const double turn = std::abs(point.angles[axis] - before.angles[axis]);
      if (turn <= 1.5 * half_turn || turn >= 1.9999 * half_turn) continue;
      sheet_.fail(
          "{} jumps by {:.4g} deg, so it may have wrapped round; let the angle run on past 180 or "
          "360 deg, "
          "or if that turn is meant add a row between",
          path_names()[path_turn + axis], turn * 180 / half_turn);
    }
  }

  Sheet sheet_;
  std::vector<Column> columns_;
};

}  // namespace

std::vector<Waypoint> read_path_file(const std::filesystem::path& file, const Unit& length) {
  std::ifstream input = open_input(file);
  return PathTable(input, file.string(), length).read();
}

}  // namespace saltation
