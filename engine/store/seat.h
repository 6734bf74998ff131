// Changes to one character that both the host and the movement rules make.
#pragma once

#include "engine/store/block.h"
#include "simd/angles.h"

namespace throng::engine {

inline float angle_of(double degrees) { return wrap_degrees(static_cast<float>(wrap_degrees(degrees))); }

// Has its next step check that it is clear of the level, and find its floor again.
inline void disturb(Seat seat) {
  Placement& placement = seat[&Block::placement];
  if (placement == Placement::kSettled || placement == Placement::kStuck) placement = Placement::kDisturbed;
}

inline void leave_ground(Seat seat, Mode mode) {
  seat[&Block::mode] = mode;
  seat[&Block::floor] = {};
}

// cm from the origin, on each axis: far outside any level, and well inside what the grids can number.
inline constexpr double kEdgeOfSpace = 2 * THRONG_MAX_COORDINATE;

// Before a move that needs no floor, and so could go on for ever.
inline void keep_within_space(Seat seat) {
  constexpr Vec3d kEdge{kEdgeOfSpace, kEdgeOfSpace, kEdgeOfSpace};
  const Vec3d feet = seat[&Block::feet];
  if (largest_of(magnitudes(feet)) > kEdgeOfSpace) seat.set(&Block::feet, min(max(feet, -kEdge), kEdge));
}

// Makes sound a character whose rules were stopped half-way. Its next step finds its footing.
void mend(Seat seat);

// A layer that the new profile also has keeps its state.
void set_profile(Seat seat, const Profile& profile);

// Forgets its base, and any crush.
inline void end_ride(Seat seat) {
  seat[&Block::ride] = {};
  seat[&Block::asker].filter.bodies = collision::Filter::kAll;
}

// It ends any source that was leading the character along a path.
void teleport(Seat seat, const Vec3d& feet);

// Before foot IK takes anything off it.
inline float stance_half_height(Seat seat) {
  return seat[&Block::profile]->half_height(seat[&Block::crouched] != 0);
}

// Its profile needs a navigation mesh.
inline bool navigates(Seat seat) {
  return seat[&Block::mode] == Mode::kNavWalking ||
         (seat.block->steering && (seat.steering().has_goal() || seat.steering().start_delay > 0));
}

// In its mode, stance and gait.
inline float speed_limit_of(Seat seat) {
  const bool is_plain =
      seat[&Block::gait] == 0 && seat[&Block::crouched] == 0 && !is_unbound(seat[&Block::mode]);
  if (is_plain && seat[&Block::walk_speed] > 0) return seat[&Block::walk_speed];
  return seat[&Block::profile]
      ->modes[seat[&Block::gait]][seat[&Block::crouched]][static_cast<std::size_t>(seat[&Block::mode])]
      .speed_limit;
}

// All but its handle. The lane that it leaves is cleared. Both blocks must have any table that either lane
// uses.
void move_character(Seat to, Seat from);

void clear_character(Seat seat);

// Makes them if it has none. Empty extras are the same state as none.
inline Extras& extras_of(Seat seat) {
  std::unique_ptr<Extras>& extras = seat[&Block::extras];
  if (!extras) extras = std::make_unique<Extras>();
  seat.block->may_have_extras = true;
  return *extras;
}

}  // namespace throng::engine
