#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/vector_of.hpp"
#include "case/derived/shapes.hpp"
#include "case/derived/size_quotas.hpp"
#include "case/derived/streams.hpp"
#include "case/formats/sieves.hpp"
#include "case/read/sections.hpp"
#include "case/schema/keys.hpp"
#include "kernels/core/elementary.hpp"
#include "kernels/particles/insert/size_curve.hpp"

namespace saltation {
namespace {

constexpr auto backwards = "the range runs backwards; write the smaller diameter first";

/// Their shares are those of the case, by mass or by number, and need not add up to 1.
using Classes = std::vector<SizeClass>;

/// Equal steps of ln d, each weighed by Simpson's rule.
Classes lognormal_classes(const Node& node, Problems& problems) {
  constexpr double default_reach = 3;
  constexpr double longest_reach = 6;
  const double median = node["median"].number;
  const double sigma = node["sigma"].number;
  if (sigma > 1) {
    problems.warn(node["sigma"],
                  "is the standard deviation of ln d; for a geometric one of {:g}, "
                  "write {:.3g}",
                  sigma, logarithm(sigma));
  }
  const Node& limits = node["limits"];
  const double spread = exponential((limits.given() ? longest_reach : default_reach) * sigma);
  double low = median / spread;
  double high = median * spread;
  if (limits.given()) {
    if (limits.item(0) > limits.item(1)) refuse_input(backwards + decimal_comma_hint(limits));
    if (limits.item(0) > median || limits.item(1) < median || limits.item(0) == limits.item(1))
      refuse_input("the limits do not span the median of {:g} m; check their unit", median);
    low = std::max(low, limits.item(0));
    high = std::min(high, limits.item(1));
  }
  const double start = logarithm(low / median);
  const double step = logarithm(high / low) / dem::max_size_classes;
  const auto density = [&](double steps) {
    const double z = (start + steps * step) / sigma;
    return exponential(-z * z / 2);
  };
  Classes classes;
  for (int k = 0; k < dem::max_size_classes; ++k) {
    classes.push_back({k == 0 ? low : classes.back().max,
                       k + 1 == dem::max_size_classes ? high : low * exponential((k + 1) * step),
                       density(k) + 4 * density(k + 0.5) + density(k + 1)});
  }
  return classes;
}

Classes mix_classes(const Node& node, Problems& problems) {
  Classes classes;
  for (const Node& row : node.children) {
    if (row.item(0) < smallest_value)
      refuse_input("a diameter is 0; write the diameter, then its share");
    classes.push_back({row.item(0), row.item(0), row.item(1)});
  }
  check_shares(node, problems);
  std::ranges::sort(classes, {}, [](SizeClass each) { return std::pair(each.min, each.share); });
  return classes;
}

std::vector<Sieve> sieves_of(const Node& node, bool by_mass) {
  if (node.kind == Node::Kind::scalar) {
    std::ifstream input = open_input(node.text);
    return read_sieves(input, node.text, by_mass);
  }
  const auto any = [&](auto test) { return std::ranges::any_of(node.children, test); };
  const bool bare_percent =
      any([](const Node& row) { return row.item(1) > 1 + share_tolerance; }) &&
      !any([](const Node& row) { return !row.children.back().is_bare; });
  return vector_of(node.children, [&](const Node& row) {
    return Sieve{row.item(0), row.item(1) / (bare_percent ? 100 : 1)};
  });
}

void check_curve(const std::vector<Sieve>& sieves) {
  for (std::size_t i = 1; i < sieves.size(); ++i) {
    const Sieve& finer = sieves[i - 1];
    if (finer.opening == sieves[i].opening)
      refuse_input("the opening of {:g} m is repeated; keep one", finer.opening);
    if (finer.passing <= sieves[i].passing) continue;
    refuse_input(
        "{:g}% passes {:g} m but only {:g}% passes {:g} m; check whether the shares "
        "are passing or retained",
        100 * finer.passing, finer.opening, 100 * sieves[i].passing, sieves[i].opening);
  }
  if (std::abs(sieves.back().passing - 1) > share_tolerance) {
    refuse_input(
        "{:g}% passes the coarsest sieve, of {:g} m; add an opening that 100% "
        "passes, or check whether the shares are percent or fractions",
        100 * sieves.back().passing, sieves.back().opening);
  }
  if (sieves.front().passing < -share_tolerance)
    refuse_input("more than 100% is retained; check whether the shares are percent or fractions");
}

Classes sieve_classes(const Node& node, bool by_mass, Problems& problems) {
  std::vector<Sieve> sieves = sieves_of(node, by_mass);
  // Every way to write a curve gives the same bits.
  for (Sieve& sieve : sieves) sieve.passing = std::round(sieve.passing * 1e9) / 1e9;
  std::ranges::sort(sieves, {}, &Sieve::opening);
  check_curve(sieves);
  std::erase_if(sieves, [](Sieve sieve) { return sieve.opening < smallest_value; });
  if (sieves.empty()) refuse_input("there is only the pan; add the sieves above it");
  Classes classes;
  Sieve finer{sieves.front().opening / 2, 0};
  if (sieves.front().passing > 0) {
    problems.warn(node,
                  "{:g}% passes the finest sieve, and is given sizes from {:g} m "
                  "up; to choose that size, add an opening that nothing passes",
                  100 * sieves.front().passing, finer.opening);
  }
  for (const Sieve& sieve : sieves) {
    classes.push_back({finer.opening, sieve.opening, sieve.passing - finer.passing});
    finer = sieve;
  }
  return classes;
}

Diameter by_number(Classes classes, bool by_mass) {
  std::erase_if(classes, [](const SizeClass& each) { return each.share <= 0; });
  if (classes.size() > dem::max_size_classes) {
    refuse_input("{} classes are past the limit of {}; merge some", classes.size(),
                 dem::max_size_classes);
  }
  double total = 0;
  for (auto& [min, max, share] : classes) {
    if (by_mass) share /= mean_volume({min, max, true});
    total += share;
  }
  for (SizeClass& each : classes) each.share /= total;
  return {classes.front().min, classes.back().max, by_mass, classes};
}

}  // namespace

double check_shares(const Node& rows, Problems& problems) {
  const double total = sum_over(rows.children, [](const Node& row) { return row.item(1); });
  if (total < smallest_value) refuse_input("all shares are 0; make one larger");
  if (std::abs(total - 1) > 2 * share_tolerance && std::abs(total / 100 - 1) > 2 * share_tolerance)
    problems.warn(rows, "the shares add up to {:g}, and are taken as parts", total);
  return total;
}

Diameter read_diameter(const Node& node, Problems& problems) {
  if (node.kind != Node::Kind::map) return {node.number, node.number, false};
  if (!node.valid) return {unknown, unknown, false};
  const bool by_mass = node["by"].text == "mass";
  const Node& law =
      *std::ranges::find_if(node.children, [](const Node& entry) { return entry.key != "by"; });
  try {
    if (law.key == "lognormal") return by_number(lognormal_classes(law, problems), by_mass);
    if (law.key == "mix") return by_number(mix_classes(law, problems), by_mass);
    if (law.key == "sieve") return by_number(sieve_classes(law, by_mass, problems), by_mass);
    if (law.item(0) > law.item(1)) refuse_input(backwards + decimal_comma_hint(law));
    return {law.item(0), law.item(1), by_mass};
  } catch (const Error& error) {
    problems.error(law, "{}", error.what());
    return {unknown, unknown, false};
  }
}

void check_curve_is_met(const Node& node, const Group& group, Draft& draft) {
  constexpr double tolerance = 0.02;
  const Diameter& sizes = group.diameter;
  if (sizes.classes.size() < 2 || draft.problems.any()) return;
  std::vector<SizeQuota> quotas;
  if (group.stream() != nullptr) {
    const StreamSource& stream = *group.stream();
    const double end = draft.root["time"]["end"].number_or(stream.until);
    quotas = stream_quotas(stream, owed_by(stream, end), sizes,
                           draft.result.materials[group.material].density);
  } else {
    quotas = size_quotas(group);
  }
  const auto amount = [&](const SizeQuota& quota) {
    return sizes.by_mass ? quota.volume : static_cast<double>(quota.count);
  };
  const double total = sum_over(quotas, amount);
  double miss = 0;
  for (std::size_t k = 0; k < quotas.size() && total > 0; ++k) {
    const double due = share_as_written(sizes.classes[k], sizes);
    miss = std::max(miss, std::abs(amount(quotas[k]) / total - due));
  }
  if (miss <= tolerance) return;
  // Three of the largest grains are then within the tolerance.
  const double enough =
      3 / tolerance * (sizes.by_mass ? sphere_volume(sizes.max) / mean_volume(sizes) : 1);
  draft.problems.warn(node,
                      "{} whole grains cannot follow it: a class misses its share "
                      "by {:.1f}% of the whole; about {:.0f} are enough",
                      count_of(quotas), 100 * miss, enough);
}

}  // namespace saltation
