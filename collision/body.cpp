#include "collision/body.h"

#include <algorithm>

namespace throng::collision {
namespace {

Box box_about(const Vec3d& centre, const Vec3d& half) {
  return {narrow(centre - half), narrow(centre + half)};
}

float margin_of(const Shape& shape, const Vec3d& scale) {
  return triangle_margin(shape.longest_edge * largest_of(magnitudes(scale)));
}

Triangle record_of(const Corners& corners, std::uint32_t body) {
  const auto [a, b, c] = longest_edge_first(corners);
  const Vec3d area = cross(b - a, c - a);
  // Far out, rounding can close up a sliver. It is then a line, which lies in an upright plane.
  const Vec3d across = cross(b - a, Vec3d{0, 0, 1});
  const Vec3d side = length(area) > 0 ? area : length(across) > 0 ? across : Vec3d{1, 0, 0};
  const Vec3f normal = narrow(side * (1 / length(side)));
  const Vec3d anchor = anchor_near((min(a, min(b, c)) + max(a, max(b, c))) * 0.5);
  return {narrow(anchor),     normal.x, narrow(a - anchor), normal.y,
          narrow(b - anchor), normal.z, narrow(c - anchor), body};
}

}  // namespace

// Padded twice, so that it holds each triangle's own padded box.
Box bounds_of(const Shape& shape, const Vec3d& scale, const Pose& pose) {
  const auto& [low, high] = shape.bounds;
  const Vec3d half = pose.rotation.box_around(magnitudes(times(high - low, scale)) * 0.5);
  return box_about(pose.to_world(times(low + high, scale) * 0.5), half)
      .padded(margin_of(shape, scale))
      .padded(margin_of(shape, scale));
}

void Candidates::put_in_order() {
  if (!std::ranges::is_sorted(found, {}, &Candidate::order)) std::ranges::sort(found, {}, &Candidate::order);
}

Body::Body(std::uint32_t id, std::shared_ptr<const Shape> shape, const Vec3d& scale, const Pose& pose,
           const BodyTraits& traits)
    : id_(id),
      shape_(std::move(shape)),
      scale_(scale),
      pose_(pose),
      traits_(traits),
      margin_(margin_of(*shape_, scale)),
      triangles_(std::make_unique_for_overwrite<Triangle[]>(shape_->triangle_count())),
      made_for_((shape_->triangle_count() + kRun - 1) / kRun) {
  set_local_axes();
}

void Body::set_pose(const Pose& pose) {
  pose_ = pose;
  ++pose_number_;
  set_local_axes();
}

void Body::set_local_axes() {
  const Vec3d shrink{1 / scale_.x, 1 / scale_.y, 1 / scale_.z};
  local_axes_ = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (Vec3d& axis : local_axes_) axis = times(pose_.rotation.inverse()(axis), shrink);
}

Box Body::local_box(const Box& box, const Pose& pose) const {
  const Vec3d centre = pose.to_local((widen(box.low) + widen(box.high)) * 0.5);
  const Vec3d half =
      pose.rotation.inverse().box_around((widen(box.high) - widen(box.low)) * 0.5 + Vec3d{1, 1, 1} * margin_);
  const Vec3d shrink{1 / scale_.x, 1 / scale_.y, 1 / scale_.z};
  return box_about(times(centre, shrink), magnitudes(times(half, shrink))).padded(0);
}

bool Body::nominate(const Box& box, Candidates& candidates, std::size_t most) const {
  const std::size_t room = most - candidates.found.size();
  candidates.scratch.clear();
  shape_->nominate(local_box(box, pose_), candidates.scratch, room);
  const bool fits = candidates.scratch.size() <= room;
  if (fits) add_nominees(candidates);
  return fits;
}

void Body::nominate(const Query& sweep, Horizon& horizon, Candidates& candidates) const {
  // A horizon would save less than it costs to look for, on a ray, a shorter sweep (cm) or a simpler shape.
  constexpr float kLeastWay = 1;
  constexpr std::uint32_t kLeastTriangles = 256;
  const float way = length(sweep.delta);
  const bool may_shorten = sweep.radius > 0 && way > kLeastWay && shape_->triangle_count() > kLeastTriangles;

  const auto turned = [&](const Vec3d& v) {
    return local_axes_[0] * v.x + local_axes_[1] * v.y + local_axes_[2] * v.z;
  };
  const Vec3d foot = turned(widen(sweep.anchor) + widen(sweep.offset) - pose_.position);
  Swath swath(foot, foot + local_axes_[2] * double{sweep.axis}, turned(widen(sweep.delta)),
              sweep.radius + margin_for(way) + kSameContact + margin_, magnitudes(scale_),
              {horizon.t, may_shorten ? horizon.least : 1});
  candidates.scratch.clear();
  shape_->nominate(swath, candidates.scratch);
  horizon.t = swath.horizon();
  add_nominees(candidates);
}

void Body::add_nominees(Candidates& candidates) const {
  if (!std::ranges::is_sorted(candidates.scratch)) std::ranges::sort(candidates.scratch);
  for (const std::uint32_t index : candidates.scratch) {
    if (made_for_[index / kRun].load(std::memory_order_acquire) != pose_number_) make_run(index / kRun);
    simd::prefetch(&triangles_[index]);
    candidates.found.push_back({std::uint64_t{id_} << 32 | index, &triangles_[index]});
  }
}

void Body::make_run(std::uint32_t run) const {
  const std::scoped_lock lock(making_);
  if (made_for_[run].load(std::memory_order_relaxed) == pose_number_) return;
  const std::uint32_t end = std::min((run + 1) * kRun, shape_->triangle_count());
  for (std::uint32_t index = run * kRun; index < end; ++index) {
    Corners corners = shape_->corners(index);
    for (Vec3d& corner : corners) corner = pose_.to_world(times(corner, scale_));
    triangles_[index] = record_of(corners, id_);
  }
  made_for_[run].store(pose_number_, std::memory_order_release);
}

}  // namespace throng::collision
