// Changes to one character that both the host and the movement rules make.
#pragma once

#include "engine/state/block.h"
#include "simd/angles.h"

namespace throng::engine {

inline float angle_of(double degrees) { return wrap_degrees(static_cast<float>(wrap_degrees(degrees))); }

// Has its next step check that it is clear of the level, and find its floor again.
inline void disturb(CharacterRef ref) {
  Placement& placement = ref[&Block::placement];
  if (placement == Placement::kSettled || placement == Placement::kStuck) placement = Placement::kDisturbed;
}

inline void leave_ground(CharacterRef ref, Mode mode) {
  ref[&Block::mode] = mode;
  ref[&Block::floor] = {};
}

// cm from the origin, on each axis: far outside any level, and well inside what the grids can number.
inline constexpr double kEdgeOfSpace = 2 * THRONG_MAX_COORDINATE;

// Before a move that needs no floor, and so could go on for ever.
inline void keep_within_space(CharacterRef ref) {
  constexpr Vec3d kEdge{kEdgeOfSpace, kEdgeOfSpace, kEdgeOfSpace};
  const Vec3d feet = ref[&Block::feet];
  if (largest_of(magnitudes(feet)) > kEdgeOfSpace) ref.set(&Block::feet, min(max(feet, -kEdge), kEdge));
}

// Makes sound a character whose rules were stopped half-way. Its next step finds its footing.
void mend(CharacterRef ref);

// A layer that the new profile also has keeps its state.
void set_profile(CharacterRef ref, const Profile& profile);

// Forgets its base, and any crush.
inline void end_ride(CharacterRef ref) {
  ref[&Block::ride] = {};
  ref[&Block::asker].filter.bodies = collision::Filter::kAll;
}

// It ends any source that was leading the character along a path.
void teleport(CharacterRef ref, const Vec3d& feet);

// Before foot IK takes anything off it.
inline float stance_half_height(CharacterRef ref) {
  return ref[&Block::profile]->half_height(ref[&Block::crouched] != 0);
}

// Its profile needs a navigation mesh.
inline bool navigates(CharacterRef ref) {
  return ref[&Block::mode] == Mode::kNavWalking ||
         (ref.block->steering && (ref.steering().has_goal() || ref.steering().start_delay > 0));
}

// In its mode, stance and gait.
inline float speed_limit_of(CharacterRef ref) {
  const bool is_plain =
      ref[&Block::gait] == 0 && ref[&Block::crouched] == 0 && !is_unbound(ref[&Block::mode]);
  if (is_plain && ref[&Block::walk_speed] > 0) return ref[&Block::walk_speed];
  return ref[&Block::profile]
      ->modes[ref[&Block::gait]][ref[&Block::crouched]][static_cast<std::size_t>(ref[&Block::mode])]
      .speed_limit;
}

// All but its handle. The row that it leaves is cleared. Both blocks must have any table that either row
// uses.
void move_character(CharacterRef to, CharacterRef from);

void clear_character(CharacterRef ref);

// Makes them if it has none. Empty extras are the same state as none.
inline Extras& extras_of(CharacterRef ref) {
  std::unique_ptr<Extras>& extras = ref[&Block::extras];
  if (!extras) extras = std::make_unique<Extras>();
  ref.block->may_have_extras = true;
  return *extras;
}

}  // namespace throng::engine
