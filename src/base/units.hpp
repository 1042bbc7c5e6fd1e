#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace saltation {

/// Angle counts as a dimension, so that "2 Hz" cannot pass for "2 rad/s".
struct Dimension {
  int mass = 0, length = 0, time = 0, temperature = 0, angle = 0, data = 0;

  friend constexpr bool operator==(const Dimension&, const Dimension&) = default;
};

namespace dimension {
inline constexpr Dimension none{};
inline constexpr Dimension mass{.mass = 1};
inline constexpr Dimension length{.length = 1};
inline constexpr Dimension time{.time = 1};
inline constexpr Dimension temperature{.temperature = 1};
inline constexpr Dimension angle{.angle = 1};
inline constexpr Dimension data{.data = 1};  ///< In bytes.
inline constexpr Dimension frequency{.time = -1};
inline constexpr Dimension mass_rate{.mass = 1, .time = -1};
inline constexpr Dimension speed{.length = 1, .time = -1};
inline constexpr Dimension angular_speed{.time = -1, .angle = 1};
inline constexpr Dimension acceleration{.length = 1, .time = -2};
inline constexpr Dimension density{.mass = 1, .length = -3};
inline constexpr Dimension force{.mass = 1, .length = 1, .time = -2};
inline constexpr Dimension pressure{.mass = 1, .length = -1, .time = -2};
inline constexpr Dimension wear{.mass = -1, .length = 1, .time = 2};
inline constexpr Dimension stiffness{.mass = 1, .time = -2};
inline constexpr Dimension viscosity{.mass = 1, .length = -1, .time = -1};
inline constexpr Dimension diffusivity{.length = 2, .time = -1};
inline constexpr Dimension power{.mass = 1, .length = 2, .time = -3};
inline constexpr Dimension heat_flux{.mass = 1, .time = -3};
inline constexpr Dimension power_density{.mass = 1, .length = -1, .time = -3};
inline constexpr Dimension conductivity{.mass = 1, .length = 1, .time = -3, .temperature = -1};
inline constexpr Dimension heat_capacity{.length = 2, .time = -2, .temperature = -1};
inline constexpr Dimension expansion{.temperature = -1};
}  // namespace dimension

/// One of it is `factor` * 10^`decade` + `offset` in SI. The decade is kept apart so that "4 mm"
/// is exactly the double 4e-3.
struct Unit {
  Dimension dimension;
  int decade = 0;
  double factor = 1;
  double offset = 0;
};

/// "mm", "kg/m3", "mPa s", "W/(m K)". All that follows a slash divides.
std::optional<Unit> parse_unit(std::string_view text);

/// A finite decimal number in `unit`, as SI, whatever the locale. Takes "1.e3", "+.5" and "1_000".
std::optional<double> parse_number(std::string_view text, const Unit& unit = {});

/// "4 mm", "2h" or a bare number, as SI. Throws an Error that gives the cause and the cure, to
/// which the caller adds the place. As a `difference`, "5 degC" is 5 K.
double parse_quantity(std::string_view text, Dimension expected, bool difference = false);

/// "a length".
std::string name_of(Dimension dimension);
/// `a length, such as "4 mm"`.
std::string describe(Dimension dimension);

}  // namespace saltation
