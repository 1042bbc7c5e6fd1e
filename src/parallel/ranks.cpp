#include "parallel/ranks.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <exception>
#include <string>

#include "base/error.hpp"
#include "parallel/launched.hpp"

namespace saltation {
namespace {

void copy_bytes(const void* from, void* to, int bytes) {
  std::copy_n(static_cast<const std::byte*>(from), bytes, static_cast<std::byte*>(to));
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
  if (owner_) MPI_Finalize();
}

bool MpiSession::threads_allowed() {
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
  check_mpi(MPI_Comm_rank(node, &local_rank_));
  check_mpi(MPI_Comm_size(node, &local_size_));
  check_mpi(MPI_Comm_free(&node));
}

Ranks::~Ranks() {
  // Freeing is collective, and a rank that is failing may be alone.
  if (comm_ != MPI_COMM_SELF && std::uncaught_exceptions() == 0) MPI_Comm_free(&comm_);
}

void Ranks::reduce(void* values, std::size_t count, MPI_Datatype type, MPI_Op operation) const {
  if (size_ == 1) return;
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, values, static_cast<int>(count), type, operation, comm_));
}

void Ranks::sum(std::span<std::int64_t> values) const {
  reduce(values.data(), values.size(), MPI_INT64_T, MPI_SUM);
}

std::int64_t Ranks::sum(std::int64_t value) const {
  reduce(&value, 1, MPI_INT64_T, MPI_SUM);
  return value;
}

void Ranks::min(std::span<std::int64_t> values) const {
  reduce(values.data(), values.size(), MPI_INT64_T, MPI_MIN);
}

std::int64_t Ranks::min(std::int64_t value) const {
  reduce(&value, 1, MPI_INT64_T, MPI_MIN);
  return value;
}

std::int64_t Ranks::max(std::int64_t value) const {
  reduce(&value, 1, MPI_INT64_T, MPI_MAX);
  return value;
}

double Ranks::max(double value) const {
  reduce(&value, 1, MPI_DOUBLE, MPI_MAX);
  return value;
}

void Ranks::gather_bytes(const void* value, void* all, int bytes) const {
  if (size_ == 1) return copy_bytes(value, all, bytes);
  check_mpi(MPI_Allgather(value, bytes, MPI_BYTE, all, bytes, MPI_BYTE, comm_));
}

void Ranks::concatenate_bytes(const void* values, void* all, const std::vector<int>& bytes) const {
  if (size_ == 1) return copy_bytes(values, all, bytes[0]);
  std::vector<int> starts(size_);
  std::exclusive_scan(bytes.begin(), bytes.end(), starts.begin(), 0);
  check_mpi(MPI_Allgatherv(values, bytes[rank_], MPI_BYTE, all, bytes.data(), starts.data(),
                           MPI_BYTE, comm_));
}

Ranks::Share Ranks::share(std::int64_t count) const {
  const std::vector<std::int64_t> counts = gather(count);
  return {std::reduce(counts.begin(), counts.begin() + rank_), count,
          std::reduce(counts.begin(), counts.end())};
}

std::vector<std::uint64_t> Ranks::all_to_all(std::span<const std::uint64_t> values) const {
  if (size_ == 1) return {values[0]};
  std::vector<std::uint64_t> received(size_);
  check_mpi(MPI_Alltoall(values.data(), 1, MPI_UINT64_T, received.data(), 1, MPI_UINT64_T, comm_));
  return received;
}

}  // namespace saltation
