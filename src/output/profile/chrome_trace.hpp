#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace saltation {

/// A timeline in Chrome's trace format, which Perfetto opens. Times are in nanoseconds.
class ChromeTrace {
 public:
  using Json = nlohmann::json;
  /// Both count from 1.
  struct Track {
    std::int64_t process, thread;
    auto operator<=>(const Track&) const = default;
  };

  /// The first name that each is given stays.
  void name_process(std::int64_t process, std::string_view name) {
    add_name({process, 0}, "process_name", name);
  }
  void name_track(Track track, std::string_view name) { add_name(track, "thread_name", name); }

  /// Slices on one track may not overlap.
  void add_slice(Track track, std::string_view name, std::string_view category, double start,
                 double length, const Json& details) {
    add({{"ph", "X"},
         {"name", name},
         {"cat", category},
         {"pid", track.process},
         {"tid", track.thread},
         {"ts", start / 1e3},
         {"dur", length / 1e3},
         {"args", details}});
  }
  /// A graph of `values` over time, from now until the next that has this name.
  void add_counter(std::int64_t process, std::string_view name, double time, const Json& values) {
    add({{"ph", "C"}, {"name", name}, {"pid", process}, {"ts", time / 1e3}, {"args", values}});
  }

  [[nodiscard]] bool empty() const { return events_.empty(); }
  [[nodiscard]] std::string text() const {
    return R"({"displayTimeUnit":"ns","traceEvents":[)" + events_ + "\n]}\n";
  }

 private:
  void add(const Json& event) {
    events_ += events_.empty() ? "\n" : ",\n";
    events_ += event.dump(-1, ' ', false, Json::error_handler_t::replace);
  }

  void add_name(Track track, std::string_view what, std::string_view name) {
    if (!named_.insert(track).second) return;
    add({{"ph", "M"},
         {"name", what},
         {"pid", track.process},
         {"tid", track.thread},
         {"args", {{"name", name}}}});
  }

  std::string events_;
  std::set<Track> named_;
};

}  // namespace saltation
