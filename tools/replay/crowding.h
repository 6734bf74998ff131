// How closely characters stand, counted over all of them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "simd/vector.h"

namespace throng::tools {

class Crowding {
 public:
  static constexpr double kRadius = 100;  // cm
  static constexpr int kMost = 31;        // nearly 10 a square metre

  explicit Crowding(std::span<const Vec3d> feet);

  // Those within kRadius across, on the same storey, up to kMost. Whoever stands at `place` counts too.
  [[nodiscard]] int around(const Vec3d& place) const;

 private:
  [[nodiscard]] std::size_t bucket_of(std::int64_t column, std::int64_t row) const;

  std::vector<std::uint32_t> starts_;  // of each bucket in `sorted_`, and its end
  std::vector<Vec3d> sorted_;
};

}  // namespace throng::tools
