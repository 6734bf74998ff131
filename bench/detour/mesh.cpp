#include "bench/detour/mesh.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

namespace throng::bench {
namespace {

constexpr int kTileCells = 64;
constexpr int kRadiusCells = 2;
constexpr int kBorderCells = kRadiusCells + 3;
constexpr float kLayer = 2.5F;  // cm

struct Soup {
  std::vector<float> corners;
  std::vector<unsigned char> areas;
  float lowest = HUGE_VALF, highest = -HUGE_VALF;
};
using Soups = std::map<std::pair<int, int>, Soup>;

void require_baked(bool succeeded) {
  if (!succeeded) throw std::runtime_error("Recast could not bake the level");
}

Soups sort_into_tiles(const tools::Scenario& scenario, float cell) {
  const auto tile_at = [&](double cm, int cells) {
    return static_cast<int>(std::floor((cm / cell + cells) / kTileCells));
  };
  Soups soups;
  for (const tools::Body& body : scenario.level) {
    for (std::size_t i = 0; i < body.shape->mesh.triangle_count(); ++i) {
      const auto [a, b, c] = body.triangle(i);
      const Vec3d low = min(a, min(b, c));
      const Vec3d high = max(a, max(b, c));
      const bool is_floor = abs(unit(cross(b - a, c - a)).z) >= scenario.profiles[0].walkable_z;
      for (int y = tile_at(low.y, -kBorderCells); y <= tile_at(high.y, kBorderCells); ++y) {
        for (int x = tile_at(low.x, -kBorderCells); x <= tile_at(high.x, kBorderCells); ++x) {
          Soup& soup = soups[{x, y}];
          for (const Vec3f& corner : {narrow(a), narrow(b), narrow(c)})
            soup.corners.insert(soup.corners.end(), {corner.x, corner.z, corner.y});
          soup.areas.push_back(is_floor ? RC_WALKABLE_AREA : RC_NULL_AREA);
          soup.lowest = min(soup.lowest, static_cast<float>(low.z));
          soup.highest = max(soup.highest, static_cast<float>(high.z));
        }
      }
    }
  }
  return soups;
}

void add_tile(dtNavMesh& mesh, std::pair<int, int> key, const Soup& soup, const throng_profile_def& profile,
              float cell) {
  constexpr int kAcross = kTileCells + 2 * kBorderCells;
  const auto edge = [&](int tile, int cells) {
    return static_cast<float>(tile * kTileCells - kBorderCells + cells) * cell;
  };
  const float least[] = {edge(key.first, 0), soup.lowest - kLayer, edge(key.second, 0)};
  const float most[] = {edge(key.first, kAcross), soup.highest + kLayer, edge(key.second, kAcross)};
  const auto height = static_cast<int>(std::ceil(2 * profile.half_height / kLayer));
  const auto climb = static_cast<int>(profile.step_height / kLayer);
  rcContext context(false);
  rcHeightfield solid;
  rcCompactHeightfield open;
  rcContourSet outlines;
  rcPolyMesh polygons;
  require_baked(rcCreateHeightfield(&context, solid, kAcross, kAcross, least, most, cell, kLayer) &&
                rcRasterizeTriangles(&context, soup.corners.data(), soup.areas.data(),
                                     static_cast<int>(soup.areas.size()), solid, 1));
  rcFilterLowHangingWalkableObstacles(&context, climb, solid);
  rcFilterWalkableLowHeightSpans(&context, height, solid);
  require_baked(rcBuildCompactHeightfield(&context, height, climb, solid, open) &&
                rcErodeWalkableArea(&context, kRadiusCells, open) &&
                rcBuildRegionsMonotone(&context, open, kBorderCells, 0, 400) &&
                rcBuildContours(&context, open, 1.1F, 0, outlines));
  if (outlines.nconts == 0) return;
  require_baked(rcBuildPolyMesh(&context, outlines, DT_VERTS_PER_POLYGON, polygons));
  if (polygons.npolys == 0) return;

  std::fill_n(polygons.flags, polygons.npolys, 1);
  dtNavMeshCreateParams params{};
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyFlags = polygons.flags;
  params.polyAreas = polygons.areas;
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  params.tileX = key.first;
  params.tileY = key.second;
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);
  params.walkableHeight = 2 * profile.half_height;
  params.walkableRadius = profile.radius;
  params.walkableClimb = profile.step_height;
  params.cs = cell;
  params.ch = kLayer;
  unsigned char* data = nullptr;
  int bytes = 0;
  require_baked(dtCreateNavMeshData(&params, &data, &bytes) &&
                dtStatusSucceed(mesh.addTile(data, bytes, DT_TILE_FREE_DATA, 0, nullptr)));
}

}  // namespace

std::shared_ptr<dtNavMesh> bake_with_recast(const tools::Scenario& scenario) {
  constexpr int kMostPolygons = 128;  // in a tile
  const throng_profile_def& profile = scenario.profiles.at(0);
  const float cell = profile.radius / kRadiusCells;
  const Soups soups = sort_into_tiles(scenario, cell);
  const dtNavMeshParams params{
      {0, 0, 0}, kTileCells * cell, kTileCells * cell, static_cast<int>(soups.size()), kMostPolygons};
  std::shared_ptr<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
  require_baked(mesh && dtStatusSucceed(mesh->init(&params)));
  for (const auto& [key, soup] : soups) add_tile(*mesh, key, soup, profile, cell);
  return mesh;
}

}  // namespace throng::bench
