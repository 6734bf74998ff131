#include "engine/navigation/nav_mesh.h"

namespace throng::engine {

NavTile& NavMesh::bake(TileKey key) const {
  NavTile& tile = tiles_.add(key, size_);
  const std::scoped_lock lock(tile.baking);
  if (!tile.is_baked.load(std::memory_order_relaxed)) tile.baked = source_.tile_at(size_, key);
  tile.is_baked.store(true, std::memory_order_release);
  return tile;
}

template <class Visit>
void NavMesh::for_each_known_tile(const collision::Box& box, double margin, Visit visit) {
  const auto [low, high] =
      Rectangle<double>{from_above(widen(box.low)), from_above(widen(box.high))}.padded(margin);
  const TileKey first = size_.key_at(low);
  const TileKey last = size_.key_at(high);
  if ((last.x - first.x + 1.0) * (last.y - first.y + 1.0) > static_cast<double>(tiles_.all().size())) {
    for (const auto& tile : tiles_.all()) {
      if (tile->key.x >= first.x && tile->key.x <= last.x && tile->key.y >= first.y && tile->key.y <= last.y)
        visit(*tile);
    }
    return;
  }
  for (TileKey key = first; key.y <= last.y; ++key.y) {
    for (key.x = first.x; key.x <= last.x; ++key.x) {
      if (NavTile* tile = tiles_.find(key)) visit(*tile);
    }
  }
}

namespace {

void unlink(NavTile& tile) {
  tile.is_linked = tile.lattice.has_edges = false;
  ++tile.changes;
}

}  // namespace

void NavMesh::outdate(const collision::Box& box) {
  if (tiles_.all().empty()) return;
  const collision::Box padded = box.padded(0);
  for_each_known_tile(padded, size_.border(), [](NavTile& tile) {
    tile.is_baked = tile.lattice.has_nodes = false;
    tile.baked.reset();
  });
  const double reach = size_.border() + size_.tile_width();
  for_each_known_tile(padded, reach, unlink);
  collision::Box around =
      padded.padded(static_cast<float>(reach + kLinkRange * size_.radius + size_.step_height));
  around.low.z = -HUGE_VALF;
  around.high.z = HUGE_VALF;
  markup_.for_each_link_end(around, [&](std::uint32_t number, std::size_t /*end*/) {
    for (const Vec3d& end : markup_.link(number).ends) unlink_around(end);
  });
}

void NavMesh::unlink_around(const Vec3d& point) {
  for_each_known_tile(collision::Box{narrow(point), narrow(point)}.padded(1),
                      kLinkRange * size_.radius + size_.step_height, unlink);
}

NavPlace NavMesh::nearest_on(NavTile& tile, std::uint32_t polygon, const Vec3d& point) const {
  const Vec2f local = tile.to_local(point);
  const Vec2f near = nearest_within_outline(tile.outline_of(polygon), local);
  if (near.x != local.x || near.y != local.y) return place_on(tile, polygon, near);
  return {&tile, polygon, {point.x, point.y, height_on(tile, polygon, local)}};
}

std::optional<NavPlace> NavMesh::nearest(const Vec3d& point, double range, bool shuns_rims) const {
  std::optional<NavPlace> best;
  double least = range;
  const auto search = [&](TileKey key) {
    const Rectangle<double> square{size_.origin_of(key), size_.origin_of({key.x + 1, key.y + 1})};
    if (length(square.nearest_to(from_above(point)) - from_above(point)) > least) return;
    NavTile& tile = baked(key);
    const Vec2f local = tile.to_local(point);
    for (std::uint32_t i = 0; i < tile.baked->polygons.size(); ++i) {
      const Tile::Polygon& polygon = tile.baked->polygons[i];
      if (length_squared(polygon.bounds.nearest_to(local) - local) > least * least) continue;
      const NavPlace place = nearest_on(tile, i, point);
      const double distance = length(place.point - point) + (shuns_rims && polygon.is_rim ? size_.radius : 0);
      if (best ? distance >= least : distance > least) continue;
      least = distance;
      best = place;
    }
  };
  const TileKey own = size_.key_at(from_above(point));
  search(own);
  for (TileKey key{0, own.y - 1}; key.y <= own.y + 1; ++key.y) {
    for (key.x = own.x - 1; key.x <= own.x + 1; ++key.x) {
      if (key != own) search(key);
    }
  }
  for (double looked = size_.tile_width(); looked < least;) {
    looked = min(2 * looked, least);
    const Vec3d half{looked, looked, looked};
    source_.for_each_key(size_, {point - half, point + half}, search);
  }
  return best;
}

std::optional<NavPlace> NavMesh::locate(const Vec3d& point, std::uint32_t guess) const {
  constexpr double kRange = 8;  // radii
  NavTile& tile = baked(size_.key_at(from_above(point)));
  if (const Vec2f local = tile.to_local(point);
      guess < tile.baked->polygons.size() && is_inside(tile.outline_of(guess), local)) {
    const double z = height_on(tile, guess, local);
    if (abs(z - point.z) <= height_slack()) return NavPlace{&tile, guess, {point.x, point.y, z}};
  }
  return nearest(point, kRange * size_.radius + height_slack());
}

std::optional<NavPlace> NavMesh::under(const Vec3d& point) const {
  NavTile& tile = baked(size_.key_at(from_above(point)));
  std::optional<NavPlace> best;
  for (std::uint32_t i = 0; i < tile.baked->polygons.size(); ++i) {
    const NavPlace place = nearest_on(tile, i, point);
    if (length(flat(place.point - point)) <= size_.radius && place.point.z <= point.z + height_slack() &&
        (!best || place.point.z > best->point.z))
      best = place;
  }
  return best;
}

}  // namespace throng::engine
