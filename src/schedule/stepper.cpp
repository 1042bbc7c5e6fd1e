#include "schedule/stepper.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "device/named_range.hpp"
#include "kernels/core/subcycling.hpp"

namespace saltation {
namespace {

constexpr Step passes_per_replay = 8;
constexpr Step unsampled_passes = 8;

Step rounded_up(Step step, Step unit) { return (step + unit - 1) / unit * unit; }

/// An exchange is timed by the launches either side of it on the main stream. Where one of those is
/// empty a mark stands in for it, and uses its ring.
std::pair<std::size_t, std::size_t> around(const StepPass& pass, std::size_t exchange) {
  std::size_t before = exchange - 1;
  while (pass.tasks[before].role != StreamRole::main) --before;
  return {before, exchange + 1};
}

LaunchRecord record_of(const Exchange& exchange, Step first) {
  LaunchRecord record{exchange_name, first};
  for (const auto* messages : {&exchange.sends, &exchange.receives}) {
    record.items += std::ssize(*messages);
    for (const Message& message : *messages)
      record.bytes += static_cast<std::int64_t>(message.bytes);
  }
  if (record.items == 0 && exchange.least != nullptr) record.kernel = "halo.agree";
  return record;
}

}  // namespace

Stepper::Stepper(Machine& machine, const Execution& execution)
    : machine_(machine),
      gpu_(dynamic_cast<Gpu*>(&machine.device)),
      clock_(machine.device, std::vector<StepClock>(2)),
      execution_(execution) {}

void Stepper::set_graph(StepGraph graph) {
  renewed_ = picker_.has_value();
  if (!picker_) picker_.emplace(plans_for(machine_, graph, execution_));
  longest_stride_ = std::max(longest_stride_, graph.stride);
  graph_ = std::move(graph);
  pass_.reset();
}

void Stepper::use(Form form) {
  if (pass_ && pass_->form == form) return;
  // Exchanges are on the main stream, so only a cycle without any can run beside the steps.
  const bool beside = !machine_.transport && execution_.side_by_side;
  pass_.emplace(graph_, form, beside ? StreamRole::bulk : StreamRole::main);
  machine_.launcher.reserve_rings(static_cast<int>(pass_->tasks.size()));
  shapes_.assign(pass_->tasks.size(), {});
  replay_shapes_.clear();
}

Step Stepper::horizon(Step first) const {
  const Step pass = std::max(longest_stride_, graph_.period() / 4);
  return first + std::min<Step>(ring_steps - ring_row(first), picker_->longest_batch(pass));
}

BatchOutcome Stepper::run(Step first, Step end) {
  const Step stride = graph_.stride;
  if ((end - first) % stride != 0) throw std::logic_error("a batch ends within a pass");
  const Watchdog::Wait wait(machine_.watchdog);
  machine_.launcher.begin_batch(first);
  if (picker_->trying()) machine_.device.finish(StreamRole::main);
  const Stopwatch stopwatch;
  const auto& subcycling = graph_.subcycling;
  const Step substeps = subcycling ? subcycling->substeps : 1;
  clock_.write(std::array<StepClock, 2>{{{first, end}, {0, rounded_up(end, substeps) / substeps}}});
  queue_batch(first, end);
  const std::vector<StepClock> clocks = clock_.read(2);
  const double seconds = stopwatch.seconds();

  const Ranks& ranks = machine_.ranks;
  std::array<std::int64_t, 4> least{clocks[0].halt, clocks[0].fault.packed, clocks[1].fault.packed,
                                    std::exchange(renewed_, false) ? 0 : 1};
  ranks.min(least);
  const auto [halt, fault, slow_fault, graph_kept] = least;
  if (fault != Fault::none && Fault{fault}.kind() == FaultKind::stalled) {
    throw Error(
        ExitCode::machine,
        "the grains waited in vain for the walls' part of a step, as this GPU did not start "
        "its blocks in order; go on with --resume --set execution.fuse=false");
  }
  // A pass in which a kernel brakes is taken whole.
  const Step steps = rounded_up(std::min(halt, end) - first, stride);
  note_batch(first, steps);
  learn(steps, picker_->trying() ? ranks.max(seconds) : 0);
  if (graph_kept == 0) picker_->count_new_graph();
  return {first + steps, halt != StepClock::unasked, {fault}, {slow_fault}};
}

void Stepper::queue_batch(Step first, Step end) {
  const Plan plan = picker_->current();
  use(plan.form);
  if (picker_->times_capture() && unlearnt_steps_ == 0) replay_shapes_.clear();
  plan_sample(first, end);
  if (plan.schedule == ScheduleChoice::cooperative) run_cooperative(first, end);
  if (plan.schedule == ScheduleChoice::graph) run_graph(first, end);
  if (plan.schedule == ScheduleChoice::streams) run_streams(first, end);
  join_slow_step();
}

/// A short batch may hold no cycle at all, so plans are compared over a few periods.
void Stepper::learn(Step steps, double seconds) {
  unlearnt_steps_ += steps;
  unlearnt_seconds_ += seconds;
  if (graph_.subcycling && picker_->trying() && unlearnt_steps_ < 4 * graph_.period()) return;
  picker_->learn(std::exchange(unlearnt_steps_, 0), std::exchange(unlearnt_seconds_, 0));
}

Fault Stepper::fault() const { return {machine_.ranks.min(clock_.at(0).fault.packed)}; }

Fault Stepper::slow_fault() const { return {machine_.ranks.min(clock_.at(1).fault.packed)}; }

Invocation Stepper::invocation(Index items, Step offset, std::size_t ring) const {
  return {items, clock_.data() + (ring < pass_->coupling_step ? 0 : 1), offset,
          machine_.launcher.ring(static_cast<int>(ring)), execution_.reverse};
}

/// A sample is to be typical: not of the first steps, a leftover step that is no whole pass, a
/// cooperative kernel that is only on trial or, if it can be helped, the first pass of a batch.
void Stepper::plan_sample(Step first, Step end) {
  const Step stride = graph_.stride;
  sampled_ = -1;
  const bool looped = picker_->current().schedule == ScheduleChoice::cooperative;
  const Step passes_before = std::exchange(passes_, passes_ + (end - first) / stride);
  if (passes_ <= unsampled_passes || (looped && picker_->trying()) || stride != longest_stride_)
    return;
  if (end == first || !machine_.launcher.sampler().step_is_due(first)) return;
  const Step lead = std::max<Step>(1, unsampled_passes - passes_before);
  sampled_ = std::min(lead * stride, end - first - stride);
  if (graph_.subcycling) {
    sampled_ = rounded_up(first + sampled_, graph_.period()) - first;
    if (first + sampled_ >= end) sampled_ = -1;
    if (sampled_ < 0) return;
  }
  std::vector<const Launch*> launches;
  for (const auto& task : pass_->tasks) launches.push_back(std::get_if<Launch>(&task.work));
  machine_.launcher.sampler().begin_step(launches, looped);
}

void Stepper::queue_task(std::size_t index, Step offset, Step step) {
  Device& device = machine_.device;
  const auto& work = pass_->tasks[index].work;
  if (const auto* launch = std::get_if<Launch>(&work)) {
    if (launch->items == 0) return;
    const NamedRange range(launch->kernel.name);
    Invocation at = invocation(launch->items, offset, index);
    if (stamping_) at.sample = machine_.launcher.sampler().room(index);
    shapes_[index] = launch->chains.empty() ? device.launch(*launch, at, pass_->tasks[index].role)
                                            : queue_chains(*launch, at);
    return;
  }
  const NamedRange range(exchange_name);
  const auto mark = [&](std::size_t ring) {
    const Invocation at = invocation(1, offset, ring);
    const bool empty = std::get<Launch>(pass_->tasks[ring].work).items == 0;
    if (empty && at.stamps != nullptr)
      device.launch(Launch::of(Mark{}, 1, 0), at, StreamRole::main);
  };
  const auto [before, after] = around(*pass_, index);
  mark(before);
  machine_.transport->exchange(std::get<StepGraph::Exchanges>(work)[step & 1]);
  mark(after);
}

/// They are timed as one launch, which has the shape and the sample of the first.
LaunchShape Stepper::queue_chains(const Launch& whole, Invocation at) {
  Device& device = machine_.device;
  device.order(StreamRole::bulk, StreamRole::main);
  LaunchShape first{};
  StreamRole role = StreamRole::main;
  for (const std::vector<Launch>& chain : whole.chains) {
    for (const Launch& link : chain) {
      at.items = link.items;
      const LaunchShape shape = device.launch(link, at, role);
      if (!std::exchange(at.continues, true)) first = shape;
      at.sample = {};
    }
    role = role == StreamRole::main ? StreamRole::bulk : StreamRole::main;
  }
  device.order(StreamRole::main, StreamRole::bulk);
  return first;
}

void Stepper::queue_slow_step(Step offset, Step step) {
  const auto& subcycling = graph_.subcycling;
  if (!subcycling || step % subcycling->substeps != 0) return;
  Device& device = machine_.device;
  const Launch begin = Launch::of(BeginSlowStep{clock_.data(), offset, subcycling->substeps}, 1, 0);
  const bool meets = step % subcycling->period == 0;
  if (meets) {
    join_slow_step();
    device.launch(begin, {1}, StreamRole::main);
    for (std::size_t task = pass_->coupling_step; task < pass_->beside; ++task)
      queue_task(task, 0, 0);
  }
  forked_ = pass_->tasks.back().role == StreamRole::bulk;
  if (forked_) device.order(StreamRole::bulk, StreamRole::main);
  if (!meets) device.launch(begin, {1}, pass_->tasks.back().role);
  for (std::size_t task = pass_->beside; task < pass_->tasks.size(); ++task) queue_task(task, 0, 0);
}

void Stepper::join_slow_step() {
  if (std::exchange(forked_, false)) machine_.device.order(StreamRole::main, StreamRole::bulk);
}

void Stepper::queue_pass(Step offset, Step step) {
  queue_slow_step(offset, step);
  Device& device = machine_.device;
  bool forked = false;
  for (std::size_t index = 0; index < pass_->coupling_step; ++index) {
    const StepPass::Task& task = pass_->tasks[index];
    if (task.joins) device.order(StreamRole::main, StreamRole::bulk);
    if (task.forks) device.order(StreamRole::bulk, StreamRole::main);
    forked = task.role == StreamRole::bulk || (forked && !task.joins);
    queue_task(index, offset, step);
  }
  if (forked) device.order(StreamRole::main, StreamRole::bulk);
}

void Stepper::run_streams(Step first, Step end) {
  // A host that waits for every step anyway may as well look at the clock, if all see the same.
  const bool waits = gpu_ == nullptr || (machine_.transport && !machine_.transport->queues());
  const bool in_step = waits && (machine_.ranks.size() == 1 || pass_->agrees);
  for (Step step = first; step < (in_step ? clock_.at(0).stop() : end); step += graph_.stride) {
    stamping_ = step - first == sampled_;
    queue_pass(step - first, step);
  }
  stamping_ = false;
}

void Stepper::run_graph(Step first, Step end) {
  const Step stride = graph_.stride;
  const Step length = rounded_up(passes_per_replay * stride, graph_.period());
  const auto tick = [&](Step steps) {
    join_slow_step();
    gpu_->launch(Launch::of(Tick{clock_.data(), steps}, 1, 0), {1}, StreamRole::main);
  };
  // A graph's arguments are frozen, so the passes up to the sampled one are launched before it, as
  // are those up to the start of a period.
  const Step start =
      std::min(end, rounded_up(first + (sampled_ >= 0 ? sampled_ + stride : 0), graph_.period()));
  if (start > first) {
    run_streams(first, start);
    tick(start - first);
  }
  const Step steps = end - start;
  const NamedRange range("steps.graph");
  StepReplay& replay = replays_.try_emplace({picker_->current().form, stride}, *gpu_).first->second;
  if (steps >= length && replay_shapes_.empty()) {
    replay.capture(*pass_, [&] {
      for (Step offset = 0; offset < length; offset += stride) queue_pass(offset, offset);
      tick(length);
    });
    replay_shapes_ = shapes_;
  }
  if (steps >= length) shapes_ = replay_shapes_;
  for (Step played = 0; played < steps / length; ++played) replay.play();
  // Even a halted launch costs time on a large grid, so the rest is no further replay.
  for (Step offset = 0; offset < steps % length; offset += stride) queue_pass(offset, offset);
}

void Stepper::run_cooperative(Step first, Step end) {
  const NamedRange range("steps.cooperative");
  LoopInvocation loop{clock_.data(), first, end, graph_.stride};
  std::vector<const Launch*> phases;
  for (const StepPass::Task& task : pass_->tasks) {
    const int phase = static_cast<int>(phases.size());
    phases.push_back(&std::get<Launch>(task.work));
    loop.phases[phase] = {phases.back()->items, machine_.launcher.ring(phase)};
  }
  const auto run_until = [&](Step stop, bool sampled) {
    if (loop.first == stop) return;
    loop.end = stop;
    loop.sampled = sampled;
    for (std::size_t phase = 0; phase < phases.size(); ++phase)
      loop.phases[phase].sample = sampled ? machine_.launcher.sampler().room(phase) : BlockStamps{};
    std::ranges::fill(shapes_, gpu_->launch_loop(graph_.loop->kernel, phases, loop));
    loop.first = stop;
  };
  if (sampled_ >= 0) {
    run_until(first + sampled_, false);
    run_until(first + sampled_ + loop.stride, true);
  }
  run_until(end, false);
}

void Stepper::note_batch(Step first, Step steps) {
  Sampler& sampler = machine_.launcher.sampler();
  const bool sampled = sampled_ >= 0 && sampled_ < steps;
  const auto sample = [&](std::size_t task) -> std::optional<LaunchSample> {
    if (!sampled) return std::nullopt;
    return sampler.read(task, first + sampled_, shapes_[task], pass_->tasks[task].role);
  };
  if (sampled) sampler.end_step(first);
  for (std::size_t index = 0; index < shapes_.size(); ++index) {
    const auto& work = pass_->tasks[index].work;
    const int ring = static_cast<int>(index);
    Launcher::Passes passes{first + steps, graph_.stride};
    Step from = first;
    if (index >= pass_->coupling_step) {
      const StepGraph::Subcycling& subcycling = *graph_.subcycling;
      passes.stride = index < pass_->beside ? subcycling.period : subcycling.substeps;
      passes.steps_per_row = subcycling.substeps;
      from = rounded_up(first, passes.stride);
    }
    if (const auto* launch = std::get_if<Launch>(&work)) {
      if (launch->items == 0) continue;
      machine_.launcher.note({launch->kernel.name,
                              from,
                              shapes_[index],
                              launch->items,
                              launch->bytes,
                              {},
                              launch->flops},
                             passes, {ring, &Stamp::start}, {ring, &Stamp::end}, sample(index));
      continue;
    }
    const auto [before, after] = around(*pass_, index);
    machine_.launcher.note(record_of(std::get<StepGraph::Exchanges>(work)[0], from), passes,
                           {static_cast<int>(before), &Stamp::end},
                           {static_cast<int>(after), &Stamp::start}, sample(index));
  }
}

}  // namespace saltation
