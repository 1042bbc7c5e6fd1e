#pragma once

#include "device/buffer.hpp"
#include "kernels/particles/state/size_classes.hpp"
#include "solvers/frame.hpp"
#include "solvers/particles/scale.hpp"

namespace saltation::dem {

/// The size classes of a case's groups, as the host knows them.
struct SizeClassTable {
  SizeClassTable(const Case& setup, const Scale& scale, int per_doubling)
      : sieves{static_cast<float>(2e3 * scale.metres), static_cast<float>(per_doubling)} {
    for (const Group& group : setup.groups) {
      const auto sieve_of = [&](double diameter) {
        return group.has_grains() ? sieves.passed_by(static_cast<float>(
                                        diameter / group.coarse_grain / (2 * scale.metres)))
                                  : 0;
      };
      const GroupClasses own{sieve_of(group.finest()), sieve_of(group.diameter.max),
                             static_cast<Index>(classes.size()),
                             static_cast<float>(1 / group.coarse_grain)};
      for (int sieve = own.finest; sieve <= own.coarsest; ++sieve)
        classes.push_back({groups.size(), sieves.opening(sieve - 1), sieves.opening(sieve)});
      groups.push_back(own);
    }
  }

  SieveSeries sieves;
  std::vector<GroupClasses> groups;
  std::vector<GrainClass> classes;
};

/// Owns the memory behind SizeClasses.
class SizeClassStore : public SizeClassTable {
 public:
  SizeClassStore(SizeClassTable table, Device& device)
      : SizeClassTable(std::move(table)), on_device_(device, groups) {}

  [[nodiscard]] SizeClasses view() const {
    return {sieves, on_device_.data(), static_cast<Index>(classes.size())};
  }

 private:
  Buffer<GroupClasses> on_device_;
};

}  // namespace saltation::dem
