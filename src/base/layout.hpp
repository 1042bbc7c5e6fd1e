#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

namespace saltation {

enum class Scalar { uint8, uint16, int32, uint32, int64, uint64, float32, float64 };

constexpr std::size_t size_of(Scalar scalar) {
  constexpr std::size_t bytes[]{1, 2, 4, 4, 8, 8, 4, 8};
  return bytes[static_cast<int>(scalar)];
}

/// Of a number, or of the items of a vector or an array.
template <class T, int K = 0>
constexpr Scalar scalar_of() {
  using Types = std::tuple<std::uint8_t, std::uint16_t, std::int32_t, std::uint32_t, std::int64_t,
                           std::uint64_t, float, double>;
  if constexpr (!std::is_arithmetic_v<T>)
    return scalar_of<std::remove_cvref_t<decltype(std::declval<T>()[0])>>();
  else if constexpr (std::is_same_v<T, std::tuple_element_t<K, Types>>)
    return Scalar{K};
  else
    return scalar_of<T, K + 1>();
}

/// A member of a row: a number, or a vector or an array of numbers.
struct Field {
  template <class Row, class Member>
  Field(std::string name, Member Row::*member)
      : name(std::move(name)), type(scalar_of<Member>()), bytes(sizeof(Member)) {
    const Row row{};
    offset = reinterpret_cast<const char*>(&(row.*member)) - reinterpret_cast<const char*>(&row);
  }
  Field(std::string name, Scalar type, std::size_t bytes, std::size_t offset)
      : name(std::move(name)), type(type), bytes(bytes), offset(offset) {}

  [[nodiscard]] int components() const { return static_cast<int>(bytes / size_of(type)); }

  std::string name;
  Scalar type;
  std::size_t bytes, offset;
};

/// The row of a table with one column.
template <class T>
struct Single {
  T value;
};

}  // namespace saltation
