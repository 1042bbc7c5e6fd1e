#include "base/log.hpp"

#include <atomic>
#include <iostream>

namespace saltation {
namespace {

std::atomic<Verbosity> current{Verbosity::everything};

}  // namespace

void set_verbosity(Verbosity verbosity) { current = verbosity; }
Verbosity verbosity() { return current; }

void inform(std::string_view line) {
  if (current == Verbosity::everything) std::cout << line << '\n' << std::flush;
}

void warn(std::string_view line) {
  if (current != Verbosity::silent) std::cerr << "warning: " << line << '\n';
}

}  // namespace saltation
