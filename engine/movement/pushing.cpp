#include "engine/movement/pushing.h"

#include <cmath>

#include "engine/level/body_limits.h"
#include "engine/movement/crushing.h"
#include "engine/movement/depenetration.h"
#include "engine/movement/falling.h"
#include "engine/movement/floor.h"
#include "engine/movement/ground_move.h"
#include "engine/movement/placement.h"
#include "engine/movement/planes.h"
#include "engine/movement/riding.h"
#include "engine/movement/slide.h"

namespace throng::engine {
namespace {

constexpr float kShoveMargin = 0.01F;  // cm of clearance that a push aims for

// A longer push is a slide, which costs far less and climbs no steps.
constexpr float kMostStrides = 1024;

// A body in the way.
struct Bump {
  Contact hit;
  Vec3d contact;
  Vec3f motion;  // of the character, as the body sees it
  float depth;   // how far that goes through the contact
};

template <class Visit>
void for_each_body_near(const Mover& mover, const collision::Box& box, Visit visit) {
  mover.workspace().probes.sweeper().for_each_moving_near(mover.ref()[&Block::asker], box, visit);
}

// The lowest number, from `least` up, of the bodies near a character's way.
std::uint32_t next_body_near(const Mover& mover, const Vec3d& start, std::uint32_t least) {
  const collision::Box now = surroundings_box(mover.ref());
  const Vec3f back = narrow(start - mover.origin());
  const collision::Box box = now.with({now.low + back, now.high + back}).padded(0);
  std::uint32_t next = collision::kNoBody;
  for_each_body_near(mover, box, [&](std::uint32_t id) {
    if (id >= least && id < next) next = id;
  });
  return next;
}

bool is_alone_with_base(const Mover& mover, const Vec3d& start) {
  const std::uint32_t base = mover.ref()[&Ride::base];
  return next_body_near(mover, start, 0) == base &&
         next_body_near(mover, start, base + 1) == collision::kNoBody;
}

// A body that turns sees a character go by on an arc, but the sweep takes the chord. That may cut through the
// body, though no part of it moved far enough to come near.
Task<bool> is_out_of_range(const Mover& mover, std::uint32_t id, const Vec3d& start, float swept) {
  const MovingBodies& bodies = mover.surroundings().moving();
  const Passage& passage = bodies.passage(id);
  const auto range = static_cast<float>(farthest_travel(bodies.level()[id], passage.from, passage.to) +
                                        length(mover.origin() - start)) +
                     2 * kSkin;
  if (swept <= range) co_return false;
  const Vec3d centre = passage.carry(start + Vec3d{0, 0, mover.capsule().axis / 2});
  const Contact near = co_await mover.ask(
      passage.tilts ? mover.query(centre, {mover.half_height() + range, 0}, {})
                    : mover.query(passage.carry(start), {mover.radius() + range, mover.capsule().axis}, {}));
  co_return !near.blocked();
}

// Sweeps a shape of the character's, whose origin is `lift` above its own, as one body sees it move.
Task<std::optional<Bump>> bump_into(const Mover& mover, std::uint32_t id, const Vec3d& start, float lift,
                                    collision::Capsule shape, float least_depth) {
  constexpr int kMostGrazes = 8;
  const Vec3d from = mover.surroundings().moving().passage(id).carry(start + Vec3d{0, 0, lift});
  const Vec3f motion = narrow(mover.origin() + Vec3d{0, 0, lift} - from);
  if (length(motion) < kHair / 100) co_return std::nullopt;
  collision::Asker asker = mover.asker_for(id);
  const Mover seer = mover.seeing(asker);
  Query query = seer.query(from, shape, motion).with_skin(kSkin);
  for (int grazes = 0; grazes < kMostGrazes; ++grazes) {
    const Contact hit = co_await mover.ask(query);
    if (!hit.blocked()) break;
    const float approach = -dot(hit.normal, motion);
    const float depth = approach * (1 - hit.t) + (hit.overlapping() ? hit.depth + kSkin : 0);
    if (depth > least_depth) {
      const bool is_missed = co_await is_out_of_range(seer, id, start, hit.t * length(motion));
      if (is_missed) break;
      co_return Bump{hit, from + widen(hit.point), motion, depth};
    }
    // A graze must not hide what comes after it.
    query.min_approach = max(approach, query.min_approach) + kHair;
  }
  co_return std::nullopt;
}

// `start` is its origin before the step.
Task<std::optional<Bump>> find_bump(const Mover& mover, const Vec3d& start, float least_depth) {
  for (std::uint32_t id = next_body_near(mover, start, 0); id != collision::kNoBody;
       id = next_body_near(mover, start, id + 1)) {
    if (!mover.ref()[&Block::asker].filter.sees(id)) continue;
    std::optional<Bump> bump = co_await bump_into(mover, id, start, 0, mover.capsule(), least_depth);
    if (bump) co_return bump;
    if (!mover.surroundings().moving().passage(id).tilts) continue;
    // To a body that tilts the capsule was not upright, so that sweep may have begun across a face. The
    // sphere at the capsule's centre is the same from every side.
    bump = co_await bump_into(mover, id, start, mover.capsule().axis / 2, {mover.radius(), 0}, least_depth);
    if (bump) co_return bump;
  }
  co_return std::nullopt;
}

// A floor lifts and does not push sideways. A wall pushes a walker along the ground, and a ceiling down.
Vec3f way_to_yield(const Mover& mover, const Vec3f& normal) {
  const Surface surface = mover.surface_of(normal);
  if (surface == Surface::kFloor) return kUp;
  return surface == Surface::kWall && is_grounded(mover.mode()) ? unit(flat(normal)) : normal;
}

// Yields the normal of whatever fixed thing was in the way, or zero.
Task<Vec3f> shove(const Mover& mover, Vec3f push) {
  collision::Asker asker = mover.asker_for(collision::Filter::kOnlyFixed);
  Walker walker{};
  static_cast<Mover&>(walker) = mover.seeing(asker);
  if (!is_grounded(mover.mode()) || push.z != 0 || length(push) > kMostStrides * mover.profile().max_stride) {
    const Slid slid = co_await slide(walker, push, {});
    co_return slid.wall;
  }
  const auto strides = static_cast<std::uint32_t>(std::ceil(length(push) / mover.profile().max_stride));
  for (std::uint32_t i = 0; i < strides && walker.wall == Vec3f{} && mover.placement() != Placement::kStuck;
       ++i) {
    const Vec3f stride = push * (1 / static_cast<float>(strides));
    const Contact hit = co_await walker.sweep(along_ramp(walker, stride, walker.floor().normal));
    co_await move_along_ground(walker, stride, hit);
  }
  co_return unit(flat(walker.wall));
}

// Bodies move first, so one may push a faller who was about to get clear by itself: the push is then part of
// its own move. Otherwise the body has caught it up, and it lands, or takes on the body's speed.
Task<> meet_in_air(const Mover& mover, const Bump& bump, const Vec3f& pushed) {
  const Vec3f& normal = bump.hit.normal;
  const float seconds = mover.workspace().seconds;
  if (dot(mover.velocity() * seconds - pushed, normal) < 0) {
    bool lands = false;
    if (could_be_floor(mover, bump.hit)) lands = co_await try_landing(mover, landing_reach(mover));
    if (lands) {
      touch_down(mover, bump.hit, bump.contact, bump.motion);
      co_return;
    }
    const float closing = dot(surface_velocity(mover, bump.hit, bump.contact) - mover.velocity(), normal);
    mover.set_velocity(within_speed_limit(mover.velocity() + normal * max(closing, 0.0F)));
  }
  mover.ref().set(&Ride::head_start, normal * clamp(dot(mover.velocity(), normal) * seconds, 0.0F,
                                                    max(dot(pushed, normal), 0.0F)));
}

Task<> give_way(const Mover& mover, Vec3d start) {
  const Vec3d unpushed = mover.feet();
  Overlaps overlaps;
  std::optional<Bump> last;
  std::optional<Bump> from_side;  // or from above
  // Once it has been pushed, what is left inside the skin is no reason to push again.
  while (true) {
    const std::optional<Bump> bump = co_await find_bump(mover, start, overlaps.size() == 0 ? 0 : kSkin / 2);
    if (!bump) break;
    const Vec3f way = way_to_yield(mover, bump->hit.normal);
    last = bump;
    if (way != kUp) from_side = bump;
    if (way == kUp && is_grounded(mover.mode())) mover.floor() = floor_at(mover, bump->hit, bump->contact);
    const Vec3f pushed = narrow(mover.feet() - unpushed);
    overlaps.add(way, bump->depth / dot(way, bump->hit.normal) + dot(pushed, way));
    const collision::Solution<Vec3, float> push = overlaps.push(kShoveMargin);
    if (!push.is_feasible || overlaps.size() + 2 > Overlaps::kMost) {
      // Caught between its floor and another body, it keeps its floor.
      const Bump& blamed = way == kUp && from_side ? *from_side : *bump;
      if (&blamed != &*bump) mover.put_feet(unpushed);
      crush(mover, blamed.hit, blamed.contact, blamed.motion, start);
      co_return;
    }
    const bool along_ground = push.point.z == 0 && is_grounded(mover.mode());
    const Vec3f wall = co_await shove(mover, along_ground ? flat(push.point - pushed) : push.point - pushed);
    if (wall != Vec3f{}) overlaps.add(wall, dot(narrow(mover.feet() - unpushed), wall) - kShoveMargin);
  }
  if (last && mover.mode() == Mode::kFalling)
    co_await meet_in_air(mover, *last, narrow(mover.feet() - unpushed));
}

Task<> ride_and_give_way(const Mover& mover) {
  const Vec3d start = mover.origin();
  bool rides_unchanged = false;
  if (mover.placement() != Placement::kStuck) rides_unchanged = co_await carry(mover);
  if (rides_unchanged && is_alone_with_base(mover, start)) co_return;
  const bool is_stuck = mover.placement() == Placement::kStuck;
  disturb(mover.ref());
  if (!is_stuck) co_await give_way(mover, start);
}

}  // namespace

bool is_near_moving_body(const Mover& mover) {
  const MovingBodies& bodies = mover.surroundings().moving();
  bool near = false;
  for_each_body_near(mover, surroundings_box(mover.ref()),
                     [&](std::uint32_t id) { near = near || bodies.passage(id).moves; });
  return near;
}

Task<> meet_moving_bodies(const Mover& mover) {
  const bool was_crushed = mover.ref()[&Ride::crusher] != 0;
  if (mover.placement() != Placement::kPinned && mover.mode() != Mode::kNone &&
      mover.mode() != Mode::kNavWalking)
    co_await ride_and_give_way(mover);
  // The pinned are never settled, though they may have just arrived, or the level changed around them.
  if (mover.placement() == Placement::kPinned) co_await depenetrate(mover);
  if (was_crushed) co_await try_release(mover);
}

}  // namespace throng::engine
