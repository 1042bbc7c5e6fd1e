#pragma once

#include <functional>

#include "parallel/ranks.hpp"

namespace saltation {

/// Sends a request to the first rank, and waits for its answer.
Bytes ask_first(const Ranks& ranks, const Bytes& request);

/// For the first rank: answers the requests that have come, and waits for no others.
void answer_requests(const Ranks& ranks,
                     const std::function<Bytes(int rank, const Bytes& request)>& answer);

}  // namespace saltation
