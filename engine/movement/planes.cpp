#include "engine/movement/planes.h"

#include <algorithm>

#include "engine/movement/stride_rules.h"

namespace throng::engine {
namespace {

constexpr float kSameCurveCosine = 0.99F;
constexpr float kNudgeSlopePerHit = 0.015F;
constexpr float kLargestNudge = 1;  // cm
// Nearer to head on than this share, a nudge would keep a character from coming to rest.
constexpr float kLeastNudgedSlide = 0.3F;

}  // namespace

Vec3f Planes::allow(const Vec3f& wanted) const {
  const float size = length(wanted);
  const auto [slide, is_feasible] = collision::nearest_within(
      wanted, count_,
      [&](std::size_t i) {
        return collision::HalfSpace<Vec3, float>{normals_[i], 0};
      },
      kSlideRounding * size);
  return is_feasible && length_squared(slide) > square(kLeastSlide * size) ? slide : Vec3f{};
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

collision::Solution<Vec3, float> Overlaps::push(float margin) const {
  constexpr float kLongestPerDepth = 16;
  const auto with_margin = [&](std::size_t i) {
    return collision::HalfSpace<Vec3, float>{contacts_[i].normal, contacts_[i].least + margin};
  };
  float deepest = 0;
  for (std::size_t i = 0; i < count_; ++i) deepest = max(deepest, with_margin(i).least);
  const auto [by, is_feasible] = collision::nearest_within(Vec3f{}, count_, with_margin, margin / 2);
  return {by, is_feasible && length(by) <= kLongestPerDepth * deepest};
}

}  // namespace throng::engine
