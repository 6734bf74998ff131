#include "engine/store/seat.h"

namespace throng::engine {
namespace {

template <class Table>
void clear_lane(Table& table, std::size_t lane) {
  Table::for_each_state_column([&](auto& column) { column[lane] = {}; }, table);
}

template <class Table>
void move_lane(Table& to, std::size_t to_lane, Table& from, std::size_t from_lane) {
  Table::for_each_state_column(
      [&](auto& gap, auto& column) {
        gap[to_lane] = column[from_lane];
        column[from_lane] = {};
      },
      to, from);
}

}  // namespace

void move_character(Seat to, Seat from) {
  if ((to[&Block::has_foot_ik] | from[&Block::has_foot_ik]) != 0)
    move_lane(*to.block->feet_ik, to.lane, *from.block->feet_ik, from.lane);
  if ((to[&Block::has_locomotion] | from[&Block::has_locomotion]) != 0)
    move_lane(*to.block->locomotion, to.lane, *from.block->locomotion, from.lane);
  if (to.block->steering && from.block->steering)
    move_lane(*to.block->steering, to.lane, *from.block->steering, from.lane);
  move_lane(*to.block, to.lane, *from.block, from.lane);
  to[&Block::profile] = from[&Block::profile];
  to[&Block::asker] = from[&Block::asker];
  to[&Block::clearing] = from[&Block::clearing];
  to[&Block::extras] = std::move(from[&Block::extras]);
  from[&Block::extras].reset();
  to.block->may_have_extras |= to[&Block::extras] != nullptr;
}

void clear_character(Seat seat) {
  clear_lane(*seat.block, seat.lane);
  if (seat.block->feet_ik) clear_lane(*seat.block->feet_ik, seat.lane);
  if (seat.block->locomotion) clear_lane(*seat.block->locomotion, seat.lane);
  if (seat.block->steering) clear_lane(*seat.block->steering, seat.lane);
  seat[&Block::extras].reset();
}

void teleport(Seat seat, const Vec3d& feet) {
  seat.set(&Block::feet, feet);
  seat.set(&Block::previous_feet, feet);
  seat[&Block::placement] = Placement::kArrived;
  end_ride(seat);
  if (seat.block->steering) seat.steering().plan_left = 0;
  if (!seat[&Block::extras]) return;
  for (Motion& motion : seat[&Block::extras]->motions)
    motion.is_stopped |= motion.has_started && motion.follows_path();
}

void mend(Seat seat) {
  const Mode mode = seat[&Block::mode];
  if (mode != Mode::kNavWalking) leave_ground(seat, mode == Mode::kWalking ? Mode::kFalling : mode);
  if (seat[&Block::placement] != Placement::kPinned) seat[&Block::placement] = Placement::kArrived;
}

void set_profile(Seat seat, const Profile& profile) {
  const throng_profile_def& def = profile.def;
  // A capsule that foot IK has shrunk may have no room to grow back.
  const bool stays_shrunk = seat[&Block::has_foot_ik] != 0 && def.foot_ik && def.ik_resize_capsule;
  const float shrink = stays_shrunk ? stance_half_height(seat) - seat[&Block::half_height] : 0;
  seat[&Block::profile] = &profile;
  seat[&Block::clearing] = {};
  seat[&Block::half_height] = max(stance_half_height(seat) - shrink, profile.radius);
  seat[&Block::asker].filter.ignored_layers = def.ignored_layers;

  if (seat[&Block::has_locomotion] != 0 && !def.locomotion) clear_lane(*seat.block->locomotion, seat.lane);
  if (seat[&Block::has_foot_ik] != 0 && !def.foot_ik) clear_lane(*seat.block->feet_ik, seat.lane);
  if (seat[&Block::has_foot_ik] == 0 && def.foot_ik) {
    seat.block->feet_ik->feet[0].y[seat.lane] = def.foot_spacing / 2;
    seat.block->feet_ik->feet[1].y[seat.lane] = -def.foot_spacing / 2;
  }
  seat[&Block::has_foot_ik] = def.foot_ik ? 1 : 0;
  seat[&Block::has_locomotion] = def.locomotion ? 1 : 0;
}

}  // namespace throng::engine
