#pragma once

#include "kernels/particles/laws/hertz_mindlin.hpp"
#include "kernels/particles/laws/jkr.hpp"
#include "kernels/particles/laws/linear.hpp"

/// Every contact law, with its name in a case.
#define SALTATION_CONTACT_LAWS(LAW)  \
  LAW(HertzMindlin, "hertz-mindlin") \
  LAW(Jkr, "jkr")                    \
  LAW(Linear, "linear")
