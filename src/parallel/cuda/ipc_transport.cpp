#include <algorithm>
#include <array>
#include <cstring>
#include <exception>
#include <map>
#include <set>
#include <utility>

#include "device/cuda/check.hpp"
#include "parallel/transport.hpp"

namespace saltation {
namespace {

/// Device memory that other processes may map.
class Outbox {
 public:
  /// False if CUDA cannot share it. What it outgrows stays, since peers may still have that mapped.
  bool reserve(std::size_t bytes) {
    if (bytes <= capacity_) return true;
    capacity_ = std::max<std::size_t>(2 * bytes, 2 << 20);
    void* block = nullptr;
    check_cuda(cudaMalloc(&block, capacity_));
    blocks_.emplace_back(block, cudaFree);
    return cudaIpcGetMemHandle(&handle_, block) == cudaSuccess;
  }

  [[nodiscard]] std::byte* data() const { return static_cast<std::byte*>(blocks_.back().get()); }
  [[nodiscard]] const cudaIpcMemHandle_t& handle() const { return handle_; }

 private:
  std::vector<CudaOwner<void*>> blocks_;
  std::size_t capacity_ = 0;
  cudaIpcMemHandle_t handle_{};
};

/// A peer's outbox, as this process sees it.
class Window {
 public:
  /// Null if CUDA cannot map it.
  const std::byte* onto(const cudaIpcMemHandle_t& handle) {
    if (!data_ || std::memcmp(&handle, &handle_, sizeof handle) != 0) {
      data_.reset();
      void* data = nullptr;
      if (cudaIpcOpenMemHandle(&data, handle, cudaIpcMemLazyEnablePeerAccess) == cudaSuccess)
        data_.reset(data);
      handle_ = handle;
    }
    return static_cast<const std::byte*>(data_.get());
  }

 private:
  CudaOwner<void*> data_{nullptr, cudaIpcCloseMemHandle};
  cudaIpcMemHandle_t handle_{};
};

/// Tells the receiver of a message where it lies.
struct Notice {
  cudaIpcMemHandle_t outbox;
  std::size_t start;
};

/// A rank packs its messages for its own card into an outbox, from which their receivers copy them.
/// Two outboxes take turns: the readers of one send a receipt in the next exchange, so it is free
/// in the one after.
class IpcTransport final : public Transport {
 public:
  IpcTransport(const Ranks& ranks, Gpu& gpu)
      : ranks_(ranks), gpu_(gpu), through_host_(mpi_transport(ranks, gpu)) {}

  ~IpcTransport() override {
    windows_.clear();
    // An outbox should outlive the windows onto it, but a rank that is failing may be alone.
    if (std::uncaught_exceptions() == 0) MPI_Barrier(ranks_.comm());
  }

  /// Whether every rank can map the outboxes of those on its card. Collective.
  bool works() {
    bool shared = true;
    for (Outbox& outbox : outboxes_) shared = outbox.reserve(1) && shared;
    struct Peer {
      int rank;
      std::uint64_t card;
      cudaIpcMemHandle_t outbox;
    };
    const Peer own{ranks_.rank(), gpu_.info().identity, outboxes_[0].handle()};
    shared = !ranks_.any(!shared);
    for (const Peer& peer : ranks_.on_node().gather(own)) {
      if (shared && peer.card == own.card && peer.rank != own.rank)
        shared = windows_[peer.rank][0].onto(peer.outbox) != nullptr;
    }
    cudaGetLastError();
    return !ranks_.any(!shared);
  }

  [[nodiscard]] std::string_view name() const override { return "mpi"; }
  [[nodiscard]] bool uses_ipc() const override { return true; }
  [[nodiscard]] bool queues() const override { return false; }

