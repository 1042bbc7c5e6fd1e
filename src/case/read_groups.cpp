#include <algorithm>
#include <map>
#include <numbers>

#include "base/error.hpp"
#include "base/text.hpp"
#include "case/grain_file.hpp"
#include "case/sections.hpp"
#include "case/shapes.hpp"

namespace saltation {
namespace {

constexpr double densest_fill = 0.55;
constexpr double max_size_ratio = 1000;
constexpr double max_diameters_across = 1e9;
constexpr double max_grains = 1e12;
/// The share of a length that rounding may account for.
constexpr double rounding = 1e-9;
constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

using Centres = std::map<std::array<double, 3>, const Node*>;

Vec3d wrapped(Vec3d point, const Domain& domain) {
  for (int axis = 0; axis < 3; ++axis) {
    const double period = domain.max[axis] - domain.min[axis];
    if (domain.periodic[axis])
      point[axis] -= period * std::floor((point[axis] - domain.min[axis]) / period);
  }
  return point;
}

/// Why a grain's centre cannot be there, or nothing.
std::string misplacement(Vec3d centre, const Draft& draft) {
  if (!draft.domain) return "";
  const Domain& domain = draft.result.domain;
  const double slack = rounding * longest_side(*draft.domain);
  for (int axis = 0; axis < 3; ++axis) {
    const bool outside =
        centre[axis] < domain.min[axis] - slack || centre[axis] > domain.max[axis] + slack;
    if (!outside || domain.periodic[axis]) continue;
    return fmt::format(
        "{} lies outside the domain, whose {} runs from {:g} to {:g} m; check its unit, or widen "
        "the domain",
        point_text(centre), "xyz"[axis], domain.min[axis], domain.max[axis]);
  }
  for (const Wall& wall : draft.result.walls) {
    const auto* plane = std::get_if<Plane>(&wall.shape);
    if (plane != nullptr && wall.acts_on_grains && wall.active_from == 0 &&
        dot(wrapped(centre, domain) - wall.start.moved(plane->point),
            wall.start.turned(plane->normal)) < -slack) {
      return fmt::format(
          "{} lies behind the plane {}, which is solid there; move it, or reverse the plane's "
          "normal",
          point_text(centre), in_quotes(wall.name));
    }
  }
  return "";
}

/// A plane that is there at the start and has all of the region behind it, or null.
const Wall* plane_that_buries(const Region& region, const std::vector<Wall>& walls) {
  for (const Wall& wall : walls) {
    const auto* plane = std::get_if<Plane>(&wall.shape);
    if (plane == nullptr || !wall.acts_on_grains || wall.active_from != 0) continue;
    const Vec3d normal = wall.start.turned(plane->normal);
    const double clear = reach_along(region, normal) - dot(wall.start.moved(plane->point), normal);
    if (clear <= rounding * width(region)) return &wall;
  }
  return nullptr;
}

/// What the rows of a list or a file come to.
struct Survey {
  std::int64_t count = 0, sized = 0, misplaced = 0;
  Diameter sizes{std::numeric_limits<double>::infinity(), 0, false};
  std::string first_misplacement;
};

class GroupReader {
 public:
  GroupReader(const Node& node, Draft& draft, Centres& centres)
      : node_(node), draft_(draft), problems_(draft.problems), centres_(centres) {}

  Group read() {
    group_ = {
        .name = node_["name"].text,
        .origin = node_.origin(),
        .material = look_up(node_["material"], draft_.root["materials"], "material", problems_),
        .diameter = read_diameter(node_["diameter"], problems_),
        .velocity = node_["velocity"].vector(),
        .spin = node_["spin"].vector(),
        .velocity_noise = node_["velocity_noise"].number};
    if (node_["temperature"].valid) group_.temperature = node_["temperature"].number;
    group_.fixed = node_["fixed"].text == "true";
    if (node_["coarse_grain"].valid) coarsen(node_["coarse_grain"]);
    if (node_["list"].given()) {
      read_list(node_["list"]);
    } else if (node_["file"].given()) {
      read_file(node_["file"]);
    } else if (node_["stream"].given()) {
      require_diameter();
      read_stream(node_["stream"]);
      note_speed({});
    } else if (node_["lattice"].given() || node_["fill"].given()) {
      require_diameter();
      node_["fill"].given() ? read_fill(node_["fill"]) : read_lattice(node_["lattice"]);
      if (group_.count > 0) note_speed({});
    }
    check_curve_is_met(node_["diameter"], group_, problems_);
    return std::move(group_);
  }

