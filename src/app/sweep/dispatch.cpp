#include "app/sweep/dispatch.hpp"

#include <nlohmann/json.hpp>

#include "app/pace.hpp"
#include "parallel/requests.hpp"

namespace saltation {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MemberRow, member, status, error, state_hash, measures,
                                   series_header, last_row, machine_failed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CrewReport, running, room, done, ended, asked_to_stop)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Orders, start, stop, leave)

namespace {

using namespace std::chrono_literals;
using Json = nlohmann::json;

/// Between two reports, unless a member ends.
constexpr auto pause = 100ms;
/// Between two looks for other ranks' reports.
constexpr auto short_pause = 2ms;

void obey(Crew& crew, const Orders& orders) {
  if (orders.stop) ask_to_stop();
  for (const std::size_t member : orders.start) crew.start(member);
}

void lead(const Ranks& ranks, Crew& crew, Roster& roster) {
  const auto answer = [&](int rank, const Bytes& report) {
    return Json::to_msgpack(roster.answer(rank, Json::from_msgpack(report).get<CrewReport>()));
  };
  for (;; crew.wait(ranks.size() > 1 ? short_pause : pause)) {
    obey(crew, roster.answer(0, crew.report()));
    answer_requests(ranks, answer);
    if (roster.all_left(ranks.size())) return;
  }
}

void follow(const Ranks& ranks, Crew& crew) {
  for (;; crew.wait(pause)) {
    const Bytes answer = ask_first(ranks, Json::to_msgpack(crew.report()));
    const auto orders = Json::from_msgpack(answer).get<Orders>();
    obey(crew, orders);
    if (orders.leave) return;
  }
}

}  // namespace

void work_through(const Ranks& ranks, Crew& crew, std::optional<Roster>& roster) {
  ranks.is_first() ? lead(ranks, crew, *roster) : follow(ranks, crew);
}

}  // namespace saltation
