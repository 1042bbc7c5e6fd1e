#pragma once

#include <map>

#include "parallel/ranks.hpp"

namespace saltation {

/// By the rank that each goes to, or has come from.
using Letters = std::map<int, Letter>;

/// Delivers letters to any ranks, which need not expect them. Collective.
///
/// Each rank sends one message for each halving of the ranks, always to the same partners, and they
/// pass on what is not theirs: the crystal router of Fox and others (1988).
[[nodiscard]] Letters relay(const Ranks& ranks, Letters letters);

}  // namespace saltation
