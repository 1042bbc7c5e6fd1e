#include "base/host.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>
#include <optional>
#include <set>

namespace saltation {
namespace {

/// From a line such as "MemAvailable: 1024 kB".
std::optional<std::size_t> bytes_in(const char* file, std::string_view label) {
  std::ifstream input(file);
  for (std::string word; input >> word;) {
    std::size_t kibibytes = 0;
    if (word == label && input >> kibibytes) return kibibytes * 1024;
  }
  return std::nullopt;
}

}  // namespace

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::string processor_name() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "CPU";
}

int allowed_cores(int process) {
  cpu_set_t allowed;
  if (sched_getaffinity(process, sizeof allowed, &allowed) != 0) return 0;
  std::set<std::string> cores;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!CPU_ISSET(cpu, &allowed)) continue;
    std::string core = std::to_string(cpu);
    std::ifstream("/sys/devices/system/cpu/cpu" + core + "/topology/thread_siblings_list") >> core;
    cores.insert(core);
  }
  return static_cast<int>(cores.size());
}

std::size_t available_host_bytes() {
  const std::size_t bytes =
      bytes_in("/proc/meminfo", "MemAvailable:").value_or(std::numeric_limits<std::size_t>::max());
  std::size_t limit = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> limit ? std::min(bytes, limit) : bytes;
}

/// getrusage would count the launcher's memory too, which a process inherits as its peak.
std::size_t peak_host_bytes() { return bytes_in("/proc/self/status", "VmHWM:").value_or(0); }

}  // namespace saltation
