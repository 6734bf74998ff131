#include "engine/baking/baker.h"

#include <algorithm>
#include <numeric>

#include "engine/baking/patches.h"

namespace throng::engine {
namespace baking {
namespace {

// Calls `visit(column, row, z)` for each corner of the cells.
template <class Visit>
void for_each_corner(std::span<const Heights> cells, Visit visit) {
  for (const Heights& heights : cells) {
    for (int i = 0; i <= heights.columns; ++i) {
      visit(heights.column + i, heights.row, heights.z[i > 0 ? 1 : 0]);
      visit(heights.column + i, heights.row + 1, heights.z[i > 0 ? 3 : 2]);
    }
  }
}

void set_heights(Tile& tile, Tile::Polygon& polygon, std::span<const Heights> cells, double cell) {
  constexpr double kFlatEnough = 0.5;  // cm
  const Heights& first = cells[0];
  const double z = first.z[0] - dot(first.slope, Vec2d{first.column * cell, first.row * cell});
  polygon.z = static_cast<float>(z - tile.base);
  polygon.slope = narrowed(first.slope);
  int low[2] = {first.column, first.row};
  int high[2] = {first.column, first.row};
  bool is_planar = true;
  for_each_corner(cells, [&](int column, int row, double height) {
    is_planar =
        is_planar && abs(z + dot(first.slope, Vec2d{column * cell, row * cell}) - height) <= kFlatEnough;
    low[0] = std::min(low[0], column);
    low[1] = std::min(low[1], row);
    high[0] = std::max(high[0], column);
    high[1] = std::max(high[1], row);
  });
  if (is_planar) return;
  polygon.column = static_cast<std::uint8_t>(low[0]);
  polygon.row = static_cast<std::uint8_t>(low[1]);
  polygon.columns = static_cast<std::uint8_t>(high[0] - low[0]);
  polygon.rows = static_cast<std::uint8_t>(high[1] - low[1]);
  polygon.first_height = static_cast<std::uint32_t>(tile.heights.size());
  const int width = polygon.columns + 1;
  const int count = width * (polygon.rows + 1);
  tile.heights.resize(tile.heights.size() + static_cast<std::size_t>(count), HUGE_VALF);
  float* heights = &tile.heights[polygon.first_height];
  for_each_corner(cells, [&](int column, int row, double height) {
    heights[(row - low[1]) * width + column - low[0]] = static_cast<float>(height - tile.base);
  });
  // An outline may bulge into a cell that was never its own. Every row has some that were.
  for (float* row = heights; row < heights + count; row += width) {
    float last = *std::find_if(row, row + width - 1, [](float height) { return height != HUGE_VALF; });
    for (float& height : std::span(row, static_cast<std::size_t>(width)))
      last = height = height == HUGE_VALF ? last : height;
  }
}

// From every other cell's length of a rim's outer sides.
void add_drops(Tile& tile, std::uint32_t number, Prober& prober, const NavSize& size) {
  constexpr float kStepOff = 0.4F;  // radii; past the wall that may lie under the brink
  const Tile::Polygon& polygon = tile.polygons[number];
  for_each_side(tile.outline_of(polygon), [&](const Vec2f& from, const Vec2f& to) {
    const int count = static_cast<int>(length(to - from) / (2 * size.cell) + 0.95F);
    for (int i = 0; i < count; ++i) {
      const Vec2f point = from + (to - from) * ((static_cast<float>(i) + 0.5F) / static_cast<float>(count));
      const auto is_there = [&](const Tile::Portal& portal) {
        return (portal.from == number || portal.to == number) &&
               length(nearest_on_segment(portal.left, portal.right, point) - point) < size.radius / 8;
      };
      if (std::ranges::any_of(tile.portals, is_there)) continue;
      const Vec3f brink = at_height(point, tile.height_on(polygon, point, size.cell));
      const Vec2f beyond = point + unit(to - from).to_the_right() * (kStepOff * size.radius);
      if (const auto heights = prober.drop_from(widen(brink) + Vec3d{0, 0, tile.base}, widened(beyond))) {
        tile.drops.push_back({number, at_height(point, static_cast<float>(heights->first - tile.base)),
                              at_height(beyond, static_cast<float>(heights->second - tile.base))});
      }
    }
  });
}

// Gathers the heights of each whole patch, by counting, which keeps them in order of row.
jobs::List<Heights> heights_by_patch(Patches& patches) {
  jobs::List<std::uint32_t> next(patches.all.size());
  for (Heights& heights : patches.heights) ++next[heights.patch = patches.whole_of(heights.patch)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  jobs::List<Heights> sorted(patches.heights.size());
  for (const Heights& heights : patches.heights) sorted[next[heights.patch]++] = heights;
  return sorted;
}

Tile tile_of(Patches& patches, double cell) {
  Tile tile;
  if (patches.all.empty()) return tile;
  tile.base = std::floor(patches.heights[0].z[0]);
  patches.heights = heights_by_patch(patches);
  jobs::List<std::uint32_t> numbers(patches.all.size());
  for (auto first = patches.heights.begin(), end = first; first != patches.heights.end(); first = end) {
    end =
        std::find_if(first, patches.heights.end(), [&](const Heights& h) { return h.patch != first->patch; });
    const Patch& patch = patches.all[first->patch];
    numbers[first->patch] = static_cast<std::uint32_t>(tile.polygons.size());
    Tile::Polygon& polygon = tile.polygons.emplace_back();
    polygon.first_vertex = static_cast<std::uint32_t>(tile.vertices.size());
    polygon.vertex_count = patch.vertex_count;
    std::ranges::transform(patches.outline_of(patch), std::back_inserter(tile.vertices), narrowed);
    polygon.bounds = Rectangle<float>::around(tile.outline_of(polygon));
    polygon.fills_bounds =
        std::ranges::count_if(tile.outline_of(polygon), [box = polygon.bounds](const Vec2f& v) {
          return (v.x == box.low.x || v.x == box.high.x) && (v.y == box.low.y || v.y == box.high.y);
        }) == 4;
    polygon.area = patch.kind.area;
    polygon.is_rim = patch.kind.is_rim;
    set_heights(tile, polygon, {first, end}, cell);
  }
  for (const Seam& seam : patches.seams) {
    tile.portals.push_back({numbers[seam.from], seam.to < numbers.size() ? numbers[seam.to] : seam.to,
                            narrowed(seam.left), narrowed(seam.right)});
  }
  return tile;
}

}  // namespace
}  // namespace baking

Tile bake_tile(std::span<const PosedBody> bodies, std::span<const AreaBox> areas, const NavSize& size,
               TileKey key) {
  const jobs::List<baking::Face> faces = baking::gather_faces(bodies, size, key);
  if (std::ranges::none_of(faces, &baking::Face::is_floor)) return {};
  jobs::List<AreaBox> local_areas(areas.begin(), areas.end());
  for (AreaBox& area : local_areas) {
    for (Vec2d& corner : area.outline) corner = corner - size.origin_of(key);
  }
  baking::Surveyor surveyor(faces, local_areas, size);
  baking::Prober prober(faces, size);
  const baking::OpenGround ground(faces, local_areas, size);
  baking::Patches patches = baking::cut_patches(ground, surveyor, prober, size);
  baking::merge_patches(patches, size);
  Tile tile = baking::tile_of(patches, size.cell);
  for (std::uint32_t number = 0; number < tile.polygons.size(); ++number) {
    if (tile.polygons[number].is_rim) baking::add_drops(tile, number, prober, size);
  }
  return tile;
}

}  // namespace throng::engine
