#include "app/launch.hpp"

#include <csignal>
#include <cstdio>
#include <iostream>
#include <optional>

#include "base/error.hpp"
#include "base/log.hpp"
#include "parallel/world.hpp"
#include "run/pace.hpp"

namespace saltation {
namespace {

constexpr auto out_of_memory = "the host is out of memory; use more ranks or a smaller case";

int print(const Error& error) {
  std::cerr << error.what() << '\n';
  return static_cast<int>(error.code());
}

/// Any write that fails is a failure, one to standard output included.
std::optional<Error> attempt(const std::function<void()>& command) {
  // A limit on the size of files then shows as a write that fails, with a message.
  std::signal(SIGXFSZ, SIG_IGN);
  if (auto failure = failure_of(command, out_of_memory)) return failure;
  if (std::cout.flush() && std::ferror(stdout) == 0) return std::nullopt;
  return Error(ExitCode::machine, "cannot write to standard output in full");
}

}  // namespace

void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = [](int /*number*/) { asked_to_stop = true; };
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGUSR1, SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  // Under nohup it is ignored, and stays so.
  struct sigaction hangup {};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  // A hangup also ends whatever reads the log, such as tee.
  std::signal(SIGPIPE, SIG_IGN);
}

int run_alone(const std::function<void()>& command) {
  if (launched_rank().value_or(0) != 0) return 0;
  const std::optional<Error> failure = attempt(command);
  return failure ? print(*failure) : 0;
}

int run_on_ranks(const std::function<void(const Ranks&)>& command) {
  const MpiSession session;
  const Ranks ranks;
  const Ranks failing;
  if (!ranks.is_first()) set_verbosity(Verbosity::silent);
  const std::optional<Error> failure = attempt([&] {
    refuse_unjoined_tasks(ranks);
    command(ranks);
  });
  if (!failure) return 0;
  // Only the machine can fail some ranks and not others.
  if (failure->code() == ExitCode::machine && !all_arrive(failing)) {
    MPI_Abort(MPI_COMM_WORLD, print(*failure));
  }
  return ranks.is_first() ? print(*failure) : static_cast<int>(failure->code());
}

}  // namespace saltation
