#pragma once

#include <mpi.h>

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "parallel/letter.hpp"

namespace saltation {

/// Starts MPI if nothing has, and ends it.
class MpiSession {
 public:
  MpiSession();
  ~MpiSession();
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;

  /// Leaves MPI running when the process exits.
  void disown() { owner_ = false; }
  /// Whether a second thread may call MPI.
  static bool threads_allowed();

 private:
  bool owner_ = false;
};

/// Throws an Error unless `code` is MPI_SUCCESS.
void check_mpi(int code);

/// What a rank has handed to MPI.
struct Traffic {
  std::int64_t messages = 0, collectives = 0, bytes = 0;
  std::set<int> peers;  ///< That its messages went to.
};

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
  /// The ranks on this node.
  [[nodiscard]] const Ranks& on_node() const { return on_node_ ? *on_node_ : *this; }
  [[nodiscard]] int local_rank() const { return on_node().rank(); }
  [[nodiscard]] int local_size() const { return on_node().size(); }

  /// Through these ranks and their parts.
  [[nodiscard]] const Traffic& traffic() const { return *traffic_; }
  /// Notes a message that the caller sends through `comm`. Not collective.
  void count_message(int peer, std::size_t bytes) const;

  void sum(std::span<std::int64_t> values) const;
  [[nodiscard]] std::int64_t sum(std::int64_t value) const;
  /// Modulo 2^64.
  [[nodiscard]] std::uint64_t wrapping_sum(std::uint64_t value) const;
  void min(std::span<std::int64_t> values) const;
  [[nodiscard]] std::int64_t min(std::int64_t value) const;
  void max(std::span<std::uint64_t> values) const;
  [[nodiscard]] std::int64_t max(std::int64_t value) const;
  [[nodiscard]] double max(double value) const;
  [[nodiscard]] bool any(bool value) const { return max(std::int64_t{value}) != 0; }

  /// The value or the list that `root` has.
  template <class T>
  [[nodiscard]] T broadcast(const T& value, int root = 0) const {
    return size_ == 1 ? value : spread(Letter::of(value), root).template take<T>();
  }

  /// All ranks' values or lists, joined in pairs and in order. Only the first rank gets the result.
  template <class T, class Join>
  [[nodiscard]] T join_on_first(T value, Join join) const {
    for (int stride = 1; stride < size_; stride *= 2) {
      if ((rank_ & stride) != 0) {
        wait(post(rank_ - stride, Letter::of(value)));
        return {};
      }
      if (rank_ + stride < size_) value = join(std::move(value), receive(rank_ + stride).take<T>());
    }
    return value;
  }

  /// The same for every rank.
  template <class T, class Join>
  [[nodiscard]] T join(T value, Join join) const {
    return broadcast(join_on_first(std::move(value), join));
  }

  /// Every rank's value, in order of rank. It grows with them, so it is for those of one node.
  template <class T>
  [[nodiscard]] std::vector<T> gather(const T& value) const {
    std::vector<T> all(size_);
    gather_bytes(&value, all.data(), sizeof(T));
    return all;
  }

  /// Every rank's values, one list after another.
  template <class T>
  [[nodiscard]] std::vector<T> concatenate(const std::vector<T>& values) const {
    return join(values, [](std::vector<T> all, const std::vector<T>& more) {
      all.insert(all.end(), more.begin(), more.end());
      return all;
    });
  }

  /// This rank's part of all ranks' items, laid end to end.
  struct Share {
    std::int64_t first, count, total;
  };
  [[nodiscard]] Share share(std::int64_t count) const;

  /// The lower half is rounded down.
  [[nodiscard]] bool in_lower_half() const { return rank_ < size_ / 2; }
  /// The half of several ranks that this one is in.
  [[nodiscard]] const Ranks& half() const;
  /// Hands a letter to a partner in the other half, and returns the two at most that came from
  /// there.
  [[nodiscard]] std::vector<Letter> cross(const Letter& letter) const;

 private:
  /// Takes over the communicator of a part of `whole`, which begins at its rank `first`.
  Ranks(MPI_Comm part, const Ranks& whole, int first);

  void count_collective(std::size_t bytes) const;
  template <class T>
  void reduce(std::span<T> values, MPI_Datatype type, MPI_Op operation) const;
  template <class T>
  T reduced(T value, MPI_Datatype type, MPI_Op operation) const;
  void gather_bytes(const void* value, void* all, int bytes) const;
  [[nodiscard]] Letter spread(const Letter& letter, int root) const;
  /// The letter must outlast the wait.
  [[nodiscard]] std::vector<MPI_Request> post(int to, const Letter& letter) const;
  static void wait(std::vector<MPI_Request> requests);
  [[nodiscard]] Letter receive(int from) const;

  MPI_Comm comm_ = MPI_COMM_NULL;
  int rank_ = 0, size_ = 1;
  int first_ = 0;  ///< What the traffic's peers are counted from.
  std::shared_ptr<Traffic> traffic_ = std::make_shared<Traffic>();
  std::unique_ptr<const Ranks> on_node_;
  mutable std::unique_ptr<const Ranks> half_;
};

/// The rank that mpirun or srun has given this process, known before MPI starts.
inline std::optional<int> launched_rank() {
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}) {
    if (const char* rank = std::getenv(name))
      return static_cast<int>(std::strtol(rank, nullptr, 10));
  }
  return std::nullopt;
}

/// Collective. Runs `work` on every rank; if it throws on any, all throw the same Error, that of
/// the lowest rank that failed.
void together(const Ranks& ranks, const std::function<void()>& work);

/// The same, but only the first rank runs `work`.
void on_first_rank(const Ranks& ranks, const std::function<void()>& work);

}  // namespace saltation
