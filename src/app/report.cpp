#include "app/report.hpp"

#include <iostream>

#include "base/error.hpp"
#include "output/performance_report.hpp"
#include "output/summary.hpp"

namespace saltation {

void report(const std::filesystem::path& folder, bool csv) {
  if (csv) {
    print_launch_csv(folder, std::cout);
  } else {
    print_kernel_table(folder, std::cout);
    print_rank_table(folder, std::cout);
    print_output_limit(folder, std::cout);
  }
  if (!std::cout.flush()) throw Error(ExitCode::machine, "cannot write the report in full");
}

}  // namespace saltation
