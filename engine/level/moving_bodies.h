// Bodies that go from pose to pose within steps.
#pragma once

#include <vector>

#include "collision/level.h"
#include "engine/state/hash.h"

namespace throng::engine {

// A body's way through the current step. While it is held, that is an earlier step's, and it no longer
// `moves`.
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

// A hash of all that navigation knows of a body.
inline std::uint64_t obstacle_stamp(const collision::Body& body, const collision::Pose& pose) {
  return Hash::of_each(body.shape().fingerprint, body.scale(), pose, body.traits().layer_bit,
                       body.traits().allows_step_up);
}

// Navigation takes a body that stands still or creeps as fixed, at a pose that it is still near.
struct Parking {
  collision::Pose pose;
  double seconds = 0;  // since it was there
  bool is_parked = false;

  static auto members(auto& p) {
    return std::tie(p.pose.position, p.pose.rotation.axis, p.pose.rotation.cosine, p.seconds, p.is_parked);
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

  void set_surface(std::uint32_t id, const collision::BodySurface& surface) {
    level_.set_surface(id, surface);
  }

  // Puts each body where it was aimed. Searches then find it anywhere along its way. If none was and the step
  // `is_partial`, they are held, for whoever has yet to take its turn.
  void begin_step(double seconds, bool is_partial);
  void hold();
  [[nodiscard]] bool are_held() const { return are_held_; }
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
  // It counts up whenever a passage changes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  [[nodiscard]] const Parking& parking(std::uint32_t id) const {
    return states_[id - collision::kFirstMovingBody].parking;
  }
  void park(std::uint32_t id, const Parking& parking);
  // Calls `visit(body, pose)` in order.
  template <class Visit>
  void for_each_parked(const collision::Box& box, Visit visit) const {
    for (std::uint32_t id = collision::kFirstMovingBody; const State& body : states_) {
      if (body.parking.is_parked && body.parked_bounds.overlaps(box)) visit(level_[id], body.parking.pose);
      ++id;
    }
  }
  // The sum of the parked bodies' obstacle_stamp.
  [[nodiscard]] std::uint64_t parked_stamp() const { return parked_stamp_; }
  // Where bodies have parked or set off, since the caller last cleared this.
  [[nodiscard]] jobs::List<collision::Box>& parking_changes() { return parking_changes_; }

 private:
  struct State {
    Passage passage;
    collision::Pose next;
    Parking parking{};
    collision::Box parked_bounds{};
  };
  // After this, one call of park() cannot fail.
  void make_room_to_park();
  void update_parking(std::uint32_t id, double seconds);
  State& state(std::uint32_t id) { return states_[id - collision::kFirstMovingBody]; }

  collision::Level level_{collision::kFirstMovingBody};
  std::vector<State> states_;
  bool any_moves_ = false, are_held_ = false;
  std::uint64_t parked_stamp_ = 0, revision_ = 0;
  jobs::List<collision::Box> parking_changes_;
};

}  // namespace throng::engine
