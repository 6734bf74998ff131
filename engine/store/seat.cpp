#include "engine/store/seat.h"

namespace throng::engine {
namespace {

template <class Table>
void clear_lane(Table& table, std::size_t lane) {
  Table::for_each_state_column([&](auto& column) { column[lane] = {}; }, table);
}

}  // namespace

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

void set_profile(Seat seat, const Profile& profile) {
  const throng_profile_def& def = profile.def;
  seat[&Block::profile] = &profile;
  seat[&Block::half_height] = profile.half_height(seat[&Block::crouched] != 0);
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
