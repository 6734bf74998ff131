// The levels on which the report measures navigation.
#pragma once

#include <throng/throng.hpp>

#include "tools/scenario/scenario.h"

namespace throng::bench {

inline constexpr double kNavTick = 1.0 / 60;  // s

// The generated town, 468 m square about the origin, with each triangle cut into four, and lamp posts.
tools::Mesh large_town();
// cm. Its streets are centred on each X and each Y that is an odd multiple of half of this.
inline constexpr double kStreetsApart = 5200;

// cm. The downs repeat in each square of this width.
inline constexpr double kDownsPeriod = 25'000;
// Hills that can be walked all over, as a heightfield from the origin. `width` is in cm.
tools::Heightfield downs(double width);
double height_of_downs(double x, double y);

// A world with one fixed body, and one profile whose characters pass through each other.
struct NavWorld : World {
  NavWorld(const tools::Mesh& level, std::uint32_t threads, float speed);
  NavWorld(const tools::Heightfield& level, float speed);

  std::vector<std::byte> saved_bake();
  [[nodiscard]] std::uint64_t state_hash() const;
  // In the large town. Each is a short walk from a random point of a street, so all lead to each other.
  std::vector<Vec3d> scattered_in_town(std::size_t count, std::uint64_t seed);

  throng_profile profile{};

 private:
  NavWorld(std::uint32_t threads, float speed);
};

}  // namespace throng::bench
