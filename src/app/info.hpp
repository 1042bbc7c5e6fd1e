#pragma once

namespace saltation {

/// Prints what this build has, and what it finds on this machine.
void info();

}  // namespace saltation