 private:
  void coarsen(const Node& node) {
    const double factor = node.number;
    if (factor == 1) return;
    if (!node_["fill"].given() && !node_["stream"].given()) {
      return problems_.error(node,
                             "needs a \"fill\" or a \"stream\", as grains whose places are "
                             "given would overlap; write the large grains themselves");
    }
    if (draft_.root["contacts"]["model"].text == "linear") {
      problems_.warn(node,
                     fmt::format("leaves the linear law's stiffnesses as they are; for the same "
                                 "overlaps, write them {:g} times those of the real grains",
                                 factor));
    }
    real_grains_ = factor * factor * factor;
    Diameter& sizes = group_.diameter;
    sizes.min *= factor;
    sizes.max *= factor;
    for (SizeClass& part : sizes.classes) {
      part.min *= factor;
      part.max *= factor;
    }
  }

  void require_diameter() {
    if (!node_["diameter"].given())
      problems_.error(node_, "\"diameter\" is missing; add it, such as \"4 mm\"");
  }

  void note_speed(const GrainRow& row) {
    const double speed =
        length(row.velocity.value_or(group_.velocity)) +
        std::numbers::sqrt3 * group_.velocity_noise +
        length(row.spin.value_or(group_.spin)) * row.diameter.value_or(group_.diameter.max) / 2;
    draft_.fastest_grain = std::max(draft_.fastest_grain, speed);
  }

  void survey_row(const GrainRow& row) {
    note_speed(row);
    ++survey_.count;
    if (row.diameter) {
      ++survey_.sized;
      survey_.sizes.min = std::min(survey_.sizes.min, *row.diameter);
      survey_.sizes.max = std::max(survey_.sizes.max, *row.diameter);
    }
    const std::string why = misplacement(row.position, draft_);
    if (!why.empty() && survey_.misplaced++ == 0)
      survey_.first_misplacement = fmt::format("the centre of row {} at {}", survey_.count, why);
  }

  void conclude_survey(const Node& source) {
    group_.count = survey_.count;
    if (survey_.sized == 0) require_diameter();
    if (survey_.sized > 0) group_.diameter = survey_.sizes;
    if (survey_.misplaced == 0) return;
    const auto others =
        survey_.misplaced > 1 ? fmt::format(" ({} rows are misplaced)", survey_.misplaced) : "";
    problems_.error(source, "{}{}", survey_.first_misplacement, others);
  }

  static GrainRow read_row(const Node& node) {
    GrainRow row{node["position"].vector()};
    if (node["diameter"].given()) row.diameter = node["diameter"].number;
    if (node["velocity"].given()) row.velocity = node["velocity"].vector();
    if (node["spin"].given()) row.spin = node["spin"].vector();
    return row;
  }

  void check_centre_is_free(const Node& position) {
    if (!position.valid) return;
    const Vec3d centre =
        draft_.domain ? wrapped(position.vector(), draft_.result.domain) : position.vector();
    const auto [first, fresh] =
        centres_.emplace(std::array{centre.x, centre.y, centre.z}, &position);
    if (!fresh)
      problems_.error(position, "is also the centre of {}; move one of them",
                      first->second->parent->path());
  }

  void read_list(const Node& list) {
    if (!list.valid && list.children.empty()) return;
    const bool any_sized = std::any_of(list.children.begin(), list.children.end(),
                                       [](const Node& row) { return row["diameter"].given(); });
    const Node& common = node_["diameter"];
    ListSource source;
    for (const Node& node : list.children) {
      GrainRow& row = source.rows.emplace_back(read_row(node));
      if (any_sized && !row.diameter) {
        row.diameter = common.number;
        if (!common.given() || common.kind == Node::Kind::map) {
          problems_.error(
              node,
              "has no diameter, though other rows do; add one, or give the group a single size");
        }
      }
      survey_row(row);
      check_centre_is_free(node["position"]);
    }
    conclude_survey(list);
    group_.source = std::move(source);
  }

