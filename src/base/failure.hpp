#pragma once

#include <functional>
#include <new>
#include <optional>

#include "base/error.hpp"

namespace saltation {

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
