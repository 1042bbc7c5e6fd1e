#include "parallel/ranks.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "parallel/world.hpp"

namespace saltation {
namespace {

/// MPI counts in ints, so whatever is longer goes in pieces.
constexpr std::size_t piece_bytes = 1 << 24;
constexpr int letter_tag = 7;

/// Calls `visit(first, count)` for each piece. The last is short, though it be empty.
template <class T, class Visit>
void in_pieces(std::span<T> values, Visit visit) {
  constexpr std::size_t most = piece_bytes / sizeof(T);
  for (std::size_t done = 0; done <= values.size(); done += most)
    visit(values.data() + done, static_cast<int>(std::min(most, values.size() - done)));
}

Error broadcast(const Ranks& ranks, int root, const std::optional<Error>& own) {
  if (ranks.size() == 1) return *own;
  const std::string_view text = own ? own->what() : "";
  const std::vector message = ranks.broadcast(std::vector(text.begin(), text.end()), root);
  return {ranks.broadcast(own ? own->code() : ExitCode::machine, root),
          std::string(message.begin(), message.end())};
}

}  // namespace

MpiSession::MpiSession() {
  int started = 0;
  check_mpi(MPI_Initialized(&started));
  if (started != 0) return;
  // Without mpirun there is one rank, which needs no daemon and no network.
  setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  // Open MPI 4 would give all such ranks of a user one folder, which each removes as it ends.
  if (!launched_rank()) setenv("OMPI_MCA_orte_create_session_dirs", "0", 0);
  int provided = 0;
  check_mpi(MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &provided));
  owner_ = true;
}

MpiSession::~MpiSession() {
  if (owner_ && mpi_is_running()) MPI_Finalize();
}

bool MpiSession::threads_allowed() {
  if (!mpi_is_running()) return true;
  int provided = 0;
  check_mpi(MPI_Query_thread(&provided));
  return provided == MPI_THREAD_MULTIPLE;
}

