#include <new>

#include "tests/output/support.hpp"

namespace saltation {
namespace {

using Together = OutputTest;

// The work may be reading a case as well as writing results, so the message names neither.
TEST_F(Together, AllRanksHearThatOneIsOutOfMemory) {
  expect_error(ExitCode::machine, "the host is out of memory", [&] {
    together(ranks, [&] {
      if (ranks.rank() == ranks.size() - 1) throw std::bad_alloc();
    });
  });
}

}  // namespace
}  // namespace saltation
