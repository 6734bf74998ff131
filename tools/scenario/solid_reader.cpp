#include "tools/scenario/solid_reader.h"

#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// The engine makes the triangles. `add(world, shape)` gives it the shape at `enlargement` times its size.
template <class Add>
Shape solid_from(const JsonNode& node, double enlargement, const Add& add) {
  throng_world_def def = throng_default_world_def();
  def.threads = 1;
  World world = make_world(def);
  throng_shape shape{};
  must(add(world, shape), node.place());
  std::span<const double> numbers;
  must(world.get_triangles(shape, numbers));
  Shape solid{.mesh = {}, .is_solid = true};
  const auto corner = [&](std::size_t at) {
    return Vec3d{numbers[at], numbers[at + 1], numbers[at + 2]} * (1 / enlargement);
  };
  for (std::size_t at = 0; at < numbers.size(); at += 9)
    solid.mesh.add_triangle(corner(at), corner(at + 3), corner(at + 6));
  return solid;
}

Shape read_round(const JsonNode& node, const char* first_end, const char* second_end, double enlargement) {
  constexpr double kLeastRadius = 0.01;  // cm
  const auto end = [&](const char* key) {
    const Vec3d point = node.require(key).vector(THRONG_MAX_COORDINATE) * enlargement;
    return std::array{point.x, point.y, point.z};
  };
  const std::array from = end(first_end);
  const std::array to = end(second_end);
  const double radius = node.require("radius").number(kLeastRadius, THRONG_MAX_SWEEP) * enlargement;
  return solid_from(node, enlargement, [&](World& world, throng_shape& shape) {
    return world.add_capsule(from, to, radius, shape);
  });
}

Shape read_convex(const JsonNode& list) {
  std::vector<Vec3d> points;
  for (const JsonNode& point : list.elements()) points.push_back(point.vector(THRONG_MAX_COORDINATE));
  if (points.size() < 4) list.refuse("needs at least four points");
  return solid_from(list, 1, [&](World& world, throng_shape& shape) {
    return world.add_convex(each_of<double>(points), points.size(), shape);
  });
}

}  // namespace

std::optional<Shape> read_solid(const JsonNode& entry, const Vec3d& scale) {
  const double enlargement = max(largest_of(magnitudes(scale)), 1.0);
  if (const auto sphere = entry.find("sphere")) {
    sphere->allow_keys({"centre", "radius"});
    return read_round(*sphere, "centre", "centre", enlargement);
  }
  if (const auto capsule = entry.find("capsule")) {
    capsule->allow_keys({"from", "to", "radius"});
    return read_round(*capsule, "from", "to", enlargement);
  }
  if (const auto points = entry.find("convex")) return read_convex(*points);
  const auto box = entry.find("box");
  if (!box) return std::nullopt;
  Shape shape{.mesh = {}, .is_solid = true};
  shape.mesh.add_box(box->box());
  return shape;
}

}  // namespace throng::tools
