// What a tile is baked from, in its own frame.
#pragma once

#include <array>

#include "collision/body.h"
#include "engine/baking/tile.h"

namespace throng::engine {

struct PosedBody {
  const collision::Body* body;
  collision::Pose pose;
};

// The box of one of the host's areas.
struct AreaBox {
  std::array<Vec2d, 4> outline;
  double bottom, top;
  std::uint32_t number;
};

namespace baking {

// A triangle, or a panel: two that make an upright wall between two posts.
struct Face {
  // A triangle's run anticlockwise from above. A panel's are the foot and head of one post, then the head and
  // foot of the other.
  std::array<Vec3d, 4> corners;
  Rectangle<double> bounds;
  double bottom, top;
  Vec2d slope;  // of a floor
  bool is_floor, is_upright, allows_step_up;
  bool is_panel = false;
  bool is_crest = false;  // a floor that stands for the top edge of something steep
  // Of a floor, for the edge after each corner: no other floor goes on from it.
  std::array<bool, 3> is_rim{};

  [[nodiscard]] std::span<const Vec3d> ring() const { return {corners.data(), is_panel ? 4U : 3U}; }
  [[nodiscard]] bool is_inland() const { return is_floor && !is_rim[0] && !is_rim[1] && !is_rim[2]; }
  [[nodiscard]] bool is_level() const { return top - bottom < 1e-3; }
};

// The faces that come within the size's border of the tile, from the highest top down.
jobs::List<Face> gather_faces(std::span<const PosedBody> bodies, const NavSize& size, TileKey key);

}  // namespace baking

// Everything that could matter to a tile is in this box.
collision::Box column_over(const NavSize& size, TileKey key);

}  // namespace throng::engine
