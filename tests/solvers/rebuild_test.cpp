// Properties of a rebuild on seeded random cases. They hold on any number of ranks.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "case/load.hpp"
#include "kernels/core/random.hpp"
#include "solvers/particles/grain_system.hpp"
#include "world.hpp"

namespace saltation {
namespace {

using Sighting = std::array<std::int64_t, 5>;  // two ids and their separation

enum class Sizes {
  one_level,  ///< Of 1 mm down to a tenth, in a case that does not expect levels.
  graded,     ///< Down to between a tenth and a thousandth, evenly in their logarithm.
  boulders,   ///< A few of 1 mm, and fines that crowd about their surfaces.
  crowded     ///< Too many coarse grains to be large grains.
};

/// Grains of 1 mm and less, anywhere, in a box that may be thin, periodic, or nearly all empty.
class RandomBed {
 public:
  RandomBed(const Ranks& ranks, int seed, Sizes sizes)
      : random_(seed, Purpose::sample, 0),
        setup_(make_case(seed, sizes)),
        cpu_(open_cpu(1)),
        machine_(ranks, *cpu_, setup_.execution),
        system_(setup_, machine_),
        skin_(static_cast<std::uint32_t>(dem::largest_diameter * skin_share(sizes))) {
    const Space& space = system_.scale.space;
    std::vector<dem::Grain> mine;
    const double range = std::pow(10, 1 + 2 * random_.uniform());
    const std::uint64_t count = sizes == Sizes::crowded ? 1500 * ranks.size() : 200;
    for (std::uint64_t id = 0; id < count; ++id) {
      dem::Grain grain{};
      grain.identity.id = id;
      grain.body.position.radius =
          static_cast<std::uint32_t>(0x1p28 * size_share(sizes, id, range));
      // Clumps a whole number of windows apart, which the low words cannot tell from one another.
      Vec3l position = nearest(3.0 * dem::largest_diameter * random_.in_cube());
      const std::int64_t clump = static_cast<std::int64_t>(id % 3 * 16) << 32;
      position += {clump, clump, clump};
      if (sizes != Sizes::one_level && id >= 4 && id % 5 != 0) {
        position = beside(all_[sizes == Sizes::boulders ? id % 4 : id - 1], grain);
      }
      for (int axis = 0; axis < 3; ++axis) {
        position[axis] = (position[axis] % space.size[axis] + space.size[axis]) % space.size[axis];
      }
      dem::set_position(grain.body.position, grain.identity, position);
      all_.push_back(grain);
      if (static_cast<int>(id % ranks.size()) == ranks.rank()) mine.push_back(grain);
    }
    system_.store.append(mine, 0);
    rebuild();
  }

  void rebuild() { system_.rebuild(skin_, 0); }

  [[nodiscard]] const dem::GrainSystem& system() const { return system_; }

  /// Calls `visit(slot, sighting)` for each entry of this rank's lists.
  template <class Visit>
  void each_entry(Visit visit) const {
    const dem::Grains grains = system_.grains();
    for (Index i = 0; i < grains.count; ++i) {
      const dem::Grain own = grains.grain(i, 0);
      system_.search.view().each_slot(i, own.body.spin.tag, [&](dem::Slot slot) {
        const dem::Grain other = grains.grain(slot.entry() & ~dem::Slot::touching, 0);
        visit(slot,
              sighting(own, other,
                       dem::separation(own.body.position, other.body.position).as<std::int64_t>()));
      });
    }
  }

  /// Every pair, through every image, that is less than the skin or nothing apart.
  [[nodiscard]] std::vector<Sighting> brute_force(bool touching) const {
    const Space& space = system_.scale.space;
    std::vector<Sighting> found;
    for (const dem::Grain& a : all_) {
      for (const dem::Grain& b : all_) {
        const Vec3l direct = dem::absolute_position(a.body.position, a.identity) -
                             dem::absolute_position(b.body.position, b.identity);
        const std::int64_t reach =
            a.body.position.radius + b.body.position.radius + (touching ? 0 : skin_);
        if (is_far(direct, reach)) continue;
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
    system_.save_history(0);
    Vec3l by{};
    for (int axis = 0; axis < 3; ++axis) by[axis] = space.periodic[axis] ? space.size[axis] / 3 : 0;
    const dem::Grains grains = system_.grains();
    for (Index i = 0; i < grains.count; ++i) {
      dem::set_position(grains.position(grains.at(0) + i), grains.identity[i],
                        grains.absolute_position(i, 0) + by);
    }
    system_.rebuild_from_history(skin_, 0);
  }

  [[nodiscard]] bool touch(const Sighting& pair) const {
    const std::int64_t reach =
        all_[pair[0]].body.position.radius + all_[pair[1]].body.position.radius;
    return pair[2] * pair[2] + pair[3] * pair[3] + pair[4] * pair[4] < reach * reach;
  }

 private:
  static Sighting sighting(const dem::Grain& own, const dem::Grain& other, Vec3l apart) {
    return {static_cast<std::int64_t>(own.identity.id),
            static_cast<std::int64_t>(other.identity.id), apart.x, apart.y, apart.z};
  }

  [[nodiscard]] bool is_far(Vec3l direct, std::int64_t reach) const {
    const Vec3l size = system_.scale.space.size;
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int axis) {
      return std::min(std::abs(direct[axis]), size[axis] - std::abs(direct[axis])) > reach;
    });
  }

