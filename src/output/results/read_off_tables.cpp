#include "output/results/read_off_tables.hpp"

#include <fmt/core.h>

#include <map>

#include "output/results/csv.hpp"

namespace saltation {
namespace {

std::string fields_of(const Case& setup, GrainClass grains) {
  return fmt::format("{},{:.6g},{:.6g}", csv_field(setup.groups[grains.group].name), grains.from,
                     grains.until);
}

}  // namespace

std::string residence_table(const Case& setup, const std::vector<ResidenceClass>& classes) {
  std::map<std::pair<std::size_t, std::size_t>, double> all, so_far;
  for (const ResidenceClass& ages : classes) all[{ages.sink, ages.group}] += ages.mass;
  std::string text = "sink,group,from,until,count,mass,cumulative\n";
  for (const auto& [sink, group, from, until, count, mass] : classes) {
    const double younger = so_far[{sink, group}] += mass;
    text += fmt::format("{},{},{},{},{},{},{}\n", csv_field(setup.sinks[sink].name),
                        csv_field(setup.groups[group].name), from, until, count, mass,
                        younger / all[{sink, group}]);
  }
  return text;
}

std::string product_table(const Case& setup, const std::vector<ProductClass>& classes) {
  std::map<std::pair<std::size_t, std::size_t>, double> all, so_far;
  for (const ProductClass& row : classes) all[{row.sink, row.grains.group}] += row.mass;
  std::string text = "sink,group,from,until,count,mass,passing,passing_with_fines\n";
  for (const auto& [sink, grains, count, mass, fines] : classes) {
    const double finer = so_far[{sink, grains.group}] += mass;
    const double whole = all[{sink, grains.group}];
    if (whole == 0) continue;
    const bool passes_all_fines =
        grains.until >= (1 - 1e-6) * setup.groups[grains.group].smallest_fragment;
    text += fmt::format("{},{},{},{},{},{}\n",
                        sink < setup.sinks.size() ? csv_field(setup.sinks[sink].name) : "",
                        fields_of(setup, grains), count, mass, finer / whole,
                        passes_all_fines ? fmt::to_string((finer + fines) / (whole + fines)) : "");
  }
  return text;
}

std::string sieve_table(const SieveCurve& curve) {
  std::map<double, SieveFraction> classes;
  for (const SieveFraction& fraction : curve.fractions) {
    SieveFraction& all =
        classes.try_emplace(fraction.grains.until, SieveFraction{fraction.grains}).first->second;
    all.count += fraction.count;
    all.mass += fraction.mass;
  }
  const auto is_empty = [](const auto& entry) { return entry.second.mass == 0; };
  while (!classes.empty() && is_empty(*classes.begin())) classes.erase(classes.begin());
  while (!classes.empty() && is_empty(*classes.rbegin())) classes.erase(std::prev(classes.end()));
  const double whole = sum_over(classes, [](const auto& entry) { return entry.second.mass; });
  std::string text = "from,until,count,mass,passing\n";
  double finer = 0;
  for (const auto& [until, all] : classes) {
    finer += all.mass;
    text += fmt::format("{:.6g},{:.6g},{},{},{}\n", all.grains.from, until, all.count, all.mass,
                        whole != 0 ? fmt::to_string(finer / whole) : "nan");
  }
  return text;
}

std::string collision_table(const Case& setup, const std::vector<CollisionClass>& classes) {
  std::string text =
      "group,partner,size_from,size_until,partner_from,partner_until,energy_from,energy_until,"
      "normal_count,normal_energy,shear_count,shear_energy,count,energy\n";
  for (const auto& [grains, partner, from, until, kinds] : classes) {
    const auto* other = std::get_if<GrainClass>(&partner);
    text += fmt::format(
        "{},{},{:.6g},{:.6g},{},{:.6g},{:.6g}", csv_field(setup.groups[grains.group].name),
        csv_field(other != nullptr ? setup.groups[other->group].name
                                   : setup.walls[std::get<std::size_t>(partner)].name),
        grains.from, grains.until,
        other != nullptr ? fmt::format("{:.6g},{:.6g}", other->from, other->until) : ",", from,
        until);
    for (const auto [count, energy] : kinds) text += fmt::format(",{},{}", count, energy);
    text += '\n';
  }
  return text;
}

}  // namespace saltation
