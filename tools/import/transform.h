// The frame of a scene's node or a drawing's block, inside another.
#pragma once

#include <array>

#include "simd/vector.h"

namespace throng::tools {

struct Transform {
  std::array<Vec3d, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec3d origin{};

  [[nodiscard]] Vec3d along(const Vec3d& v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
  [[nodiscard]] Vec3d of(const Vec3d& point) const { return along(point) + origin; }
  [[nodiscard]] Transform of(const Transform& inner) const {
    return {{along(inner.axes[0]), along(inner.axes[1]), along(inner.axes[2])}, of(inner.origin)};
  }
  [[nodiscard]] bool mirrors() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }
};

}  // namespace throng::tools
