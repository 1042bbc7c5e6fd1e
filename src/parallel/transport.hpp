#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "device/device.hpp"
#include "parallel/ranks.hpp"

namespace saltation {

struct Message {
  int peer;
  void* data;  ///< In device memory.
  std::size_t bytes;
};

/// Messages between two ranks are matched in the order in which they are listed.
struct Exchange {
  std::vector<Message> sends, receives;
  /// In device memory. If given, it becomes the least that any rank has, while the messages travel.
  Step* least = nullptr;

  template <class T>
  void send(int peer, T* data, std::size_t count) {
    if (count > 0) sends.push_back({peer, data, count * sizeof(T)});
  }
  template <class T>
  void receive(int peer, T* data, std::size_t count) {
    if (count > 0) receives.push_back({peer, data, count * sizeof(T)});
  }
  [[nodiscard]] bool empty() const { return sends.empty() && receives.empty() && least == nullptr; }
};

/// Moves device memory between ranks, in order with the work on the main stream.
class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual bool uses_ipc() const { return false; }
  /// Whether its calls only queue work, and so can be part of a CUDA graph.
  [[nodiscard]] virtual bool queues() const = 0;

  /// What has gone wrong with queued work, if anything. Any thread may ask.
  [[nodiscard]] virtual std::string trouble() const { return {}; }

  virtual void exchange(const Exchange& exchange) = 0;
};

std::unique_ptr<Transport> mpi_transport(const Ranks& ranks, Device& device);

/// Whether this build has NCCL and its library loads.
bool nccl_available();
std::unique_ptr<Transport> nccl_transport(const Ranks& ranks, Gpu& gpu);

/// Messages between ranks on one card stay on it, and the rest go through MPI. All ranks must join
/// in every exchange. Null where CUDA IPC does not work. Collective.
std::unique_ptr<Transport> ipc_transport(const Ranks& ranks, Gpu& gpu);

}  // namespace saltation
