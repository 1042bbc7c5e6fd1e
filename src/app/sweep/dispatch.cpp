#include <nlohmann/json.hpp>

#include <optional>
#include <thread>

#include "app/sweep/member_queue.hpp"
#include "parallel/ranks.hpp"
#include "run/pace.hpp"

namespace saltation {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasureFields, name, unit, value, uncertainty, shown, note)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MemberRow, member, status, error, state_hash, measures,
                                   series_header, last_row, machine_failed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkerReport, running, room, done, ended, asked_to_stop)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Orders, start, stop, leave)

namespace {

using namespace std::chrono_literals;

/// Between two reports, unless a member ends.
constexpr auto pause = 100ms;
/// Between two looks for other ranks' reports.
constexpr auto short_pause = 2ms;

constexpr int tag = 1;

void send(const Ranks& ranks, int to, const nlohmann::json& message) {
  const Bytes bytes = nlohmann::json::to_msgpack(message);
  check_mpi(
      MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, tag, ranks.comm()));
}

/// A message that has come, with its sender. Waits for none.
std::optional<std::pair<int, nlohmann::json>> collect(const Ranks& ranks) {
  int arrived = 0;
  MPI_Status status;
  check_mpi(MPI_Iprobe(MPI_ANY_SOURCE, tag, ranks.comm(), &arrived, &status));
  if (arrived == 0) return std::nullopt;
  int count = 0;
  check_mpi(MPI_Get_count(&status, MPI_BYTE, &count));
  Bytes bytes(count);
  check_mpi(MPI_Recv(bytes.data(), count, MPI_BYTE, status.MPI_SOURCE, tag, ranks.comm(), &status));
  return std::pair(status.MPI_SOURCE, nlohmann::json::from_msgpack(bytes));
}

Orders ask_first(const Ranks& ranks, const WorkerReport& report) {
  send(ranks, 0, report);
  // MPI's own wait would take a core from the threads that work.
  for (;; std::this_thread::sleep_for(500us)) {
    if (const auto answer = collect(ranks)) return answer->second.get<Orders>();
  }
}

void obey(Workers& workers, const Orders& orders) {
  if (orders.stop) asked_to_stop = true;
  for (const std::size_t member : orders.start) workers.start(member);
}

void lead(const Ranks& ranks, Workers& workers, MemberQueue& queue) {
  for (;; workers.wait(ranks.size() > 1 ? short_pause : pause)) {
    obey(workers, queue.answer(0, workers.report()));
    while (const auto request = collect(ranks)) {
      const auto& [rank, report] = *request;
      send(ranks, rank, queue.answer(rank, report.get<WorkerReport>()));
    }
    if (queue.all_left(ranks.size())) return;
  }
}

void follow(const Ranks& ranks, Workers& workers) {
  for (;; workers.wait(pause)) {
    const Orders orders = ask_first(ranks, workers.report());
    obey(workers, orders);
    if (orders.leave) return;
  }
}

}  // namespace

void work_through(const Ranks& ranks, Workers& workers, std::optional<MemberQueue>& queue) {
  ranks.is_first() ? lead(ranks, workers, *queue) : follow(ranks, workers);
}

}  // namespace saltation
