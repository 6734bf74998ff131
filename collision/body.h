// A shape, placed in the world.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "collision/pose.h"
#include "collision/query.h"
#include "collision/shapes/shape.h"

namespace throng::collision {

struct Candidate {
  std::uint64_t order;  // by body, then by triangle: the order that breaks ties
  const Triangle* triangle;
};

struct Candidates {
  jobs::List<Candidate> found;
  jobs::List<std::uint32_t> scratch;

  // Each body adds its own in order.
  void put_in_order();
};

// What a body does to whoever walks on it.
struct BodySurface {
  Vec3f velocity{};  // cm/s, in the body's frame
  float friction = 1;

  friend bool operator==(const BodySurface&, const BodySurface&) = default;
};

struct BodyTraits {
  std::uint32_t layer_bit = 1;
  std::uint32_t material = 0;  // of triangles that have none of their own
  bool allows_step_up = true;
  bool is_pushable = false;
  BodySurface surface{};
};

Box bounds_of(const Shape& shape, const Vec3d& scale, const Pose& pose);

// Its world-space triangles are made when they are first needed. So an instance costs memory only where
// someone goes, and a move costs nothing for the parts that nobody is near. Any number of threads may call
// the const members.
class Body {
 public:
  Body(std::uint32_t id, std::shared_ptr<const Shape> shape, const Vec3d& scale, const Pose& pose,
       const BodyTraits& traits);

  [[nodiscard]] const BodyTraits& traits() const { return traits_; }
  [[nodiscard]] const Shape& shape() const { return *shape_; }
  [[nodiscard]] const Vec3d& scale() const { return scale_; }
  [[nodiscard]] const Pose& pose() const { return pose_; }
  void set_pose(const Pose& pose);
  void set_surface(const BodySurface& surface) { traits_.surface = surface; }
  [[nodiscard]] bool is_solid() const { return !shape_->planes.empty(); }
  [[nodiscard]] Box bounds_at(const Pose& pose) const { return bounds_of(*shape_, scale_, pose); }
  [[nodiscard]] Box bounds() const { return bounds_at(pose_); }

  // Yields false, and adds none, if that would make more than `most` candidates.
  bool nominate(const Box& box, Candidates& candidates, std::size_t most) const;
  // Those that the sweep may touch before its horizon, which this may bring nearer.
  void nominate(const Query& sweep, Horizon& horizon, Candidates& candidates) const;
  [[nodiscard]] bool is_surely_empty(const Box& box) const {
    return shape_->is_surely_empty(local_box(box, pose_));
  }
  // In the frame of its shape, were it at `pose`.
  [[nodiscard]] Box local_box(const Box& box, const Pose& pose) const;

  // The host's number for one of this body's triangles.
  [[nodiscard]] std::uint32_t source_of(const Triangle& triangle) const {
    return shape_->source_of(static_cast<std::uint32_t>(&triangle - triangles_.get()));
  }
  [[nodiscard]] std::uint32_t material_of(std::uint32_t source) const {
    return shape_->materials.empty() ? traits_.material : shape_->materials[source];
  }

 private:
  static constexpr std::uint32_t kRun = 16;  // triangles are made this many at a time

  void set_local_axes();
  void add_nominees(Candidates& candidates) const;
  void make_run(std::uint32_t run) const;

  std::uint32_t id_;
  std::shared_ptr<const Shape> shape_;
  Vec3d scale_;
  Pose pose_;
  BodyTraits traits_;
  float margin_;
  std::array<Vec3d, 3> local_axes_{};  // the world's, in the frame of its shape

  std::uint64_t pose_number_ = 1;
  std::unique_ptr<Triangle[]> triangles_;                     // left untouched, the system gives it no pages
  mutable std::vector<std::atomic<std::uint64_t>> made_for_;  // each run's pose number
  mutable std::mutex making_;
};

}  // namespace throng::collision
