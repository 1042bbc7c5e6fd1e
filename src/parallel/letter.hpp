#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace saltation {

using Bytes = std::vector<std::uint8_t>;

/// Plain values and lists of them for another rank, which takes them out in the same order.
class Letter {
 public:
  template <class... T>
  static Letter of(const T&... values) {
    Letter letter;
    (letter.put(values), ...);
    return letter;
  }

  template <class T>
  void put(const T& value) {
    write(std::span(&value, 1));
  }
  template <class T>
  void put(const std::vector<T>& values) {
    put(values.size());
    write(std::span(values));
  }
  void put(const Letter& enclosed) { put(enclosed.bytes_); }

  template <class T>
  [[nodiscard]] T take() {
    T value{};
    take(value);
    return value;
  }

  /// Room at the end, for the caller to fill.
  [[nodiscard]] std::uint8_t* extend(std::size_t bytes) {
    bytes_.resize(bytes_.size() + bytes);
    return bytes_.data() + (bytes_.size() - bytes);
  }
  /// Takes bytes where they lie.
  [[nodiscard]] const std::uint8_t* next(std::size_t bytes) {
    return bytes_.data() + std::exchange(taken_, taken_ + bytes);
  }

  [[nodiscard]] bool has_more() const { return taken_ < bytes_.size(); }
  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }

 private:
  template <class T>
  void write(std::span<const T> values) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::copy_n(reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes(),
                extend(values.size_bytes()));
  }
  template <class T>
  void read(std::span<T> values) {
    std::copy_n(next(values.size_bytes()), values.size_bytes(),
                reinterpret_cast<std::uint8_t*>(values.data()));
  }

  template <class T>
  void take(T& value) {
    read(std::span(&value, 1));
  }
  template <class T>
  void take(std::vector<T>& values) {
    values.resize(take<std::size_t>());
    read(std::span(values));
  }
  void take(Letter& enclosed) { take(enclosed.bytes_); }

  Bytes bytes_;
  std::size_t taken_ = 0;
};

}  // namespace saltation
