#include "schedule/step_pass.hpp"

#include <algorithm>

namespace saltation {
namespace {

using Exchanges = StepGraph::Exchanges;

constexpr Access no_access{0, 0};

/// It is launched only to time an exchange.
Launch mark() { return Launch::of(Mark{}, 0, 0); }

std::string name_of(const StepGraph::Task& task) {
  const auto* launch = std::get_if<Launch>(&task.work);
  return launch != nullptr ? launch->kernel.name : exchange_name;
}

Access access_of_interior(const StepGraph::Task& task) {
  return {task.access.reads, task.access.writes & ~task.offers.parts->of_rim};
}

}  // namespace

std::string obstacle_to(Form form, const StepGraph& step) {
  const auto& tasks = step.tasks;
  const auto offering = [&](auto offer) {
    return std::ranges::find_if(tasks, [&](const auto& task) { return !!(task.offers.*offer); });
  };
  if (form == Form::plain || (form == Form::fused && offering(&Offers::fused) != tasks.end()) ||
      (form == Form::staggered && offering(&Offers::staggers) != tasks.end()))
    return "";
  if (const auto cut = offering(&Offers::parts); form == Form::overlapped && cut != tasks.end()) {
    for (const StepGraph::Task& task : std::span(cut + 1, tasks.end())) {
      if (task.access.conflicts_with(access_of_interior(*cut)))
        return name_of(task) + " needs all of " + name_of(*cut) + " before the exchange";
      if (std::holds_alternative<Exchanges>(task.work)) return "";
    }
  }
  if (form == Form::cooperative && step.loop) {
    if (step.subcycling) return "grains and fluid take steps of their own";
    const auto& [kernel, first, end, phases] = *step.loop;
    if (first > 0 || end < tasks.size())
      return "its kernel has no phase for " + name_of(tasks[first > 0 ? 0 : end]);
    if (kernel != nullptr) return "";
  }
  const auto reason = step.why_not_offered.find(form);
  return reason != step.why_not_offered.end() ? reason->second
                                              : "no kernel of this case has that form";
}

StepPass::StepPass(const StepGraph& step, Form form, StreamRole slow_role) : form(form) {
  if (form == Form::cooperative && !step.loop->phases.empty()) {
    for (const Launch& phase : step.loop->phases) add({phase});
  } else {
    for (const StepGraph::Task& task : step.tasks) add(task);
  }
  end_exchange(no_access);
  agree();
  coupling_step = tasks.size();
  if (step.subcycling) add_slow(step.subcycling->coupling_step, StreamRole::main);
  beside = tasks.size();
  if (step.subcycling) add_slow(step.subcycling->beside, slow_role);
}

void StepPass::add(const StepGraph::Task& task) {
  const auto& [work, access, offers] = task;
  end_exchange(access);
  if (form == Form::overlapped && offers.parts) {
    const std::size_t start = earliest_start(access);
    add_on_main(offers.parts->rim, access);
    return put_aside(offers.parts->interior, access_of_interior(task), start);
  }
  if (offers.aside) return put_aside(std::get<Launch>(work), access, earliest_start(access));
  if (form == Form::fused && offers.fused) {
    tasks.pop_back();
    return add_on_main(*offers.fused, {});
  }
  if (form != Form::staggered || !offers.staggers) return add_on_main(work, access);
  auto& leader = std::get<Launch>(tasks.back().work);
  leader = leader.staggered(Stagger::leads);
  const Stagger part = leader.items > 0 ? Stagger::follows : Stagger::none;
  add_on_main(std::get<Launch>(work).staggered(part), access);
}

void StepPass::add_slow(const std::vector<StepGraph::Task>& slow, StreamRole role) {
  for (const StepGraph::Task& task : slow) {
    end_exchange(task.access);
    tasks.push_back({task.work, task.access, role});
  }
  end_exchange(no_access);
}

/// The main stream waits as late as it can, and the other as early, so that they overlap most.
void StepPass::add_on_main(StepGraph::Work work, Access access) {
  if (access.conflicts_with(aside_)) agree();
  const bool joins = access.conflicts_with(aside_);
  if (joins) aside_ = no_access;
  if (auto* both = std::get_if<Exchanges>(&work); both != nullptr && both->front().least) {
    agrees = true;
    // What runs aside may yet ask for a halt, so the agreement cannot go with the messages.
    if (aside_.writes != 0) {
      for (Exchange& exchange : *both) deferred_ = std::exchange(exchange.least, nullptr);
    }
  }
  tasks.push_back({std::move(work), access, StreamRole::main, joins});
}

/// A task that does not read what has come might wait for something else as well.
void StepPass::end_exchange(Access next) {
  if (!tasks.empty() && std::holds_alternative<Exchanges>(tasks.back().work) &&
      (next.reads & tasks.back().access.writes) == 0)
    tasks.push_back({mark(), no_access});
}

std::size_t StepPass::earliest_start(Access access) const {
  std::size_t start = tasks.size();
  while (start > 0 && !access.conflicts_with(tasks[start - 1].access)) --start;
  return start;
}

void StepPass::put_aside(Launch launch, Access access, std::size_t start) {
  tasks.push_back({std::move(launch), access, StreamRole::bulk});
  tasks[start].forks = true;
  aside_ = {aside_.reads | access.reads, aside_.writes | access.writes};
}

void StepPass::agree() {
  if (deferred_ == nullptr) return;
  const Exchange agreement{.least = std::exchange(deferred_, nullptr)};
  add_on_main(mark(), {});
  add_on_main(Exchanges{agreement, agreement}, {});
  add_on_main(mark(), {});
}

}  // namespace saltation
