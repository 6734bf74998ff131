// The host's upright capsules against characters, exactly. One capsule meets another where its centre meets a
// capsule of both their radii and axes.
#pragma once

#include <optional>

#include "collision/query.h"
#include "engine/state/block.h"

namespace throng::engine {

// About its centre.
struct FatCapsule {
  Vec3d centre;
  double radius, half_axis;

  static FatCapsule of(CharacterRef ref) {
    const double radius = ref[&Block::profile]->radius;
    const double half_height = ref[&Block::half_height];
    return {ref[&Block::feet] + Vec3d{0, 0, half_height}, radius, half_height - radius};
  }
  [[nodiscard]] FatCapsule grown_by(collision::Capsule shape) const {
    return {centre, radius + shape.radius, half_axis + shape.axis / 2.0};
  }

  // From the nearest point of its axis.
  [[nodiscard]] Vec3d offset_of(const Vec3d& point) const {
    const Vec3d offset = point - centre;
    return {offset.x, offset.y, offset.z - clamp(offset.z, -half_axis, half_axis)};
  }
  // Negative inside.
  [[nodiscard]] double gap_to(const Vec3d& point) const { return length(offset_of(point)) - radius; }

  // The share of `delta` after which a point that starts outside first meets it.
  [[nodiscard]] std::optional<double> entry_of(const Vec3d& start, const Vec3d& delta) const {
    // Of a circle or a sphere about the origin. The nearest approach keeps its precision on a long way.
    const auto entry = [&](const Vec3d& from, const Vec3d& by) -> std::optional<double> {
      if (length_squared(from) <= square(radius)) return 0;
      if (dot(from, by) >= 0) return std::nullopt;
      const double nearest = -dot(from, by) / length_squared(by);
      const double spare = square(radius) - length_squared(from + by * nearest);
      if (spare <= 0) return std::nullopt;
      return max(nearest - sqrt(spare / length_squared(by)), 0.0);
    };
    const Vec3d from = start - centre;
    std::optional<double> share = entry(flat(from), flat(delta));
    if (!share) return share;
    if (const double z = from.z + delta.z * *share; abs(z) > half_axis)
      share = entry(from - Vec3d{0, 0, clamp(z, -half_axis, half_axis)}, delta);
    return share && *share <= 1 ? share : std::nullopt;
  }
};

}  // namespace throng::engine
