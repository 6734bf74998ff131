#include "engine/movement/riding.h"

#include <utility>

#include "engine/movement/floor.h"
#include "engine/movement/placement.h"
#include "engine/movement/slide.h"
#include "engine/movement/surfaces.h"

namespace throng::engine {
namespace {

// 0 for none.
std::uint32_t base_under(const Mover& mover) {
  return is_grounded(mover.mode()) && collision::is_moving_body(mover.floor().body) ? mover.floor().body : 0;
}

// In the stretch of time that the character is now going through.
bool is_under_way(const Mover& mover, const Passage& passage) {
  return passage.moves || mover.ref()[&Ride::is_behind] != 0;
}

Vec3f velocity_from(const Mover& mover, std::uint32_t base) {
  const Passage& passage = mover.surroundings().moving().passage(base);
  if (!is_under_way(mover, passage)) return {};
  return within_speed_limit(mover.profile().def.inherit_spin ? passage.velocity_at(mover.feet())
                                                             : narrow(passage.velocity));
}

void turn_with_base(const Mover& mover, double degrees) {
  float& yaw = mover.ref()[&Block::yaw];
  const double exact = wrap_degrees(degrees + yaw + mover.ref()[&Ride::yaw_remainder]);
  yaw = static_cast<float>(exact);
  mover.ref()[&Ride::yaw_remainder] = static_cast<float>(exact - yaw);
  yaw = wrap_degrees(yaw);
}

// The host may have put the base elsewhere, or the rider may still be waiting to come down onto it.
bool may_be_off_base(const Mover& mover) {
  const Changes& changes = mover.surroundings().changes();
  return mover.placement() == Placement::kDisturbed ||
         (!changes.empty() && changes.touch(surroundings_box(mover.ref())));
}

// The base has made its move already, so the probe is from where it would take the rider.
Task<bool> is_still_underfoot(const Mover& mover, std::uint32_t base, const Passage& passage) {
  const float reach =
      mover.floor().footing == Footing::kStep ? walking_reach(mover) : mover.most_hover() + kSkin;
  collision::Asker asker = mover.asker_for(collision::Filter::only(base));
  const Contact below =
      co_await mover.ask(mover.seeing(asker).capsule_query(passage.carry(mover.origin()), {0, 0, -reach}));
  co_return below.blocked();
}

}  // namespace

// It is the lower cap's centre that is carried, so a base that tilts does not tip the capsule into itself.
Task<bool> carry(const Mover& mover) {
  const std::uint32_t base = base_under(mover);
  if (base == 0) co_return false;
  mover.ref()[&Ride::base] = base;
  const Passage& passage = mover.surroundings().moving().passage(base);
  bool is_carried = passage.moves;
  if (is_carried && may_be_off_base(mover)) is_carried = co_await is_still_underfoot(mover, base, passage);
  if (!is_carried) co_return false;
  if (passage.yaw_change != 0) turn_with_base(mover, passage.yaw_change);
  Floor& floor = mover.floor();
  floor.point = passage.carry(floor.point);
  const Vec3f normal =
      unit(narrow(passage.to.rotation(passage.from.rotation.inverse()(widen(floor.normal)))));
  floor.normal = mover.is_walkable(normal) ? normal : kUp;

  const Vec3d shift = passage.carry(mover.origin()) - mover.origin();
  collision::Asker asker = mover.asker_for(collision::Filter::kOnlyFixed);
  const Mover rider = mover.seeing(asker);
  // Stretched down through its hover, to notice a fixed floor that is about to take over.
  const float stretch = mover.profile().band.least_hover - 2 * kSkin;
  const collision::Capsule stretched{mover.radius(), mover.capsule().axis + stretch};
  const Contact hit = co_await rider.ask(
      rider.query(mover.origin() - Vec3d{0, 0, stretch}, stretched, cap(narrow(shift), kLongestLeg))
          .with_skin(kSkin));
  if (hit.blocked() || length(shift) > kLongestLeg) {
    co_await slide(rider, narrow(shift), {.may_rise = false});
    co_return false;
  }
  mover.put_feet(mover.feet() + shift);
  co_return std::exchange(mover.ref()[&Ride::is_squeezed], 0) == 0 && !passage.tilts;
}

Vec3f surface_velocity(const Mover& mover, const Contact& hit, const Vec3d& contact) {
  if (!hit.is_with_moving_body()) return {};
  const Passage& passage = mover.surroundings().moving().passage(hit.triangle->body);
  if (!is_under_way(mover, passage)) return {};
  return within_speed_limit(hit.normal * dot(passage.velocity_at(contact), hit.normal));
}

Vec3f inheritable(const Mover& mover, const Vec3f& velocity) {
  const throng_profile_def& def = mover.profile().def;
  return {def.inherit_x ? velocity.x : 0, def.inherit_y ? velocity.y : 0, def.inherit_z ? velocity.z : 0};
}

void inherit(const Mover& mover, const Vec3f& velocity) {
  const Vec3f taken = inheritable(mover, velocity);
  mover.set_velocity(within_speed_limit(mover.velocity() + taken));
  if (mover.mode() == Mode::kFalling)
    mover.ref().set(&Ride::inherited, within_speed_limit(mover.ref()[&Ride::inherited] + taken));
}

// The base has made the whole tick's move already, so the character has the rest of that to make up.
void board(const Mover& mover) {
  const CharacterRef ref = mover.ref();
  if (!ref.block->ride) return;
  ref.set(&Ride::inherited, {});
  Vec3f change = board_belt(mover);
  const bool left_in_this_tick = ref[&Ride::base] != 0;
  ref[&Ride::base] = base_under(mover);
  if (!left_in_this_tick && ref[&Ride::base] != 0) {
    ref.set(&Ride::catch_up, flat(velocity_from(mover, ref[&Ride::base])));
    change -= inheritable(mover, ref[&Ride::catch_up]);
  }
  if (change == Vec3f{}) return;
  mover.set_velocity(within_speed_limit(mover.velocity() + change));
  if (Extras* extras = mover.extras(); extras != nullptr && extras->has_additive)
    extras->own_velocity += change;
}

void update_base(const Mover& mover) {
  const CharacterRef ref = mover.ref();
  if (ref[&Ride::base] != 0 && !is_grounded(mover.mode()) && mover.mode() != Mode::kNone)
    inherit(mover, velocity_from(mover, ref[&Ride::base]));
  if (mover.mode() != Mode::kFalling) ref.set(&Ride::inherited, {});
  ref[&Ride::base] = base_under(mover);
  ref.set(&Ride::head_start, {});
  ref.set(&Ride::catch_up, {});
  ref[&Ride::is_behind] = 0;
}

}  // namespace throng::engine