  void read_file(const Node& file) {
    if (!file.valid) return;
    try {
      const auto visit = [&](const GrainRow& row) { survey_row(row); };
      for (const auto& remark : for_each_grain(file.text, visit)) problems_.warn(file, remark);
    } catch (const Error& error) {
      return problems_.error(file, "{}", error.what());
    }
    if (survey_.count == 0)
      return problems_.error(file, "{} holds no grains; add rows, or name another file",
                             excerpt(file.text, 300));
    if (survey_.sized > 0 && node_["diameter"].given()) {
      problems_.warn(node_["diameter"], "has no effect; the file gives the sizes");
    }
    conclude_survey(file);
    group_.source = FileSource{file.text};
  }

  void set_count(const Node& node, double count) {
    if (count > max_grains)
      problems_.error(node, "{:g} grains are past the limit of 1e12; ask for fewer", count);
    if (count <= max_grains) group_.count = static_cast<std::int64_t>(count);
  }

  void read_lattice(const Node& node) {
    const Vec3d counts = node["counts"].vector();
    set_count(node["counts"], counts.x * counts.y * counts.z);
    if (!node.valid || !draft_.domain) return;
    const LatticeSource lattice{node["origin"].vector(), node["spacing"].vector(),
                                counts.as<std::int64_t>()};
    group_.source = lattice;
    Vec3d reach{};
    for (int axis = 0; axis < 3; ++axis) {
      reach[axis] = (counts[axis] - 1) * lattice.spacing[axis];
      const double period = draft_.domain->max[axis] - draft_.domain->min[axis];
      const double least_gap = std::min(lattice.spacing[axis], group_.diameter.min) / 2;
      if (draft_.result.domain.periodic[axis] && counts[axis] > 1 &&
          period - reach[axis] < least_gap) {
        problems_.error(
            node["counts"],
            "{} sites along {} wrap onto one another in the period of {:g} m; write at most {}",
            counts[axis], "xyz"[axis], period,
            std::max(1.0, std::floor((period - least_gap) / lattice.spacing[axis]) + 1));
      }
    }
    for (const Vec3d corner : corners({lattice.origin, lattice.origin + reach})) {
      const std::string why = misplacement(corner, draft_);
      if (!why.empty()) return problems_.error(node, "the site at {}", why);
    }
  }

  [[nodiscard]] bool lasts(const Wall& wall) const {
    const auto vanishes = [&](const Node& node) {
      return node.key == wall.name && node["active"]["until"].given();
    };
    return !wall.moves() && std::ranges::none_of(draft_.root["walls"].children, vanishes);
  }

  bool check_region(const Node& node, const Region& region) {
    if (!check_inside_domain(node, region, draft_)) return false;
    // A plane may yet move out of a stream's way, or vanish.
    const Wall* wall = plane_that_buries(region, draft_.result.walls);
    if (wall != nullptr && (group_.stream() == nullptr || lasts(*wall))) {
      problems_.error(node,
                      "lies wholly behind the plane {}, which is solid there; move it, or reverse "
                      "the plane's normal",
                      in_quotes(wall->name));
      return false;
    }
    const bool narrow = width(region) * (1 + rounding) < group_.diameter.max;
    if (narrow)
      problems_.error(node,
                      "is {:g} m across, too narrow for a grain of {:g} m; widen it, or check the "
                      "diameter's unit",
                      width(region), group_.diameter.max);
    return !narrow;
  }

