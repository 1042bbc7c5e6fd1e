#include <algorithm>

#include "base/error.hpp"
#include "device/buffer.hpp"
#include "parallel/transport.hpp"

namespace saltation {
namespace {

/// A GPU's messages pass through pinned memory, since MPI may not know device pointers.
class MpiTransport final : public Transport {
 public:
  MpiTransport(const Ranks& ranks, Device& device)
      : ranks_(ranks), device_(device), staging_(device, 0, Device::Memory::pinned_host) {}

  [[nodiscard]] std::string_view name() const override { return "mpi"; }
  [[nodiscard]] bool queues() const override { return false; }

  void exchange(const Exchange& exchange) override {
    if (!device_.info().gpu) return exchange_on_host(exchange);
    Exchange staged = exchange;
    std::size_t bytes = 0;
    for (const auto* list : {&staged.sends, &staged.receives}) {
      for (const Message& message : *list) bytes += message.bytes;
    }
    std::byte* free = staging_.reserve(bytes);
    for (Message& message : staged.sends) {
      device_.fetch(free, message.data, message.bytes, StreamRole::main);
      message.data = std::exchange(free, free + message.bytes);
    }
    for (Message& message : staged.receives) {
      message.data = std::exchange(free, free + message.bytes);
    }
    device_.finish(StreamRole::main);
    exchange_on_host(staged);
    for (std::size_t k = 0; k < staged.receives.size(); ++k) {
      const Message& message = staged.receives[k];
      device_.copy(exchange.receives[k].data, message.data, message.bytes, StreamRole::main);
    }
  }

 private:
  void exchange_on_host(const Exchange& exchange) {
    requests_.clear();
    for (const Message& message : exchange.receives) post(MPI_Irecv, message);
    for (const Message& message : exchange.sends) post(MPI_Isend, message);
    for (const Message& message : exchange.sends) ranks_.count_message(message.peer, message.bytes);
    if (exchange.least != nullptr) agree(exchange.least);
    check_mpi(
        MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE));
  }

  void agree(Step* value) {
    Step step = 0;
    device_.fetch(&step, value, sizeof step, StreamRole::main);
    step = ranks_.min(step);
    device_.copy(value, &step, sizeof step, StreamRole::main);
  }

  /// MPI counts in ints, so a long message goes in pieces.
  template <class Call>
  void post(Call call, const Message& message) {
    constexpr std::size_t piece = std::size_t{1} << 30;
    for (std::size_t done = 0; done < message.bytes; done += piece) {
      check_mpi(call(static_cast<std::byte*>(message.data) + done,
                     static_cast<int>(std::min(piece, message.bytes - done)), MPI_BYTE,
                     message.peer, 0, ranks_.comm(), &requests_.emplace_back()));
    }
  }

  const Ranks& ranks_;
  Device& device_;
  Buffer<std::byte> staging_;
  std::vector<MPI_Request> requests_;
};

}  // namespace

std::unique_ptr<Transport> mpi_transport(const Ranks& ranks, Device& device) {
  return std::make_unique<MpiTransport>(ranks, device);
}

#if !SALTATION_HAS_CUDA
std::unique_ptr<Transport> ipc_transport(const Ranks& /*ranks*/, Gpu& /*gpu*/) { return nullptr; }
#endif

#ifndef SALTATION_NCCL_LIBRARY
bool nccl_available() { return false; }

std::unique_ptr<Transport> nccl_transport(const Ranks& /*ranks*/, Gpu& /*gpu*/) {
  throw Error(ExitCode::machine, "this build has no NCCL");
}
#endif

}  // namespace saltation
