#pragma once

#include <algorithm>
#include <filesystem>
#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "case/measure.hpp"
#include "case/yaml/node.hpp"
#include "case/yaml/yaml.hpp"

namespace saltation {

inline constexpr std::size_t most_members = 100'000;

/// A case and its variants, the members. A setting is a value whose key is a key path of the case.
struct Sweep {
  using Choice = std::vector<Node>;
  /// Each member makes one choice on each axis.
  using Axis = std::vector<Choice>;

  Sweep() = default;
  Sweep(Sweep&&) = default;
  Sweep& operator=(Sweep&&) = default;

  std::list<std::string> sources;  ///< What the places of the settings refer to.
  std::string name;
  std::filesystem::path case_file;
  std::string case_text;          ///< Read once, so that an edit reaches no later member.
  std::vector<Node> common;       ///< The settings of all members.
  std::vector<Axis> axes;         ///< The last runs fastest.
  std::vector<std::string> keys;  ///< Those of the axes.
  std::vector<Measure> measures;  ///< Its own, which are not yet fitted to a case.

  [[nodiscard]] std::size_t size() const {
    std::size_t members = 1;
    for (const Axis& axis : axes) members *= axis.size();
    return members;
  }

  /// The common ones, and then the member's own.
  [[nodiscard]] std::vector<Node> settings_of(std::size_t member) const {
    std::vector<Node> settings = common;
    std::size_t stride = size();
    for (const Axis& axis : axes) {
      stride /= axis.size();
      std::ranges::copy(axis[member / stride % axis.size()], std::back_inserter(settings));
    }
    return settings;
  }

  /// For each key, as it was written; empty where the member leaves it alone.
  [[nodiscard]] std::vector<std::string> values_of(std::size_t member) const {
    std::vector<std::string> values(keys.size());
    const std::vector<Node> settings = settings_of(member);
    for (std::size_t own = common.size(); own < settings.size(); ++own) {
      const Node& setting = settings[own];
      values[std::ranges::find(keys, setting.key) - keys.begin()] =
          setting.kind == Node::Kind::scalar ? setting.text : on_one_line(setting);
    }
    return values;
  }
};

/// Checks all but the members' cases. Each override is the "KEY.PATH=VALUE" of a --set option.
/// Throws one Error with a line for each thing that is wrong.
Sweep parse_sweep(std::string_view yaml, const std::filesystem::path& file,
                  const std::vector<std::string>& overrides = {});

}  // namespace saltation
