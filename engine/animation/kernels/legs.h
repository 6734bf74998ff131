// Two-bone IK, by the law of cosines.
#pragma once

#include <throng/throng.h>

#include "simd/lanes.h"

namespace throng::THRONG_ISA {

// The unit part of `toward` that is across `axis`, or `otherwise` if there is next to none.
THRONG_INLINE Vec3s across(const Vec3s& toward, const Vec3s& axis, const Vec3s& otherwise) {
  constexpr float kLeastSine = 1e-3F;
  const Vec3s part = reject(toward, axis);
  return select(length_squared(part) > length_squared(toward) * Floats(square(kLeastSine)) + Floats(kTiny),
                unit(reject(unit(part), axis)), otherwise);
}

inline void solve_legs(const throng_leg* legs, std::size_t count, const Vec3f& up_axis,
                       throng_leg_pose* poses) {
  constexpr float kShortest = 1e-4F;
  const Vec3s up{up_axis.x, up_axis.y, up_axis.z};
  for (std::size_t first = 0; first < count; first += kLanes) {
    const auto quad = [&](auto member) THRONG_INLINED {
      return load_quad([&](std::size_t lane) THRONG_INLINED {
        return &(legs[first + lane < count ? first + lane : first].*member);
      });
    };
    const auto [hip, upper] = quad(&throng_leg::hip);
    const auto [target, lower] = quad(&throng_leg::ankle);
    const auto [animated_knee, knee_lead] = quad(&throng_leg::knee);
    const Vec3s facing = quad(&throng_leg::facing).xyz;

    const Floats distance = length(target - hip);
    const Vec3s axis = select(distance > Floats(kTiny), unit(target - hip), -up);
    const Floats reach = min(max(distance, max(abs(upper - lower), Floats(kShortest))), upper + lower);
    const Floats along =
        ((upper - lower) * (upper + lower) + square(reach)) / max(reach * Floats(2), Floats(kTiny));
    const Vec3s any_side{up.z, up.x, up.y};
    const Vec3s bend = across(animated_knee + facing * knee_lead - hip, axis,
                              across(facing, axis, across(up, axis, any_side)));
    const Spilled3 knees(hip + axis * along + bend * sqrt(max(square(upper) - square(along), Floats(0))));
    const Spilled3 ankles(hip + axis * reach);
    for_each_lane(first_lanes(count - first), [&](std::size_t lane) THRONG_INLINED {
      assign(poses[first + lane].knee, knees[lane]);
      assign(poses[first + lane].ankle, ankles[lane]);
    });
  }
}

}  // namespace throng::THRONG_ISA
