#include "output/summary.hpp"

#include <array>
#include <nlohmann/json.hpp>

namespace saltation {
namespace {

constexpr int summary_format = 1;
constexpr std::array status_names{"finished", "unstable", "stopped", "failed"};

}  // namespace

std::string to_json(const Summary& summary) {
  const nlohmann::ordered_json json{
      {"format", summary_format},
      {"version", SALTATION_VERSION},
      {"name", summary.name},
      {"status", status_names.at(static_cast<std::size_t>(summary.status))},
      {"steps", summary.steps},
      {"time", summary.time},
      {"time_step", summary.time_step},
      {"particles", summary.particles},
      {"cells", summary.cells},
      {"groups", summary.groups},
      {"state_hash", summary.state_hash},
      {"ranks", summary.ranks},
      {"threads", summary.threads},
      {"backend", summary.backend},
      {"device", summary.device},
      {"transport", summary.transport},
      {"schedule", summary.schedule},
      {"rebuilds", summary.rebuilds},
      {"wall_seconds", summary.wall_seconds},
      {"stepping_seconds", summary.stepping_seconds},
      {"output_wait_seconds", summary.output_wait_seconds},
      {"particle_steps_per_second", summary.particle_steps_per_second},
      {"cell_updates_per_second", summary.cell_updates_per_second},
      {"peak_host_bytes", summary.peak_host_bytes},
      {"peak_device_bytes", summary.peak_device_bytes},
  };
  // Names come from the case file, which need not be valid UTF-8.
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace saltation
