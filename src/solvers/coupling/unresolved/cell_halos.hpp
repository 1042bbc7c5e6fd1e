#pragma once

#include "kernels/coupling/unresolved/offer.hpp"
#include "schedule/step_graph.hpp"
#include "solvers/grid/grid_system.hpp"
#include "solvers/grid/mail.hpp"

namespace saltation {

/// Adds the tasks that keep the model's ghost cells. There are none without a transport.
class CellHalos {
 public:
  explicit CellHalos(const GridSystem& system);

  /// The ghosts next to the box get the field that the step `later` steps on will read.
  void add_density(StepGraph& step, const Pores& pores, int later) const;
  void add_nearness(StepGraph& step, const Pores& pores) const;
  void add_offers(StepGraph& step, Planes offers, bool deep) const;
  void add_deposits(StepGraph& step, Planes deposits) const;
  /// What has been spread over ghosts goes to the cells that they stand for.
  void add_sums(StepGraph& step, std::int64_t* sums) const;

 private:
  void add_field(StepGraph& step, float* even, float* odd, const char* name) const;
  void add_planes(StepGraph& step, const Mail& mail, Planes fields, int planes) const;
  /// `post(side, outgoing)` makes the launch for one side of the mail.
  template <class Post>
  void add(StepGraph& step, const Mail& mail, Post post) const;

  const GridSystem& system_;
  Mail field_, near_offers_, deep_offers_, deposits_, sums_;
};

}  // namespace saltation
