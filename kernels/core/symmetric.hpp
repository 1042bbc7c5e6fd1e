#pragma once

#include <array>

#include "kernels/core/rotation.hpp"

namespace saltation {

/// A symmetric tensor, in the order that ParaView expects: xx, yy, zz, xy, yz, xz.
template <class T>
struct Symmetric {
  Vec3<T> diagonal, shear;

  SALTATION_HD Symmetric& operator+=(const Symmetric& other) {
    return *this = {diagonal + other.diagonal, shear + other.shear};
  }
  friend SALTATION_HD Symmetric operator*(T factor, const Symmetric& tensor) {
    return {factor * tensor.diagonal, factor * tensor.shear};
  }
  friend SALTATION_HD Vec3<T> operator*(const Symmetric& tensor, Vec3<T> v) {
    const auto& [d, s] = tensor;
    return {dot({d.x, s.x, s.z}, v), dot({s.x, d.y, s.y}, v), dot({s.z, s.y, d.z}, v)};
  }
  template <class U>
  [[nodiscard]] SALTATION_HD Symmetric<U> as() const {
    return {diagonal.template as<U>(), shear.template as<U>()};
  }
  [[nodiscard]] SALTATION_HD T trace() const { return diagonal.x + diagonal.y + diagonal.z; }
  /// From a body's axes to the world's.
  [[nodiscard]] SALTATION_HD Symmetric turned(const Axes& axes) const {
    return turned(std::array{axes.x, axes.y, axes.z});
  }
  [[nodiscard]] SALTATION_HD Symmetric turned(const std::array<Vec3<T>, 3>& axes) const {
    const Vec3<T> x{axes[0].x, axes[1].x, axes[2].x};
    const Vec3<T> y{axes[0].y, axes[1].y, axes[2].y};
    const Vec3<T> z{axes[0].z, axes[1].z, axes[2].z};
    const Vec3<T> of_x = *this * x;
    const Vec3<T> of_y = *this * y;
    return {{dot(x, of_x), dot(y, of_y), dot(z, *this * z)},
            {dot(y, of_x), dot(z, of_y), dot(z, of_x)}};
  }
  [[nodiscard]] SALTATION_HD Symmetric inverse() const {
    const Vec3<T> x{diagonal.x, shear.x, shear.z};
    const Vec3<T> y{shear.x, diagonal.y, shear.y};
    const Vec3<T> z{shear.z, shear.y, diagonal.z};
    const Vec3<T> yz = cross(y, z);
    const Vec3<T> zx = cross(z, x);
    return (1 / dot(x, yz)) * Symmetric{{yz.x, zx.y, cross(x, y).z}, {yz.y, zx.z, yz.z}};
  }
};

/// The symmetric part of the outer product.
template <class T>
SALTATION_HD Symmetric<T> dyad(Vec3<T> a, Vec3<T> b) {
  return {{a.x * b.x, a.y * b.y, a.z * b.z},
          T(0.5) * Vec3<T>{a.x * b.y + a.y * b.x, a.y * b.z + a.z * b.y, a.x * b.z + a.z * b.x}};
}

}  // namespace saltation
