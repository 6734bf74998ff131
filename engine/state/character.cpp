#include "engine/state/character.h"

namespace throng::engine {
namespace {

template <class Table>
void clear_row(Table& table, std::size_t row) {
  Table::for_each_state_column([&](auto& column) { column[row] = {}; }, table);
}

template <class Table>
void move_row(Table& to, std::size_t to_row, Table& from, std::size_t from_row) {
  Table::for_each_state_column(
      [&](auto& gap, auto& column) {
        gap[to_row] = column[from_row];
        column[from_row] = {};
      },
      to, from);
}

}  // namespace

void move_character(CharacterRef to, CharacterRef from) {
  if ((to[&Block::has_foot_ik] | from[&Block::has_foot_ik]) != 0)
    move_row(*to.block->feet_ik, to.row, *from.block->feet_ik, from.row);
  if ((to[&Block::has_locomotion] | from[&Block::has_locomotion]) != 0)
    move_row(*to.block->locomotion, to.row, *from.block->locomotion, from.row);
  if (to.block->steering && from.block->steering)
    move_row(*to.block->steering, to.row, *from.block->steering, from.row);
  move_row(*to.block, to.row, *from.block, from.row);
  to[&Block::profile] = from[&Block::profile];
  to[&Block::asker] = from[&Block::asker];
  to[&Block::free_region] = from[&Block::free_region];
  to[&Block::extras] = std::move(from[&Block::extras]);
  from[&Block::extras].reset();
  to.block->may_have_extras |= to[&Block::extras] != nullptr;
}

void clear_character(CharacterRef ref) {
  clear_row(*ref.block, ref.row);
  if (ref.block->feet_ik) clear_row(*ref.block->feet_ik, ref.row);
  if (ref.block->locomotion) clear_row(*ref.block->locomotion, ref.row);
  if (ref.block->steering) clear_row(*ref.block->steering, ref.row);
  ref[&Block::extras].reset();
}

void teleport(CharacterRef ref, const Vec3d& feet) {
  ref.set(&Block::feet, feet);
  ref.set(&Block::previous_feet, feet);
  ref[&Block::placement] = Placement::kArrived;
  end_ride(ref);
  if (ref.block->steering) ref.steering().plan_left = 0;
  if (!ref[&Block::extras]) return;
  for (Motion& motion : ref[&Block::extras]->motions)
    motion.is_stopped |= motion.has_started && motion.follows_path();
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
  if (ref[&Block::has_foot_ik] != 0 && !def.foot_ik) clear_row(*ref.block->feet_ik, ref.row);
  if (ref[&Block::has_foot_ik] == 0 && def.foot_ik) {
    ref.block->feet_ik->feet[0].y[ref.row] = def.foot_spacing / 2;
    ref.block->feet_ik->feet[1].y[ref.row] = -def.foot_spacing / 2;
  }
  ref[&Block::has_foot_ik] = def.foot_ik ? 1 : 0;
  ref[&Block::has_locomotion] = def.locomotion ? 1 : 0;
}

}  // namespace throng::engine
