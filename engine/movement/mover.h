// One character, as the movement rules see it.
#pragma once

#include "engine/movement/probes.h"
#include "engine/movement/task.h"
#include "engine/store/block.h"

namespace throng::engine {

using collision::Hit;
using collision::Query;

// Moves are swept with the capsule this much (cm) fatter. Backing off that far from each hit instead would
// leave slack for a cornered character to rattle in.
inline constexpr float kSkin = 0.1F;

// A move stops this much short again, so that the slide that follows misses the edges that lie flush in a
// wall.
inline constexpr float kHair = 0.003F;

// A walker hovers this far (cm) above its floor, and is left alone anywhere in the band.
inline constexpr float kHover = 2.15F;
inline constexpr float kLeastHover = 1.9F;
inline constexpr float kMostHover = 2.4F;

// Heights that differ by less than this (cm) are the same.
inline constexpr float kSameHeight = 0.01F;

class Mover {
 public:
  Mover() = default;
  Mover(Seat seat, Probes& probes)
      : block_(seat.block), lane_(seat.lane), profile_(seat.block->profile[seat.lane]), probes_(&probes) {}

  [[nodiscard]] std::size_t lane() const { return lane_; }
  [[nodiscard]] const Profile& profile() const { return *profile_; }
  [[nodiscard]] Probes& probes() const { return *probes_; }
  [[nodiscard]] float radius() const { return profile_->capsule.radius; }

  [[nodiscard]] Vec3d feet() const { return block_->feet[lane_]; }
  // The centre of the lower cap, from which the capsule's queries start.
  [[nodiscard]] Vec3d origin() const { return feet() + Vec3d{0, 0, radius()}; }
  void put_feet(const Vec3d& feet) const { block_->feet.set(lane_, feet); }
  void move_by(const Vec3f& delta) const { put_feet(feet() + widen(delta)); }

  [[nodiscard]] Vec3f velocity() const { return block_->velocity[lane_]; }
  void set_velocity(const Vec3f& velocity) const { block_->velocity.set(lane_, velocity); }

  [[nodiscard]] Mode mode() const { return block_->mode[lane_]; }
  [[nodiscard]] Floor& floor() const { return block_->floor[lane_]; }
  [[nodiscard]] Placement& placement() const { return block_->placement[lane_]; }

  void start_walking() const {
    block_->mode[lane_] = Mode::kWalking;
    block_->jumps_used[lane_] = 0;
    block_->jump_hold_left[lane_] = 0;
  }
  void start_falling() const {
    block_->mode[lane_] = Mode::kFalling;
    floor() = {};
  }

  [[nodiscard]] Query query(const Vec3d& from, collision::Shape shape, const Vec3f& delta) const {
    return {from, shape, delta, &block_->cell[lane_]};
  }
  [[nodiscard]] Query capsule_query(const Vec3d& from, const Vec3f& delta) const {
    return query(from, profile_->capsule, delta).with_skin(kSkin);
  }
  [[nodiscard]] Query capsule_query(const Vec3f& delta) const { return capsule_query(origin(), delta); }
  [[nodiscard]] Query sphere_query(const Vec3d& from, const Vec3f& delta) const {
    return query(from, {radius(), 0}, delta);
  }
  [[nodiscard]] Probes::Awaiter ask(const Query& query) const { return probes_->ask(query); }

  [[nodiscard]] bool is_walkable(const Vec3f& normal) const { return normal.z >= profile_->walkable_z; }

 private:
  Block* block_ = nullptr;
  std::size_t lane_ = 0;
  const Profile* profile_ = nullptr;
  Probes* probes_ = nullptr;
};

// How much of a swept `delta` to take.
inline float safe_fraction(const Hit& hit, const Vec3f& delta) {
  return hit.blocked() ? max(hit.t - kHair / max(-dot(hit.normal, delta), kTiny), 0.0F) : 1;
}

}  // namespace throng::engine
