#pragma once

#include "parallel/ranks.hpp"

namespace saltation {

/// The tests hold on any number of ranks.
inline const Ranks& world() {
  static const MpiSession session;
  static const Ranks ranks;
  return ranks;
}

}  // namespace saltation
