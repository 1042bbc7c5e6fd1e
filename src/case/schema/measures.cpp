#include "case/schema/table.hpp"

namespace saltation::keys {

Sections of_measures() {
  // clang-format off
  return {
    {"measure", {
      required("column", several(Count::one_or_list, {Scalar::column}),
               "The columns of a list are summed. A minus in front turns one round."),
      optional("take", word("last mean slope max min"), "last", "What is taken from the rows."),
      optional("from", instant, "The run's time at which the rows begin."),
      optional("until", instant, "The run's time at which they end."),
      optional("stage", name, "Takes only the rows of this stage."),
      optional("per", {Scalar::reading}, "Divides the result, such as `12.57 cm2` for a stress."),
      optional("unit", name, "In which the result is shown, such as `kW`. Files keep SI.")}}};
  // clang-format on
}

}  // namespace saltation::keys
