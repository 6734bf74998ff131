#include "engine/state/character.h"

#include <utility>

namespace throng::engine {

namespace {

void drop_layers_and_extras(CharacterRef ref) {
  ref[&Block::has_foot_ik] = ref[&Block::has_locomotion] = 0;
  ref[&Block::extras].reset();
  if (ref.block->steering) ref[&Steering::journey].reset();
}

template <class T>
T copy_of(const T& value) {
  return value;
}
template <class T>
std::unique_ptr<T> copy_of(const std::unique_ptr<T>& value) {
  return value ? std::make_unique<T>(*value) : nullptr;
}

// Its path no longer starts where it is.
void restart_journey(CharacterRef ref) {
  Steering& steering = *ref.block->steering;
  if (std::exchange(steering.travel[ref.row], THRONG_TRAVEL_WALK) == THRONG_TRAVEL_LADDER &&
      ref[&Block::mode] == Mode::kFlying)
    ref[&Block::mode] = Mode::kFalling;
  steering.halt(ref.row);
  steering.journey[ref.row].reset();
  steering.planning[ref.row] = steering.has_goal(ref.row) ? kWantsPath | kIsUrgent : 0;
}

}  // namespace

void move_character(CharacterRef to, CharacterRef from) {
  const auto move = [&](const FieldFacts& /*facts*/, auto& gap, auto& column) {
    gap[to.row] = column[from.row];
    column[from.row] = {};
  };
  for_each_column(move, {}, *to.block, *from.block);
  Block::for_each_optional_table([&](auto table) {
    if (to.block->*table && from.block->*table)
      for_each_column(move, {}, *(to.block->*table), *(from.block->*table));
  });
  Block::for_each_attachment([&](auto column) { to[column] = std::move(from[column]); });
  if (to.block->steering && from.block->steering)
    to[&Steering::journey] = std::move(from[&Steering::journey]);
  drop_layers_and_extras(from);
  to.block->may_have_extras |= to[&Block::extras] != nullptr;
}

void copy_character(CharacterRef to, CharacterRef from) {
  const auto copy = [&](const FieldFacts& /*facts*/, auto& gap, const auto& column) {
    gap[to.row] = column[from.row];
  };
  for_each_column(copy, {}, *to.block, *from.block);
  Block::for_each_optional_table([&](auto table) {
    if (to.block->*table && from.block->*table)
      for_each_column(copy, {}, *(to.block->*table), *(from.block->*table));
  });
  Block::for_each_attachment([&](auto column) { to[column] = copy_of(from[column]); });
  if (to.block->steering && from.block->steering) to[&Steering::journey] = copy_of(from[&Steering::journey]);
  to.block->may_have_extras |= to[&Block::extras] != nullptr;
}

void clear_character(CharacterRef ref) {
  clear_row(*ref.block, ref.row);
  Block::for_each_optional_table([&](auto table) {
    if (ref.block->*table) clear_row(*(ref.block->*table), ref.row);
  });
  drop_layers_and_extras(ref);
}

void teleport(CharacterRef ref, const Vec3d& feet) {
  ref.set(&Block::feet, feet);
  ref.set(&Block::previous_feet, feet);
  ref[&Block::placement] = Placement::kArrived;
  end_ride(ref);
  if (ref.block->steering) restart_journey(ref);
  if (!ref[&Block::extras]) return;
  for (Motion& motion : ref[&Block::extras]->motions)
    motion.is_stopped |= motion.has_started && motion.follows_path();
}

void set_destination(CharacterRef ref, const Vec3d& place) {
  const bool is_near_last =
      ref[&Steering::has_destination] != 0 &&
      length(place - ref[&Steering::destination]) <= kGoalSlack * length(place - ref[&Block::feet]);
  if (is_near_last) return ref.set(&Steering::destination, place);
  ref.block->steering->set_goal(ref.row, 0, &place);
}

void mend(CharacterRef ref) {
  const Mode mode = ref[&Block::mode];
  if (mode != Mode::kNavWalking) leave_ground(ref, mode == Mode::kWalking ? Mode::kFalling : mode);
  if (ref[&Block::placement] != Placement::kPinned) ref[&Block::placement] = Placement::kArrived;
}

void set_profile(CharacterRef ref, const Profile& profile) {
  const throng_profile_def& def = profile.def;
  // A capsule that foot IK has shrunk may have no room to grow back.
  const bool stays_shrunk = ref[&Block::has_foot_ik] != 0 && def.foot_ik && def.ik_resize_capsule;
  const float shrink = stays_shrunk ? stance_half_height(ref) - ref[&Block::half_height] : 0;
  ref[&Block::profile] = &profile;
  ref[&Block::free_region] = {};
  ref[&Block::half_height] = max(stance_half_height(ref) - shrink, profile.radius);
  ref[&Block::asker].filter.ignored_layers = def.ignored_layers;

  if (ref[&Block::has_locomotion] != 0 && !def.locomotion) clear_row(*ref.block->locomotion, ref.row);
  if (ref[&Block::has_foot_ik] != 0 && !def.foot_ik) clear_row(*ref.block->foot_ik, ref.row);
  if (ref[&Block::has_foot_ik] == 0 && def.foot_ik) {
    ref.block->foot_ik->left.y[ref.row] = def.foot_spacing / 2;
    ref.block->foot_ik->right.y[ref.row] = -def.foot_spacing / 2;
  }
  ref[&Block::has_foot_ik] = def.foot_ik ? 1 : 0;
  ref[&Block::has_locomotion] = def.locomotion ? 1 : 0;
}

}  // namespace throng::engine
