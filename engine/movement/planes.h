// The surfaces that one move has run into, and what is left of a motion among them. No world access.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "collision/half_spaces.h"

namespace throng::engine {

// A move gives up its remainder after this many hits.
inline constexpr std::size_t kMaxHitsPerMove = 8;

// The horizontal normal of the line in which a plane meets a ramp.
inline Vec3f as_wall_on(const Vec3f& ramp, const Vec3f& normal) {
  return unit(flat(normal) - flat(ramp) * (normal.z / ramp.z));
}

class Planes {
 public:
  void add(const Vec3f& normal) { normals_[count_++] = normal; }
  [[nodiscard]] std::size_t size() const { return count_; }

  // The motion nearest to `wanted` that enters no plane: along one, along the crease of two, or none. It is
  // never longer than `wanted` and never leads backward, so whoever keeps pushing one way comes to rest.
  [[nodiscard]] Vec3f allow(const Vec3f& wanted) const;

  // The same, but no surface makes it rise more than it was going to, and running into a slope does not hold
  // up a fall.
  [[nodiscard]] Vec3f allow_without_rising(const Vec3f& wanted) const;

  // The same for a walker, who may duck at any angle, but climb no more steeply than a slope with this sine.
  [[nodiscard]] Vec3f allow_on_foot(const Vec3f& wanted, float walkable_sine) const;

  // An allowed motion turned a little away from a finely divided curve, which would otherwise stop it at
  // every facet.
  [[nodiscard]] Vec3f nudged(const Vec3f& wanted, const Vec3f& allowed) const;

  // The same planes as upright walls, for a motion whose height follows the ramp with this normal.
  [[nodiscard]] Planes as_walls_on(const Vec3f& ramp) const;

  // If the planes hold a capsule against gravity, or let it slide no more steeply than a walkable slope, the
  // normal of the ground that they amount to.
  [[nodiscard]] std::optional<Vec3f> cradle(float walkable_sine) const;

 private:
  std::array<Vec3f, kMaxHitsPerMove + 1> normals_;  // allow_on_foot adds one
  std::size_t count_ = 0;
};

// Contacts that a capsule must be pushed clear of, all at once.
class Overlaps {
 public:
  static constexpr std::size_t kMost = 16;

  // A push clears this contact if its part along `normal` is at least `depth`.
  void add(const Vec3f& normal, float depth) { contacts_[count_++] = {normal, depth}; }
  [[nodiscard]] std::size_t size() const { return count_; }

  // The shortest push that clears them all by about `margin`. Contacts that all but oppose each other have
  // none.
  [[nodiscard]] collision::Solution<Vec3, float> push(float margin) const;

 private:
  std::array<collision::HalfSpace<Vec3, float>, kMost> contacts_{};
  std::size_t count_ = 0;
};

}  // namespace throng::engine
