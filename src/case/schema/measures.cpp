#include "case/schema/table.hpp"

namespace saltation::keys {

Sections of_measures() { return {{"measure", {}}}; }

}  // namespace saltation::keys