  double skin_share(Sizes sizes) {
    const double u = random_.uniform();
    return sizes == Sizes::one_level ? 0.01 + 0.99 * u : 0.05 * std::pow(0.01, u);
  }

  double size_share(Sizes sizes, std::uint64_t id, double range) {
    const double u = random_.uniform();
    if (sizes == Sizes::one_level) return 1 - 0.9 * u;
    if (sizes == Sizes::graded) return std::pow(range, -u);
    if (sizes == Sizes::boulders) return id < 4 ? 1 - 0.6 * u : (1 + u) / range;
    return id % 7 == 0 ? 0.02 : id % 500 == 1 ? 1 : 0.1;
  }

  /// Where `grain` overlaps `other` a little, or misses it by up to two skins.
  Vec3l beside(const dem::Grain& other, const dem::Grain& grain) {
    const double gap = skin_ * (4 * random_.uniform() - 2);
    const double distance = other.body.position.radius + grain.body.position.radius + gap;
    return dem::absolute_position(other.body.position, other.identity) +
           nearest(distance * normalized(random_.in_cube()));
  }

  Case make_case(int seed, Sizes sizes) {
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
particles: [{{name: g, material: m, diameter: {}, list: [{{position: [0, 0, 0]}}]}}]
)",
                                  size[0], size[1], size[2], periodic[seed % 8],
                                  sizes == Sizes::one_level ? "1 mm" : "{uniform: [1 um, 1 mm]}"),
                      "bed.yaml");
  }

  Random random_;
  Case setup_;
  std::unique_ptr<Device> cpu_;
  Machine machine_;
  dem::GrainSystem system_;
  std::uint32_t skin_;
  std::vector<dem::Grain> all_;
};

class Rebuild : public testing::TestWithParam<Sizes> {
 protected:
  static int seeds(int wanted) { return GetParam() == Sizes::crowded ? wanted / 16 : wanted; }

  static std::vector<Sighting> of_all_ranks(const std::vector<Sighting>& own) {
    std::vector<Sighting> all = world().concatenate(own);
    std::ranges::sort(all);
    return all;
  }
};

TEST_P(Rebuild, ListsWhatBruteForceFinds) {
  for (int seed = 6; seed < 6 + seeds(48); ++seed) {
    const RandomBed bed(world(), seed, GetParam());
    std::vector<Sighting> listed;
    bed.each_entry([&](dem::Slot /*slot*/, const Sighting& pair) { listed.push_back(pair); });
    const std::vector<Sighting> expected = bed.brute_force(false);
    EXPECT_FALSE(expected.empty());
    EXPECT_TRUE(of_all_ranks(listed) == expected) << "seed " << seed;
  }
}

TEST_P(Rebuild, HistoryFollowsEachContactThroughSortsAndMigrations) {
  const auto history_of = [](const Sighting& pair) {
    const auto word = [&](int k) { return static_cast<std::uint32_t>(pair[k]); };
    return dem::History<6>{word(2), word(3), word(4), word(0), word(1), 1};
  };
  std::size_t contacts = 0;
  for (int seed = 6; seed < 6 + seeds(16); ++seed) {
    RandomBed bed(world(), seed, GetParam());
    bed.each_entry([&](dem::Slot slot, const Sighting& pair) {
      if (!bed.touch(pair)) return;
      slot.entry() |= dem::Slot::touching;
      slot.history().write(history_of(pair));
    });
    bed.shift_all();
    bed.rebuild();
    bed.shift_all();
    std::vector<Sighting> kept;
    bed.each_entry([&](dem::Slot slot, const Sighting& pair) {
      if (slot.entry() >= dem::Slot::touching &&
          std::ranges::equal(slot.history().read<6>().word, history_of(pair).word)) {
        kept.push_back(pair);
      }
    });
    const std::vector<Sighting> expected = bed.brute_force(true);
    EXPECT_TRUE(of_all_ranks(kept) == expected) << "seed " << seed;
    contacts += expected.size();
  }
  EXPECT_GT(contacts, 0);
}

TEST_P(Rebuild, EachBundleHasRoomForTheHistoryOfItsLongestListAndNoMore) {
  for (int seed = 6; seed < 6 + seeds(16); ++seed) {
    const RandomBed bed(world(), seed, GetParam());
    const dem::Neighbours lists = bed.system().search.view();
    std::vector<Index> longest(dem::in_whole_bundles(lists.rows) / dem::bundle_size);
    for (Index row = 0; row < lists.rows; ++row) {
      const dem::Tag tag = lists.tag_in(row, bed.system().grains().tag(lists.grain_of(row), 0));
      Index& most = longest[row / dem::bundle_size];
      most = std::max(most, tag.neighbours());
    }
    std::vector<std::pair<Index, Index>> taken;
    for (std::size_t bundle = 0; bundle < longest.size(); ++bundle) {
      EXPECT_EQ(lists.slots[bundle].count, longest[bundle]);
      taken.emplace_back(lists.slots[bundle].first, lists.slots[bundle].count);
    }
    std::ranges::sort(taken);
    Index next = 0;
    for (const auto& [first, count] : taken) EXPECT_EQ(first, std::exchange(next, first + count));
  }
}

INSTANTIATE_TEST_SUITE_P(Sizes, Rebuild,
                         testing::Values(Sizes::one_level, Sizes::graded, Sizes::boulders,
                                         Sizes::crowded));

}  // namespace
}  // namespace saltation
