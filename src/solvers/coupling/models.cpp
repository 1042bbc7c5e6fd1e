#include "solvers/coupling/model.hpp"

namespace saltation {

int ghost_cells_for(const Coupling& /*coupling*/) { return 0; }

std::unique_ptr<CouplingModel> make_model(const CoupledParts& /*parts*/, const Start& /*start*/) {
  throw Error(ExitCode::bad_input, "coupling.model: not available in this version");
}

double model_bytes(const Case& /*setup*/) { return 0; }

}  // namespace saltation
