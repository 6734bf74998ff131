// The shortcut for walkers who slide along one flat wall. It changes no bit of the result.
//
// In a free region with a wall, the stride is known to meet that wall's face first, and the slide along it
// to miss. What is left of the slice is then a clear stride like any other.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

class WallSliding {
 public:
  // Takes each of those `by_walls` up to its wall, if it meets it, and makes its slide the clear stride.
  void begin(Block& block, Workspace& workspace, OwnMoves& moves, Strides& strides);
  [[nodiscard]] const RowSet& rows() const { return rows_; }
  // For those whom the rules must take after all.
  void take_back(Block& block, const RowSet& unfinished);
  // Sets the velocities of the rest, and reports their impacts.
  void finish(Block& block, Workspace& workspace, OwnMoves& moves) const;

 private:
  struct Slide {
    Vec3d start, contact;
    Contact hit;
    Vec3f delta, progress;
  };

  static bool plan(const Mover& mover, Slide& slide, Vec3f& along_wall);

  RowSet rows_;
  Column<Slide> slides_;
};

}  // namespace throng::engine
