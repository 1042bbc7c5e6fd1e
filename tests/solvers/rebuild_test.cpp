// Properties of a rebuild on seeded random cases. They hold on any number of ranks.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "case/load.hpp"
#include "kernels/core/random.hpp"
#include "solvers/particles/grain_system.hpp"

namespace saltation {
namespace {

using Sighting = std::array<std::int64_t, 5>;  // two ids and their separation

/// Grains of 1 mm and less, anywhere, in a box that may be thin, periodic, or nearly all empty.
class RandomBed {
 public:
  RandomBed(const Ranks& ranks, int seed)
      : random_(seed, Purpose::sample, 0),
        setup_(make_case(seed)),
        cpu_(open_cpu(1)),
        machine_(ranks, *cpu_, setup_.execution),
        system_(setup_, machine_),
        skin_(static_cast<std::uint32_t>(largest_diameter * (0.01 + 0.99 * random_.uniform()))) {
    const Space& space = system_.scale.space;
    std::vector<Grain> mine;
    for (std::uint64_t id = 0; id < 150; ++id) {
      Grain grain{};
      grain.label.id = id;
      grain.body.place.radius = static_cast<std::uint32_t>(0x1p28 * (1 - 0.9 * random_.uniform()));
      // Clumps a whole number of windows apart, which the low words cannot tell from one another.
      Vec3l position = nearest(3.0 * largest_diameter * random_.in_cube());
      for (int axis = 0; axis < 3; ++axis) {
        position[axis] += static_cast<std::int64_t>(id % 3 * 16) << 32;
        position[axis] = (position[axis] % space.size[axis] + space.size[axis]) % space.size[axis];
      }
      set_position(grain.body.place, grain.label, position);
      all_.push_back(grain);
      if (static_cast<int>(id % ranks.size()) == ranks.rank()) mine.push_back(grain);
    }
    system_.store.append(mine, 0);
    rebuild();
  }

  void rebuild() { system_.rebuild(skin_, 0); }

  /// Calls `visit(slot, sighting)` for each entry of this rank's lists.
  template <class Visit>
  void each_entry(Visit visit) const {
    const Grains grains = system_.grains();
    for (Index i = 0; i < grains.count; ++i) {
      const Grain own = grains.grain(i, 0);
      for (Index k = 0; k < own.body.spin.tag.neighbours(); ++k) {
        const Slot slot = system_.search.view().of(i, system_.rolling)[k];
        const Grain other = grains.grain(slot.entry() & ~Slot::touching, 0);
        visit(slot, sighting(own, other,
                             separation(own.body.place, other.body.place).as<std::int64_t>()));
      }
    }
  }

  /// Every pair, through every image, that is less than the skin or nothing apart.
  [[nodiscard]] std::vector<Sighting> brute_force(bool touching) const {
    const Space& space = system_.scale.space;
    std::vector<Sighting> found;
    for (const Grain& a : all_) {
      for (const Grain& b : all_) {
        const Vec3l direct =
            position_of(a.body.place, a.label) - position_of(b.body.place, b.label);
        const std::int64_t reach =
            a.body.place.radius + b.body.place.radius + (touching ? 0 : skin_);
        const auto images = [&](int axis) {
          std::vector<std::int64_t> near;
          for (int k = space.periodic[axis] ? -3 : 0; k <= (space.periodic[axis] ? 3 : 0); ++k) {
            const std::int64_t apart = direct[axis] + k * space.size[axis];
            if (std::abs(apart) < reach) near.push_back(apart);
          }
          return near;
        };
        for (const std::int64_t x : images(0)) {
          for (const std::int64_t y : images(1)) {
            for (const std::int64_t z : images(2)) {
              const std::int64_t distance = x * x + y * y + z * z;
              if (distance > 0 && distance < reach * reach)
                found.push_back(sighting(a, b, {x, y, z}));
            }
          }
        }
      }
    }
    std::ranges::sort(found);
    return found;
  }

