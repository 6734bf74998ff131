#include "tests/golden/yard.h"

namespace throng::golden {
namespace {

void add_terrain(Rig& rig) {
  constexpr std::size_t kSquares = 16;
  const std::vector<Point> heights = rig.scatter((kSquares + 1) * (kSquares + 1), {25, 0, 0});
  std::vector<std::uint8_t> holes(kSquares * kSquares);
  holes[37] = holes[150] = 1;
  throng_heightfield_def def = throng_default_heightfield_def();
  def.columns = def.rows = kSquares + 1;
  def.heights = each_of(heights);
  def.spacing[0] = def.spacing[1] = 2 * kYardReach / kSquares;
  def.holes = holes.data();
  throng_shape shape{};
  must(rig.add_heightfield(def, shape));
  rig.place(shape, pose_at({-kYardReach, -kYardReach, 0}));
}

// With enough triangles that Embree builds a tree of them.
void add_furniture(Rig& rig) {
  std::vector<Point> corners;
  // A face 4 m wide, between two points of a side view.
  const auto add_strip = [&](double y, double x0, double z0, double x1, double z1) {
    const Point first{x0, y, z0};
    const Point third{x1, y + 400, z1};
    corners.insert(corners.end(), {first, {x1, y, z1}, third, first, third, {x0, y + 400, z0}});
  };
  for (int step = 0; step < 8; ++step) {
    const double x = 40.0 * step;
    const double z = 18.0 * step - 20;
    add_strip(0, x, z, x, z + 18);
    add_strip(0, x, z + 18, x + 40, z + 18);
  }
  add_strip(-600, 0, -30, 400, 140);
  add_strip(-600, 400, 140, 480, -30);
  add_strip(500, -700, 150, -300, 130);
  for (const Point& centre : rig.scatter(40, {1200, 1200, 30})) {
    const std::vector<Point> loose = rig.scatter(3, {90, 90, 50}, centre);
    corners.insert(corners.end(), loose.begin(), loose.end());
  }
  throng_mesh_def def = throng_default_mesh_def();
  def.vertices = each_of(corners);
  def.vertex_count = corners.size();
  def.triangle_count = corners.size() / 3;
  throng_shape shape{};
  must(rig.add_mesh(def, shape));
  rig.place(shape, pose_at({13, -7, 0}, 0.1));
}

}  // namespace

void build_yard(Rig& rig) {
  add_terrain(rig);
  add_furniture(rig);
  for (const Point& at : rig.scatter(6, {1200, 1200, 0}))
    rig.place_box({60, 40, 150}, pose_at(at, rig.between(0, 1)));
}

}  // namespace throng::golden
