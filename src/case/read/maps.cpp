#include "case/read/maps.hpp"

namespace saltation {
namespace {

/// Archard's K / H for a K of 1e-3 and a hardness of 1 GPa.
constexpr double default_wear_coefficient = 1e-12;

/// 0 for a law that the wall does not wear by.
double read_wear_coefficient(Node& wall, const std::string& law, Problems& problems) {
  const Node& model = wall["wear"];
  if (model.text != law && model.text != "both") {
    const Node& unused = wall["wear_coefficient"][law];
    if (unused.given() && model.valid && model.text != "none") {
      problems.error(unused, "this wall wears by {} alone; write \"wear: both\", or remove it",
                     model.text);
    }
    return 0;
  }
  Node& written = wall.at("wear_coefficient");
  Node& own = written.kind == Node::Kind::map ? written.at(law) : written;
  if (!own.given()) own.set_number(default_wear_coefficient);
  return own.number;
}

}  // namespace

void read_maps(Node& node, Wall& wall, Draft& draft) {
  wall.wear = read_choice<WearModel>(node["wear"], {"none", "archard", "finnie", "both"});
  const bool wears = wall.wear != WearModel::none;
  wall.mapped = wears || node["stress"].text == "true";
  wall.wear_coefficients = {read_wear_coefficient(node, "archard", draft.problems),
                            read_wear_coefficient(node, "finnie", draft.problems)};
  if (node["wear_coefficient"].given() && !node["wear"].given()) {
    draft.problems.error(node["wear_coefficient"],
                         "needs a model; add \"wear: archard\", \"wear: finnie\" or "
                         "\"wear: both\"");
  }
  const bool grid_alone = draft.root["grid"].given() && draft.root["particles"].children.empty() &&
                          !draft.result.prior_run;
  if (wall.mapped && (grid_alone || !wall.acts_on_grains)) {
    draft.problems.error(node[wears ? "wear" : "stress"],
                         "shows what grains do to a wall, and none touch this one; remove it");
  }
}

}  // namespace saltation
