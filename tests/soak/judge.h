// Decides from two sightings of a character whether it kept out of the level. It never calls the engine.
#pragma once

#include <span>

#include "tests/soak/solid.h"
#include "tests/soak/verdict.h"

namespace throng::soak {

inline constexpr double kDeepestAllowed = 0.1;  // cm

struct Obstacle {
  Solid solid;
  throng_pose pose, last_pose;  // after the step, and before it
  std::uint32_t layer = 0;
  bool is_sealed = false;  // there is no way from one side of it to the other
  bool is_moving = false;
  bool allows_step_up = true;
  bool ends_outside_room = false;  // so it seals only the inside of the room, which is the first obstacle
};

// A character, as the API reports it.
struct Sighting {
  Vec3d feet, velocity;
  double yaw, half_height;
  std::uint32_t profile, mode;
  std::uint8_t stuck, crushed;
  std::uint8_t ragdoll = THRONG_RAGDOLL_OFF;

  [[nodiscard]] Vec3d centre() const { return feet + Vec3d{0, 0, half_height}; }
};

// One character's step.
struct Journey {
  Sighting before, after;
  bool is_straight = true;  // one slice, with no event that turns it and no move by the host
  bool is_settled = true;   // it has been stepped since the host last placed it
  bool was_crushed = false;
  double seconds = 0;
};

class Judge {
 public:
  Judge(std::span<const Obstacle> level, const throng_profile_def& profile)
      : level_(level), profile_(profile) {}

  [[nodiscard]] Finding of(const Journey& journey) const;

  // Whether the capsule fits all along the line to where its feet once were, and the rules allow that climb.
  [[nodiscard]] bool could_walk_back(const Sighting& now, const Vec3d& feet) const;

  [[nodiscard]] double depth_in_level(const Sighting& sighting) const;
  // Whether a body that moved in the step can have carried or pushed one that began it here.
  [[nodiscard]] bool is_in_path_of_body(const Sighting& start) const;

 private:
  [[nodiscard]] bool sees(const Obstacle& obstacle) const {
    return (profile_.ignored_layers >> obstacle.layer & 1) == 0;
  }
  [[nodiscard]] double depth_in(const Solid& solid, const throng_pose& pose, const Sighting& sighting) const;
  [[nodiscard]] double slope() const;
  [[nodiscard]] bool meets_bank(const Sighting& now, const Vec3d& way) const;
  [[nodiscard]] bool is_clear_of_fixed_level(const Sighting& start) const;
  [[nodiscard]] bool may_be_stuck_in(const Journey& journey, const Obstacle& obstacle) const;
  [[nodiscard]] bool may_have_been_pushed(const Sighting& start) const;
  [[nodiscard]] double leeway(const Journey& journey) const;
  [[nodiscard]] Finding of_overlap(const Journey& journey, const Obstacle& obstacle) const;
  [[nodiscard]] Finding of_crossing(const Journey& journey, const Obstacle& obstacle) const;

  std::span<const Obstacle> level_;
  const throng_profile_def& profile_;
};

}  // namespace throng::soak
