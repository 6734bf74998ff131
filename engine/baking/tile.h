// One square of a navigation mesh: where a capsule's axis can be, in convex polygons. It is all that baking
// hands to the run time.
#pragma once

#include <compare>
#include <cstdint>
#include <tuple>
#include <utility>

#include "engine/baking/outline.h"
#include "engine/state/profile.h"
#include "jobs/list.h"

namespace throng::engine {

struct TileKey {
  std::int32_t x, y;

  static auto members(auto& k) { return std::tie(k.x, k.y); }
  friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

// What a navigation mesh depends on, of a profile.
struct NavSize {
  static constexpr int kCells = 32;  // along a tile

  static NavSize of(const Profile& profile);

  [[nodiscard]] double tile_width() const { return double{cell} * kCells; }
  [[nodiscard]] Vec2d origin_of(TileKey key) const {
    return {(key.x * double{kCells} + kShift) * cell, (key.y * double{kCells} + kShift) * cell};
  }
  [[nodiscard]] TileKey key_at(const Vec2d& point) const {
    constexpr std::int32_t kOffset = 1 << 30;  // makes truncation round down
    const double per_tile = 1 / tile_width();
    const auto index = [&](double cm) {
      return static_cast<std::int32_t>(cm * per_tile + (kOffset - kShift / kCells)) - kOffset;
    };
    return {index(point.x), index(point.y)};
  }
  // How far outside a tile the level matters to it.
  [[nodiscard]] double border() const { return 2.0 * radius + 1; }

  float radius, height, step_height, walkable_z, max_drop;
  float cell;  // no wider than the radius, so that nothing grown by the radius fits inside one
  std::uint32_t ignored_layers;

  static auto members(auto& s) {
    return std::tie(s.radius, s.height, s.step_height, s.walkable_z, s.max_drop, s.cell, s.ignored_layers);
  }
  friend bool operator==(const NavSize&, const NavSize&) = default;

 private:
  // Cells; it keeps the grid's lines off the round numbers at which levels are built.
  static constexpr double kShift = 0.381966;
};

// Its points are relative to its origin, at the height `base`.
struct Tile {
  struct Polygon {
    std::uint32_t first_vertex, vertex_count;
    Rectangle<float> bounds;
    bool fills_bounds;
    std::uint32_t area;  // the host's number, or 0
    bool is_rim;         // the capsule hangs on an edge, with no floor under its axis

    // Its heights lie in this plane, or else at the corners of these cells.
    float z;
    Vec2f slope;
    std::uint32_t first_height;
    std::uint8_t column, row, columns, rows;

    [[nodiscard]] bool is_planar() const { return columns == 0; }
    static auto members(auto& p) {
      return std::tie(p.first_vertex, p.vertex_count, p.bounds.low, p.bounds.high, p.fills_bounds, p.area,
                      p.is_rim, p.z, p.slope, p.first_height, p.column, p.row, p.columns, p.rows);
    }
  };

  // Where two polygons meet, as seen on the way out of `from`.
  struct Portal {
    // From here on, `to` is a side of the tile: south, east, north or west.
    static constexpr std::uint32_t kFirstSide = UINT32_MAX - 3;

    std::uint32_t from, to;
    Vec2f left, right;

    static auto members(auto& p) { return std::tie(p.from, p.to, p.left, p.right); }
  };

  // A way down that is no way up. The landing may be in the next tile.
  struct Drop {
    std::uint32_t from;
    Vec3f brink, landing;

    static auto members(auto& d) { return std::tie(d.from, d.brink, d.landing); }
  };

  [[nodiscard]] std::span<const Vec2f> outline_of(const Polygon& polygon) const {
    return {&vertices[polygon.first_vertex], polygon.vertex_count};
  }
  // Where a point is among the heights of a polygon that is not planar.
  struct Cell {
    const float* south;  // its south-west corner's
    float across, along;
  };
  [[nodiscard]] Cell cell_at(const Polygon& polygon, const Vec2f& point, float cell) const {
    const Vec2f cells = point * (1 / cell);
    const float across = clamp(cells.x - static_cast<float>(polygon.column), 0.0F,
                               static_cast<float>(polygon.columns) - 1e-4F);
    const float along =
        clamp(cells.y - static_cast<float>(polygon.row), 0.0F, static_cast<float>(polygon.rows) - 1e-4F);
    const auto column = static_cast<std::uint32_t>(across);
    const auto row = static_cast<std::uint32_t>(along);
    return {&heights[polygon.first_height + row * (polygon.columns + 1U) + column],
            across - static_cast<float>(column), along - static_cast<float>(row)};
  }
  [[nodiscard]] float height_on(const Polygon& polygon, const Vec2f& point, float cell) const {
    if (polygon.is_planar()) return polygon.z + dot(polygon.slope, point);
    const auto [south, across, along] = cell_at(polygon, point, cell);
    const float* north = south + polygon.columns + 1;
    const float near = south[0] + (south[1] - south[0]) * across;
    return near + (north[0] + (north[1] - north[0]) * across - near) * along;
  }
  // Whether the run time can use it, wherever it came from.
  [[nodiscard]] bool is_sound(const NavSize& size) const;

  double base = 0;
  jobs::List<Polygon> polygons;
  jobs::List<Vec2f> vertices;
  jobs::List<float> heights;
  jobs::List<Portal> portals;
  jobs::List<Drop> drops;

  static auto members(auto& t) {
    return std::tie(t.base, t.polygons, t.vertices, t.heights, t.portals, t.drops);
  }
};

}  // namespace throng::engine
