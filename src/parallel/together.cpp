#include "parallel/together.hpp"

#include <optional>
#include <string>

#include "base/failure.hpp"

namespace saltation {
namespace {

Error broadcast(const Ranks& ranks, int root, const std::optional<Error>& own) {
  if (ranks.size() == 1) return *own;
  std::string message = own ? own->what() : "";
  auto code = static_cast<int>(own ? own->code() : ExitCode::machine);
  auto length = static_cast<int>(message.size());
  check_mpi(MPI_Bcast(&code, 1, MPI_INT, root, ranks.comm()));
  check_mpi(MPI_Bcast(&length, 1, MPI_INT, root, ranks.comm()));
  message.resize(length);
  check_mpi(MPI_Bcast(message.data(), length, MPI_CHAR, root, ranks.comm()));
  return {static_cast<ExitCode>(code), message};
}

}  // namespace

void together(const Ranks& ranks, const std::function<void()>& work) {
  const auto failure = failure_of(work, "the host is out of memory");
  const auto culprit = ranks.min(failure ? ranks.rank() : ranks.size());
  if (culprit < ranks.size()) throw broadcast(ranks, static_cast<int>(culprit), failure);
}

void on_first_rank(const Ranks& ranks, const std::function<void()>& work) {
  together(ranks, [&] {
    if (ranks.is_first()) work();
  });
}

}  // namespace saltation
