// A tile cut into equal squares, for what varies too finely for its polygons: congestion and travel time.
// Each connected part of a square's firm ground is a node, so a thin wall or a storey still keeps two apart.
#pragma once

#include <atomic>
#include <mutex>

#include "engine/baking/tile.h"

namespace throng::engine {

struct NavTile;

struct Lattice {
  static constexpr int kCellsPerSquare = 4;
  static constexpr int kSquares = NavSize::kCells / kCellsPerSquare;  // along a tile
  static constexpr std::uint32_t kNone = UINT32_MAX;

  // In its tile's frame.
  struct Node {
    Rectangle<float> bounds;
    Vec3f point;  // on `polygon`
    std::uint32_t polygon, area;
    std::uint8_t column, row;
  };
  // The part of a polygon that is in one square.
  struct Piece {
    std::uint32_t polygon, node;
  };
  struct Edge {
    // The first four lead to the next square.
    enum Way : std::uint8_t { kEast, kWest, kNorth, kSouth, kWithin, kLeap };

    NavTile* tile;
    std::uint32_t node;
    Way way : 8;
    std::uint32_t leap : 24;  // in the near tile
  };

  [[nodiscard]] static float side_of(const NavSize& size) { return size.cell * kCellsPerSquare; }
  // The nearest, for a point outside the tile.
  [[nodiscard]] static int square_at(const Vec2f& point, float side) {
    const auto index = [&](float cm) { return static_cast<int>(clamp(cm / side, 0.0F, kSquares - 0.5F)); };
    return index(point.y) * kSquares + index(point.x);
  }
  [[nodiscard]] std::span<const Piece> pieces_in(int square) const {
    const auto at = static_cast<std::size_t>(square);
    return {pieces.data() + first_piece[at], pieces.data() + first_piece[at + 1]};
  }
  [[nodiscard]] std::uint32_t node_of(int square, std::uint32_t polygon) const {
    for (const Piece& piece : pieces_in(square)) {
      if (piece.polygon == polygon) return piece.node;
    }
    return kNone;
  }
  [[nodiscard]] std::span<const Edge> edges_of(std::uint32_t node) const {
    return {edges.data() + first_edge[node], edges.data() + first_edge[node + 1]};
  }

  // These depend on the tile alone.
  jobs::List<Node> nodes;
  jobs::List<Piece> pieces;
  jobs::List<std::uint32_t> first_piece;  // of each square, and then the end
  std::uint64_t stamp = 0;                // of the nodes

  jobs::List<Edge> edges;
  jobs::List<std::uint32_t> first_edge;  // of each node, and then the end

  std::atomic<bool> has_nodes = false, has_edges = false;
  std::mutex cutting, joining;
};

}  // namespace throng::engine
