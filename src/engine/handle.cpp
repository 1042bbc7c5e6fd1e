#include "engine/handle.hpp"

namespace saltation::engine {
namespace {

namespace py = pybind11;

std::optional<Error> attempt(const std::function<void()>& work) {
  return failure_of(work, "the host is out of memory; use more ranks or a smaller case");
}

/// Calls a function however a scope is left.
template <class Call>
struct AtExit {
  Call call;
  ~AtExit() { call(); }
};
template <class Call>
AtExit(Call) -> AtExit<Call>;

}  // namespace

Handle::Handle(Request request) {
  const auto leave = [this] {
    if (const auto error = attempt([this] { finish(); })) warn(error->what());
  };
  const py::gil_scoped_release released;
  if (auto error = attempt([&] { session_.emplace(std::move(request), leave); }))
    throw std::move(*error);
  note_status();
}

void Handle::note_status() {
  Runner& runner = session_->runner();
  const Simulation& simulation = runner.simulation();
  status_ = {simulation.step(), simulation.time(), runner.setup().time_step, runner.ended(),
             runner.generation()};
}

void Handle::enter(const std::function<void()>& work) {
  if (busy_) refuse_input("the simulation is in use by another thread, or by a signal's handler");
  if (!session_) refuse_input(why_closed_);
  busy_ = true;
  const AtExit leave{[this] { busy_ = false; }};
  const py::gil_scoped_release released;
  work();
}

void Handle::fail(const Error& error) {
  why_closed_ = fmt::format("the simulation has failed: {}", error.what());
  // Only the machine can fail some ranks and not others.
  if (error.code() == ExitCode::machine) session_->membership().desert();
  const AtExit destroy{[this] { session_.reset(); }};
  throw error;
}

void Handle::use(const std::function<void(Session&)>& work) {
  enter([&] {
    std::optional<Error> error = attempt([&] {
      session_->enter();
      work(*session_);
    });
    if (!error) return;
    if (error->code() == ExitCode::bad_input) throw std::move(*error);
    // The runner meets the same fault, and writes the summary of an unstable run.
    if (error->code() == ExitCode::unstable) attempt([&] { session_->runner().finish(); });
    fail(*error);
  });
}

void Handle::advance(Step steps) {
  bool whole = true;
  enter([&] {
    const auto interrupted = [] {
      const py::gil_scoped_acquire acquired;
      return PyErr_CheckSignals() != 0;
    };
    const auto error = attempt([&] {
      session_->enter();
      whole = session_->advance(steps, interrupted);
    });
    if (error) fail(*error);
    note_status();
  });
  if (whole) return;
  if (PyErr_Occurred() == nullptr) PyErr_SetNone(PyExc_KeyboardInterrupt);
  throw py::error_already_set();
}

void Handle::finish() {
  const auto error = attempt([&] {
    session_->enter();
    session_->runner().finish();
    note_status();
    status_.final_hash = session_->state_hash();
  });
  if (error) fail(*error);
  session_.reset();
}

void Handle::close(bool failing) {
  if (!busy_ && !session_) return;
  enter([&] {
    if (!failing || session_->membership().all_fail()) return finish();
    attempt([&] { fail({ExitCode::machine, "this rank has left the others"}); });
  });
}

}  // namespace saltation::engine
