#include "solvers/particles/feeds/feeds.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"

namespace saltation::dem {
namespace {

/// A young feed is 1% behind whenever a grain has to wait once, which is no news.
constexpr double grains_behind_for_a_warning = 20;

using Progress = Feed::Progress;
const Layout<Progress> progress_layout{"streams",
                                       {{"drawn", &Progress::drawn},
                                        {"waiting", &Progress::waiting},
                                        {"drawn_mass", &Progress::drawn_mass},
                                        {"inserted_mass", &Progress::inserted_mass}}};

using SavedDemand = Feed::SavedDemand;
const Layout<SavedDemand> demands_layout{
    "demands", Demand::fields_with(
                   {{"by_mass", &SavedDemand::by_mass}, {"met_totals", &SavedDemand::met_totals}})};

using Dealt = SizeDealer::Dealt;
const Layout<Dealt> dealt_layout{"dealt", {{"count", &Dealt::count}, {"bulk", &Dealt::bulk}}};

using Radius = Single<std::uint32_t>;
const Layout<Radius> waiting_layout{"waiting", {{"radius", &Radius::value}}};

}  // namespace

Feeds::Feeds(GrainSystem& system)
    : system_(system),
      at_start_(system.setup.particles()),
      warned_(system.setup.groups.size()),
      search_(system),
      taken_(system.machine.device) {
  for (std::size_t group = 0; group < system.setup.groups.size(); ++group) {
    if (system.setup.groups[group].stream() != nullptr) feeds_.emplace_back(system, group);
  }
}

Step Feeds::next_insertion(Step step) const {
  Step next = never;
  for (const Feed& feed : feeds_) next = std::min(next, feed.next_insertion(step));
  return next;
}

bool Feeds::insert(Step step) {
  const std::int64_t before = inserted().count;
  for (Feed& feed : feeds_) {
    if (feed.next_insertion(step - 1) == step) insert_due(feed, step);
  }
  return inserted().count > before;
}

void Feeds::insert_due(Feed& feed, Step step) {
  feed.draw(step);
  if (feed.waiting().empty()) return;
  const ParticleTemplate& particle_template = feed.particle_template();
  const std::vector<std::uint32_t> bounds = vector_of(feed.waiting(), [&](std::uint32_t radius) {
    return static_cast<std::uint32_t>(
        std::min(nearest(particle_template.bulkiness * radius), largest_diameter / 2));
  });
  const std::vector<Index> sites =
      search_.find(feed.region(step), particle_template.room, bounds,
                   combine(particle_template.seed, particle_template.group), step);
  std::vector<FedGrain> fed;
  for (std::size_t k = 0; k < sites.size(); ++k) {
    if (sites[k] != no_index) fed.push_back({sites[k], feed.waiting()[k]});
  }
  insert_grains(particle_template, fed, step);
  feed.settle(sites);
  // So that grains wait whenever the feed is behind.
  feed.draw(step);
  if (warned_[particle_template.group] || !feed.is_choked(step, grains_behind_for_a_warning))
    return;
  warned_[particle_template.group] = true;
  warn(feed.describe_choke(step));
}

void Feeds::insert_grains(const ParticleTemplate& particle_template,
                          std::span<const FedGrain> sites, Step step) {
  const Ranks& ranks = system_.machine.ranks;
  const std::size_t first = sites.size() * ranks.rank() / ranks.size();
  const std::size_t count = sites.size() * (ranks.rank() + 1) / ranks.size() - first;
  if (count == 0) return;
  const Index slot = system_.store.extend(count, step);
  const Scale& scale = system_.scale;
  const Vec3d gravity =
      system_.setup.groups[particle_template.group].fixed ? Vec3d{} : system_.setup.gravity;
  system_.machine.launcher.run(InsertFed{{system_.grains(), particle_template, slot,
                                          next_id() + first * particle_template.ids},
                                         search_.sites(),
                                         taken_.assign(sites.subspan(first, count)),
                                         scale.velocity(scale.seconds / 2 * gravity).as<float>()},
                               static_cast<Index>(count), step, sizeof(GrainSite) + sizeof(Grain));
}

void Feeds::set_rate(std::size_t group, double rate, Step step) {
  const std::string& name = system_.setup.groups.at(group).name;
  const auto feed = std::ranges::find_if(
      feeds_, [&](const Feed& each) { return each.particle_template().group == group; });
  if (feed == feeds_.end())
    refuse_input("the group {} has no rate to set; give it a \"stream\"", in_quotes(name));
  if (!(rate >= 0 && rate <= largest_value)) {
    refuse_input("the group {} cannot be fed at {}; write a rate {}", in_quotes(name), rate,
                 not_negative.wording);
  }
  feed->set_rate(rate, step);
}

Amount Feeds::inserted() const {
  Amount total;
  for (const Feed& feed : feeds_) {
    total = {total.count + feed.inserted().count, total.mass + feed.inserted().mass};
  }
  return total;
}

std::int64_t Feeds::next_id() const {
  const Case& setup = system_.setup;
  return setup.first_new_id() + ever_held() - (setup.particles() - setup.new_particles());
}

std::vector<std::string> Feeds::report_choked(Step step) const {
  std::vector<std::string> names;
  for (const Feed& feed : feeds_) {
    if (!feed.is_choked(step, 0)) continue;
    warn(feed.describe_choke(step));
    names.push_back(feed.group().name);
  }
  return names;
}

std::uint64_t Feeds::hash() const {
  std::uint64_t hash = 0;
  for (const Feed& feed : feeds_) {
    hash = combine(hash, feed.progress().drawn);
    hash = combine(hash, bits_as<std::uint64_t>(feed.progress().drawn_mass));
    for (const std::uint32_t radius : feed.waiting()) hash = combine(hash, radius);
  }
  return hash;
}

void Feeds::save(State& state, Step step) const {
  if (feeds_.empty()) return;
  std::vector<Progress> progress;
  std::vector<Radius> waiting;
  std::vector<Dealt> dealt;
  for (const Feed& feed : feeds_) {
    progress.push_back(feed.progress());
    dealt.insert(dealt.end(), feed.dealt().begin(), feed.dealt().end());
    for (const std::uint32_t radius : feed.waiting()) waiting.push_back({radius});
  }
  state.emplace_back(progress_layout, std::move(progress));
  state.emplace_back(waiting_layout, std::move(waiting));
  state.emplace_back(dealt_layout, std::move(dealt));
  state.emplace_back(demands_layout, vector_of(feeds_, [step](const Feed& feed) {
                       return feed.saved_demand(step);
                     }));
}

void Feeds::restore(const SavedState& saved, std::int64_t ever_held, Step step) {
  constexpr auto mismatch = "its streams are not those of this case";
  const std::vector<Progress> all = saved.all(progress_layout);
  if (all.size() != feeds_.size()) saved.refuse(mismatch);
  std::int64_t first = 0;
  std::int64_t first_class = 0;
  for (std::size_t k = 0; k < all.size(); ++k) {
    const std::int64_t count = all[k].waiting;
    if (count < 0 || count > saved.rows(waiting_layout) - first) saved.refuse(mismatch);
    auto radii = values_of<std::vector<std::uint32_t>>(saved.read(waiting_layout, first, count));
    // Without this table the curve is followed from here on.
    std::vector<Dealt> dealt(feeds_[k].dealt().size());
    if (saved.rows(dealt_layout) > 0) {
      if (first_class + std::ssize(dealt) > saved.rows(dealt_layout)) saved.refuse(mismatch);
      dealt = saved.read(dealt_layout, first_class, std::ssize(dealt));
    }
    first += count;
    first_class += std::ssize(dealt);
    if (!feeds_[k].restore(all[k], std::move(radii), std::move(dealt))) saved.refuse(mismatch);
  }
  // Without this table the case's rate has held from the start.
  const std::vector<SavedDemand> demands = saved.all(demands_layout);
  if (!demands.empty() && demands.size() != feeds_.size()) saved.refuse(mismatch);
  for (std::size_t k = 0; k < demands.size(); ++k) {
    if (!feeds_[k].restore(demands[k], step)) saved.refuse(mismatch);
  }
  at_start_ = ever_held - inserted().count;
}

}  // namespace saltation::dem
