#include <algorithm>

#include "case/sections.hpp"
#include "case/shapes.hpp"

namespace saltation {

void read_sinks(Draft& draft) {
  const Node& list = draft.root["sinks"];
  if (!list.children.empty() && draft.root["grid"].given() && draft.result.groups.empty()) {
    return draft.problems.error(list,
                                "sinks take grains, and this case has none; "
                                "remove them, or use an outlet or a heat source");
  }
  check_names_differ(list, draft.problems);
  for (const Node& node : list.children) {
    const auto region = read_region(node["region"], draft.problems);
    if (!region || !draft.domain) continue;
    const Vec3d shared = shared_sides(bounds(*region), *draft.domain);
    if (std::min({shared.x, shared.y, shared.z}) <= 0) {
      draft.problems.error(node["region"],
                           "lies outside the domain, where no grain can enter it; check its unit, "
                           "or widen the domain");
    }
    draft.result.sinks.push_back({node["name"].text, *region});
  }
}

}  // namespace saltation
