#include "collision/shapes/shape.h"

#include <algorithm>

namespace throng::collision {

Corners longest_edge_first(Corners corners) {
  const auto edge = [&](std::size_t first) {
    return length_squared(corners[(first + 1) % 3] - corners[first]);
  };
  std::size_t longest = 0;
  for (std::size_t i = 1; i < 3; ++i) {
    if (edge(i) > edge(longest)) longest = i;
  }
  std::rotate(corners.begin(), corners.begin() + longest, corners.end());
  return corners;
}

}  // namespace throng::collision
