// The level's part in a snapshot: the moving bodies, and what has changed since it was made.
#pragma once

#include <span>
#include <vector>

#include "engine/level/surroundings.h"
#include "engine/state/characters.h"

namespace throng::engine {

struct BodyState {
  std::uint32_t id;
  collision::Pose last, pose, next;
  double seconds;  // from `last` to `pose`; a replay hands on the velocity that this gives
  static auto members(auto& b) {
    return std::tie(b.id, b.last.position, b.last.rotation.axis, b.last.rotation.cosine, b.pose.position,
                    b.pose.rotation.axis, b.pose.rotation.cosine, b.next.position, b.next.rotation.axis,
                    b.next.rotation.cosine, b.seconds);
  }
};

BodyState state_of(const MovingBodies& moving, std::uint32_t id);

bool is_sound_pose(const collision::Pose& pose);

// Gives a rider the place on its base that it had when it was saved.
void follow_base(CharacterRef ref, const collision::Pose& then, const collision::Pose& now);

class LevelSince {
 public:
  // Refuses a level that the world has never been in, and unsound bodies.
  LevelSince(Surroundings& surroundings, std::uint32_t version, std::uint64_t fingerprint,
             std::span<const BodyState> bodies);

  // Their numbers may now be other bodies'.
  void take_off_lost_bodies(Characters& characters) const;

  // Puts back the moving bodies that are left, and has the next step settle whoever is near a change.
  void restore(std::span<const BodyState> bodies, std::span<const Parking> parkings, bool are_held);

 private:
  [[nodiscard]] bool is_lost(std::uint32_t id) const;
  void trace(std::span<const LevelHistory::Entry> history, std::span<const BodyState> bodies);

  Surroundings& surroundings_;
  std::uint64_t fingerprint_;
  bool is_same_;
  std::vector<std::uint32_t> lost_;  // moving bodies, in order
  Changes changes_;
};

}  // namespace throng::engine
