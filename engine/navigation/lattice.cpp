#include <algorithm>
#include <numeric>

#include "engine/navigation/nav_mesh.h"
#include "engine/state/hash.h"

namespace throng::engine {
namespace {

// cm; more than the rounding of a tile's points, many of which lie on the sides of squares.
constexpr float kSliver = 0.02F;

struct Offcut {
  int square;
  std::uint32_t polygon;
  Rectangle<float> bounds;
  Vec2f middle;
  double area;
};

// In order of square.
jobs::List<Offcut> offcuts_of(const Tile& tile, float side) {
  jobs::List<Offcut> offcuts;
  jobs::List<Vec2f> part;
  for (std::uint32_t i = 0; i < tile.polygons.size(); ++i) {
    const Tile::Polygon& polygon = tile.polygons[i];
    const int first = Lattice::square_at(polygon.bounds.low, side);
    const int last = Lattice::square_at(polygon.bounds.high, side);
    for (int row = first / Lattice::kSquares; !polygon.is_rim && row <= last / Lattice::kSquares; ++row) {
      for (int column = first % Lattice::kSquares; column <= last % Lattice::kSquares; ++column) {
        const Vec2f low = Vec2f{static_cast<float>(column), static_cast<float>(row)} * side;
        clip_outline(tile.outline_of(polygon),
                     Rectangle<float>{low, low + Vec2f{side, side}}.padded(-kSliver), part);
        if (part.size() < 3) continue;
        offcuts.push_back({row * Lattice::kSquares + column, i, Rectangle<float>::around(part),
                           middle_of(part), area_of(part)});
      }
    }
  }
  std::ranges::sort(offcuts, {},
                    [](const Offcut& offcut) { return std::pair(offcut.square, offcut.polygon); });
  return offcuts;
}

// Calls `visit(inside, outside)` with points just either side of a portal, at least once in most squares.
template <class Visit>
void for_each_crossing(const Vec2f& left, const Vec2f& right, float side, Visit visit) {
  const Vec2f outward = unit(left - right).to_the_right() * (2 * kSliver);
  const int count = 1 + static_cast<int>(min(3 * length(right - left) / side, 8.0F * Lattice::kSquares));
  for (int i = 0; i < count; ++i) {
    const Vec2f point = left + (right - left) * ((static_cast<float>(i) + 0.5F) / static_cast<float>(count));
    visit(point - outward, point + outward);
  }
}

// Until this, each piece names itself. Then it names the first that it is joined to within its square.
void join_pieces(const Tile& tile, float side, Lattice& lattice) {
  for (const Tile::Portal& portal : tile.portals) {
    if (portal.to >= Tile::Portal::kFirstSide ||
        tile.polygons[portal.from].area != tile.polygons[portal.to].area)
      continue;
    for_each_crossing(portal.left, portal.right, side, [&](const Vec2f& inside, const Vec2f& outside) {
      const int square = Lattice::square_at(inside, side);
      const auto [kept, lost] =
          std::minmax({lattice.node_of(square, portal.from), lattice.node_of(square, portal.to)});
      if (lost == Lattice::kNone || square != Lattice::square_at(outside, side)) return;
      for (std::uint32_t i = lost; i < lattice.first_piece[static_cast<std::size_t>(square) + 1]; ++i) {
        if (lattice.pieces[i].node == lost) lattice.pieces[i].node = kept;
      }
    });
  }
}

Lattice::Edge::Way way_between(const Vec2d& from, const Vec2d& to, double side) {
  const Vec2d step = to - from;
  if (abs(step.x) > side / 2) return step.x > 0 ? Lattice::Edge::kEast : Lattice::Edge::kWest;
  if (abs(step.y) > side / 2) return step.y > 0 ? Lattice::Edge::kNorth : Lattice::Edge::kSouth;
  return Lattice::Edge::kWithin;
}

}  // namespace

void NavMesh::cut_into_nodes(NavTile& tile) const {
  Lattice& lattice = tile.lattice;
  const std::scoped_lock lock(lattice.cutting);
  if (lattice.has_nodes.load(std::memory_order_relaxed)) return;
  const float side = Lattice::side_of(size_);
  const jobs::List<Offcut> offcuts = offcuts_of(*tile.baked, side);
  lattice.pieces.clear();
  lattice.first_piece.assign(Lattice::kSquares * Lattice::kSquares + 1, 0);
  for (const Offcut& offcut : offcuts) {
    lattice.pieces.push_back({offcut.polygon, static_cast<std::uint32_t>(lattice.pieces.size())});
    ++lattice.first_piece[static_cast<std::size_t>(offcut.square) + 1];
  }
  std::partial_sum(lattice.first_piece.begin(), lattice.first_piece.end(), lattice.first_piece.begin());
  join_pieces(*tile.baked, side, lattice);

  lattice.nodes.clear();
  jobs::List<double> largest;  // of each node's pieces
  for (std::size_t i = 0; i < offcuts.size(); ++i) {
    const auto& [square, polygon, bounds, middle, area] = offcuts[i];
    std::uint32_t& number = lattice.pieces[i].node;
    number = number == i ? static_cast<std::uint32_t>(lattice.nodes.size()) : lattice.pieces[number].node;
    if (number == lattice.nodes.size()) {
      lattice.nodes.push_back({bounds,
                               {},
                               0,
                               tile.baked->polygons[polygon].area,
                               static_cast<std::uint8_t>(square % Lattice::kSquares),
                               static_cast<std::uint8_t>(square / Lattice::kSquares)});
      largest.push_back(-HUGE_VAL);
    }
    Lattice::Node& node = lattice.nodes[number];
    node.bounds =
        Rectangle<float>::around(std::array{node.bounds.low, node.bounds.high, bounds.low, bounds.high});
    if (area <= largest[number]) continue;
    largest[number] = area;
    node.polygon = polygon;
    node.point = at_height(middle, tile.baked->height_on(tile.baked->polygons[polygon], middle, size_.cell));
  }
  Hash hash;
  for (const Lattice::Node& node : lattice.nodes) hash.add(node.point);
  lattice.stamp = hash.bits();
  lattice.has_nodes.store(true, std::memory_order_release);
}

void NavMesh::join_nodes(NavTile& tile) const {
  Lattice& lattice = tile.lattice;
  const std::scoped_lock lock(lattice.joining);
  if (lattice.has_edges.load(std::memory_order_relaxed)) return;
  const float side = Lattice::side_of(size_);
  jobs::List<std::pair<std::uint32_t, Lattice::Edge>> found;
  const auto add = [&](std::uint32_t from, NavTile& other, std::uint32_t to, std::uint32_t leap) {
    if (from == Lattice::kNone || to == Lattice::kNone || (&other == &tile && from == to)) return;
    const Lattice::Edge::Way way = leap != Link::kWalked
                                       ? Lattice::Edge::kLeap
                                       : way_between(centre_of({&tile, from}), centre_of({&other, to}), side);
    found.push_back({from, {&other, to, way, way == Lattice::Edge::kLeap ? leap & 0xFFFFFFU : 0}});
  };
  nodes_of(linked(tile));
  for (int square = 0; square < Lattice::kSquares * Lattice::kSquares; ++square) {
    for (const auto& [polygon, node] : lattice.pieces_in(square)) {
      for (const int next : {square % Lattice::kSquares > 0 ? square - 1 : -1, square - Lattice::kSquares}) {
        if (next < 0) continue;
        add(node, tile, lattice.node_of(next, polygon), Link::kWalked);
        add(lattice.node_of(next, polygon), tile, node, Link::kWalked);
      }
    }
  }
  for (std::uint32_t polygon = 0; polygon < tile.baked->polygons.size(); ++polygon) {
    for (const Link& link : tile.links_of(polygon)) {
      const auto join = [&](const Vec2f& here, const Vec2f& there) {
        add(lattice.node_of(Lattice::square_at(here, side), polygon), *link.tile,
            nodes_of(*link.tile).node_of(Lattice::square_at(there, side), link.polygon), link.leap);
      };
      const Vec2f shift = narrowed(tile.origin - link.tile->origin);
      if (link.is_walked()) {
        for_each_crossing(link.left, link.right, side,
                          [&](const Vec2f& here, const Vec2f& there) { join(here, there + shift); });
      } else {
        join(link.left, link.tile->to_local(tile.leaps[link.leap].there));
      }
    }
  }
  const auto key = [](const std::pair<std::uint32_t, Lattice::Edge>& entry) {
    const auto& [from, edge] = entry;
    return std::tuple(from, Lattice::Edge::Way{edge.way}, edge.tile->key, edge.node,
                      std::uint32_t{edge.leap});
  };
  std::ranges::sort(found, {}, key);
  found.erase(
      std::unique(found.begin(), found.end(), [&](const auto& a, const auto& b) { return key(a) == key(b); }),
      found.end());
  lattice.edges.clear();
  lattice.edges.reserve(found.size());
  lattice.first_edge.assign(lattice.nodes.size() + 1, 0);
  for (const auto& [from, edge] : found) {
    lattice.edges.push_back(edge);
    ++lattice.first_edge[from + 1];
  }
  std::partial_sum(lattice.first_edge.begin(), lattice.first_edge.end(), lattice.first_edge.begin());
  lattice.has_edges.store(true, std::memory_order_release);
}

}  // namespace throng::engine
