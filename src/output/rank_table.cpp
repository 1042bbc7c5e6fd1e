#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <unordered_map>

#include "output/performance_files.hpp"
#include "output/performance_report.hpp"

namespace saltation {
namespace {

/// In seconds.
struct RankTimes {
  double compute = 0, exchange = 0, waiting = 0;
};

/// Calls `visit(rank, kernel, step, seconds)` for every launch.
template <class Visit>
void each_launch(const performance_files::Part& part, Visit visit) {
  for (std::size_t rank = 0; rank < part.size(); ++rank) {
    for (const LaunchRecord& record : part[rank]) {
      Step step = record.first_step;
      for (const std::uint64_t time : record.nanoseconds) {
        visit(rank, record.kernel, step++, 1e-9 * static_cast<double>(time));
      }
    }
  }
}

/// The last rank to reach an exchange waits for nobody, so its time is the exchange's own, and what
/// the others spend beyond that is waiting.
void add(const performance_files::Part& part, std::vector<RankTimes>& ranks) {
  constexpr std::string_view exchange = "halo.exchange";
  std::unordered_map<Step, double> quickest;
  each_launch(part,
              [&](std::size_t /*rank*/, const std::string& kernel, Step step, double seconds) {
                if (kernel != exchange) return;
                double& least = quickest.try_emplace(step, seconds).first->second;
                least = std::min(least, seconds);
              });
  ranks.resize(std::max(ranks.size(), part.size()));
  each_launch(part, [&](std::size_t rank, const std::string& kernel, Step step, double seconds) {
    const double waiting = kernel == exchange ? seconds - quickest[step] : 0;
    ranks[rank].waiting += waiting;
    (kernel.starts_with("halo.") ? ranks[rank].exchange : ranks[rank].compute) += seconds - waiting;
  });
}

}  // namespace

void print_rank_table(const std::filesystem::path& output_folder, std::ostream& stream) {
  std::vector<RankTimes> ranks;
  performance_files::for_each_part(output_folder, [&](const auto& part) { add(part, ranks); });
  if (ranks.size() < 2) return;
  stream << "\nrank  compute s  exchange s  waiting s\n";
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    const auto [compute, exchange, waiting] = ranks[rank];
    stream << fmt::format("{:>4}  {:>9.4g}  {:>10.4g}  {:>9.4g}\n", rank, compute, exchange,
                          waiting);
  }
}

}  // namespace saltation
