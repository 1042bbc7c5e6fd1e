#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "device/device.hpp"

namespace saltation {

/// Room for `count` items and for some growth, but little waste where memory is what limits a case.
inline std::size_t with_headroom(std::size_t count) {
  return count + std::max(std::min<std::size_t>(count / 4, 1 << 15), count / 32) + 32;
}

/// Owns an array on a device, or a pinned one on its host.
template <class T>
class Buffer {
 public:
  explicit Buffer(Device& device, std::size_t capacity = 0,
                  Device::Memory memory = Device::Memory::device)
      : device_(&device), memory_(memory), capacity_(capacity) {
    if (capacity > 0) data_ = static_cast<T*>(device.allocate(capacity * sizeof(T), memory));
  }
  Buffer(Device& device, const std::vector<T>& values) : Buffer(device, values.size()) {
    write(values);
  }
  Buffer(Buffer&& other) noexcept
      : device_(other.device_),
        memory_(other.memory_),
        capacity_(std::exchange(other.capacity_, 0)),
        data_(std::exchange(other.data_, nullptr)) {}
  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(capacity_, other.capacity_);
    std::swap(data_, other.data_);
    return *this;
  }
  ~Buffer() { device_->release(data_, capacity_ * sizeof(T), memory_); }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  /// Makes room for `count` items, and keeps the first `keep`.
  T* reserve(std::size_t count, std::size_t keep = 0) {
    if (count <= capacity_) return data_;
    if (keep == 0) *this = Buffer(*device_, 0, memory_);
    Buffer larger(*device_, with_headroom(count), memory_);
    device_->copy(larger.data_, data_, keep * sizeof(T), StreamRole::main);
    *this = std::move(larger);
    return data_;
  }

  /// Makes room for `count` items and sets them to zero.
  T* zeroed(std::size_t count) {
    reserve(count);
    device_->clear(data_, count * sizeof(T));
    return data_;
  }

  void write(std::span<const T> values, std::size_t first = 0) {
    device_->copy(data_ + first, values.data(), values.size_bytes(), StreamRole::main);
  }

  /// Makes room for `values` and holds them.
  T* assign(std::span<const T> values) {
    reserve(values.size());
    write(values);
    return data_;
  }

  /// Waits for the work that is queued.
  [[nodiscard]] std::vector<T> read(std::size_t count) const {
    std::vector<T> values(count);
    device_->fetch(values.data(), data_, count * sizeof(T), StreamRole::main);
    return values;
  }

  /// Waits for the work that is queued.
  [[nodiscard]] T at(std::size_t index) const {
    T value{};
    device_->fetch(&value, data_ + index, sizeof(T), StreamRole::main);
    return value;
  }

 private:
  Device* device_;
  Device::Memory memory_;
  std::size_t capacity_;
  T* data_ = nullptr;
};

}  // namespace saltation
