#include "engine/baking/tile.h"

#include <algorithm>

namespace throng::engine {

NavSize NavSize::of(const Profile& profile) {
  // A walker follows its floor a little farther down than it can step up, but a path must not strand it
  // there.
  constexpr float kRounding = 0.01F;  // cm
  const throng_profile_def& def = profile.def;
  return {def.radius,
          2 * def.half_height,
          def.step_height,
          profile.walkable_z,
          max(def.leave_ledges ? def.max_drop : 0, def.step_height + kRounding),
          def.nav_cell > 0 ? clamp(def.nav_cell, def.radius / 4, def.radius) : def.radius,
          def.ignored_layers};
}

bool Tile::is_sound(const NavSize& size) const {
  constexpr double kHighest = 8 * THRONG_MAX_COORDINATE;
  constexpr float kSteepest = 32;
  const auto room = Rectangle<double>{{0, 0}, {size.tile_width(), size.tile_width()}}.padded(size.border());
  const auto is_near = [&](const Vec2f& point) { return room.overlaps({widened(point), widened(point)}); };
  const auto is_height = [&](double z) { return abs(z) <= kHighest; };
  const auto is_sound_polygon = [&](const Polygon& p) {
    return p.vertex_count >= 3 && std::size_t{p.first_vertex} + p.vertex_count <= vertices.size() &&
           p.area == 0 && is_height(p.z) && length(p.slope) <= kSteepest &&
           (p.is_planar() ||
            (p.rows > 0 && p.first_height + (p.columns + std::size_t{1}) * (p.rows + 1U) <= heights.size()));
  };
  const auto is_sound_portal = [&](const Portal& p) {
    return p.from < polygons.size() && (p.to < polygons.size() || p.to >= Portal::kFirstSide) &&
           is_near(p.left) && is_near(p.right);
  };
  const auto is_sound_drop = [&](const Drop& d) {
    return d.from < polygons.size() && is_near(from_above(d.brink)) && is_near(from_above(d.landing)) &&
           is_height(d.brink.z) && is_height(d.landing.z);
  };
  using std::ranges::all_of;
  return is_height(base) && all_of(polygons, is_sound_polygon) && all_of(vertices, is_near) &&
         all_of(heights, is_height) && all_of(portals, is_sound_portal) && all_of(drops, is_sound_drop);
}

}  // namespace throng::engine
