#include "app/disk_estimate.hpp"

#include <cmath>

#include "case/coupling_numbers.hpp"
#include "case/series_columns.hpp"
#include "case/streams.hpp"
#include "solvers/particles/probes/read_off_bytes.hpp"

namespace saltation {
namespace {

double grid_frame_bytes(const Case& setup) {
  if (!setup.grid) return 0;
  const Case seen = on_grid(setup);
  double per_cell = 0;
  for (const std::string& field : seen.output.fields) per_cell += field == "velocity" ? 12 : 4;
  return per_cell * static_cast<double>(setup.cells());
}

}  // namespace

double count_due(const Cadence& cadence, Step steps) {
  if (cadence.interval == 0 || cadence.from > steps) return 0;
  const auto span = static_cast<double>(std::min(cadence.until, steps) - cadence.from);
  return std::ceil(span / cadence.interval - 1e-9) + 1;
}

double disk_bytes(const Case& setup) {
  constexpr double per_grain = 85;
  constexpr double per_triangle = 109;
  double frame = per_grain * static_cast<double>(most_particles(setup)) + grid_frame_bytes(setup) +
                 read_off_file_bytes(setup);
  for (const Wall& wall : setup.walls) {
    const auto* mesh = std::get_if<Mesh>(&wall.shape);
    frame += per_triangle * (mesh != nullptr ? static_cast<double>(mesh->triangles->size()) : 128);
  }
  const auto columns = static_cast<double>(series_columns(setup).size());
  const double record =
      std::min(4 * static_cast<double>(setup.steps), setup.execution.record_budget);
  return count_due(setup.output.snapshots, setup.steps) * frame +
         count_due(setup.output.series, setup.steps) * 20 * columns +
         (setup.execution.record ? record : 0);
}

}  // namespace saltation
