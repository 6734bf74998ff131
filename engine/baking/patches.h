// A tile's walkable ground as convex patches, which start as parts of cells and are then merged.
#pragma once

#include "engine/baking/open_ground.h"
#include "engine/baking/prober.h"
#include "engine/baking/surveyor.h"

namespace throng::engine::baking {

struct Patch {
  std::uint32_t first_vertex, vertex_count;
  Kind kind;
  std::uint32_t merged_into;  // itself, if it has not been
  double bulge = 0;           // cm by which its outline may pass the true one
};

// As Tile::Portal, between patches.
struct Seam {
  std::uint32_t from, to;
  Vec2d left, right;
};

// The heights of one patch in a row of cells. Between the corners of more than one cell it is level.
struct Heights {
  std::uint32_t patch;
  int column, row, columns;
  std::array<double, 4> z;  // south-west, south-east, north-west, north-east
  Vec2d slope;
};

struct Patches {
  [[nodiscard]] std::span<const Vec2d> outline_of(const Patch& patch) const {
    return {&vertices[patch.first_vertex], patch.vertex_count};
  }
  // The patch that it is now part of.
  std::uint32_t whole_of(std::uint32_t patch);
  // Appends the points' hull to `vertices`, and sorts them. Returns how many it has.
  std::uint32_t add_hull(std::span<Vec2d> points);

  jobs::List<Patch> all;
  jobs::List<Vec2d> vertices;
  jobs::List<Seam> seams;
  jobs::List<Heights> heights;
};

// Surveys the grid where it is not open, and makes a patch of each set of spans that are joined round a cell.
Patches cut_patches(const OpenGround& ground, Surveyor& surveyor, Prober& prober, const NavSize& size);

// Afterwards each seam is as long as it can be, and between patches that are whole.
void merge_patches(Patches& patches, const NavSize& size);

}  // namespace throng::engine::baking
