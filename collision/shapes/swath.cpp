#include "collision/shapes/swath.h"

namespace throng::collision {
namespace {

THRONG_INLINE Vec3f gap_between(const Box& one, const Box& other) {
  return max(max(one.low - other.high, other.low - one.high), Vec3f{});
}

THRONG_INLINE std::uint32_t lanes_up_to(const float (&values)[Swath::kWidth], float most) {
  std::uint32_t lanes = 0;
  for (std::size_t i = 0; i < Swath::kWidth; ++i) lanes |= (values[i] <= most ? 1U : 0U) << i;
  return lanes;
}

}  // namespace

Swath::Swath(const Vec3d& foot, const Vec3d& head, const Vec3d& delta, double radius, const Vec3d& scale,
             Horizon horizon)
    : start_(Box{narrow(min(foot, head)), narrow(max(foot, head))}.padded(0)),
      foot_(narrow(foot)),
      delta_(narrow(delta)),
      radii_(narrow({radius / scale.x, radius / scale.y, radius / scale.z})),
      per_radius_(narrow(scale * (1 / radius))),
      per_cm_(static_cast<float>(1 / radius)),
      is_long_(length_squared(times(delta, scale)) > square(2 * radius)),
      horizon_(horizon) {
  const auto inverse = [](float way) { return 1 / (abs(way) < kTiny ? kTiny : way); };
  if (is_long_) per_delta_ = {inverse(delta_.x), inverse(delta_.y), inverse(delta_.z)};
  if (may_shorten()) {
    per_way_ = 1 / length(times(delta_, per_radius_));
    heading_ = times(delta_, per_radius_) * per_way_;
  }
  end_at(horizon.t);
}

void Swath::end_at(float t) {
  horizon_.t = t;
  swept_ = start_.with(Box{start_.low + delta_ * t, start_.high + delta_ * t}.padded(0));
}

// Within a radius of the box that the axis sweeps, and on a long sweep, between each pair of faces at once.
std::uint32_t Swath::met(const Boxes& boxes) const {
  float gaps[kWidth];
#pragma GCC unroll 1
  for (std::size_t i = 0; i < kWidth; ++i)
    gaps[i] = length_squared(times(gap_between(boxes[i], swept_), per_radius_));
  const std::uint32_t near = lanes_up_to(gaps, 1);
  if (!is_long_ || near == 0) return near;
#pragma GCC unroll 1
  for (std::size_t i = 0; i < kWidth; ++i) {
    const Vec3f one = times((boxes[i].low - start_.high) - radii_, per_delta_);
    const Vec3f other = times((boxes[i].high - start_.low) + radii_, per_delta_);
    gaps[i] = largest_of(min(one, other)) + largest_of(-max(one, other));
  }
  return near & lanes_up_to(gaps, 0);
}

std::uint32_t Swath::nearest(const Boxes& boxes, std::uint32_t lanes) const {
  float gaps[kWidth];
#pragma GCC unroll 1
  for (std::size_t i = 0; i < kWidth; ++i)
    gaps[i] = length_squared(times(gap_between(boxes[i], {foot_, foot_}), per_radius_));
  auto best = static_cast<std::uint32_t>(std::countr_zero(lanes));
  for (std::uint32_t i = 1; i < kWidth; ++i) best = (lanes >> i & 1U) != 0 && gaps[i] < gaps[best] ? i : best;
  return best;
}

// Where the lower cap has gone a little way past the middle of the box. Lengths are in radii.
void Swath::end_past(const Box& box) {
  constexpr float kPast = 0.25F;  // cm; over what the narrow phase needs to be sure
  constexpr float kLeastCosine = 0.3F;
  const Vec3f middle = times((box.low + box.high) * 0.5F - foot_, per_radius_);
  const float along = dot(middle, heading_);
  const float cosine = sqrt(max(1 - length_squared(middle) + square(along), 0.0F));
  const float thickness = dot(times(box.high - box.low, per_radius_), magnitudes(heading_));
  const float t = (along - cosine + (thickness / 4 + kPast * per_cm_) / max(cosine, kLeastCosine)) * per_way_;
  if (t < horizon_.t && along > 0 && cosine >= kLeastCosine) end_at(max(t, horizon_.least));
}

}  // namespace throng::collision
