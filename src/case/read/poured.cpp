// The sources whose grains find places of their own in a region.

#include <algorithm>

#include "base/text.hpp"
#include "case/derived/room_plan.hpp"
#include "case/derived/shapes.hpp"
#include "case/derived/size_quotas.hpp"
#include "case/read/over_time.hpp"
#include "case/read/sources.hpp"

namespace saltation {
namespace {

constexpr double densest_fill = 0.55;

/// A plane that is there at the start and has all of the region behind it, or null.
const Wall* plane_that_buries(const Region& region, const std::vector<Wall>& walls) {
  for (const Wall& wall : walls) {
    const auto* plane = std::get_if<Plane>(&wall.shape);
    if (plane == nullptr || !wall.acts_on_grains || wall.active_from != 0) continue;
    const Vec3d normal = wall.start.turned(plane->normal);
    const double clear = reach_along(region, normal) - dot(wall.start.moved(plane->point), normal);
    if (clear <= rounding_share * width(region)) return &wall;
  }
  return nullptr;
}

bool lasts(const Wall& wall, const Draft& draft) {
  const auto vanishes = [&](const Node& node) {
    return node.key == wall.name && node["active"]["until"].given();
  };
  return !wall.moves() && std::ranges::none_of(draft.root["walls"].children, vanishes);
}

bool check_region(const Node& node, const Region& region, const GroupDraft& own) {
  if (!check_inside_domain(node, region, own.draft)) return false;
  // A plane may yet move out of a stream's way, or vanish.
  const Wall* wall = plane_that_buries(region, own.draft.result.walls);
  if (wall != nullptr && (own.group.stream() == nullptr || lasts(*wall, own.draft))) {
    own.problems.error(node,
                       "lies wholly behind the plane {}, which is solid there; move it, or reverse "
                       "the plane's normal",
                       in_quotes(wall->name));
    return false;
  }
  const bool narrow = width(region) * (1 + rounding_share) < own.widest();
  if (narrow)
    own.problems.error(node,
                       "is {:g} m across, too narrow for a grain of {:g} m; widen it, or check the "
                       "unit of the diameter, or of the shape's file",
                       width(region), own.widest());
  return !narrow;
}

/// Where grains are poured: into a region, or into the box round the wall that is to hold them.
std::optional<FillSource> read_place(const Node& node, const GroupDraft& own) {
  Draft& draft = own.draft;
  FillSource place;
  if (node["inside"].given()) {
    place.inside = read_holder(node["inside"], draft);
    if (!place.inside || !draft.domain || draft.problems.any()) return std::nullopt;
    const Wall& wall = draft.result.walls[*place.inside];
    place.region = bounds_in_domain(wall, wall.start, draft.result.domain);
    // A stream's wall may yet move into the domain.
    if (own.group.stream() != nullptr && wall.moves()) return place;
  } else if (const auto region = read_region(node, draft)) {
    place.region = *region;
  } else {
    return std::nullopt;
  }
  return check_region(node, place.region, own) ? std::optional(place) : std::nullopt;
}

/// The volume of the region that solids, planes and a vessel leave to a fill.
double free_room(const Node& node, const FillSource& fill, const GroupDraft& own) {
  if (own.problems.any()) return volume(fill.region);
  const Case& setup = own.draft.result;
  const RoomPlan plan(setup, fill);
  for (const Index wall : plan.doubtful) {
    own.problems.warn(node,
                      "lies largely inside {}, which is taken as solid; write \"solid: "
                      "outside\" on that if it is a vessel, or else \"solid: true\"",
                      in_quotes(setup.walls[wall].name));
  }
  if (plan.free_share > 0) return plan.free_share * volume(fill.region);
  own.problems.error(node,
                     "the walls leave no room in it, so 0 would fit; move it clear of the "
                     "solid ones, or write \"solid: false\" on one that is hollow");
  return unknown;
}

/// `each` is what one grain comes to.
void refuse_less_than_a_grain(const Node& amount, double each, Problems& problems) {
  const bool share = amount.key == "fraction";
  const char* unit = amount.key == "mass" ? " kg" : "";
  problems.error(amount, "comes to less than one grain; ask for at least {:.3g}{}",
                 share ? 100 * each : each, share ? "%" : unit);
}

}  // namespace

void read_fill(const Node& node, GroupDraft& own) {
  // Until it is known, the count stands at two, so that a missing contact pair is still reported.
  own.group.count = node["count"].number <= 1 ? static_cast<std::int64_t>(node["count"].number) : 2;
  std::optional<FillSource> fill = read_place(node["region"], own);
  if (!fill || !node.valid) return;
  const double free = free_room(node["region"], *fill, own);
  // How many fit among walls is known only once they have been pushed apart.
  const double room = node["fraction"].given() ? free : volume(fill->region);
  const double grain = own.group.placed_together() * mean_volume(own.group.diameter);
  const double density = own.group.material == unknown_index
                             ? unknown
                             : own.draft.result.materials[own.group.material].density;
  const Node& amount = node["count"].given()  ? node["count"]
                       : node["mass"].given() ? node["mass"]
                                              : node["fraction"];
  const double each = amount.key == "count"  ? own.real_grains
                      : amount.key == "mass" ? density * grain
                                             : grain / room;
  double count = std::round(amount.number / each);
  const double most = densest_fill * room / grain;
  if (count > std::ceil(most)) {
    return own.problems.error(
        amount,
        "{:.0f} grains would take up {:.1f}% of the region, past the limit of "
        "{:.0f}%; at most {:.0f} would fit, so ask for fewer or enlarge the region",
        count, 100 * count * grain / room, 100 * densest_fill, std::floor(most));
  }
  if (amount.key != "count" && count <= 1e15 && !own.group.fibre) {
    fill->volume = amount.number / each * grain;
    const Diameter& sizes = own.group.diameter;
    if (sizes.min < sizes.max)
      count = static_cast<double>(count_of(size_quotas(sizes, 0, fill->volume)));
  }
  own.group.source = *fill;
  if (count == 0 && amount.number > 0) return refuse_less_than_a_grain(amount, each, own.problems);
  own.set_count(amount, count * own.group.placed_together());
}

void read_stream(const Node& node, GroupDraft& own) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  const bool by_mass = node["mass_rate"].given();
  const int spheres = own.group.placed_together();
  const auto rate_of = [&](const Node& rate) {
    return by_mass ? rate.number : spheres * rate.number / own.real_grains;
  };
  auto& stream = own.group.source.emplace<StreamSource>(
      StreamSource{Region{}, read_over_time(node[by_mass ? "mass_rate" : "rate"], rate_of), by_mass,
                   node["from"].number, node["until"].number_or(endless),
                   spheres * std::ceil(node["count"].number_or(endless) / own.real_grains),
                   node["mass"].number_or(endless)});
  check_time_span(node, own.problems);
  if (const auto place = read_place(node["region"], own)) {
    stream.region = place->region;
    stream.inside = place->inside;
  }
  if (own.group.material == unknown_index) return;
  const double lightest = spheres * own.draft.result.materials[own.group.material].density *
                          sphere_volume(own.group.diameter.min);
  if (node["mass"].number < lightest / 2)
    refuse_less_than_a_grain(node["mass"], lightest, own.problems);
}

}  // namespace saltation
