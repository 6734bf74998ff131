// Bodies that go from pose to pose within steps.
#pragma once

#include <vector>

#include "collision/level.h"

namespace throng::engine {

// A body's way through the current step.
struct Passage {
  collision::Pose from, to;
  Vec3d velocity{}, spin{};  // cm/s and radians/s
  double yaw_change = 0, seconds = 0;
  bool moves = false, tilts = false;

  // Where a point that is fixed to the body ends up.
  [[nodiscard]] Vec3d carry(const Vec3d& point) const {
    return moves ? to.to_world(from.to_local(point)) : point;
  }
  [[nodiscard]] Vec3f velocity_at(const Vec3d& point) const {
    return narrow(velocity + cross(spin, point - to.position));
  }
};

class MovingBodies {
 public:
  [[nodiscard]] const collision::Level& level() const { return level_; }
  // Until the first is added, characters need not look.
  [[nodiscard]] bool were_ever_used() const { return !states_.empty(); }

  std::uint32_t add(std::shared_ptr<const collision::Shape> shape, const Vec3d& scale,
                    const collision::Pose& pose, const collision::BodyTraits& traits);
  void remove(std::uint32_t id);
  void place(std::uint32_t id, const collision::Pose& pose);
  // Puts it at `to`, as if it had just come from `from`.
  void pass(std::uint32_t id, const collision::Pose& from, const collision::Pose& to, double seconds);
  void aim(std::uint32_t id, const collision::Pose& pose) { state(id).next = pose; }

  // Puts each body where it was aimed. Searches then find it anywhere along its way.
  void begin_step(double seconds);
  // By now no character names a body that was removed.
  void end_step() { level_.recycle(); }

  // A removed body is at rest.
  [[nodiscard]] const Passage& passage(std::uint32_t id) const {
    return states_[id - collision::kFirstMovingBody].passage;
  }

  // Of the bodies that there are, or have been.
  [[nodiscard]] std::uint32_t end_id() const {
    return collision::kFirstMovingBody + static_cast<std::uint32_t>(states_.size());
  }
  [[nodiscard]] const collision::Pose& next_pose(std::uint32_t id) const {
    return states_[id - collision::kFirstMovingBody].next;
  }
  [[nodiscard]] bool any_moves() const { return any_moves_; }

 private:
  struct State {
    Passage passage;
    collision::Pose next;
  };
  State& state(std::uint32_t id) { return states_[id - collision::kFirstMovingBody]; }

  collision::Level level_{collision::kFirstMovingBody};
  std::vector<State> states_;
  bool any_moves_ = false;
};

}  // namespace throng::engine
