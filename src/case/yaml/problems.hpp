#pragma once

#include <fmt/core.h>

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "base/error.hpp"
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
  void add(const Location& place, const std::string& path, const std::string& message) {
    // A slip under an anchor is one slip, however many aliases repeat it.
    if (full() || !seen_.insert(place.text() + (place.line == 0 ? path : "") + message).second)
      return;
    errors_.emplace(place.line, place.column,
                    place.text() + ": " + path + (path.empty() ? "" : ": ") + message);
  }

  void warn(const Node& node, const std::string& message) {
    warnings_.push_back(node.origin() + ": " + message);
  }

  template <class... Args>
  void warn(const Node& node, fmt::format_string<Args...> format, Args&&... args) {
    warn(node, fmt::format(format, std::forward<Args>(args)...));
  }

  [[nodiscard]] bool any() const { return !errors_.empty(); }
  [[nodiscard]] bool full() const { return errors_.size() >= most_errors; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  /// Throws one Error with a line for each, in the order of the file.
  void throw_if_any() const {
    if (!any()) return;
    std::string message;
    for (const auto& error : errors_) message += (message.empty() ? "" : "\n") + std::get<2>(error);
    if (full()) message += fmt::format("\nstopped at {} errors; mend these first", most_errors);
    refuse_input(message);
  }

 private:
  static constexpr std::size_t most_errors = 500;

  std::multiset<std::tuple<int, int, std::string>> errors_;
  std::set<std::string> seen_;
  std::vector<std::string> warnings_;
};

}  // namespace saltation