  /// Moves all grains alike along the periodic axes, so that they change owners and keep contacts.
  void shift_all() {
    const Space& space = system_.scale.space;
    system_.stash_contacts(0);
    Vec3l by{};
    for (int axis = 0; axis < 3; ++axis) by[axis] = space.periodic[axis] ? space.size[axis] / 3 : 0;
    const Grains grains = system_.grains();
    for (Index i = 0; i < grains.count; ++i) {
      set_position(grains.place[grains.at(0) + i], grains.label[i], grains.position(i, 0) + by);
    }
    system_.rebuild_from_stash(skin_, 0);
  }

  [[nodiscard]] bool touch(const Sighting& pair) const {
    const std::int64_t reach = all_[pair[0]].body.place.radius + all_[pair[1]].body.place.radius;
    return pair[2] * pair[2] + pair[3] * pair[3] + pair[4] * pair[4] < reach * reach;
  }

 private:
  static Sighting sighting(const Grain& own, const Grain& other, Vec3l apart) {
    return {static_cast<std::int64_t>(own.label.id), static_cast<std::int64_t>(other.label.id),
            apart.x, apart.y, apart.z};
  }

  Case make_case(int seed) {
    const auto side = [&] {
      constexpr std::array millimetres{1.01, 1.6, 2.3, 4.1, 9.0, 1e5};
      return millimetres[static_cast<std::size_t>(6 * random_.uniform())] * 1e-3;
    };
    const std::array size{side(), side(), side()};
    constexpr std::array periodic{"", "x", "y", "z", "x, y", "y, z", "x, y, z", "x, y, z"};
    return parse_case(fmt::format(R"(
domain: {{min: [0, 0, 0], max: [{}, {}, {}], periodic: [{}]}}
time: {{steps: 1}}
materials: {{m: {{density: 1000, young: 1e7, poisson: 0.3}}}}
contacts: {{pairs: [{{between: [m, m], restitution: 1, friction: 1, rolling_friction: 1}}]}}
particles: [{{name: g, material: m, diameter: 1 mm, list: [{{position: [0, 0, 0]}}]}}]
)",
                                  size[0], size[1], size[2], periodic[seed % 8]),
                      "bed.yaml");
  }

  Random random_;
  Case setup_;
  std::unique_ptr<Device> cpu_;
  Machine machine_;
  GrainSystem system_;
  std::uint32_t skin_;
  std::vector<Grain> all_;
};

class Rebuild : public testing::Test {
 protected:
  static const Ranks& ranks() {
    static const MpiSession session;
    static const Ranks world;
    return world;
  }

  static std::vector<Sighting> of_all_ranks(const std::vector<Sighting>& own) {
    std::vector<Sighting> all = ranks().concatenate(own);
    std::ranges::sort(all);
    return all;
  }
};

TEST_F(Rebuild, ListsWhatBruteForceFinds) {
  for (int seed = 0; seed < 64; ++seed) {
    const RandomBed bed(ranks(), seed);
    std::vector<Sighting> listed;
    bed.each_entry([&](Slot /*slot*/, const Sighting& pair) { listed.push_back(pair); });
    const std::vector<Sighting> expected = bed.brute_force(false);
    EXPECT_FALSE(expected.empty());
    EXPECT_TRUE(of_all_ranks(listed) == expected) << "seed " << seed;
  }
}

TEST_F(Rebuild, HistoryFollowsEachContactThroughSortsAndMigrations) {
  const auto history_of = [](const Sighting& pair) {
    return History{Vec3l{pair[2], pair[3], pair[4]}.as<float>(),
                   Vec3l{pair[0], pair[1], 1}.as<float>()};
  };
  for (int seed = 0; seed < 16; ++seed) {
    RandomBed bed(ranks(), seed);
    bed.each_entry([&](Slot slot, const Sighting& pair) {
      if (!bed.touch(pair)) return;
      slot.entry() |= Slot::touching;
      slot.set_history(history_of(pair), true);
    });
    bed.shift_all();
    bed.rebuild();
    bed.shift_all();
    std::vector<Sighting> kept;
    bed.each_entry([&](Slot slot, const Sighting& pair) {
      const History found = slot.history(true);
      if (slot.entry() >= Slot::touching && found.sliding == history_of(pair).sliding &&
          found.rolling == history_of(pair).rolling) {
        kept.push_back(pair);
      }
    });
    EXPECT_TRUE(of_all_ranks(kept) == bed.brute_force(true)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace saltation
