// The capsules that have been placed and that collide.
#pragma once

#include <throng/throng.h>

#include "tools/scenario/mesh.h"

namespace throng::tools {

class TakenSpace {
 public:
  [[nodiscard]] bool has_room(const Vec3d& feet, const throng_profile_def& profile) const;
  void take(const Vec3d& feet, const throng_profile_def& profile);
  // The capsule that the other took at that count.
  void take_from(const TakenSpace& other, std::size_t number);
  [[nodiscard]] std::size_t size() const { return capsules_.size(); }
  // Frees all but the first `count`.
  void keep_first(std::size_t count);

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  using Cell = std::array<std::int64_t, 3>;

  struct Capsule {
    Vec3d feet;
    float radius, half_height;
    std::uint32_t grid, next;  // `next` is older, and in the same bucket
  };
  // For capsules within a factor of two in size, so that no cell holds many whatever else is placed.
  struct Grid {
    Vec3d cells_per_cm;
    double radius, height;  // the largest
    Bounds feet;

    [[nodiscard]] Cell cell_at(const Vec3d& point) const;
  };

  [[nodiscard]] std::size_t bucket_of(const Cell& cell, std::size_t grid) const;
  void add(const Vec3d& feet, float radius, float half_height);
  std::uint32_t& newest_beside(const Capsule& capsule);

  std::vector<Capsule> capsules_;
  std::vector<Grid> grids_;
  std::vector<std::uint32_t> newest_;  // in each bucket, which any cells may share; a power of two of them
};

// The least gap (cm) between two that are placed.
inline constexpr double kElbowRoom = 0.05;

}  // namespace throng::tools
