#pragma once

// What a solver hands to a checkpoint and takes back from one: tables whose fields it lists once.

#include <memory>

#include "solvers/frame.hpp"

namespace saltation {

struct AnyLayout {
  std::string name;
  std::vector<Field> fields;
  std::size_t row_bytes;
};

/// The name of a table and the members of `Row` that it holds.
template <class Row>
struct Layout : AnyLayout {
  Layout(std::string name, std::vector<Field> fields)
      : AnyLayout{std::move(name), std::move(fields), sizeof(Row)} {}
};

template <class T, class Values>
std::vector<Single<T>> singles(const Values& values) {
  std::vector<Single<T>> rows;
  rows.reserve(values.size());
  for (const auto value : values) rows.push_back({static_cast<T>(value)});
  return rows;
}

template <class Values, class T>
Values values_of(const std::vector<Single<T>>& rows) {
  Values values;
  values.reserve(rows.size());
  for (const auto row : rows) values.push_back(static_cast<typename Values::value_type>(row.value));
  return values;
}

/// Rows in host memory, which later steps leave as they are.
struct Table {
  /// Whether the table is made of all ranks' rows in order of rank, or of the first rank's alone.
  enum class Rows { of_each_rank, of_first_rank };

  template <class Row>
  Table(const Layout<Row>& layout, std::vector<Row> values, Rows whose = Rows::of_first_rank)
      : layout(layout), whose(whose), rows(std::ssize(values)) {
    const auto owner = std::make_shared<const std::vector<Row>>(std::move(values));
    data = {owner, reinterpret_cast<const std::byte*>(owner->data())};
  }
  /// Of each rank, in memory that other tables may share.
  Table(AnyLayout layout, const std::shared_ptr<const std::vector<std::uint32_t>>& words)
      : layout(std::move(layout)),
        whose(Rows::of_each_rank),
        rows(static_cast<std::int64_t>(4 * words->size() / this->layout.row_bytes)),
        data(words, reinterpret_cast<const std::byte*>(words->data())) {}

  AnyLayout layout;
  Rows whose;
  std::int64_t rows;
  std::shared_ptr<const std::byte> data;
};

using State = std::vector<Table>;

/// The format of the tables that this version saves.
inline constexpr std::int64_t state_format = 3;

/// The tables of a checkpoint. No call is collective.
class SavedState {
 public:
  SavedState() = default;
  SavedState(const SavedState&) = delete;
  SavedState& operator=(const SavedState&) = delete;
  virtual ~SavedState() = default;

  /// That of the version which saved them.
  [[nodiscard]] virtual std::int64_t format() const { return state_format; }
  /// 0 for a table that is not there.
  [[nodiscard]] virtual std::int64_t rows(const AnyLayout& layout) const = 0;
  /// Throws a bad-input Error that names the checkpoint.
  [[noreturn]] virtual void refuse(const std::string& reason) const = 0;

  template <class Row>
  [[nodiscard]] std::vector<Row> read(const Layout<Row>& layout, std::int64_t first,
                                      std::int64_t count) const {
    std::vector<Row> values(count);
    read_into(layout, first, count, reinterpret_cast<std::byte*>(values.data()));
    return values;
  }

  template <class Row>
  [[nodiscard]] std::vector<Row> all(const Layout<Row>& layout) const {
    return read(layout, 0, rows(layout));
  }

  template <class Row>
  [[nodiscard]] Row one(const Layout<Row>& layout) const {
    if (rows(layout) != 1) refuse("its table \"" + layout.name + "\" should have one row");
    return read(layout, 0, 1).front();
  }

  /// Leaves the rest of each row as it is.
  void read_into(const AnyLayout& layout, std::int64_t first, std::int64_t count,
                 std::byte* values) const {
    if (count <= 0) return;
    if (rows(layout) < first + count) refuse("its table \"" + layout.name + "\" is short");
    copy_rows(layout, first, count, values);
  }

 private:
  virtual void copy_rows(const AnyLayout& layout, std::int64_t first, std::int64_t count,
                         std::byte* values) const = 0;
};

}  // namespace saltation
