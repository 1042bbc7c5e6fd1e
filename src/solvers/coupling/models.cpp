#include "solvers/coupling/model.hpp"
#include "solvers/coupling/unresolved/unresolved.hpp"

namespace saltation {

int ghost_cells_for(const Coupling& coupling) { return coupling.resolved ? 0 : Immerse::ghost_cells; }

std::unique_ptr<CouplingModel> make_model(const CoupledParts& parts, const Start& start) {
  if (parts.coupling.resolved)
    throw Error(ExitCode::bad_input, "coupling.model: resolved is not available in this version");
  return std::make_unique<Unresolved>(parts, start);
}

double model_bytes(const Case& setup) {
  return setup.grid->coupling->resolved ? 0 : Unresolved::bytes(setup);
}

}  // namespace saltation
