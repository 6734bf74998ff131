// One world's navigation mesh for characters of one size. It behaves as if it were whole and up to date:
// tiles are baked and linked on first use, and come out the same whenever that is. Any number of threads may
// call the const members at once.
#pragma once

#include <optional>

#include "engine/navigation/nav_tile.h"
#include "engine/navigation/tile_source.h"

namespace throng::engine {

class NavMesh {
 public:
  // Radii by which a link's end may miss the mesh, beside a step.
  static constexpr double kLinkRange = 3;

  NavMesh(const NavSize& size, const TileSource& source, const Markup& markup)
      : size_(size), source_(source), markup_(markup) {}

  [[nodiscard]] const NavSize& size() const { return size_; }
  [[nodiscard]] const TileSource& source() const { return source_; }
  [[nodiscard]] const Markup& markup() const { return markup_; }

  NavTile& baked(TileKey key) const {
    NavTile* tile = tiles_.find(key);
    return tile != nullptr && tile->is_baked.load(std::memory_order_acquire) ? *tile : bake(key);
  }
  [[nodiscard]] bool has_baked(TileKey key) const {
    const NavTile* tile = tiles_.find(key);
    return tile != nullptr && tile->is_baked;
  }
  // `tile` is baked.
  NavTile& linked(NavTile& tile) const {
    if (!tile.is_linked.load(std::memory_order_acquire)) link(tile);
    return tile;
  }

  // `tile` is baked. The first may lack the edges.
  const Lattice& nodes_of(NavTile& tile) const {
    if (!tile.lattice.has_nodes.load(std::memory_order_acquire)) cut_into_nodes(tile);
    return tile.lattice;
  }
  const Lattice& lattice_of(NavTile& tile) const {
    if (!tile.lattice.has_edges.load(std::memory_order_acquire)) join_nodes(tile);
    return tile.lattice;
  }
  // Of its square.
  [[nodiscard]] Vec2d centre_of(NavNode node) const {
    return node.tile->origin +
           Vec2d{node.facts().column + 0.5, node.facts().row + 0.5} * Lattice::side_of(size_);
  }

  // The level has changed inside this box.
  void outdate(const collision::Box& box);
  // A link with an end here has come or gone.
  void unlink_around(const Vec3d& point);

  [[nodiscard]] double height_on(const NavTile& tile, std::uint32_t polygon, const Vec2f& local) const {
    return tile.baked->base + tile.baked->height_on(tile.baked->polygons[polygon], local, size_.cell);
  }
  [[nodiscard]] NavPlace place_on(NavTile& tile, std::uint32_t polygon, const Vec2f& local) const {
    return {&tile, polygon, at_height(tile.origin + widened(local), height_on(tile, polygon, local))};
  }
  // Nearest as seen from above.
  [[nodiscard]] NavPlace nearest_on(NavTile& tile, std::uint32_t polygon, const Vec3d& point) const;
  // How far the mesh may be from the floor, which is most on stairs.
  [[nodiscard]] double height_slack() const {
    return min(size_.step_height + size_.radius, size_.height / 2);
  }

  // With `shuns_rims`, a rim counts as a radius farther than it is.
  [[nodiscard]] std::optional<NavPlace> nearest(const Vec3d& point, double range,
                                                bool shuns_rims = false) const;
  // Of a character whose floor is at `point`. `guess` is a polygon of the tile there.
  [[nodiscard]] std::optional<NavPlace> locate(const Vec3d& point, std::uint32_t guess = UINT32_MAX) const;
  // The highest place straight under a point.
  [[nodiscard]] std::optional<NavPlace> under(const Vec3d& point) const;

  // These take a polygon, or a link to one.
  [[nodiscard]] const Toll& toll_of(const auto& polygon) const { return markup_.tolls()[polygon.area]; }
  [[nodiscard]] bool may_enter(const auto& polygon, const auto& from) const {
    return polygon.area == from.area || !toll_of(polygon).is_closed;
  }

 private:
  struct Draft;

  NavTile& bake(TileKey key) const;
  void cut_into_nodes(NavTile& tile) const;
  void join_nodes(NavTile& tile) const;
  void link(NavTile& tile) const;
  void link_across(NavTile& tile, std::uint32_t side, Draft& draft) const;
  void link_drops(NavTile& tile, NavTile& from, Draft& draft) const;
  void link_host_links(NavTile& tile, Draft& draft) const;
  template <class Visit>
  void for_each_known_tile(const collision::Box& box, double margin, Visit visit);

  NavSize size_;
  const TileSource& source_;
  const Markup& markup_;
  mutable TileTable tiles_;
};

}  // namespace throng::engine