  void exchange(const Exchange& exchange) override {
    parity_ = 1 - parity_;
    Exchange near;
    Exchange far{.least = exchange.least};
    for (const Message& message : exchange.sends)
      (is_near(message) ? near : far).sends.push_back(message);
    for (const Message& message : exchange.receives)
      (is_near(message) ? near : far).receives.push_back(message);

    const std::vector<Notice> packed = pack(near.sends);
    // This also ends the last exchange's copies, for which the receipts now go out.
    gpu_.finish(StreamRole::main);
    const std::vector<Notice> notices = trade_notices(near, packed);
    for (std::size_t k = 0; k < notices.size(); ++k) {
      const Message& message = near.receives[k];
      const std::byte* outbox = windows_.at(message.peer)[parity_].onto(notices[k].outbox);
      require(outbox != nullptr);
      gpu_.copy(message.data, outbox + notices[k].start, message.bytes, StreamRole::main);
    }
    if (!far.empty()) through_host_->exchange(far);
  }

 private:
  static constexpr int notice_tag = 2, receipt_tag = 3;

  [[nodiscard]] bool is_near(const Message& message) const {
    return message.bytes > 0 && windows_.contains(message.peer);
  }

  static void require(bool done) {
    if (done) return;
    throw Error(ExitCode::machine, std::string("CUDA IPC failed: ") +
                                       cudaGetErrorString(cudaGetLastError()) +
                                       "; add --set execution.transport=mpi");
  }

  std::vector<Notice> pack(const std::vector<Message>& sends) {
    std::size_t bytes = 0;
    for (const Message& message : sends) bytes += message.bytes;
    Outbox& outbox = outboxes_[parity_];
    require(outbox.reserve(bytes));
    std::vector<Notice> notices;
    notices.reserve(sends.size());
    for (std::size_t start = 0; const Message& message : sends) {
      gpu_.copy(outbox.data() + start, message.data, message.bytes, StreamRole::main);
      notices.push_back({outbox.handle(), std::exchange(start, start + message.bytes)});
    }
    return notices;
  }

  /// Returns a notice for each message to be received, once the other outbox is free again.
  std::vector<Notice> trade_notices(const Exchange& near, const std::vector<Notice>& packed) {
    std::vector<MPI_Request> requests;
    const auto send = [&](int peer, int tag, const void* data, int bytes) {
      ranks_.count_message(peer, bytes);
      check_mpi(
          MPI_Isend(data, bytes, MPI_BYTE, peer, tag, ranks_.comm(), &requests.emplace_back()));
    };
    const auto receive = [&](int peer, int tag, void* data, int bytes) {
      check_mpi(
          MPI_Irecv(data, bytes, MPI_BYTE, peer, tag, ranks_.comm(), &requests.emplace_back()));
    };
    for (const int peer : std::exchange(readers_, {})) receive(peer, receipt_tag, nullptr, 0);
    for (const int peer : std::exchange(writers_, {})) send(peer, receipt_tag, nullptr, 0);
    std::vector<Notice> notices(near.receives.size());
    for (std::size_t k = 0; k < notices.size(); ++k) {
      receive(near.receives[k].peer, notice_tag, &notices[k], sizeof(Notice));
      writers_.insert(near.receives[k].peer);
    }
    for (std::size_t k = 0; k < packed.size(); ++k) {
      send(near.sends[k].peer, notice_tag, &packed[k], sizeof(Notice));
      readers_.insert(near.sends[k].peer);
    }
    check_mpi(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE));
    return notices;
  }

  const Ranks& ranks_;
  Gpu& gpu_;
  std::unique_ptr<Transport> through_host_;
  std::array<Outbox, 2> outboxes_;
  std::map<int, std::array<Window, 2>> windows_;  ///< By rank, for the others on this card.
  std::set<int> readers_, writers_;  ///< Whom the last exchange sent to, and received from.
  std::size_t parity_ = 0;
};

}  // namespace

std::unique_ptr<Transport> ipc_transport(const Ranks& ranks, Gpu& gpu) {
  auto transport = std::make_unique<IpcTransport>(ranks, gpu);
  return transport->works() ? std::move(transport) : nullptr;
}

}  // namespace saltation
