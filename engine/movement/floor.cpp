#include "engine/movement/floor.h"

#include "engine/movement/planes.h"

namespace throng::engine {
namespace {

using MaybeSupport = std::optional<Support>;

// How far (cm) a capsule may still have to slide for steep surfaces to count as holding it.
constexpr float kCradleReach = 8;

// Radii, beside a step.
constexpr float kStepHolds = 2;

// Passes through steep faces, and through contacts whose normal has less Z than `least_z`.
Query only_walkable(const Query& any, const Mover& mover, float least_z) {
  Query probe = any;
  probe.min_face_z = mover.profile().walkable_z;
  probe.min_approach = -probe.delta.z * least_z;
  return probe;
}

// How far the capsule can be lowered before it meets a steep contact.
float clear_drop(const Support& contact, const Contact& probe) {
  return max(contact.gap - kHair / max(probe.normal.z, kTiny), 0.0F);
}

// A capsule is lowered onto a steep contact but never raised off one, or pushing at a slope would climb it.
Support resting_on(const Mover& mover, Floor floor, const Support& contact, const Contact& probe) {
  // A floor that does not hold it up must not carry it off what does.
  if (collision::is_moving_body(floor.body)) floor.body = contact.floor.body;
  return {floor,
          contact.gap > mover.most_hover() ? min(contact.gap - mover.hover(), clear_drop(contact, probe)) : 0,
          contact.gap};
}

Floor with_footing(Floor floor, Footing footing) {
  floor.footing = footing;
  return floor;
}

// The probe met something that is too steep to stand on by itself.
Task<MaybeSupport> find_support_past(const Mover& mover, const Contact& probe, float reach,
                                     const Floor& previous) {
  const Support contact = firm_support(mover, probe, reach);
  const bool walking = previous.footing != Footing::kNone;
  const bool on_edge = is_on_walkable_edge(mover, probe);
  const Support hanging = resting_on(mover, with_footing(contact.floor, Footing::kEdge), contact, probe);
  if (walking && HeightOverFloor(previous, contact.floor.point).least <= kSameHeight) {
    if (on_edge) co_return hanging;
    // A step holds it only nearby, or it could walk on along any steep slope that lay behind one.
    const Vec3f from_step = narrow(contact.floor.point - previous.point);
    if (previous.footing == Footing::kStep && from_step.z >= -walking_reach(mover) &&
        length(flat(from_step)) <= kStepHolds * mover.radius() + walking_reach(mover)) {
      co_return resting_on(mover, previous, contact, probe);
    }
  }

  const float far_reach = max(contact.gap, 0.0F) + walking_reach(mover);
  const Contact below =
      co_await mover.ask(only_walkable(floor_probe(mover, far_reach), mover, mover.profile().walkable_z));
  MaybeSupport ground;
  if (below.blocked() && !below.overlapping()) ground = firm_support(mover, below, far_reach);
  if (ground && ground->drop <= clear_drop(contact, probe) && ground->gap <= max(reach, mover.most_hover()))
    co_return ground;
  if (on_edge && (!walking || mover.may_step_onto(probe))) co_return hanging;
  if (ground && walking && is_within_step_down(mover, previous, ground->floor.point)) {
    Support leaning = resting_on(mover, with_footing(ground->floor, Footing::kLean), contact, probe);
    leaning.gap = ground->gap;
    co_return leaning;
  }

  // A wall may hide the edge that the capsule hangs on.
  const float near_reach = max(contact.gap, 0.0F) + mover.most_hover();
  const Contact edge =
      co_await mover.ask(only_walkable(floor_probe(mover, near_reach), mover, mover.profile().rim_z));
  if (!edge.blocked() || edge.overlapping() || (edge.on_face() && !walking)) co_return std::nullopt;
  co_return resting_on(mover, with_footing(firm_support(mover, edge, near_reach).floor, Footing::kEdge),
                       contact, probe);
}

// The probe met an edge that the walker may not roll onto. It keeps its old floor, unless that has led it
// down into its hover over flatter ground, which the edge hides.
Task<Support> find_support_beside(const Mover& mover, const Contact& edge, float reach,
                                  const Floor& previous) {
  const Contact below =
      co_await mover.ask(only_walkable(floor_probe(mover, reach), mover, (1 + edge.normal.z) / 2));
  if (below.blocked() && !below.overlapping() && below.on_face()) {
    if (const Support ground = firm_support(mover, below, reach); ground.drop < 0) co_return ground;
  }
  co_return resting_on(mover, previous, firm_support(mover, edge, reach), edge);
}

// A contact outside the perch radius holds only if a sphere of that radius finds ground not far below it.
Task<bool> can_perch(const Mover& mover, const Vec3d& contact) {
  const Profile& profile = mover.profile();
  const Vec3f offset = narrow(contact - mover.origin());
  if (length(flat(offset)) <= profile.perch_radius) co_return true;
  const float depth = profile.def.step_height + profile.def.perch_extra - offset.z - profile.perch_radius;
  const Query narrow_probe =
      mover.query(mover.origin(), {profile.perch_radius, 0}, {0, 0, -max(depth, mover.most_hover())});
  const Contact ground = co_await mover.ask(only_walkable(narrow_probe, mover, profile.rim_z));
  co_return ground.blocked();
}

// Lets the capsule slide a little way down from its contact, without moving it, to see if it wedges.
Task<MaybeSupport> find_cradle(const Mover& mover, const Contact& probe, float reach) {
  const Support contact = firm_support(mover, probe, reach);
  Vec3d origin = mover.origin() - Vec3d{0, 0, clear_drop(contact, probe)};
  Planes planes;
  planes.add(probe.normal);
  for (float left = kCradleReach; planes.size() < kMaxHitsPerMove;) {
    const Vec3f slide = unit(planes.allow(-kUp)) * left;
    const Contact hit = co_await mover.sweep(origin, slide);
    if (!hit.blocked() || hit.overlapping() || (hit.on_face() && mover.is_walkable(hit.normal))) break;
    const float fraction = safe_fraction(hit, slide);
    origin += widen(slide * fraction);
    left *= 1 - fraction;
    planes.add(hit.normal);
    if (const std::optional<Vec3f> normal = planes.cradle(mover.profile().walkable_sine)) {
      co_return resting_on(mover, {contact.floor.point, *normal, Footing::kCradle, contact.floor.body},
                           contact, probe);
    }
  }
  co_return std::nullopt;
}

}  // namespace

Task<MaybeSupport> find_support(const Mover& mover, Contact probe, float reach, Floor previous) {
  if (!probe.blocked() || probe.overlapping()) co_return std::nullopt;
  const bool walking = previous.footing != Footing::kNone;
  MaybeSupport support;
  if (mover.is_walkable(probe.normal)) {
    support = firm_support(mover, probe, reach);
    // The round bottom would otherwise roll over an edge that a small step_height, or its body, forbids.
    const bool too_high =
        walking && !probe.on_face() && !may_roll_onto(mover, previous, probe, support->floor.point);
    if (too_high) support = co_await find_support_beside(mover, probe, reach, previous);
  } else {
    support = co_await find_support_past(mover, probe, reach, previous);
  }

  const bool may_be_perched =
      support && mover.profile().perch_radius < mover.radius() &&
      (support->floor.footing == Footing::kFirm || support->floor.footing == Footing::kEdge);
  if (may_be_perched) {
    const bool perches = co_await can_perch(mover, support->floor.point);
    if (!perches) support.reset();
  }
  if (!support) support = co_await find_cradle(mover, probe, reach);
  if (support && walking && !is_within_step_down(mover, previous, support->floor.point)) support.reset();
  co_return support;
}

Task<> stand_on(const Mover& mover, Support support) {
  mover.floor() = support.floor;
  Vec3f correction{0, 0, -support.drop};
  if (support.drop < 0) {
    const Contact ceiling = co_await mover.sweep(correction);
    correction = correction * safe_fraction(ceiling, correction);
    if (ceiling.blocked() && mover.surroundings().moving().were_ever_used())
      mover.ref()[&Ride::is_squeezed] = 1;
  }
  mover.move_by(correction);
}

Task<bool> try_landing(const Mover& mover, float reach) {
  const Contact probe = co_await mover.ask(floor_probe(mover, reach));
  const MaybeSupport support = co_await find_support(mover, probe, reach, Floor{});
  if (!support) co_return false;
  mover.start_walking();
  co_await stand_on(mover, *support);
  co_return true;
}

}  // namespace throng::engine
