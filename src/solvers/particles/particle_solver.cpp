#include "solvers/particles/particle_solver.hpp"

#include "case/derived/unit_shapes.hpp"
#include "kernels/particles/checkpoint/hash.hpp"
#include "solvers/particles/insert/insertion.hpp"
#include "solvers/particles/insert/prior_run.hpp"

namespace saltation::dem {
namespace {

/// On a GPU the launches of a rebuild, and the host's waits for them, take as long as some 50,000
/// grains do. Runs that share the card fill those gaps. It is the same on all ranks.
double overhead_of_rebuild(const Machine& machine, std::int64_t grains) {
  const DeviceInfo& device = machine.device.info();
  const std::int64_t on_card = device.parts * grains / machine.ranks.size();
  return device.gpu ? 1 + 5e4 / static_cast<double>(on_card + 1) : 1;
}

}  // namespace

ParticleSolver::ParticleSolver(const Case& setup, Machine& machine, const Stepper& stepper,
                               const Start& start)
    : stepper_(stepper),
      system_(setup, machine),
      kernels_(system_, stepper.stop_flag()),
      totals_(system_),
      observer_(system_, kernels_),
      diagnostics_(system_, kernels_),
      feeds_(system_),
      skin_(system_.scale, setup.execution.skin),
      most_parts_(static_cast<std::int64_t>(most_parts(setup))) {
  if (setup.has_breakage()) breaker_.emplace(system_, kernels_);
  if (start.resumed != nullptr) {
    restore_grains(system_, *start.resumed, start.step);
    system_.bonds.restore(*start.resumed);
    totals_.restore(*start.resumed, machine.ranks);
    if (breaker_) breaker_->restore(*start.resumed);
    if (Collisions* collisions = kernels_.collisions())
      collisions->restore(*start.resumed, start.step);
    feeds_.restore(*start.resumed,
                   machine.ranks.sum(std::int64_t{system_.store.count()}) + count_departed(),
                   start.step);
    system_.walls.restore(*start.resumed, start.step, machine.ranks);
  } else {
    if (start.inherited != nullptr) inherit_grains(system_, *start.inherited);
    insert_grains(system_, stepper);
  }
  diagnostics_.begin(start.step, start.resumed);
}

bool ParticleSolver::prepare(Step step, Step /*end*/) {
  const bool worn_out = stale_ || step > walls_hold_until_;
  const bool outpaced = system_.walls.posed().outpaces_lists();
  if (!worn_out && !fed_ && !outpaced && step < system_.bonds.next_making()) return false;
  // Lists that a feed cuts short say nothing of the best skin.
  if (rebuilds_++ > 0 && worn_out) {
    last_life_ = step - built_at_;
    skin_.adapt(last_life_, system_.grading.typical_diameter(),
                overhead_of_rebuild(system_.machine, count_));
  }
  Collisions* collisions = kernels_.collisions();
  if (collisions != nullptr) collisions->close(step);
  diagnostics_.keep_departed(step);
  system_.bonds.make_due(step);
  system_.rebuild(skin_.width(), step);
  if (collisions != nullptr) collisions->begin(step);
  stale_ = fed_ = false;
  built_at_ = step;
  walls_hold_until_ = step + system_.walls.steps_within(skin_.range());
  count_ = system_.machine.ranks.sum(std::int64_t{system_.owned()});
  return true;
}

void ParticleSolver::add_tasks(StepGraph& step) {
  kernels_.add_tasks(step, totals_.step_sums(), skin_.range());
  diagnostics_.add_tasks(step);
}

Step ParticleSolver::begin_batch(Step first, Step end) {
  // Steps queued past a halt are wasted launches, so aim a little past where it is expected.
  const Step age = first - built_at_;
  const Step steps =
      age < last_life_ ? last_life_ - age + last_life_ / 8 + 1 : std::max<Step>(age / 2, 8);
  if (!stepper_.stops_at_once()) end = std::min(end, first + steps);
  end = std::min({end, walls_hold_until_ + 1, feeds_.next_insertion(first),
                  diagnostics_.next_sample(first), system_.bonds.next_making(),
                  system_.walls.drives().batch_end(first)});
  system_.walls.pose(first, end);
  totals_.walls.expect((end - first) * system_.walls.rows() * NearWalls::memory_slots *
                       most_parts_);
  if (Collisions* collisions = kernels_.collisions()) collisions->expect(end - first);
  return end;
}

void ParticleSolver::end_batch(const BatchOutcome& outcome) {
  const bool was_stale = std::exchange(stale_, stale_ || outcome.halted);
  const bool failed = outcome.fault.packed != Fault::none;
  if (failed) casualty_ = find_casualty(system_, outcome.fault, outcome.reached - 1);
  system_.walls.drives().reach(outcome.reached);
  if (failed) return;
  diagnostics_.sample(outcome.reached);
  // Lists that breakage cuts short say nothing of the best skin.
  if (replace_broken(outcome.reached)) stale_ = was_stale;
  const Index first_new = system_.store.count();
  const std::int64_t first_id = feeds_.next_id();
  if (!feeds_.insert(outcome.reached)) return;
  system_.start_attached(first_id, outcome.reached);
  system_.bonds.split_fibres(system_.store, outcome.reached);
  diagnostics_.discount_from(first_new, outcome.reached);
  fed_ = true;
}

void ParticleSolver::expect_changes(Step step, bool rebuilds) {
  observer_.forget();
  if (!rebuilds) return;
  system_.give_up_lists(step);
  fed_ = true;
}

bool ParticleSolver::replace_broken(Step step) {
  if (!breaker_) return false;
  const Index first_new = system_.store.count();
  const auto [parents, fragments] = breaker_->replace(step, feeds_.next_id());
  if (parents == 0) return false;
  feeds_.skip(fragments);
  diagnostics_.discount_from(first_new, step);
  return fed_ = true;
}

std::vector<ResidenceClass> ParticleSolver::residences(Step step) {
  return diagnostics_.residences(step);
}

std::vector<ProductClass> ParticleSolver::products(Step step) {
  return breaker_->products(diagnostics_.sink_curves(step), step);
}

std::vector<CollisionClass> ParticleSolver::spectrum(std::size_t probe, Step step) {
  kernels_.collisions()->close(step);
  return kernels_.collisions()->spectrum(probe);
}

std::int64_t ParticleSolver::count_departed() {
  const double left = totals_.departures.values(system_.machine.ranks)[Departures::count];
  return nearest(left) + (breaker_ ? breaker_->broken() : 0);
}

std::int64_t ParticleSolver::pinched() {
  return nearest(totals_.pinched.values(system_.machine.ranks)[Departures::count]);
}
std::int64_t ParticleSolver::count_now() { return feeds_.ever_held() - count_departed(); }

Readings ParticleSolver::readings(Step step, const CellShare& cells) {
  observer_.observe(step);
  Readings row = observer_.readings(totals_, feeds_.inserted(), cells);
  if (kernels_.heat()) kernels_.heat()->read(row, step, cells);
  diagnostics_.read(row, step);
  bond_output_.read(row, step);
  if (breaker_) breaker_->read(row);
  if (Collisions* collisions = kernels_.collisions()) collisions->read(row, observer_.sums(), step);
  return row;
}

Frames ParticleSolver::frames(Step step) {
  observer_.observe(step);
  diagnostics_.show(step);
  Frames frames{observer_.frame()};
  frames.averages = diagnostics_.averages(step);
  frames.contacts = diagnostics_.contacts(step);
  bond_output_.add_frames(frames, step);
  frames.walls = system_.walls.frame(step, system_.machine.ranks);
  return frames;
}

std::uint64_t ParticleSolver::hash(Step step) {
  Machine& machine = system_.machine;
  // Bonds belong to the state of the step at which they are made. The tasks are then out of date.
  if (step >= system_.bonds.next_making()) stale_ = prepare(step, step);
  system_.save_history(step);
  Buffer<std::uint64_t> total(machine.device);
  machine.launcher.run(HashGrains{system_.grains(), system_.histories.view(), system_.scale.space,
                                  total.zeroed(1), system_.history.hashed_words()},
                       system_.store.count(), step,
                       sizeof(Grain) + system_.search.bytes_per_grain());
  const std::uint64_t grains = machine.ranks.wrapping_sum(total.at(0));
  return grains + feeds_.hash() + system_.walls.drives().hash();
}

void ParticleSolver::save(State& state, Step step) {
  observer_.observe(step);
  SavedGrains saved = copy_grains(system_, step);
  if (const auto& prior_run = system_.setup.prior_run)
    add_tables(state, *prior_run, Handover::received);
  PriorRun left = prior_run_of(system_, saved.grains, feeds_.next_id(), step);
  left.deepest_overlap = observer_.deepest_overlap();
  add_tables(state, left, Handover::left);
  add_tables(state, system_, std::move(saved), step);
  totals_.save(state, system_.machine.ranks);
  system_.bonds.add_tables(state);
  feeds_.save(state, step);
  system_.walls.save(state);
  diagnostics_.save(state, step);
  if (breaker_) breaker_->save(state);
  if (Collisions* collisions = kernels_.collisions()) collisions->save(state);
}

Error ParticleSolver::explain(Fault fault, Step step) const {
  return explain_fault(system_, fault, step, casualty_);
}

}  // namespace saltation::dem
