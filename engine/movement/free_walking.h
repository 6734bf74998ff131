// The shortcut for walkers with nothing in their way. It changes no bit of the result.
//
// Each walker keeps the free region that it is in. Inside it a stride needs no query, and on leaving it one
// survey both answers for that stride and finds the next free region.
#pragma once

#include "engine/movement/clear_spaces.h"
#include "engine/movement/ground_move.h"
#include "engine/movement/wall_sliding.h"

namespace throng::engine {

class FreeWalking {
 public:
  FreeWalking(Workspace& workspace, const MotionKernels& kernels, const ClearSpaces& clear_spaces)
      : workspace_(workspace), kernels_(kernels), clear_spaces_(clear_spaces) {}

  // Those that the level's changes since the last step reach into.
  void drop_outdated_regions(Block& block) const;

  // Takes the strides that it can. Returns everyone who has still to move in this slice.
  const RowSet& take_strides(Block& block, OwnMoves& moves);
  // Once the rules have moved those.
  void end_slice(Block& block, OwnMoves& moves);

 private:
  [[nodiscard]] RowSet those_near_moving_bodies(const Block& block) const;
  // `walls` is null, or has one for each row.
  template <class StrideOf>
  RowSet survey(Block& block, const RowSet& rows, const collision::Triangle* const* walls,
                StrideOf stride_of);

  Workspace& workspace_;
  const MotionKernels& kernels_;
  const ClearSpaces& clear_spaces_;
  Strides strides_{};
  WallSliding sliding_;
};

// After a slice that the rules took. Whoever is on an edge, or against anything but a flat wall, would survey
// in vain.
inline void note_hindrance(const Walker& walker) {
  collision::FreeRegion& region = walker.ref()[&Block::free_region];
  if (walker.hindered || !walker.on_face) {
    region.half_length = collision::FreeRegion::kNotWorthSurveying;
  } else if (region.half_length < 0) {
    region = {};
  }
  const collision::Triangle* wall = walker.sheer_wall;
  if (wall != nullptr && abs(wall->normal_z) <= collision::FreeRegion::kMostLean &&
      !collision::is_moving_body(wall->body) && walker.on_face && walker.strides == 1 &&
      walker.progress != Vec3f{} && !walker.has_neighbours())
    walker.note_slide(*wall);
}

}  // namespace throng::engine
