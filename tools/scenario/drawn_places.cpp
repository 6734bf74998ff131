#include "tools/scenario/drawn_places.h"

#include <algorithm>

#include "tools/messages.h"

namespace throng::tools {
namespace {

// All in centimetres.
constexpr double kExitBelow = 10, kExitAbove = 100;  // its floor
constexpr double kExitSlice = 25;
constexpr double kSameEdge = 0.01;

constexpr double kMostExitSlices = 64;

// The ranges of Y that the mesh fills between two values of X, rising and apart.
std::vector<std::pair<double, double>> ranges_between(const Mesh& mesh, double left, double right) {
  std::vector<std::pair<double, double>> ranges;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    const std::array<Vec3d, 3> corners = mesh.triangle(i);
    std::pair range{HUGE_VAL, -HUGE_VAL};
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec3d& a = corners[k];
      const Vec3d& b = corners[(k + 1) % 3];
      if (a.x == b.x || max(a.x, b.x) <= left || min(a.x, b.x) >= right) continue;
      for (const double x : {clamp(a.x, left, right), clamp(b.x, left, right)}) {
        const double y = a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
        range = {min(range.first, y), max(range.second, y)};
      }
    }
    if (range.first < range.second) ranges.push_back(range);
  }
  std::ranges::sort(ranges);
  std::vector<std::pair<double, double>> joined;
  for (const auto& range : ranges) {
    if (joined.empty() || range.first > joined.back().second + kSameEdge) joined.push_back(range);
    joined.back().second = max(joined.back().second, range.second);
  }
  return joined;
}

// A goal is an upright box, so a flat shape is covered in slices across its longer side.
std::vector<Bounds> boxes_over(Mesh mesh) {
  const Vec3d size = mesh.bounds().high - mesh.bounds().low;
  const auto turn = [&](const Vec3d& point) {
    return size.y > size.x ? Vec3d{point.y, point.x, point.z} : point;
  };
  for (Vec3d& vertex : mesh.vertices) vertex = turn(vertex);
  const Bounds all = mesh.bounds();
  const double slices = clamp(std::ceil(max(size.x, size.y) / kExitSlice), 1.0, kMostExitSlices);
  const auto edge = [&](int i) { return all.low.x + (all.high.x - all.low.x) * i / slices; };
  std::vector<Bounds> boxes;
  for (int i = 0; i < slices; ++i) {
    for (const std::pair<double, double>& range : ranges_between(mesh, edge(i), edge(i + 1))) {
      const auto goes_on = std::ranges::find_if(boxes, [&](const Bounds& box) {
        return box.high.x == edge(i) &&
               abs(box.low.y - range.first) + abs(box.high.y - range.second) < kSameEdge;
      });
      if (goes_on != boxes.end()) {
        goes_on->high.x = edge(i + 1);
      } else {
        boxes.push_back({{edge(i), range.first, all.low.z - kExitBelow},
                         {edge(i + 1), range.second, all.low.z + kExitAbove}});
      }
    }
  }
  for (Bounds& box : boxes) box = {turn(box.low), turn(box.high)};
  return boxes;
}

}  // namespace

DrawnPlaces drawn_places_of(const std::vector<Body>& level) {
  DrawnPlaces places;
  std::map<std::string, std::size_t> exits_on;
  for (const Body& body : level) {
    for (const Region& region : body.shape->regions) {
      Mesh mesh;
      for (const auto& [a, b, c] : region.triangles) mesh.add_triangle(a, b, c);
      mesh.place(body.scale, body.yaw, body.position);
      if (region.is_exit) {
        const std::string name = region.layer + " " + std::to_string(++exits_on[region.layer]);
        places.exits.push_back({region.layer, name, boxes_over(std::move(mesh))});
        if (places.exits.back().boxes.empty())
          throw BadInput(body.origin, "the exit " + in_quotes(name) + " has no area");
      } else {
        places.starts[region.layer].add(mesh);
      }
    }
  }
  for (DrawnExit& exit : places.exits) {
    if (exits_on[exit.layer] == 1) exit.name = exit.layer;
  }
  return places;
}

}  // namespace throng::tools
