#pragma once

#include "kernels/grid/halo.hpp"
#include "schedule/step_graph.hpp"
#include "solvers/grid/grid_system.hpp"

namespace saltation {

/// The halo buffer of one halo, with one message for each peer and each way.
class HaloBuffer {
 public:
  /// The routes between two ranks must follow one another.
  HaloBuffer(const GridSystem& system, const std::vector<CellRoute>& routes,
             std::size_t cell_bytes);

  /// The launch that fills it or empties it, of the kernel that `make(parts, buffer)` gives.
  template <class Make>
  [[nodiscard]] Launch copy(bool outgoing, Make make) const {
    const auto [parts, items] = outgoing ? outgoing_ : incoming_;
    return Launch::of(make(parts, static_cast<void*>(box_.data())), items, 2.0 * cell_bytes_);
  }
  /// The same for a field with as many planes as a cell has words here.
  template <class Word>
  [[nodiscard]] Launch copy(bool outgoing, const char* name, Word* even, Word* odd) const {
    Launch launch = copy(outgoing, [&](MessageParts parts, void* buffer) {
      return PackCells<Word>{system_.block.stored,
                             {even, odd},
                             static_cast<int>(cell_bytes_ / sizeof(Word)),
                             parts,
                             static_cast<Word*>(buffer),
                             outgoing};
    });
    launch.kernel.name = name;
    return launch;
  }

  void add_messages(Exchange& exchange) const;
  /// For a halo that travels alone, of this cell_data. There are no tasks without a transport.
  void add_tasks(StepGraph& step, Launch pack, Launch unpack, unsigned data = ~0U) const;
  template <class Word>
  void add_tasks(StepGraph& step, const char* name, Word* even, Word* odd,
                 unsigned data = ~0U) const {
    add_tasks(step, copy(true, name, even, odd), copy(false, name, even, odd), data);
  }

 private:
  struct Side {
    MessageParts parts;
    Index items;
  };

  const GridSystem& system_;
  std::size_t cell_bytes_;
  Buffer<MessagePart> sent_{system_.machine.device}, received_{system_.machine.device};
  Buffer<std::byte> box_{system_.machine.device};
  Side outgoing_{}, incoming_{};
  Exchange messages_;
};

}  // namespace saltation
