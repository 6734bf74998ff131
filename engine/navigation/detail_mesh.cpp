#include "engine/navigation/detail_mesh.h"

#include <DetourNavMesh.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "simd/vector.h"

namespace throng::engine {
namespace {

// Here X and Y are in cells from the tile's corner, and Z is in voxel layers.
constexpr float kHeightTolerance = 2;
constexpr float kSampleSpacing = 3;
constexpr float kShortestHalved = 6;
constexpr int kFarthestStray = 2;  // of a simplified outline from its region
// Detour counts a polygon's triangles in a byte, and each new corner adds two at most.
constexpr std::size_t kMostCorners = 127;

struct Facet {
  std::array<std::size_t, 3> corners;
  std::array<bool, 3> on_outline;  // edge i starts at corner i
  std::size_t longest_edge = 0;
  float error = 0;  // 0 once it is too small to halve
};

// One polygon's triangles.
class Patch {
 public:
  Patch(const rcCompactHeightfield& space, unsigned short region, std::vector<Vec3f> outline)
      : space_(space), region_(region), corners_(std::move(outline)) {
    for (std::size_t i = 2; i < corners_.size(); ++i)
      facets_.push_back(measured({{0, i - 1, i}, {i == 2, true, i + 1 == corners_.size()}}));
    while (corners_.size() < kMostCorners) {
      const Facet worst = *std::ranges::max_element(facets_, {}, &Facet::error);
      if (worst.error <= kHeightTolerance) break;
      halve(worst.corners[worst.longest_edge], worst.corners[(worst.longest_edge + 1) % 3]);
    }
  }

  [[nodiscard]] std::span<const Vec3f> corners() const { return corners_; }
  [[nodiscard]] std::span<const Facet> facets() const { return facets_; }

 private:
  // Of the region's floors in the cells within `reach`, the nearest in height.
  [[nodiscard]] std::optional<float> floor_within(int reach, const Vec3f& point) const {
    const int column = static_cast<int>(point.x) + space_.borderSize;
    const int row = static_cast<int>(point.y) + space_.borderSize;
    std::optional<float> best;
    for (int y = row - reach; y <= row + reach; ++y) {
      for (int x = column - reach; x <= column + reach; ++x) {
        const rcCompactCell& cell = space_.cells[x + y * space_.width];
        for (const rcCompactSpan& span : std::span(space_.spans + cell.index, cell.count)) {
          if (region_ == RC_MULTIPLE_REGS ? span.reg == 0 : span.reg != region_) continue;
          const auto height = static_cast<float>(span.y);
          if (!best || abs(height - point.z) < abs(*best - point.z)) best = height;
        }
      }
    }
    return best;
  }

  [[nodiscard]] float floor_at(const Vec3f& point) const {
    for (int reach = 0; reach <= kFarthestStray; ++reach) {
      if (const std::optional<float> height = floor_within(reach, point)) return *height;
    }
    return point.z;
  }

  [[nodiscard]] Facet measured(Facet facet) const {
    std::array<Vec3f, 3> edges;
    for (std::size_t i = 0; i < 3; ++i)
      edges[i] = corners_[facet.corners[(i + 1) % 3]] - corners_[facet.corners[i]];
    const auto width_of = [](const Vec3f& edge) { return length(flat(edge)); };
    facet.longest_edge =
        static_cast<std::size_t>(std::ranges::max_element(edges, {}, width_of) - edges.begin());
    facet.error = 0;
    const float width = width_of(edges[facet.longest_edge]);
    if (width < kShortestHalved) return facet;
    const auto parts = static_cast<int>(std::ceil(width / kSampleSpacing));
    const auto share = [&](int part) { return static_cast<float>(part) / static_cast<float>(parts); };
    for (int i = 0; i < parts; ++i) {
      for (int j = i == 0 ? 1 : 0; j < parts && i + j <= parts; ++j) {
        const Vec3f point = corners_[facet.corners[0]] + edges[0] * share(i) - edges[2] * share(j);
        facet.error = max(facet.error, abs(floor_at(point) - point.z));
      }
    }
    return facet;
  }

  // In both triangles that have the edge, so that no crack opens.
  void halve(std::size_t from, std::size_t to) {
    Vec3f middle = (corners_[from] + corners_[to]) * 0.5F;
    middle.z = floor_at(middle);
    corners_.push_back(middle);
    for (std::size_t index = facets_.size(); index-- > 0;) {
      for (std::size_t edge = 0; edge < 3; ++edge) {
        const std::size_t next = (edge + 1) % 3;
        Facet first = facets_[index];
        if (std::minmax(first.corners[edge], first.corners[next]) != std::minmax(from, to)) continue;
        Facet second = first;
        first.corners[next] = second.corners[edge] = corners_.size() - 1;
        first.on_outline[next] = second.on_outline[(edge + 2) % 3] = false;
        facets_[index] = measured(first);
        facets_.push_back(measured(second));
      }
    }
  }

  const rcCompactHeightfield& space_;
  unsigned short region_;
  std::vector<Vec3f> corners_;
  std::vector<Facet> facets_;
};

std::vector<Vec3f> corners_of(const rcPolyMesh& mesh, std::size_t polygon) {
  const auto most = static_cast<std::size_t>(mesh.nvp);
  std::vector<Vec3f> corners;
  for (const std::size_t vertex : std::span(mesh.polys + 2 * most * polygon, most)) {
    if (vertex == RC_MESH_NULL_IDX) break;
    const auto number = [&](std::size_t axis) { return static_cast<float>(mesh.verts[3 * vertex + axis]); };
    corners.push_back({number(0), number(2), number(1)});
  }
  return corners;
}

}  // namespace

DetailMesh detail_mesh_of(const rcPolyMesh& mesh, const rcCompactHeightfield& space) {
  DetailMesh detail;
  for (std::size_t polygon = 0; polygon < static_cast<std::size_t>(mesh.npolys); ++polygon) {
    const Patch patch(space, mesh.regs[polygon], corners_of(mesh, polygon));
    for (const std::size_t count : {detail.corners.size() / 3, patch.corners().size(),
                                    detail.triangles.size() / 4, patch.facets().size()})
      detail.polygons.push_back(static_cast<unsigned>(count));
    for (const Vec3f& corner : patch.corners()) {
      detail.corners.insert(detail.corners.end(),
                            {mesh.bmin[0] + corner.x * mesh.cs, mesh.bmin[1] + corner.z * mesh.ch,
                             mesh.bmin[2] + corner.y * mesh.cs});
    }
    for (const Facet& facet : patch.facets()) {
      int flags = 0;
      for (std::size_t i = 0; i < 3; ++i) {
        detail.triangles.push_back(static_cast<unsigned char>(facet.corners[i]));
        if (facet.on_outline[i]) flags |= DT_DETAIL_EDGE_BOUNDARY << 2 * i;
      }
      detail.triangles.push_back(static_cast<unsigned char>(flags));
    }
  }
  return detail;
}

}  // namespace throng::engine
