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
  if (ref.block->ride) clear_row(*ref.block->ride, ref.row);
  ref[&Block::asker].filter.bodies = collision::Filter::kAll;
}

// It ends any source that was leading the character along a path.
void teleport(CharacterRef ref, const Vec3d& feet);

// Before foot IK takes anything off it.
inline float stance_half_height(CharacterRef ref) {
  return ref[&Block::profile]->half_height(ref[&Block::crouched] != 0);
}

// It needs the steering table.
inline bool navigates(CharacterRef ref) {
  return ref[&Block::mode] == Mode::kNavWalking ||
         (ref.block->steering && (ref.block->steering->has_goal(ref.row) || ref[&Steering::journey]));
}

// One that is on its way keeps its path if the place has moved little, so a host may write it in every step.
void set_destination(CharacterRef ref, const Vec3d& place);

// All but who it is. The row that it leaves is cleared. Both blocks must have any table that either row
// uses.
void move_character(CharacterRef to, CharacterRef from);

// The same, but the row keeps its own.
void copy_character(CharacterRef to, CharacterRef from);

void clear_character(CharacterRef ref);

// Makes them if it has none. Empty extras are the same state as none.
inline Extras& extras_of(CharacterRef ref) {
  std::unique_ptr<Extras>& extras = ref[&Block::extras];
  if (!extras) extras = std::make_unique<Extras>();
  ref.block->may_have_extras = true;
  return *extras;
}

}  // namespace throng::engine
