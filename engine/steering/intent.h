// The inputs and outputs of the Intent stage, which turns goals and neighbours into a wanted velocity.
#pragma once

#include "engine/crowd/neighbour_lists.h"
#include "engine/crowd/published.h"
#include "engine/movement/kernels.h"
#include "simd/prefetcher.h"

namespace throng::engine {

// The columns that drive a block's characters, which the stage may rewrite. It acts through a character's
// input if it has any, so that it speeds up and turns as it always does, and otherwise through its request.
struct Intent {
  Column3<float>& acceleration;
  Column<float>& analog;
  Column3<float>& request;
  Column<Request>& request_kind;
  RowSet keeps_off_ledges{};
};

// What a block's characters see of the others.
struct Surrounders {
  const PublishedRow* rows;
  const Reach& reach;
  const Neighbours& neighbours;
  simd::Prefetcher& prefetcher;
};

struct SteeringKernels {
  // Counts down delays and plans. `following` gets those who make for a goal in this tick, and the result is
  // those of them who must choose a corner.
  RowSet (*note_progress)(const Block& block, float seconds, Steering& steering, RowSet& following,
                          RowSet& keeps_off_ledges);
  void (*head_for_corners)(const Block& block, const RowSet& following, float seconds, Steering& steering,
                           Intent& intent);

  void (*choose_sights)(const Block& block, float seconds, Reach& reach);
  // Paces each, and steers it round the others. False if it changed nothing, and would not again.
  bool (*steer)(const Block& block, const Surrounders& others, float seconds, Steering& steering,
                Intent& intent);

  // After they have moved. Returns those who are due to look for walls.
  RowSet (*remember_moves)(const Block& block, const OwnMoves& moves, float seconds, Steering& steering);
};

// How often (s) an avoider looks for walls.
inline constexpr float kLookEvery = 0.1F;

// A corner counts as turned this near (cm), and up to as much again at speed.
inline constexpr float kCornerReach = 12;

template <class T>
THRONG_INLINE T corner_reach(const Vec3<T>& velocity, float seconds) {
  return T(kCornerReach) + min(length(from_above(velocity)) * T(seconds), T(kCornerReach));
}

template <class T>
THRONG_INLINE auto is_past_corner(const Vec3<T>& to_corner, const Vec3<T>& leg, const Vec3<T>& velocity,
                                  float seconds) {
  return dot(to_corner, leg) < corner_reach(velocity, seconds) * T(0.5F);
}

}  // namespace throng::engine

namespace throng {
const engine::SteeringKernels& steering_kernels(simd::Backend backend);
}
