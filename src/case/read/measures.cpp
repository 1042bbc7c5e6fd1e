#include "case/read/sections.hpp"

namespace saltation {

void read_measures(Draft& /*draft*/) {}

}  // namespace saltation
