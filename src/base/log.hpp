#pragma once

#include <fmt/core.h>

#include <string_view>

namespace saltation {

enum class Verbosity { silent, warnings, everything };

/// All ranks but the first are silent, so that a message appears once.
void set_verbosity(Verbosity verbosity);
Verbosity verbosity();

/// While it lives, this thread says nothing but warnings, on any rank, and names their subject.
class Aside {
 public:
  explicit Aside(std::string_view subject);
  ~Aside();
  Aside(const Aside&) = delete;
  Aside& operator=(const Aside&) = delete;
};

/// One line on standard output.
void inform(std::string_view line);
template <class... Args>
void inform(fmt::format_string<Args...> format, Args&&... args) {
  inform(fmt::format(format, std::forward<Args>(args)...));
}

/// One line on standard error, after "warning: ".
void warn(std::string_view line);
template <class... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
  warn(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace saltation
