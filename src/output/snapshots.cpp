#include "output/snapshots.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "output/files.hpp"
#include "output/together.hpp"
#include "output/vtkhdf.hpp"

namespace saltation {
namespace {

std::string file_name(std::string_view kind, std::size_t number) {
  return fmt::format("{}_{:06}.vtkhdf", kind, number);
}

/// Gives the newest draft its name, and only then lists it in ParaView's index.
void publish_newest(const std::filesystem::path& folder, std::string_view kind,
                    const std::vector<double>& times, std::size_t first) {
  publish(folder / file_name(kind, times.size() - 1));
  nlohmann::json index{{"file-series-version", "1.0"}};
  for (std::size_t number = first; number < times.size(); ++number) {
    index["files"].push_back({{"name", file_name(kind, number)}, {"time", times[number]}});
  }
  write_whole(folder / fmt::format("{}.vtkhdf.series", kind), index.dump(1) + '\n');
}

}  // namespace

Snapshots::Snapshots(Writer& writer, const std::filesystem::path& output_folder)
    : writer_(writer), folder_(output_folder / "snapshots") {}

Snapshots::~Snapshots() { writer_.drain(); }

void Snapshots::write(Step step, double time, ParticleFrame particles, WallFrame walls) {
  last_frame_ = writer_.submit([=, this, frame = std::move(particles)](const Ranks& ranks) {
    on_first_rank(ranks, [&] { make_folder(folder_); });
    const auto path = folder_ / file_name("particles", times_.size());
    vtkhdf::write_particles(draft_of(path), {step, time}, frame, ranks);
    times_.push_back(time);
  });
  // A job of its own, so that release_frame does not wait for it.
  writer_.submit([=, this, frame = std::move(walls)](const Ranks& ranks) {
    if (!ranks.is_first()) return;
    publish_newest(folder_, "particles", times_, 0);
    write_walls(step, time, frame);
  });
}

void Snapshots::release_frame() { writer_.wait(last_frame_); }

void Snapshots::write_walls(Step step, double time, const WallFrame& walls) {
  // Once there have been walls, an empty file tells ParaView that they are gone.
  if (walls.wall.empty() && !first_with_walls_) return;
  const std::size_t number = times_.size() - 1;
  if (!first_with_walls_) first_with_walls_ = number;
  vtkhdf::write_walls(draft_of(folder_ / file_name("walls", number)), {step, time}, walls);
  publish_newest(folder_, "walls", times_, *first_with_walls_);
}

}  // namespace saltation
