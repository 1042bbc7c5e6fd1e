#pragma once

#include <functional>

#include "parallel/ranks.hpp"

namespace saltation {

/// Collective. Runs `work` on every rank; if it throws on any, all throw the same Error, that of
/// the lowest rank that failed.
void together(const Ranks& ranks, const std::function<void()>& work);

/// The same, but only the first rank runs `work`.
void on_first_rank(const Ranks& ranks, const std::function<void()>& work);

}  // namespace saltation
