#pragma once

// What Linux says of this machine and this process.

#include <cstddef>
#include <string>

namespace saltation {

std::string host_name();
std::string processor_name();

/// How many cores this thread, or another process, may run on. The hardware threads of a core count
/// as one.
int allowed_cores(int process = 0);

/// What the system could still hand out, within any limit of this job's control group.
std::size_t available_host_bytes();
/// The most that this process has held.
std::size_t peak_host_bytes();

}  // namespace saltation
