#include "output/results/probe_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "output/files.hpp"

namespace saltation::probe_files {
namespace {

namespace fs = std::filesystem;

/// The case chooses the files' names, so only this list tells them from a user's own.
fs::path list_in(const fs::path& output_folder) { return output_folder / "probes" / written_list; }

std::string file_name(std::string_view name) {
  std::string escaped = replaced(replaced(name, "%", "%25"), "/", "%2F");
  constexpr std::size_t longest = 220;  // Of the 255 bytes that a file system allows.
  if (escaped.size() > longest) {
    escaped = fmt::format("{}-{:x}", escaped.substr(0, longest), std::hash<std::string>{}(escaped));
  }
  return escaped + ".csv";
}

std::string fields(Vec3d value) { return fmt::format("{},{},{}", value.x, value.y, value.z); }
std::string field(std::optional<double> value) { return value ? fmt::to_string(*value) : ""; }

}  // namespace

std::vector<Vec3d> points_of(const LineProbe& line) {
  std::vector<Vec3d> points;
  for (int k = 0; k < line.samples; ++k) {
    const double share = static_cast<double>(k) / (line.samples - 1);
    const auto along = [&](int axis) { return std::lerp(line.from[axis], line.to[axis], share); };
    points.push_back({along(0), along(1), along(2)});
  }
  return points;
}

void check(const fs::path& output_folder, const Case& setup) {
  std::vector<std::string> names = vector_of(setup.collision_probes, &CollisionProbeSettings::name);
  std::ranges::transform(setup.flow_probes, std::back_inserter(names), &FlowProbeSettings::name);
  std::ranges::transform(setup.sinks, std::back_inserter(names), &Sink::name);
  if (setup.grid)
    std::ranges::transform(setup.grid->lines, std::back_inserter(names), &LineProbe::name);
  const std::vector<fs::path> own = files_in(output_folder);
  for (const std::string& name : names) {
    const fs::path path = list_in(output_folder).parent_path() / file_name(name);
    if (!fs::exists(path) || std::ranges::count(own, path) > 0) continue;
    refuse_input("{} is in the way, and no run wrote it; move it, or rename the probe or sink",
                 path.string());
  }
}

void write(const fs::path& output_folder, const LineProbe& line,
           const std::vector<Sample>& samples) {
  const std::vector<Vec3d> points = points_of(line);
  std::string text = "x,y,z,ux,uy,uz,pressure,temperature\n";
  for (std::size_t k = 0; k < points.size(); ++k) {
    const auto& [velocity, pressure, temperature] = samples.at(k);
    text += fmt::format("{},{},{},{}\n", fields(points[k]), velocity ? fields(*velocity) : ",,",
                        field(pressure), field(temperature));
  }
  write(output_folder, line.name, text);
}

void write(const fs::path& output_folder, std::string_view name, std::string_view text) {
  const fs::path folder = list_in(output_folder).parent_path();
  make_folder(folder);
  write_listed(folder / file_name(name), text);
}

std::vector<fs::path> files_in(const fs::path& output_folder) {
  const fs::path list = list_in(output_folder);
  std::vector<fs::path> files;
  if (!fs::is_regular_file(list)) return files;
  std::istringstream names(read_whole(list));
  for (std::string name; std::getline(names, name);) {
    if (!name.ends_with(".csv") || name.find('/') != std::string::npos) continue;
    const fs::path path = list.parent_path() / name;
    for (const fs::path& file : {path, draft_of(path)}) {
      if (fs::is_regular_file(file)) files.push_back(file);
    }
  }
  files.push_back(list);
  return files;
}

}  // namespace saltation::probe_files