void check_mpi(int code) {
  if (code == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(code, text.data(), &length);
  throw Error(ExitCode::machine, "MPI failed: " + std::string(text.data(), length));
}

Ranks::Ranks(MPI_Comm parent) : comm_(parent) {
  if (parent == MPI_COMM_SELF) return;
  check_mpi(MPI_Comm_dup(parent, &comm_));
  check_mpi(MPI_Comm_set_errhandler(comm_, MPI_ERRORS_RETURN));
  check_mpi(MPI_Comm_rank(comm_, &rank_));
  check_mpi(MPI_Comm_size(comm_, &size_));
  MPI_Comm node = MPI_COMM_NULL;
  check_mpi(MPI_Comm_split_type(comm_, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &node));
  on_node_.reset(new Ranks(node, *this, 0));
}

Ranks::Ranks(MPI_Comm part, const Ranks& whole, int first)
    : comm_(part), first_(whole.first_ + first), traffic_(whole.traffic_) {
  check_mpi(MPI_Comm_rank(comm_, &rank_));
  check_mpi(MPI_Comm_size(comm_, &size_));
}

Ranks::~Ranks() {
  // Freeing is collective, and a rank that is failing may be alone.
  if (comm_ != MPI_COMM_SELF && std::uncaught_exceptions() == 0) MPI_Comm_free(&comm_);
}

void Ranks::count_message(int peer, std::size_t bytes) const {
  ++traffic_->messages;
  traffic_->bytes += static_cast<std::int64_t>(bytes);
  traffic_->peers.insert(first_ + peer);
}

void Ranks::count_collective(std::size_t bytes) const {
  ++traffic_->collectives;
  traffic_->bytes += static_cast<std::int64_t>(bytes);
}

template <class T>
void Ranks::reduce(std::span<T> values, MPI_Datatype type, MPI_Op operation) const {
  if (size_ == 1) return;
  count_collective(values.size_bytes());
  in_pieces(values, [&](T* first, int count) {
    if (count > 0) check_mpi(MPI_Allreduce(MPI_IN_PLACE, first, count, type, operation, comm_));
  });
}

template <class T>
T Ranks::reduced(T value, MPI_Datatype type, MPI_Op operation) const {
  reduce(std::span(&value, 1), type, operation);
  return value;
}

void Ranks::sum(std::span<std::int64_t> values) const { reduce(values, MPI_INT64_T, MPI_SUM); }
std::int64_t Ranks::sum(std::int64_t value) const { return reduced(value, MPI_INT64_T, MPI_SUM); }
std::uint64_t Ranks::wrapping_sum(std::uint64_t value) const {
  return reduced(value, MPI_UINT64_T, MPI_SUM);
}

void Ranks::min(std::span<std::int64_t> values) const { reduce(values, MPI_INT64_T, MPI_MIN); }
std::int64_t Ranks::min(std::int64_t value) const { return reduced(value, MPI_INT64_T, MPI_MIN); }

void Ranks::max(std::span<std::uint64_t> values) const {
  // Some MPIs compare unsigned words as if they had a sign.
  const auto flip = [&] {
    for (std::uint64_t& value : values) value ^= std::uint64_t{1} << 63;
  };
  flip();
  reduce(values, MPI_INT64_T, MPI_MAX);
  flip();
}
std::int64_t Ranks::max(std::int64_t value) const { return reduced(value, MPI_INT64_T, MPI_MAX); }
double Ranks::max(double value) const { return reduced(value, MPI_DOUBLE, MPI_MAX); }

void Ranks::gather_bytes(const void* value, void* all, int bytes) const {
  if (size_ == 1) {
    std::memcpy(all, value, bytes);
    return;
  }
  count_collective(static_cast<std::size_t>(bytes) * size_);
  check_mpi(MPI_Allgather(value, bytes, MPI_BYTE, all, bytes, MPI_BYTE, comm_));
}

Letter Ranks::spread(const Letter& letter, int root) const {
  std::uint64_t bytes = letter.bytes().size();
  check_mpi(MPI_Bcast(&bytes, 1, MPI_UINT64_T, root, comm_));
  count_collective(bytes);
  Letter copy;
  const std::span all(copy.extend(bytes), bytes);
  if (rank_ == root) std::ranges::copy(letter.bytes(), all.begin());
  in_pieces(all, [&](std::uint8_t* first, int count) {
    check_mpi(MPI_Bcast(first, count, MPI_BYTE, root, comm_));
  });
  return copy;
}

std::vector<MPI_Request> Ranks::post(int to, const Letter& letter) const {
  count_message(to, letter.bytes().size());
  std::vector<MPI_Request> requests;
  in_pieces(letter.bytes(), [&](const std::uint8_t* first, int count) {
    check_mpi(MPI_Isend(first, count, MPI_BYTE, to, letter_tag, comm_, &requests.emplace_back()));
  });
  return requests;
}

void Ranks::wait(std::vector<MPI_Request> requests) {
  check_mpi(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE));
}

Letter Ranks::receive(int from) const {
  Letter letter;
  for (int count = piece_bytes; count == piece_bytes;) {
    MPI_Status status;
    check_mpi(MPI_Probe(from, letter_tag, comm_, &status));
    check_mpi(MPI_Get_count(&status, MPI_BYTE, &count));
    check_mpi(MPI_Recv(letter.extend(count), count, MPI_BYTE, from, letter_tag, comm_, &status));
  }
  return letter;
}

const Ranks& Ranks::half() const {
  if (!half_) {
    MPI_Comm part = MPI_COMM_NULL;
    check_mpi(MPI_Comm_split(comm_, in_lower_half() ? 0 : 1, rank_, &part));
    half_.reset(new Ranks(part, *this, in_lower_half() ? 0 : size_ / 2));
  }
  return *half_;
}

std::vector<Letter> Ranks::cross(const Letter& letter) const {
  // The odd one out is the last, which writes to the last of the lower half and hears from none.
  const int lower = size_ / 2;
  const int partner = in_lower_half() ? rank_ + lower : std::min(rank_ - lower, lower - 1);
  std::vector<MPI_Request> sending = post(partner, letter);
  std::vector<Letter> arrived;
  if (rank_ < 2 * lower) arrived.push_back(receive(partner));
  if (rank_ == lower - 1 && size_ > 2 * lower) arrived.push_back(receive(size_ - 1));
  wait(std::move(sending));
  return arrived;
}

Ranks::Share Ranks::share(std::int64_t count) const {
  std::int64_t end = count;
  if (size_ > 1) {
    count_collective(sizeof count);
    check_mpi(MPI_Scan(&count, &end, 1, MPI_INT64_T, MPI_SUM, comm_));
  }
  return {end - count, count, sum(count)};
}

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
