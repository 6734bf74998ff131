#include "tools/scenario/scenario.h"

#include "simd/angles.h"

namespace throng::tools {

throng_pose Body::pose_at(double time) const {
  const double travel =
      reverse_every > 0 ? reverse_every - abs(std::fmod(time, 2 * reverse_every) - reverse_every) : time;
  const Vec3d place = position + velocity * travel;
  const Vec3d half_turn = direction_of(wrap_degrees(yaw + yaw_rate * time) / 2);
  return {{place.x, place.y, place.z}, {0, 0, half_turn.y, half_turn.x}};
}

std::array<Vec3d, 3> Body::triangle(std::size_t i) const {
  std::array<Vec3d, 3> corners = shape->mesh.triangle(i);
  const Vec3d facing = yaw == 0 ? Vec3d{1, 0, 0} : direction_of(yaw);
  for (Vec3d& corner : corners) corner = turned(times(corner, scale), facing) + position;
  if (scale.x * scale.y * scale.z < 0) std::swap(corners[1], corners[2]);
  return corners;
}

Mesh Body::placed_mesh() const {
  Mesh mesh = shape->mesh;
  mesh.place(scale, yaw, position);
  return mesh;
}

}  // namespace throng::tools
