// How characters keep out of each other. At the start of a tick each pair splits the gap between them with an
// upright plane, and each keeps to its own side (Zhou et al., "Buffered Voronoi Cells", 2017). So neither
// needs to know where the other is going, nobody can stand on anybody, and no pressure builds up that could
// force someone into a wall.
#pragma once

#include <throng/throng.h>

#include <array>

#include "collision/query.h"

namespace throng::engine {

// What a hit on a character names in place of a triangle.
inline constexpr collision::Triangle kAnotherCharacter{{}, 0, {}, 0, {}, 0, {}, collision::kNoBody};

struct Fence {
  static constexpr std::size_t kMostPlanes = 12;
  struct Plane {
    Vec3f toward;  // horizontal
    float room;    // cm that way from `start`
    throng_character other;
  };

  // A full fence keeps its nearest planes.
  void add(const Plane& plane) {
    if (count < kMostPlanes) {
      planes[count++] = plane;
      return;
    }
    Plane* farthest = planes.data();
    for (Plane& kept : planes) farthest = kept.room > farthest->room ? &kept : farthest;
    if (plane.room < farthest->room) *farthest = plane;
  }

  // Replaces `hit` if a plane comes first in the move by `delta` from `feet`.
  void meet(const Vec3d& feet, collision::Capsule capsule, const Vec3f& delta, collision::Hit& hit) const {
    constexpr float kGrazing = 1e-4F;
    const Vec3f moved = narrow(feet - start);
    const float least_approach = kGrazing * length(delta);
    for (std::size_t i = 0; i < count; ++i) {
      const Vec3f& toward = planes[i].toward;
      const float approach = dot(toward, delta);
      const float room = max(planes[i].room - dot(toward, moved), 0.0F);
      if (approach <= least_approach || room >= approach * hit.t) continue;
      hit = {&kAnotherCharacter,
             room / approach,
             0,
             delta * (room / approach) + toward * capsule.radius + kUp * (capsule.axis / 2),
             -toward,
             -toward};
    }
  }

  [[nodiscard]] throng_character met_in(const collision::Hit& hit) const {
    for (std::size_t i = 0; i < count; ++i) {
      if (planes[i].toward == -hit.normal) return planes[i].other;
    }
    return {};
  }

  Vec3d start;
  Vec3f nudge;  // cm/s out of those that it overlaps; it moves the capsule but is no part of the velocity
  bool guards_ledges;
  Vec3f wall;  // the normal of the last wall or ledge that turned it aside in this tick, or zero
  std::size_t count;
  std::array<Plane, kMostPlanes> planes;
};

}  // namespace throng::engine
