#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "base/units.hpp"
#include "case/yaml/node.hpp"

namespace saltation {

/// The forms that a value may take.
struct Type {
  /// A `column` of the series and a `reading` of one are checked once the columns are known.
  /// An `amount` has any dimension.
  enum class Scalar {
    none,
    quantity,
    whole,
    name,
    file,
    folder,
    column,
    reading,
    count_or_file,
    amount
  };
  /// `shares` are rows of a length and a share. Where a file is allowed, it may stand for them.
  /// A `row` has a value for each of the `columns`. The other forms may stand for it, or for
  /// `rows`. `settings` are key paths with their values, which are checked once they are applied.
  enum class Count {
    one,
    two,
    three,
    one_or_three,
    list,
    one_or_list,
    by_name,
    shares,
    row,
    rows,
    settings
  };

  Scalar scalar = Scalar::none;
  Dimension dimension;
  Range range;
  std::string_view words;    ///< Words that it may be, apart by spaces.
  std::string_view section;  ///< If it may be a map, the section with its keys.
  Count count = Count::one;  ///< How many values of those forms it holds.
  bool difference = false;   ///< Whether a unit's zero does not count.
  bool tabled = false;       ///< Whether it may be `{table: [[time, value], ...]}`.
  std::string_view columns;  ///< The section whose keys are the values of a row, in their order.

  /// Whether a value that is, or is not, a list is then a single item.
  [[nodiscard]] constexpr bool is_single(bool list) const {
    return count == Count::one || ((count == Count::one_or_list || !columns.empty()) && !list);
  }
};

/// A key `for_grains` is required, except on a grid without them.
enum class Need { optional, required, for_grains, unavailable };

struct Key {
  std::string_view name;
  Type type;
  Need need = Need::optional;
  std::string_view fallback;  ///< The default, as YAML.
  /// Keys of one choice exclude one another; if they are required, one of them is.
  std::string_view choice;
  std::string_view help;  ///< A sentence or two of Markdown, for editors and the manual.
};

/// The whole file.
inline constexpr Key case_key{.type = {.section = "case"}};

std::span<const Key> keys_of(std::string_view section);
const Key* find_key(std::string_view section, std::string_view name);

// The forms of values in words, for messages and for the manual.

/// The keys of a section that a case may have, or only those of one choice.
Words key_names(std::string_view section, std::string_view choice = {});

/// "a length", "a whole number"; empty for a type that has only words or a map.
std::string scalar_name(const Type& type);
/// The whole of a value, given the words for one item of it: "[x, y, z], each a length".
std::string with_count(const Type& type, const std::string& item);
/// All that a value may be, with examples.
std::string describe(const Type& type);

/// How an error about a value of the wrong form begins, such as "found a list of 2".
std::string describe_found(const Node& node);
/// Words to add to an error about a list with a comma between two digits; else empty.
std::string decimal_comma_hint(const Node& list);

}  // namespace saltation
