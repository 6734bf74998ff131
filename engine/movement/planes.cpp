#include "engine/movement/planes.h"

#include <algorithm>

namespace throng::engine {
namespace {

// As shares of the wanted length. Entering a plane by less is rounding, which sweeps also ignore. Sliding by
// less would let rounding pick the way round something that is met head on.
constexpr float kRounding = 2e-5F;
constexpr float kLeastSlide = 1e-3F;

constexpr float kLeastCreaseSine = 1e-4F;

constexpr float kSameCurveCosine = 0.99F;
constexpr float kNudgeSlopePerHit = 0.015F;
constexpr float kLargestNudge = 1;  // cm
// Nearer to head on than this share, a nudge would keep a character from coming to rest.
constexpr float kLeastNudgedSlide = 0.3F;

}  // namespace

bool Planes::admits(const Vec3f& motion, float tolerance) const {
  for (std::size_t i = 0; i < count_; ++i) {
    if (dot(motion, normals_[i]) < -tolerance) return false;
  }
  return true;
}

// The projection onto a convex cone is the longest of the projections onto its faces and edges that lies in
// it.
Vec3f Planes::allow(const Vec3f& wanted) const {
  const float size = length(wanted);
  const float tolerance = kRounding * size;
  if (admits(wanted, tolerance)) return wanted;

  Vec3f best{};
  float best_square = square(kLeastSlide * size);
  const auto consider = [&](const Vec3f& motion) {
    if (length_squared(motion) <= best_square || !admits(motion, tolerance)) return;
    best = motion;
    best_square = length_squared(motion);
  };
  for (std::size_t i = 0; i < count_; ++i) {
    consider(reject(wanted, normals_[i]));
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3f crease = cross(normals_[i], normals_[j]);
      if (length_squared(crease) < square(kLeastCreaseSine)) continue;
      consider(crease * (dot(wanted, crease) / length_squared(crease)));
    }
  }
  return best;
}

Vec3f Planes::allow_without_rising(const Vec3f& wanted) const {
  const Vec3f slide = allow(wanted);
  if (slide.z <= wanted.z) return slide;
  return allow(as_walls_on(kUp).allow(flat(wanted)) + kUp * wanted.z);
}

Vec3f Planes::allow_on_foot(const Vec3f& wanted, float walkable_sine) const {
  const auto is_upright = [](const Vec3f& normal) { return normal.z == 0; };
  if (std::all_of(normals_.data(), normals_.data() + count_, is_upright)) return {};
  Planes limited = *this;
  limited.add(unit(wanted) * walkable_sine - kUp * sqrt(1 - square(walkable_sine)));
  return limited.allow(wanted);
}

Vec3f Planes::nudged(const Vec3f& wanted, const Vec3f& allowed) const {
  const bool on_curve = count_ >= 2 && dot(normals_[count_ - 1], normals_[count_ - 2]) >= kSameCurveCosine;
  const float size = length(allowed);
  if (!on_curve || size < kLeastNudgedSlide * length(wanted)) return allowed;
  const float nudge = min(kNudgeSlopePerHit * static_cast<float>(count_ - 1) * size, kLargestNudge);
  return cap(allowed + normals_[count_ - 1] * nudge, size);
}

Planes Planes::as_walls_on(const Vec3f& ramp) const {
  Planes walls;
  for (std::size_t i = 0; i < count_; ++i) walls.add(as_wall_on(ramp, normals_[i]));
  return walls;
}

std::optional<Vec3f> Planes::cradle(float walkable_sine) const {
  if (count_ < 2) return std::nullopt;
  const Vec3f slide = allow(-kUp);
  if (length(slide) > walkable_sine) return std::nullopt;
  for (std::size_t i = 0; i < count_; ++i) {
    const bool one_plane_does_it = slide == reject(-kUp, normals_[i]);
    if (one_plane_does_it) return std::nullopt;
  }
  return unit(kUp + slide);
}

}  // namespace throng::engine
