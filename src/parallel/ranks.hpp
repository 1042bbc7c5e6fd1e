#pragma once

#include <mpi.h>

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace saltation {

/// Starts MPI if nothing has, and ends it.
class MpiSession {
 public:
  MpiSession();
  ~MpiSession();
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;

  /// Whether a second thread may call MPI.
  static bool threads_allowed();

 private:
  bool owner_ = false;
};

/// Throws an Error unless `code` is MPI_SUCCESS.
void check_mpi(int code);

/// A group of processes with a communicator of its own. All calls but the getters are collective.
class Ranks {
 public:
  /// MPI_COMM_SELF gives a rank that never calls MPI, so that each thread may have one.
  explicit Ranks(MPI_Comm parent = MPI_COMM_WORLD);
  ~Ranks();
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;

  [[nodiscard]] MPI_Comm comm() const { return comm_; }
  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool is_first() const { return rank_ == 0; }
  /// Among the ranks on this node.
  [[nodiscard]] int local_rank() const { return local_rank_; }
  [[nodiscard]] int local_size() const { return local_size_; }

  void sum(std::span<std::int64_t> values) const;
  [[nodiscard]] std::int64_t sum(std::int64_t value) const;
  void min(std::span<std::int64_t> values) const;
  [[nodiscard]] std::int64_t min(std::int64_t value) const;
  [[nodiscard]] std::int64_t max(std::int64_t value) const;
  [[nodiscard]] double max(double value) const;
  [[nodiscard]] bool any(bool value) const { return max(std::int64_t{value}) != 0; }

  /// Every rank's value, in order of rank.
  template <class T>
  [[nodiscard]] std::vector<T> gather(const T& value) const {
    std::vector<T> all(size_);
    gather_bytes(&value, all.data(), sizeof(T));
    return all;
  }

  /// Every rank's values, one list after another.
  template <class T>
  [[nodiscard]] std::vector<T> concatenate(const std::vector<T>& values) const {
    const std::vector<int> bytes = gather(static_cast<int>(values.size() * sizeof(T)));
    std::vector<T> all(std::accumulate(bytes.begin(), bytes.end(), std::size_t{0}) / sizeof(T));
    concatenate_bytes(values.data(), all.data(), bytes);
    return all;
  }

  /// This rank's part of all ranks' items, laid end to end.
  struct Share {
    std::int64_t first, count, total;
  };
  [[nodiscard]] Share share(std::int64_t count) const;

  /// Gives element r to rank r, and returns what each rank gave to this one.
  [[nodiscard]] std::vector<std::uint64_t> all_to_all(std::span<const std::uint64_t> values) const;

 private:
  void reduce(void* values, std::size_t count, MPI_Datatype type, MPI_Op operation) const;
  void gather_bytes(const void* value, void* all, int bytes) const;
  void concatenate_bytes(const void* values, void* all, const std::vector<int>& bytes) const;

  MPI_Comm comm_ = MPI_COMM_NULL;
  int rank_ = 0, size_ = 1, local_rank_ = 0, local_size_ = 1;
};

}  // namespace saltation
