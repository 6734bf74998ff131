// The floor query: what holds a character up, and how far it should move to hover over that.
#pragma once

#include <optional>

#include "engine/movement/mover.h"

namespace throng::engine {

struct Support {
  Floor floor;
  float drop;  // cm down to the hover, along a path known to be clear; negative to rise, which needs a sweep
  float gap;   // cm from the capsule down to the floor
};

// How far below the capsule a walker looks for its floor.
inline float walking_reach(const Mover& mover) { return mover.profile().stride.reach; }

inline float probe_lead(const Mover& mover) { return probe_lead_for(mover.capsule().axis); }

// Moving down, only the lower cap can touch anything, so the probe is a sphere.
inline Query floor_probe(const Mover& mover, float reach) {
  const float lead = probe_lead(mover);
  return mover.sphere_query(mover.origin() + Vec3d{0, 0, lead}, {0, 0, -(reach + lead)}).with_skin(kSkin);
}

inline Floor floor_at(const Mover& mover, const Contact& hit, const Vec3d& contact) {
  return {contact, mover.is_walkable(hit.surface) ? hit.surface : kUp, Footing::kFirm, hit.triangle->body};
}

inline Support firm_support(const Mover& mover, const Contact& probe, float reach) {
  const float lead = probe_lead(mover);
  const float gap =
      probed_gap(probe.t, reach, lead) + (mover.is_walkable(probe.normal) ? kSkin / probe.normal.z : 0);
  const Vec3d point = mover.origin() + Vec3d{0, 0, lead} + widen(probe.point);
  return {floor_at(mover, probe, point),
          drop_to_hover(gap, mover.profile().band.least_hover, mover.hover(), mover.most_hover()), gap};
}

// A point's height over a floor, measured from the level of its contact and from its plane.
struct HeightOverFloor {
  float least, most;

  HeightOverFloor(const Floor& floor, const Vec3d& point) {
    const Vec3f offset = narrow(point - floor.point);
    const float over_plane = dot(offset, floor.normal) / floor.normal.z;
    least = min(offset.z, over_plane);
    most = max(offset.z, over_plane);
  }
};

inline bool is_within_step_up(const Mover& mover, const Floor& from, const Vec3d& point) {
  return HeightOverFloor(from, point).least <= mover.profile().def.step_height + kSameHeight;
}

// Of an edge so low that the capsule's round bottom meets it as a ramp.
inline bool may_roll_onto(const Mover& mover, const Floor& from, const Contact& edge, const Vec3d& point) {
  return is_within_step_up(mover, from, point) &&
         (HeightOverFloor(from, point).least <= kSameHeight || mover.may_step_onto(edge));
}

inline bool is_within_step_down(const Mover& mover, const Floor& from, const Vec3d& point) {
  return HeightOverFloor(from, point).most >= -walking_reach(mover);
}

inline bool is_on_walkable_edge(const Mover& mover, const Contact& probe) {
  return mover.is_walkable(probe.surface) && probe.normal.z > mover.profile().rim_z;
}

// The common case, which needs no second query: the probe met something walkable, and any perch will do.
inline bool is_plain_floor(const Mover& mover, const Contact& probe) {
  return probe.blocked() && !probe.overlapping() && mover.is_walkable(probe.normal) &&
         mover.profile().perch_radius == mover.radius();
}

// Goes on from the hit of floor_probe(mover, reach). `previous` is the floor that a walker comes from, or has
// Footing::kNone for a character that is landing.
Task<std::optional<Support>> find_support(const Mover& mover, Contact probe, float reach, Floor previous);

// Adopts the floor and corrects the gap.
Task<> stand_on(const Mover& mover, Support support);

// Starts walking, if there is support within `reach`.
Task<bool> try_landing(const Mover& mover, float reach);

}  // namespace throng::engine
