#include <algorithm>
#include <array>
#include <cstring>
#include <exception>

#include "device/cuda/check.hpp"
#include "parallel/ipc_transport.hpp"
#include "parallel/offsets.hpp"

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

/// A rank packs its messages for its own card into an outbox, from which their receivers copy them.
/// Two outboxes take turns: a peer that has joined one exchange has finished reading the last.
class IpcTransport final : public Transport {
 public:
  IpcTransport(const Ranks& ranks, Gpu& gpu)
      : ranks_(ranks),
        gpu_(gpu),
        cards_(ranks.gather(gpu.info().identity)),
        through_host_(mpi_transport(ranks, gpu)),
        windows_(ranks.size()) {}

  ~IpcTransport() override {
    windows_.clear();
    // An outbox should outlive the windows onto it, but a rank that is failing may be alone.
    if (std::uncaught_exceptions() == 0) MPI_Barrier(ranks_.comm());
  }

  /// Whether every rank can map the outboxes of those on its card. Collective.
  bool works() {
    bool shared = true;
    for (Outbox& outbox : outboxes_) shared = outbox.reserve(1) && shared;
    const auto handles = ranks_.gather(outboxes_[0].handle());
    shared = !ranks_.any(!shared);
    for (int peer = 0; peer < ranks_.size() && shared; ++peer) {
      shared = !is_near(peer) || windows_[peer][0].onto(handles[peer]) != nullptr;
    }
    cudaGetLastError();
    return !ranks_.any(!shared);
  }

  [[nodiscard]] std::string_view name() const override { return "mpi"; }
  [[nodiscard]] bool uses_ipc() const override { return true; }
  [[nodiscard]] bool queues() const override { return false; }

  void exchange(const Exchange& exchange) override {
    turn_ = 1 - turn_;
    Exchange far{.least = exchange.least};
    const std::vector<std::uint64_t> starts = pack(exchange.sends, far);
    gpu_.finish(Lane::main);
    const auto handles = ranks_.gather(outboxes_[turn_].handle());
    std::vector<std::uint64_t> next = ranks_.all_to_all(starts);
    for (const Message& message : exchange.receives) {
      if (!is_near(message.peer)) {
        far.receives.push_back(message);
        continue;
      }
      const std::byte* outbox = windows_[message.peer][turn_].onto(handles[message.peer]);
      require(outbox != nullptr);
      gpu_.copy(message.data, outbox + next[message.peer], message.bytes, Lane::main);
      next[message.peer] += message.bytes;
    }
    if (!far.empty()) through_host_->exchange(far);
  }

 private:
  [[nodiscard]] bool is_near(int peer) const {
    return peer != ranks_.rank() && cards_[peer] == cards_[ranks_.rank()];
  }

  static void require(bool done) {
    if (done) return;
    throw Error(ExitCode::machine, std::string("CUDA IPC failed: ") +
                                       cudaGetErrorString(cudaGetLastError()) +
                                       "; add --set execution.transport=mpi");
  }

  /// Returns where each peer's messages start in the outbox, and leaves the others to `far`.
  std::vector<std::uint64_t> pack(const std::vector<Message>& sends, Exchange& far) {
    std::vector<std::uint64_t> bytes(ranks_.size());
    for (const Message& message : sends) {
      if (is_near(message.peer)) bytes[message.peer] += message.bytes;
    }
    std::vector<std::uint64_t> starts = offsets_of<std::uint64_t>(bytes);
    Outbox& outbox = outboxes_[turn_];
    require(outbox.reserve(starts.back()));
    std::vector<std::uint64_t> next = starts;
    for (const Message& message : sends) {
      if (!is_near(message.peer)) {
        far.sends.push_back(message);
        continue;
      }
      gpu_.copy(outbox.data() + next[message.peer], message.data, message.bytes, Lane::main);
      next[message.peer] += message.bytes;
    }
    starts.pop_back();
    return starts;
  }

  const Ranks& ranks_;
  Gpu& gpu_;
  std::vector<std::uint64_t> cards_;
  std::unique_ptr<Transport> through_host_;
  std::array<Outbox, 2> outboxes_;
  std::vector<std::array<Window, 2>> windows_;  ///< By rank.
  std::size_t turn_ = 0;
};

}  // namespace

std::unique_ptr<Transport> ipc_transport(const Ranks& ranks, Gpu& gpu) {
  auto transport = std::make_unique<IpcTransport>(ranks, gpu);
  return transport->works() ? std::move(transport) : nullptr;
}

}  // namespace saltation
