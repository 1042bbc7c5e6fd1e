#include <gtest/gtest.h>
#include <sched.h>

#include "base/host.hpp"
#include "parallel/machine.hpp"

namespace saltation {
namespace {

std::string warning_on(const cpu_set_t& cores) {
  sched_setaffinity(0, sizeof cores, &cores);
  testing::internal::CaptureStderr();
  warn_if_bound_to_one_core(Ranks(MPI_COMM_SELF));
  return testing::internal::GetCapturedStderr();
}

TEST(Binding, ARankOnOneCoreIsTold) {
  cpu_set_t all;
  cpu_set_t one;
  sched_getaffinity(0, sizeof all, &all);
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "bound to one core", warning_on(one));
  const std::string unbound = warning_on(all);
  if (allowed_cores() < 2) GTEST_SKIP() << "a rank on more cores needs a machine with more";
  EXPECT_EQ(unbound, "");
}

}  // namespace
}  // namespace saltation
