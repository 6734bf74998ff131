// GEOS gives well-shaped triangles, but fails on some valid polygons and covers others wrongly. Those are
// swept from left to right instead (after Hertel and Mehlhorn, "Fast Triangulation of Simple Polygons",
// 1983).
#include "tools/import/plan_triangles.h"

#include <algorithm>
#include <deque>
#include <map>

namespace throng::tools {
namespace {

// An upright edge counts as leaning a little to the right.
struct SweepOrder {
  bool operator()(const Vec3d& a, const Vec3d& b) const { return a.x != b.x ? a.x < b.x : a.y < b.y; }
};

// The edges that cross the sweep line, from the bottom up, pair off into strips of the polygon.
class PolygonSweep {
 public:
  PolygonSweep(const Geos& geos, Triangles& triangles) : geos_(geos), triangles_(triangles) {}

  void run(const std::vector<std::vector<Vec3d>>& rings) {
    std::map<Vec3d, std::vector<Vec3d>, SweepOrder> ends_from;
    for (const std::vector<Vec3d>& ring : rings) {
      for (std::size_t i = 1; i < ring.size(); ++i) {
        const auto [from, to] = std::minmax(ring[i - 1], ring[i], SweepOrder{});
        if (from != to) ends_from[from].push_back(to);
        ends_from.try_emplace(to);
      }
    }
    for (auto& [corner, ends] : ends_from) pass(corner, std::move(ends));
  }

 private:
  // The convex border of what is covered in a strip, from its lower edge to its upper.
  using Front = std::deque<Vec3d>;
  struct Edge {
    Vec3d from, to;
    Front front;  // if the strip is above it
  };
  using Edges = std::vector<std::unique_ptr<Edge>>;

  // Exact, and positive if `c` is left of the line from `a` to `b`.
  [[nodiscard]] int side(const Vec3d& a, const Vec3d& b, const Vec3d& c) const {
    return GEOSOrientationIndex_r(geos_.context(), a.x, a.y, b.x, b.y, c.x, c.y);
  }

  void join_at_bottom(Front& front, const Vec3d& corner) {
    for (; front.size() > 1 && side(front[0], corner, front[1]) > 0; front.pop_front())
      triangles_.push_back({front[0], corner, front[1]});
    front.push_front(corner);
  }

  void join_at_top(Front& front, const Vec3d& corner) {
    for (; front.size() > 1 && side(front.end()[-2], corner, front.back()) > 0; front.pop_back())
      triangles_.push_back({front.end()[-2], corner, front.back()});
    front.push_back(corner);
  }

  // `ends` are those of the edges that start at the corner.
  void pass(const Vec3d& corner, std::vector<Vec3d> ends) {
    const auto count_with_side = [&](int least) {
      const auto has_it = [&](const auto& edge) { return side(edge->from, edge->to, corner) >= least; };
      return static_cast<std::size_t>(std::ranges::partition_point(edges_, has_it) - edges_.begin());
    };
    // The edges from `first`, below `last`, meet the corner.
    const std::size_t first = count_with_side(1);
    const std::size_t last = count_with_side(0);
    Front* below = first % 2 == 1 ? &edges_[first - 1]->front : nullptr;
    Front above;
    if (below != nullptr && first == last) {
      // It splits a strip, and can see the latest corner of that.
      const auto latest = std::ranges::max_element(*below, SweepOrder{});
      above.assign(latest, below->end());
      below->erase(latest + 1, below->end());
      join_at_bottom(above, corner);
    }
    if (below != nullptr) join_at_top(*below, corner);
    for (std::size_t i = first; i < last; ++i) {
      if (edges_[i]->to != corner) ends.push_back(edges_[i]->to);  // another ring touches it here
      if (i % 2 == 1) continue;
      above = std::move(edges_[i]->front);
      join_at_bottom(above, corner);
    }
    if (below != nullptr && ends.empty()) below->insert(below->end(), above.begin() + 1, above.end());

    std::ranges::sort(ends, [&](const Vec3d& a, const Vec3d& b) { return side(corner, a, b) > 0; });
    Edges started;
    for (const Vec3d& end : ends) started.push_back(std::make_unique<Edge>(Edge{corner, end, {corner}}));
    if (last % 2 == 1 && !started.empty()) started.back()->front = std::move(above);
    const auto gap = edges_.erase(edges_.begin() + static_cast<std::ptrdiff_t>(first),
                                  edges_.begin() + static_cast<std::ptrdiff_t>(last));
    edges_.insert(gap, std::make_move_iterator(started.begin()), std::make_move_iterator(started.end()));
  }

  const Geos& geos_;
  Triangles& triangles_;
  Edges edges_;
};

// None if GEOS fails.
Triangles delaunay_triangles(const Geos& geos, const GEOSGeometry* area) {
  GEOSGeometry* made = GEOSConstrainedDelaunayTriangulation_r(geos.context(), area);
  if (made == nullptr) return {};
  Triangles triangles;
  for (std::vector<Vec3d>& at : geos.lines_of(geos.own(made).get())) {
    if (cross(at[1] - at[0], at[2] - at[0]).z < 0) std::swap(at[1], at[2]);
    triangles.push_back({at[0], at[1], at[2]});
  }
  return triangles;
}

}  // namespace

Triangles triangles_within(const Geos& geos, const GEOSGeometry* area) {
  constexpr double kAreaRounding = 1e-9;  // of the whole
  Triangles triangles = delaunay_triangles(geos, area);
  double covered = 0;
  for (const auto& [a, b, c] : triangles) covered += cross(b - a, c - a).z / 2;
  if (abs(covered - geos.area_of(area)) <= kAreaRounding * covered) return triangles;
  triangles.clear();
  for (const GEOSGeometry* part : geos.parts_of(area)) {
    if (geos.area_of(part) > 0) PolygonSweep(geos, triangles).run(geos.lines_of(part));
  }
  return triangles;
}

}  // namespace throng::tools
