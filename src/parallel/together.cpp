#include "parallel/together.hpp"

#include <optional>
#include <string>

#include "base/error.hpp"

namespace saltation {
namespace {

Error broadcast(const Ranks& ranks, int root, const std::optional<Error>& own) {
  if (ranks.size() == 1) return *own;
  const std::string_view text = own ? own->what() : "";
  const std::vector message = ranks.broadcast(std::vector(text.begin(), text.end()), root);
  return {ranks.broadcast(own ? own->code() : ExitCode::machine, root),
          std::string(message.begin(), message.end())};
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
