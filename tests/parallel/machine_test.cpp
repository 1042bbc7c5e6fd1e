#include "parallel/machine.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "device/cards.hpp"

namespace saltation {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;

TEST(UncoveredCard, IsNamedWithItsFlagAndAutoTakesTheCpu) {
  const Ranks alone(MPI_COMM_SELF);
  EXPECT_TRUE(uses_gpus(alone, BackendChoice::automatic, ""));
  testing::internal::CaptureStdout();
  EXPECT_FALSE(uses_gpus(alone, BackendChoice::automatic, not_covered("Tesla T4", 75)));
  const std::string said = testing::internal::GetCapturedStdout();
  for (const char* words : {"Tesla T4 is sm_75", "--cuda-arch 75", "running on the CPU"})
    EXPECT_PRED_FORMAT2(IsSubstring, words, said);
}

TEST(UncoveredCard, IsRefusedIfAskedForAndNoFlagIsOfferedForOneTooOld) {
  try {
    uses_gpus(Ranks(MPI_COMM_SELF), BackendChoice::cuda, not_covered("Tesla V100", 70));
    ADD_FAILURE() << "it was not refused";
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ExitCode::bad_input);
    EXPECT_PRED_FORMAT2(IsSubstring, "Tesla V100 is sm_70", error.what());
    EXPECT_PRED_FORMAT2(IsNotSubstring, "--cuda-arch", error.what());
  }
}

}  // namespace
}  // namespace saltation
