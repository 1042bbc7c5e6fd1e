#include "output/results/vtkhdf.hpp"

#include <algorithm>
#include <array>

#include "base/vector_of.hpp"
#include "kernels/grid/runs.hpp"
#include "output/hdf5.hpp"
#include "parallel/ranks.hpp"

namespace saltation::vtkhdf {
namespace {

/// VTK 9.1's reader corrupts its heap on an image that is one point thick in y or z. Such a cell
/// gets a point on each of its two faces, with the same values.
struct Layers {
  explicit Layers(Cell cells)
      : extra{0, cells.y == 1 ? 1 : 0, cells.z == 1 ? 1 : 0}, points(cells + extra) {
    for (int z = 0; z <= extra.z; ++z) {
      for (int y = 0; y <= extra.y; ++y) shifts.push_back({0, y, z});
    }
  }

  Cell extra, points;
  std::vector<Cell> shifts;  ///< From a cell to each of its points.
};

hdf5::Group describe(const hdf5::Group& file, Moment moment, const GridFrame& frame,
                     const Layers& layers) {
  const hdf5::Group root = create_root(file, moment, "ImageData");
  const auto [nx, ny, nz] = frame.cells;
  const Cell last = layers.points - Cell{1, 1, 1};
  const Vec3d sides = frame.spacing * frame.aspect;
  const Vec3d origin =
      frame.origin - 0.5 * Vec3d{0, layers.extra.y * sides.y, layers.extra.z * sides.z};
  file.set_attribute("cells", std::array<std::int64_t, 3>{nx, ny, nz});
  root.set_attribute("WholeExtent", std::array<std::int64_t, 6>{0, last.x, 0, last.y, 0, last.z});
  root.set_attribute("Origin", std::array{origin.x, origin.y, origin.z});
  root.set_attribute("Spacing", std::array{sides.x, sides.y, sides.z});
  root.set_attribute("Direction", std::array<double, 9>{1, 0, 0, 0, 1, 0, 0, 0, 1});
  return root.create_group("PointData");
}

void write_array(const hdf5::Dataset& dataset, const FrameArray& array, const CellBox& box,
                 const Layers& layers, const Ranks& ranks) {
  std::vector<CellBox> pieces = pieces_of(box, hdf5::largest_write_bytes / row_bytes(array));
  pieces.resize(ranks.max(std::int64_t{std::ssize(pieces)}));
  const auto* data = static_cast<const std::byte*>(array.data);
  for (const CellBox& piece : pieces) {
    for (const Cell shift : layers.shifts) {
      together(ranks, [&] { dataset.write_box(piece.shifted(shift), data, ranks); });
    }
    data += piece.count() * row_bytes(array);
  }
}

}  // namespace

void write_grid(const std::filesystem::path& path, Moment moment, const GridFrame& frame,
                const Ranks& ranks) {
  const Layers layers(frame.cells);
  const std::int64_t points = CellBox{{}, layers.points}.count();
  const std::int64_t bytes = points * sum_over(frame.arrays, row_bytes);

  hdf5::write_shared_file(path, ranks, bytes, [&](const hdf5::Group& file) {
    std::vector<hdf5::Dataset> datasets;
    together(ranks, [&] {
      const hdf5::Group point_data = describe(file, moment, frame, layers);
      for (const FrameArray& array : frame.arrays) {
        datasets.push_back(point_data.create_volume(array.name, hdf5::type_of(array.type),
                                                    layers.points, array.components));
      }
    });
    together(ranks, [&] {
      if (frame.await) frame.await();
    });
    for (std::size_t index = 0; index < datasets.size(); ++index) {
      write_array(datasets[index], frame.arrays[index], frame.box, layers, ranks);
    }
  });
}

}  // namespace saltation::vtkhdf
