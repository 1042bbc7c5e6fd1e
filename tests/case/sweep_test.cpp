#include "case/sweep.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "base/units.hpp"
#include "case/load.hpp"
#include "support.hpp"

namespace saltation {
namespace {

using Values = std::vector<std::string>;

const std::filesystem::path sample = SALTATION_SOURCE_DIR "/tests/formats/v1/sweep/sweep.yaml";

Sweep sweep_of(const std::string& keys, const Values& overrides = {}) {
  return parse_sweep("case: case.yaml\n" + keys, sample, overrides);
}

Case case_of(const Sweep& sweep, std::size_t member) {
  return CaseFile({sweep.case_text, sweep.case_file, {}, sweep.settings_of(member)}).read();
}

TEST(Sweep, RandomGridsHoldEachCombinationOnceWithTheLastKeyFastest) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    std::string text = "vary:\n";
    std::vector<Values> expected{{}};
    for (auto key = random() % 5; key > 0; --key) {
      Values values(1 + random() % 4);
      text += fmt::format("  key{}:\n", key);
      for (std::string& value : values) text += "  - " + (value = std::to_string(random())) + "\n";
      for (const Values& before : std::exchange(expected, {})) {
        for (const std::string& value : values) expected.emplace_back(before).push_back(value);
      }
    }
    const Sweep sweep = sweep_of(text);
    ASSERT_EQ(sweep.size(), expected.size()) << text;
    for (std::size_t k = 0; k < sweep.size(); ++k) EXPECT_EQ(sweep.values_of(k), expected[k]);
  }
}

TEST(Sweep, KeysTogetherAndListedMembersAreOneAxisEach) {
  const Sweep sweep = sweep_of(
      "seeds: [5, 6]\ntogether: [{a: [1, 2, 3], b: [x, {y: [1]}, null]}]\nmembers: [{c: 1}, {}]");
  EXPECT_EQ(sweep.keys, (Values{"c", "a", "b", "seed"}));
  ASSERT_EQ(sweep.size(), 12);
  EXPECT_EQ(sweep.values_of(3), (Values{"1", "2", "{y: [1]}", "6"}));
  EXPECT_EQ(sweep.values_of(10), (Values{"", "3", "null", "5"}));
}

TEST(Sweep, ALatinHypercubeHasOneValueInEachPartOfEachRange) {
  std::mt19937 random(2);
  std::set<Values> firsts;
  for (int seed = 0; seed < 30; ++seed) {
    const auto count = 20 + random() % 50;
    const Sweep sweep = sweep_of(fmt::format(
        "sample: {{count: {}, seed: {}, ranges: {{a: [-2mm, 6 mm], b: {{log: [1, 1e4]}}}}}}", count,
        seed));
    std::set<double> parts[2];
    std::size_t on_diagonal = 0;
    for (std::size_t k = 0; k < sweep.size(); ++k) {
      const Values values = sweep.values_of(k);
      const double a =
          std::floor((parse_quantity(values[0], dimension::length) + 2e-3) / 8e-3 * count);
      const double b = std::floor(std::log10(std::stod(values[1])) / 4 * count);
      parts[0].insert(a);
      parts[1].insert(b);
      on_diagonal += a == b;
    }
    for (const auto& found : parts) {
      EXPECT_EQ(found.size(), count);
      EXPECT_EQ(*found.begin(), 0);
      EXPECT_EQ(*found.rbegin(), count - 1);
    }
    EXPECT_LT(on_diagonal, count / 2);
    firsts.insert(sweep.values_of(0));
  }
  EXPECT_EQ(firsts.size(), 30);
}

