#include "tools/navigation/island_finder.h"

#include <algorithm>
#include <cmath>

#include "simd/clip.h"

namespace throng::tools {

IslandFinder::IslandFinder(const IslandMesh& mesh) : mesh_(mesh) {
  for (std::size_t polygon = 0; polygon < mesh.polygons.size(); ++polygon) {
    const auto [low, high] = mesh.bounds(polygon);
    widest_ = max(widest_, largest_of(flat(high - low)));
  }
  for (std::size_t polygon = 0; polygon < mesh.polygons.size(); ++polygon) {
    const Vec3d low = mesh.bounds(polygon).low;
    entries_.push_back({std::floor(low.x / widest_), low.y, polygon});
  }
  std::ranges::sort(entries_);
}

template <class Visit>
void IslandFinder::for_each_piece(const Bounds& box, Visit visit) const {
  const double least_y = box.low.y - widest_;
  const auto first_in = [&](double strip) {
    return std::ranges::lower_bound(entries_, Entry{strip, least_y, 0});
  };
  auto entry = first_in(std::floor(box.low.x / widest_) - 1);
  while (entry != entries_.end() && entry->strip <= box.high.x / widest_) {
    if (entry->y < least_y || entry->y > box.high.y) {
      entry = first_in(entry->y < least_y ? entry->strip : entry->strip + 1);
      continue;
    }
    const std::size_t polygon = entry++->polygon;
    const auto [low, high] = mesh_.bounds(polygon);
    if (largest_of(max(low - box.high, box.low - high)) > 0) continue;
    std::vector<Vec3d> piece(mesh_.corners(polygon).begin(), mesh_.corners(polygon).end());
    clip_to_box(piece, box.low, box.high);
    if (!piece.empty()) visit(mesh_.polygons[polygon].island, piece);
  }
}

std::optional<std::uint32_t> IslandFinder::at(const Vec3d& point) const {
  // cm; across, for a point on an edge that has been rounded.
  constexpr Vec3d kColumn{0.5, 0.5, 4 * THRONG_MAX_COORDINATE};
  std::optional<std::uint32_t> nearest;
  double least = HUGE_VAL;
  for_each_piece({point - kColumn, point + kColumn},
                 [&](std::uint32_t island, const std::vector<Vec3d>& piece) {
                   const double apart = abs(piece[0].z - point.z);
                   if (apart >= least) return;
                   least = apart;
                   nearest = island;
                 });
  return nearest;
}

std::set<std::uint32_t> IslandFinder::in(const Bounds& box) const {
  std::set<std::uint32_t> islands;
  for_each_piece(box,
                 [&](std::uint32_t island, const std::vector<Vec3d>& /*piece*/) { islands.insert(island); });
  return islands;
}

}  // namespace throng::tools
