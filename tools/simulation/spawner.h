// Finding places for crowds to start.
#pragma once

#include <unordered_map>

#include "tools/simulation/ground.h"

namespace throng::tools {

// The capsules that have been placed and that collide.
class TakenSpace {
 public:
  explicit TakenSpace(double largest_radius) : square_(2 * largest_radius + 1) {}

  [[nodiscard]] bool has_room(const Vec3d& feet, const throng_profile_def& profile) const;
  void take(const Vec3d& feet, const throng_profile_def& profile);
  [[nodiscard]] std::size_t size() const { return capsules_.size(); }
  // Frees all but the first `count`.
  void keep_first(std::size_t count);

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  struct Capsule {
    Vec3d feet;
    float radius, half_height;
    std::uint32_t next;  // in its square
  };
  [[nodiscard]] std::uint64_t square_at(const Vec3d& feet, int right = 0, int up = 0) const;

  double square_;
  std::vector<Capsule> capsules_;
  std::unordered_map<std::uint64_t, std::uint32_t> newest_in_;
};

// Crowds that share a seed and a box still get draws of their own.
std::uint64_t seed_of(const Scenario& scenario, const Group& group);

class Spawner {
 public:
  Spawner(World& world, const LiveLevel& level, const Scenario& scenario);

  // The group's own places if it has any. Otherwise they are spread over the walkable ground in its spawn
  // box, clear of the level and, if they collide, of everyone placed so far.
  std::vector<Vec3d> place(const Group& group);

  // Where the members of a source may enter.
  [[nodiscard]] std::vector<Vec3d> entrances(const Group& source) const;

 private:
  [[nodiscard]] std::vector<Vec3d> pick(const Group& group, std::size_t least, std::size_t most,
                                        TakenSpace& taken) const;

  World& world_;
  const LiveLevel& level_;
  const Scenario& scenario_;
  TakenSpace taken_;
};

}  // namespace throng::tools