TEST(Sweep, AMembersValuesComeAfterOptionsAndThoseAfterTheFilesSettings) {
  const Sweep sweep =
      sweep_of("set: {seed: 3, time.steps: 5, time.step: 2 us}\nseeds: [8, 9]", {"time.steps=7"});
  const Case setup = case_of(sweep, 1);
  EXPECT_EQ(setup.seed, 9);
  EXPECT_EQ(setup.steps, 7);
  EXPECT_EQ(setup.time_step, 2e-6);
  EXPECT_TRUE(says_only(refusal_of([] { sweep_of("seeds: [1]", {"seed=2"}); }),
                        "--set seed=2: the sweep varies this key"));
}

TEST(Sweep, EachSlipIsOneErrorWithItsPlaceAndItsCure) {
  const std::pair<const char*, const char*> slips[]{
      {"vray: {}", ":2:1: vray: unknown key; did you mean \"vary\"?"},
      {"format: 2\nnew: 1", ":2:9: format: 2 is newer"},
      {"name: ../up", ":2:7: name: found \"../up\"; expected a short name without slashes"},
      {"vary: {a: 1}", ":2:11: vary.a: found \"1\"; expected a list"},
      {"vary: {a: []}", ":2:11: vary.a: found a list of 0"},
      {"vary: [a]", ":2:7: vary: found a list of 1; expected a map"},
      {"seeds: 3", ":2:8: seeds: found \"3\"; expected a list"},
      {"vary: {seed: [1]}\nseeds: [2]", ":3:1: seed: is also varied on line 2"},
      {"members: [{a: 1}, b]", ":2:19: members.1: found \"b\"; expected a map"},
      {"together: {a: [1, 2], b: [1]}", ":2:26: together.b: found a list of 1; expected 2 values"},
      {"sample: {ranges: {a: [1, 2]}}", ":2:9: sample: \"count\" is missing"},
      {"sample: {count: 1.5, ranges: {a: [1, 2]}}", ":2:17: sample.count: found \"1.5\""},
      {"sample: {count: 2, ranges: {a: [2, 1]}}", "expected a number above \"2\""},
      {"sample: {count: 2, ranges: {a: [1 mm, 2 m]}}", ":2:39: sample.ranges.a.1"},
      {"sample: {count: 2, ranges: {a: {log: [0, 1]}}}", "expected a number above 0"},
      {"sample: {count: 1e5, ranges: {a: [0, 1]}}\nseeds: [1, 2]", "the limit is 100000"},
      {"measure: {m: {colum: a}}", ":2:15: measure.m.colum: unknown key; did you mean"},
      {"measure: {m: {column: a, take: most}}", "last, mean, slope, max or min"},
      {"measure: {m: {column: a, from: 2 kg}}", ":2:32: measure.m.from: \"2 kg\" is a mass"},
      {"measure: {m: {column: a, from: 2, until: 1}}", "no earlier than \"from\""},
      {"measure: {status: {column: a}}", "another column of sweep.csv"}};
  for (const auto& slip : slips) {
    EXPECT_TRUE(says_only(refusal_of([&] { sweep_of(slip.first); }), slip.second));
  }
  EXPECT_TRUE(says_only(refusal_of([] { parse_sweep("case: no.yaml", sample); }), ":1:7: case: "));
}

TEST(Sweep, ADamagedFileIsReadOrRefusedWithAPlace) {
  const std::string text = text_of(sample);
  std::mt19937 random(3);
  int refused = 0;
  constexpr int trials = 1500;
  for (int trial = 0; trial < trials; ++trial) {
    const std::string changed = damaged(text, random);
    const std::string message = refusal_of([&] {
      const Sweep sweep = parse_sweep(changed, sample);
      EXPECT_EQ(sweep.values_of(sweep.size() - 1).size(), sweep.keys.size());
      case_of(sweep, sweep.size() - 1);
    });
    refused += !message.empty();
    EXPECT_TRUE(message.empty() || message.starts_with(sample.parent_path().string())) << message;
  }
  EXPECT_GT(refused, trials / 2);
  EXPECT_LT(refused, trials);
}

}  // namespace
}  // namespace saltation
