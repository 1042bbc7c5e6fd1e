#pragma once

#include <fmt/core.h>

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "case/yaml/node.hpp"

namespace saltation {

/// Gathers what is wrong with a case, so that the user sees all of it at once.
class Problems {
 public:
  template <class... Args>
  void error(const Node& node, fmt::format_string<Args...> format, Args&&... args) {
    refuse(node, fmt::format(format, std::forward<Args>(args)...));
  }
  /// An error, from a function that says whether a node fits. Always false.
  bool refuse(const Node& node, const std::string& message) {
    add(node.place, node.path(), message);
    return false;
  }
  void add(const Location& place, const std::string& path, const std::string& message);
  void warn(const Node& node, const std::string& message);
  template <class... Args>
  void warn(const Node& node, fmt::format_string<Args...> format, Args&&... args) {
    warn(node, fmt::format(format, std::forward<Args>(args)...));
  }

  [[nodiscard]] bool any() const { return !errors_.empty(); }
  [[nodiscard]] bool full() const { return errors_.size() >= most_errors; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  /// Throws one Error with a line for each, in the order of the file.
  void throw_if_any() const;

 private:
  static constexpr std::size_t most_errors = 500;

  std::multiset<std::tuple<int, int, std::string>> errors_;
  std::set<std::string> seen_;
  std::vector<std::string> warnings_;
};

}  // namespace saltation
