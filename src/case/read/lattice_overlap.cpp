#include "case/read/lattice_overlap.hpp"

#include <algorithm>
#include <cmath>

namespace saltation {
namespace {

/// Of the diameter. A lattice that is pressed on purpose overlaps by less.
constexpr double suspicious_overlap = 0.05;
/// Fixed grains may overlap, as in a rough wall, but each still lists all that it touches.
constexpr double most_sites_in_reach = 1000;

/// Between neighbouring sites, also across a periodic face; infinite for a single site.
double least_distance(const LatticeSource& lattice, const Domain& domain) {
  double least = std::numeric_limits<double>::infinity();
  for (int axis = 0; axis < 3; ++axis) {
    if (lattice.counts[axis] < 2) continue;
    least = std::min(least, lattice.spacing[axis]);
    if (!domain.periodic.at(axis)) continue;
    const double reach = static_cast<double>(lattice.counts[axis] - 1) * lattice.spacing[axis];
    least = std::min(least, domain.max[axis] - domain.min[axis] - reach);
  }
  return least;
}

double sites_within(const LatticeSource& lattice, double distance) {
  double sites = 1;
  for (int axis = 0; axis < 3; ++axis) {
    sites *= std::min(static_cast<double>(lattice.counts[axis]),
                      2 * std::floor(distance / lattice.spacing[axis]) + 1);
  }
  return sites;
}

void check_overlap(const Node& spacing, const Group& group, Draft& draft) {
  const auto& lattice = std::get<LatticeSource>(group.source);
  const double distance = least_distance(lattice, draft.result.domain);
  const double smallest = group.diameter.min;
  const double largest = group.diameter.max;
  const std::string finding = fmt::format("sites are {:g} m apart, so grains of {}{:g} m overlap",
                                          distance, smallest < largest ? "up to " : "", largest);
  const auto* cure = "keep them a diameter apart, also across periodic faces, and check the units";
  if (group.fixed ? sites_within(lattice, smallest) > most_sites_in_reach
                  : distance < (1 - draft.result.contacts.max_overlap) * smallest) {
    draft.problems.error(spacing, "{}; {}", finding, cure);
  } else if (!group.fixed && distance < (1 - suspicious_overlap) * largest) {
    draft.problems.warn(spacing, "{}, and will fly apart; {}", finding, cure);
  }
}

}  // namespace

void check_lattice_overlaps(Draft& draft) {
  // The grains of a resumed run have left their sites.
  if (!draft.resumed.empty()) return;
  for (const Node& node : draft.root["particles"].children) {
    const Group& group = *std::ranges::find(draft.result.groups, node["name"].text, &Group::name);
    if (node["lattice"].given() && group.count > 0)
      check_overlap(node["lattice"]["spacing"], group, draft);
  }
}

}  // namespace saltation
