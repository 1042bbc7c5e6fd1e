#pragma once

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>

#include "base/error.hpp"
#include "output/report/report.hpp"
#include "parallel/ranks.hpp"

namespace saltation {

/// Gives each test an empty folder that all ranks share. The tests pass on any number of ranks.
class OutputTest : public testing::Test {
 protected:
  static void SetUpTestSuite() { static const MpiSession session; }

  OutputTest()
      : folder(std::filesystem::temp_directory_path() /
               ("saltation-output-" + std::to_string(ranks.gather(getpid()).front()))) {
    once([&] { std::filesystem::create_directory(folder); });
  }
  ~OutputTest() override {
    once([&] { std::filesystem::remove_all(folder); });
  }

  /// Changes files on one rank, while no other looks at them.
  void once(const std::function<void()>& change) const {
    together(ranks, [] {});
    on_first_rank(ranks, change);
  }

  static std::string text_of(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
  }

  /// Stands in for a full disk.
  static void with_files_limited_to(rlim_t bytes, const std::function<void()>& action) {
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tight{bytes, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    action();
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
  }

  static void expect_error(ExitCode code, const std::string& words,
                           const std::function<void()>& action) {
    try {
      action();
      ADD_FAILURE() << "expected an error with: " << words;
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), code) << error.what();
      EXPECT_PRED_FORMAT2(testing::IsSubstring, words, error.what());
    }
  }

  Ranks ranks;
  std::filesystem::path folder;
};

inline std::string csv_of(const std::filesystem::path& folder) {
  std::ostringstream text;
  print_launch_csv(folder, text);
  return text.str();
}

}  // namespace saltation
