#include "collision/shapes/hull.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

namespace throng::collision {
namespace {

// Six products of three differences then fit in 63 bits.
constexpr double kGridSteps = 0x1p20;

using GridPoint = Vec3<std::int64_t>;

Vec3d as_real(const GridPoint& point) {
  return {static_cast<double>(point.x), static_cast<double>(point.y), static_cast<double>(point.z)};
}

class Quickhull {
 public:
  struct Facet {
    std::array<std::uint32_t, 3> corners;
    GridPoint normal;
    std::vector<std::uint32_t> outside{};  // points that are in front of it, and that no other facet lists
    bool is_buried = false;
  };

  explicit Quickhull(std::span<const GridPoint> points) : points_(points) {
    if (!begin()) return;
    for (std::size_t facet = 0; facet < facets_.size(); ++facet) {
      if (!facets_[facet].outside.empty()) grow_from(facet);
    }
  }

  [[nodiscard]] const std::vector<Facet>& facets() const { return facets_; }

 private:
  using Edge = std::pair<std::uint32_t, std::uint32_t>;

  [[nodiscard]] Facet facet_of(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return {{a, b, c}, cross(points_[b] - points_[a], points_[c] - points_[a])};
  }
  [[nodiscard]] std::int64_t height_over(const Facet& facet, std::uint32_t point) const {
    return dot(facet.normal, points_[point] - points_[facet.corners[0]]);
  }

  void add_facet(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    for (const Edge& edge : {Edge{a, b}, Edge{b, c}, Edge{c, a}}) facet_along_[edge] = facets_.size();
    facets_.push_back(facet_of(a, b, c));
  }

  void share_out(std::span<const std::uint32_t> points, std::size_t first_facet) {
    for (const std::uint32_t point : points) {
      const auto found =
          std::find_if(facets_.begin() + static_cast<std::ptrdiff_t>(first_facet), facets_.end(),
                       [&](const Facet& facet) { return height_over(facet, point) > 0; });
      if (found != facets_.end()) found->outside.push_back(point);
    }
  }

  // With a large tetrahedron. False if there is none.
  bool begin() {
    std::vector<std::uint32_t> all(points_.size());
    std::iota(all.begin(), all.end(), 0);
    const auto farthest = [&](auto measure) { return *std::ranges::max_element(all, {}, measure); };
    const std::uint32_t a = farthest([&](std::uint32_t i) { return length_squared(points_[i]); });
    std::uint32_t b = farthest([&](std::uint32_t i) { return length_squared(points_[i] - points_[a]); });
    std::uint32_t c =
        farthest([&](std::uint32_t i) { return length_squared(as_real(facet_of(a, b, i).normal)); });
    const Facet base = facet_of(a, b, c);
    const std::uint32_t d = farthest([&](std::uint32_t i) { return std::abs(height_over(base, i)); });
    // A plane that slants across the grid is up to a step and a half thick either way.
    constexpr double kThinnest = 4;
    if (static_cast<double>(std::abs(height_over(base, d))) <= kThinnest * length(as_real(base.normal)))
      return false;
    if (height_over(base, d) > 0) std::swap(b, c);
    add_facet(a, b, c);
    add_facet(b, a, d);
    add_facet(c, b, d);
    add_facet(a, c, d);
    share_out(all, 0);
    return true;
  }

  // Buries all that the facet's farthest point sees, under a cone from their rim to that point.
  void grow_from(std::size_t first) {
    const std::uint32_t apex = *std::ranges::max_element(
        facets_[first].outside, {}, [&](std::uint32_t point) { return height_over(facets_[first], point); });
    std::vector<std::size_t> seen{first};
    std::vector<Edge> rim;
    std::vector<std::uint32_t> loose;
    facets_[first].is_buried = true;
    for (std::size_t i = 0; i < seen.size(); ++i) {
      for (const std::uint32_t point : std::exchange(facets_[seen[i]].outside, {})) loose.push_back(point);
      const auto [a, b, c] = facets_[seen[i]].corners;
      for (const Edge& edge : {Edge{a, b}, Edge{b, c}, Edge{c, a}}) {
        const std::size_t next = facet_along_.at({edge.second, edge.first});
        if (height_over(facets_[next], apex) <= 0) {
          rim.push_back(edge);
        } else if (!std::exchange(facets_[next].is_buried, true)) {
          seen.push_back(next);
        }
      }
    }
    const std::size_t first_new = facets_.size();
    for (const auto& [from, to] : rim) add_facet(from, to, apex);
    share_out(loose, first_new);
  }

  std::span<const GridPoint> points_;
  std::vector<Facet> facets_;
  std::map<Edge, std::size_t> facet_along_;
};

}  // namespace

Hull hull_of(std::span<const Vec3d> points) {
  constexpr double kLeastSize = 1e-9;  // cm
  if (points.empty()) return {};
  BoxOf<double> box{points[0], points[0]};
  for (const Vec3d& point : points) box = box.with({point, point});
  const Vec3d size = max(box.high - box.low, {kLeastSize, kLeastSize, kLeastSize});
  const Vec3d steps_per_cm{kGridSteps / size.x, kGridSteps / size.y, kGridSteps / size.z};
  std::vector<GridPoint> grid;
  grid.reserve(points.size());
  for (const Vec3d& point : points) {
    const Vec3d steps = times(point - box.low, steps_per_cm);
    grid.push_back({std::llround(steps.x), std::llround(steps.y), std::llround(steps.z)});
  }

  const Quickhull built(grid);
  Hull hull;
  for (const Quickhull::Facet& facet : built.facets()) {
    if (facet.is_buried) continue;
    const Vec3d normal = times(as_real(facet.normal), steps_per_cm);
    const Vec3d direction = normal * (1 / length(normal));
    hull.faces.push_back(facet.corners);
    hull.planes.push_back({direction, dot(direction, points[facet.corners[0]])});
  }
  return hull;
}

}  // namespace throng::collision
