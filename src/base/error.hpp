#pragma once

#include <fmt/core.h>

#include <functional>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>

namespace saltation {

enum class ExitCode { finished = 0, bad_input = 2, unstable = 3, machine = 4, stopped = 75 };

/// Ends the program with a message for the user: where, what, and what to do.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  template <class... Args>
  Error(ExitCode code, fmt::format_string<Args...> format, Args&&... args)
      : Error(code, fmt::format(format, std::forward<Args>(args)...)) {}
  [[nodiscard]] ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

[[noreturn]] inline void refuse_input(const std::string& message) {
  throw Error(ExitCode::bad_input, message);
}
template <class... Args>
[[noreturn]] void refuse_input(fmt::format_string<Args...> format, Args&&... args) {
  refuse_input(fmt::format(format, std::forward<Args>(args)...));
}

/// Runs `work`, and returns whatever it throws as an Error.
inline std::optional<Error> failure_of(const std::function<void()>& work,
                                       const char* if_out_of_memory) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return Error(ExitCode::machine, if_out_of_memory);
  } catch (const std::exception& error) {
    return Error(ExitCode::machine, error.what());
  }
}

}  // namespace saltation
