#pragma once

#include <stdexcept>
#include <string>

namespace saltation {

enum class ExitCode { finished = 0, bad_input = 2, unstable = 3, machine = 4, stopped = 75 };

/// Ends the program with a message for the user: where, what, and what to do.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

}  // namespace saltation
