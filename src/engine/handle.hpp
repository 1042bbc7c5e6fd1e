#pragma once

#include <pybind11/pybind11.h>

#include "engine/session.hpp"

namespace saltation::engine {

/// Python's hold on a session. It lets one call in at a time, frees the GIL meanwhile, and ends the
/// session after an Error that the run cannot survive.
class Handle {
 public:
  /// What stays known once the session has ended.
  struct Status {
    Step step;
    double time, time_step;
    bool ended;
    int generation;
    std::string final_hash;
  };

  explicit Handle(Request request);
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  [[nodiscard]] const Status& status() const { return status_; }

  /// For work that reads or changes the run.
  void use(const std::function<void(Session&)>& work);
  /// Runs Python's signal handlers now and then, and raises what they raise.
  void advance(Step steps);
  /// If the caller is `failing`, the other ranks may never come. Any further call does nothing.
  void close(bool failing);

 private:
  void enter(const std::function<void()>& work);
  void note_status();
  void finish();
  /// Destroys the session as an exception would, which waits for no other rank.
  [[noreturn]] void fail(const Error& error);

  std::optional<Session> session_;
  Status status_{};
  bool busy_ = false;  ///< The GIL guards it.
  std::string why_closed_ = "the simulation is closed";
};

}  // namespace saltation::engine
