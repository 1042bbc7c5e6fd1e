#pragma once

#include "kernels/particles/contact.hpp"
#include "kernels/particles/laws/coefficients.hpp"

namespace saltation {

/// Springs and dashpots of constant stiffness (Cundall and Strack 1979).
struct Linear {
  static Coefficients coefficients(const PairProperties& pair) {
    return {pair.stiffness, pair.tangential_stiffness, 1, 0};
  }

  SALTATION_HD static Patch patch(const Pairing& /*pair*/, const Touch& /*touch*/,
                                  float /*approach*/) {
    return {1, 1, 1};
  }
};

}  // namespace saltation
