// What holds characters back while they make their own moves in a tick, and what came of those.
#pragma once

#include <span>

#include "engine/crowd/constraints.h"
#include "engine/movement/contact.h"

namespace throng::engine {

// One slice's strides, cut down to fit among the neighbours before the level sees them.
struct ClippedStrides {
  RowSet fitted;    // `stride` keeps within all their planes
  RowSet hindered;  // it is not what they wanted, and their velocities have been cut too
  Column2 stride, wanted, velocity_before;
  // The first two planes that a hindered one ends on.
  RowSet meets[2];
  Column<float> plane[2];
};

struct alignas(64) OwnMoves {
  const Constraints* constraints;  // null if nobody has any
  RowSet keeps_off_ledges;
  float per_second;       // of the tick
  Column3<double> start;  // of the feet; set only if there are constraints or steering

  ClippedStrides clipped;

  RowSet unbounded;   // they have been off the ground or on a belt, where speed has no sure bound
  RowSet outrunning;  // they may pass their reach
  // Those who have looked for strangers above and below, and how far (cm) they may then climb.
  RowSet has_looked;
  Column<float> most_climb;

  RowSet met_wall;
  Column3<float> wall;  // the normal of the last wall or ledge that turned it aside

  // Those who slid along one sheer face in this slice, and so may do so again.
  RowSet slid;
  Column<const collision::Triangle*> slid_along;

  // cm/s out of those that it overlaps.
  [[nodiscard]] Vec3f nudge(std::size_t row) const {
    return constraints == nullptr ? Vec3f{} : constraints->push[row] * per_second;
  }

  [[nodiscard]] bool has_plane_within(std::size_t row, float room) const {
    return std::ranges::any_of(std::span(constraints->planes, constraints->count[row]),
                               [&](const Constraints::Plane& plane) { return plane.room[row] < room; });
  }

  // Replaces `first` if one of its planes comes sooner in the move by `delta` from `feet`.
  void meet_neighbours(std::size_t row, const Vec3d& feet, collision::Capsule capsule, const Vec3f& delta,
                       Contact& first) const {
    constexpr float kDeepestGraze = 0.02F;  // cm, for all the moves of a tick
    const Vec3f moved = narrow(feet - start[row]) - constraints->push[row];
    const float grazing = Query::grazing_over(length(delta));
    const auto contact_with = [&](std::uint32_t other, const Vec3f& toward, float t) {
      return Contact(other, t, delta * t + toward * capsule.radius + kUp * (capsule.axis / 2), -toward);
    };
    for (const Constraints::Plane& plane : std::span(constraints->planes, constraints->count[row])) {
      if (plane.room[row] == Constraints::kEndless) continue;
      const Vec3f toward = plane.toward[row];
      const float approach = dot(toward, delta);
      const float room = plane.room[row] - dot(toward, moved);
      const bool may_graze = room > -kDeepestGraze || constraints->pushed.has(row);
      if (approach <= (may_graze ? grazing : 0) || max(room, 0.0F) >= approach * first.t) continue;
      const float t = max(room, 0.0F) / approach;
      first = contact_with(plane.other[row], toward, t);
    }
    if (!outrunning.has(row) || !may_meet_strangers(row, feet, delta * first.t)) return;
    if (const auto met = constraints->strangers.first_met(row, moved, delta * first.t, grazing))
      first = contact_with(met->other, met->toward, met->t * first.t);
  }

  [[nodiscard]] bool may_meet_strangers(std::size_t row, const Vec3d& feet, const Vec3f& delta) const {
    return constraints->strangers.may_be_met(
        row, length(flat(narrow(feet - start[row]) + delta)) - length(constraints->push[row]));
  }

  // Whether it may go to that height, as far as is known without looking for strangers.
  [[nodiscard]] bool is_sure_of(std::size_t row, double feet_z) const {
    return constraints == nullptr || !constraints->climb_limited.has(row) ||
           static_cast<float>(abs(feet_z - start.z[row])) <= constraints->sure_climb[row];
  }

  // The share of its change of height so far that it was allowed, up to 1.
  [[nodiscard]] float allowed_climb(std::size_t row, double feet_z) {
    if (is_sure_of(row, feet_z)) return 1;
    if (!has_looked.has(row))
      most_climb[row] = min(constraints->most_climb[row], constraints->strangers.most_climb(row));
    has_looked.add(row);
    return min(most_climb[row] / static_cast<float>(abs(feet_z - start.z[row])), 1.0F);
  }
};

}  // namespace throng::engine
