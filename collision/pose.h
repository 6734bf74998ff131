// Where a rigid body is.
#pragma once

#include "simd/angles.h"

namespace throng::collision {

// A unit quaternion.
struct Rotation {
  Vec3d axis{};  // scaled by the sine of half the angle
  double cosine = 1;

  [[nodiscard]] Vec3d operator()(const Vec3d& v) const {
    const Vec3d twice = cross(axis, v) * 2;
    return v + twice * cosine + cross(axis, twice);
  }
  // The half-size of the box around one that it has turned.
  [[nodiscard]] Vec3d box_around(const Vec3d& half) const {
    if (*this == Rotation{}) return half;
    return magnitudes((*this)({half.x, 0, 0})) + magnitudes((*this)({0, half.y, 0})) +
           magnitudes((*this)({0, 0, half.z}));
  }
  [[nodiscard]] Rotation inverse() const { return {-axis, cosine}; }
  // First `other`, then this; in the form that turns the short way.
  [[nodiscard]] Rotation after(const Rotation& other) const {
    const double product = cosine * other.cosine - dot(axis, other.axis);
    const double sign = product < 0 ? -1 : 1;
    return {(other.axis * cosine + axis * other.cosine + cross(axis, other.axis)) * sign, product * sign};
  }
  // The part about Z, in degrees.
  [[nodiscard]] double yaw() const { return 2 * heading_of(Vec3d{cosine, axis.z, 0}); }
  // The axis, scaled by the angle in radians.
  [[nodiscard]] Vec3d turn() const {
    return unit(axis) * (heading_of(Vec3d{cosine, length(axis), 0}) * (kPi / 90));
  }

  friend bool operator==(const Rotation&, const Rotation&) = default;
};

struct Pose {
  Vec3d position{};
  Rotation rotation;

  [[nodiscard]] Vec3d to_world(const Vec3d& local) const { return rotation(local) + position; }
  [[nodiscard]] Vec3d to_local(const Vec3d& world) const { return rotation.inverse()(world - position); }

  friend bool operator==(const Pose&, const Pose&) = default;
};

}  // namespace throng::collision
