// The walkable ground that a crowd may start on, and whether a character has room there.
#pragma once

#include <span>

#include "simd/splitmix.h"
#include "tools/simulation/live_level.h"

namespace throng::tools {

class Ground {
 public:
  Ground(World& world, const LiveLevel& level, const Scenario& scenario, const Group& crowd);

  // In square centimetres, seen from above.
  [[nodiscard]] double area() const { return patches_.empty() ? 0 : areas_up_to_.back() / 2; }

  static constexpr std::size_t kDrawsPerPlace = 3;
  // Places for the feet, spread evenly, or on a hexagonal lattice.
  [[nodiscard]] std::vector<Vec3d> random_places(std::size_t count, Random& random) const;
  [[nodiscard]] std::vector<Vec3d> lattice_places(double spacing, const Vec3d& origin) const;

  // The place on this ground that is a level `offset` from `feet`, if nothing stands between the two and the
  // capsule has room there.
  [[nodiscard]] std::optional<Vec3d> place_beside(const Vec3d& feet, const Vec3d& offset) const;

  // A capsule is blocked if it would touch the level, or be in a solid. It is enclosed inside what the
  // winding of a mesh says is solid, such as a building with no rooms.
  enum class Room : std::uint8_t { kOpen, kEnclosed, kBlocked };
  [[nodiscard]] std::vector<Room> room_at(std::span<const Vec3d> places, bool trusts_winding) const;

 private:
  struct Patch {
    std::array<Vec3d, 3> corners;
    double lift;  // of the feet over it
  };
  // Numbers of places.
  using Chosen = std::vector<std::uint32_t>;

  [[nodiscard]] Vec3d centre_of(const Vec3d& feet) const { return feet + Vec3d{0, 0, profile_.half_height}; }
  [[nodiscard]] bool is_walkable(double normal_z) const;
  // Of the feet over a face.
  [[nodiscard]] double lift_over(double normal_z) const;
  [[nodiscard]] throng_hit cast_ray(const Vec3d& from, const Vec3d& to) const;
  void add_patches(const std::array<Vec3d, 3>& triangle, bool is_of_solid);
  // Calls `take(number, hit)` with the hit of each one's `query_of(number)`.
  template <class QueryOf, class Take>
  void sweep_each(const Chosen& chosen, QueryOf query_of, Take take) const;
  [[nodiscard]] Chosen those_behind_faces(std::span<const Vec3d> places, Chosen chosen,
                                          const Vec3d& direction) const;

  World& world_;
  const LiveLevel& level_;
  const throng_profile_def& profile_;
  const std::optional<Bounds>& box_;
  std::vector<Patch> patches_;
  std::vector<double> areas_up_to_;  // twice that of each patch and every earlier one
  double top_ = -HUGE_VAL;           // of the level
};

}  // namespace throng::tools
