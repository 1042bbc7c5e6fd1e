#include "case/yaml/problems.hpp"

#include "base/error.hpp"

namespace saltation {

void Problems::add(const Location& place, const std::string& path, const std::string& message) {
  // A slip under an anchor is one slip, however many aliases repeat it.
  if (full() || !seen_.insert(place.text() + (place.line == 0 ? path : "") + message).second)
    return;
  errors_.emplace(place.line, place.column,
                  place.text() + ": " + path + (path.empty() ? "" : ": ") + message);
}

void Problems::warn(const Node& node, const std::string& message) {
  warnings_.push_back(node.origin() + ": " + message);
}

void Problems::throw_if_any() const {
  if (!any()) return;
  std::string message;
  for (const auto& error : errors_) message += (message.empty() ? "" : "\n") + std::get<2>(error);
  if (full()) message += fmt::format("\nstopped at {} errors; mend these first", most_errors);
  refuse_input(message);
}

}  // namespace saltation
