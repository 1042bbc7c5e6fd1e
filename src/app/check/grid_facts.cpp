#include "app/check/grid_facts.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/log.hpp"
#include "case/derived/lattice_numbers.hpp"

namespace saltation {

void add_grid_facts(const Case& setup, nlohmann::ordered_json& facts) {
  const Grid& grid = *setup.grid;
  const auto [flow, heat] = lattice_numbers(setup, setup.time_step);
  facts["grid"] = {grid.cells.x, grid.cells.y, grid.cells.z};
  facts["cell"] = grid.cell;
  facts["step_limit"] = grid_step_limit(setup).reason;
  if (flow) {
    facts["speed"] = grid.fluid->speed;
    facts["reynolds"] = flow->reynolds;
    facts["reynolds_length"] = flow->length;
    facts["cell_reynolds"] = flow->cell_reynolds;
    facts["mach"] = flow->mach;
    facts["relaxation_time"] = flow->relaxation_time;
  }
  if (!heat) return;
  facts["fourier"] = heat->fourier;
  if (heat->prandtl) facts["prandtl"] = *heat->prandtl;
  if (heat->rayleigh) facts["rayleigh"] = *heat->rayleigh;
  if (heat->peclet) facts["peclet"] = *heat->peclet;
}

void print_grid_facts(const Case& setup) {
  const Grid& grid = *setup.grid;
  const auto [flow, heat] = lattice_numbers(setup, setup.time_step);
  inform("cells      {}: {} x {} x {} of {:g} m", grid.count(), grid.cells.x, grid.cells.y,
         grid.cells.z, grid.cell);
  if (flow) {
    inform("fluid      Reynolds number {:.5g}, at {:g} m/s over {:g} m", flow->reynolds,
           grid.fluid->speed, flow->length);
    inform("           cell Reynolds number {:.3g}, Mach number {:.3g}, relaxation time {:.5g}",
           flow->cell_reynolds, flow->mach, flow->relaxation_time);
  }
  if (!heat) return;
  std::string line = fmt::format("heat       Fourier number {:.3g}", heat->fourier);
  if (heat->prandtl) line += fmt::format(", Prandtl number {:.3g}", *heat->prandtl);
  if (heat->rayleigh) line += fmt::format(", Rayleigh number {:.4g}", *heat->rayleigh);
  if (heat->peclet) line += fmt::format(", Peclet number {:.4g}", *heat->peclet);
  inform(line);
}

std::string role_on_grid(const Wall& wall, const Grid& grid) {
  if (!wall.acts_on_grid) return "acts only on grains";
  std::string role = "thin";
  if (wall.solid) {
    role = std::holds_alternative<Plane>(wall.shape) ? "solid behind its normal" : "solid inside";
  } else if (grid.fluid) {
    role += ", fluid on both sides";
  }
  if (wall.temperature) return fmt::format("{}; held at {:g} K", role, *wall.temperature);
  if (grid.heat) role += wall.conducts ? "; conducts" : "; insulates";
  return role;
}

std::string grid_step_note(const Case& setup) {
  const auto [step, reason] = grid_step_limit(setup);
  if (setup.time_step == rounded_down(step)) return fmt::format("limited by {}", reason);
  return fmt::format("{:.3g}% of that which gives {}", 100 * setup.time_step / step, reason);
}

}  // namespace saltation