  void read_fill(const Node& node) {
    // Until it is known, the count stands at two, so that a missing contact pair is still reported.
    group_.count = node["count"].number <= 1 ? static_cast<std::int64_t>(node["count"].number) : 2;
    const auto region = read_region(node["region"], problems_);
    if (!region || !check_region(node["region"], *region) || !node.valid) return;
    group_.source = FillSource{*region};
    const double grain = mean_volume(group_.diameter);
    const double density = group_.material == unknown_index
                               ? unknown
                               : draft_.result.materials[group_.material].density;
    const Node& amount = node["count"].given()  ? node["count"]
                         : node["mass"].given() ? node["mass"]
                                                : node["fraction"];
    const double each = amount.key == "count"  ? real_grains_
                        : amount.key == "mass" ? density * grain
                                               : grain / volume(*region);
    const double count = std::round(amount.number / each);
    const double most = densest_fill * volume(*region) / grain;
    if (count > std::ceil(most)) {
      return problems_.error(
          amount,
          "{:.0f} grains would take up {:.1f}% of the region, past the limit of "
          "{:.0f}%; at most {:.0f} would fit, so ask for fewer or enlarge the region",
          count, 100 * count * grain / volume(*region), 100 * densest_fill, std::floor(most));
    }
    if (count == 0 && amount.number > 0) {
      const bool share = amount.key == "fraction";
      return problems_.error(amount, "comes to less than one grain; ask for at least {:.3g}{}",
                             share ? 100 * each : each,
                             share                  ? "%"
                             : amount.key == "mass" ? " kg"
                                                    : "");
    }
    set_count(amount, count);
  }

  void read_stream(const Node& node) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    const auto region = read_region(node["region"], problems_);
    const bool by_mass = node["mass_rate"].given();
    group_.source =
        StreamSource{region.value_or(Region{}),
                     by_mass ? node["mass_rate"].number : node["rate"].number / real_grains_,
                     by_mass,
                     node["from"].number,
                     node["until"].number_or(endless),
                     std::ceil(node["count"].number_or(endless) / real_grains_),
                     node["mass"].number_or(endless)};
    check_time_span(node, problems_);
    if (region) check_region(node["region"], *region);
    if (group_.material == unknown_index) return;
    const double lightest =
        draft_.result.materials[group_.material].density * sphere_volume(group_.diameter.min);
    if (node["mass"].number < lightest / 2) {
      problems_.error(node["mass"], "comes to less than one grain; ask for at least {:.3g} kg",
                      lightest);
    }
  }

  const Node& node_;
  Draft& draft_;
  Problems& problems_;
  Centres& centres_;
  Group group_{};
  Survey survey_;
  double real_grains_ = 1;  ///< That each simulated one stands for.
};

/// Positions are fixed point, with one resolution for all grains.
void check_sizes(Draft& draft) {
  double smallest = std::numeric_limits<double>::infinity();
  double largest = 0;
  for (const Group& group : draft.result.groups) {
    if (!group.has_grains()) continue;
    smallest = std::min(smallest, group.diameter.min);
    largest = std::max(largest, group.diameter.max);
  }
  if (largest > max_size_ratio * smallest * (1 + rounding)) {
    return draft.problems.error(draft.root["particles"],
                                "diameters run from {:g} to {:g} m, past the limit of {} for their "
                                "ratio; check their units",
                                smallest, largest, max_size_ratio);
  }
  if (!draft.domain || largest == 0) return;
  if (longest_side(*draft.domain) > max_diameters_across * largest) {
    draft.problems.error(draft.root["domain"],
                         "spans {:.3g} of the largest diameters, past the limit of 1e9; shrink it",
                         longest_side(*draft.domain) / largest);
  }
  for (int axis = 0; axis < 3; ++axis) {
    const double period = draft.domain->max[axis] - draft.domain->min[axis];
    if (!draft.result.domain.periodic[axis] || period > largest) continue;
    draft.problems.error(draft.root["domain"]["periodic"],
                         "a grain of {:g} m would touch itself across the period of {:g} m along "
                         "{}; lengthen the domain",
                         largest, period, "xyz"[axis]);
  }
}

}  // namespace

void read_groups(Draft& draft) {
  const Node& list = draft.root["particles"];
  check_names_differ(list, draft.problems);
  Centres centres;
  for (const Node& node : list.children)
    draft.result.groups.push_back(GroupReader(node, draft, centres).read());
  check_sizes(draft);
}

}  // namespace saltation
