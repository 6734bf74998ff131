#include "engine/navigation/tile.h"

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string_view>

#include "engine/navigation/detail_mesh.h"
#include "jobs/headroom.h"

namespace throng::engine {
namespace {

constexpr float kFinestLayer = 2.5F;  // cm; the height of a voxel
constexpr float kLeastCell = 2;

template <class T>
auto owned(T* object, void (*free)(T*)) {
  if (object == nullptr) throw std::bad_alloc();
  return std::unique_ptr<T, void (*)(T*)>(object, free);
}

// Only Recast's log tells why it failed.
class Context : public rcContext {
 public:
  void require(bool succeeded) const {
    if (is_out_of_memory_) throw std::bad_alloc();
    if (!succeeded) throw std::runtime_error("Recast could not bake a tile of the navigation mesh");
  }

 private:
  void doLog(rcLogCategory /*category*/, const char* message, int /*length*/) override {
    is_out_of_memory_ |= std::string_view(message).find("Out of memory") != std::string_view::npos;
  }

  bool is_out_of_memory_ = false;
};

// With Y up, as Recast has it.
struct Soup {
  std::vector<float> corners;
  std::vector<unsigned char> areas;
  float lowest = HUGE_VALF, highest = -HUGE_VALF;
};

Soup gather(const collision::Level& level, const NavSize& size, const Vec3d& origin, const Vec3d& low,
            const Vec3d& high) {
  const collision::Box column = collision::Box{narrow(origin + low), narrow(origin + high)}.padded(1);
  collision::Candidates candidates;
  level.for_each_near(column, [&](std::uint32_t id) {
    const collision::Body& body = level[id];
    const collision::Box bounds = body.bounds();
    if ((body.traits().layer_bit & size.ignored_layers) == 0)
      body.nominate({max(column.low, bounds.low), min(column.high, bounds.high)}, candidates);
  });
  candidates.put_in_order();
  Soup soup;
  for (const auto& [order, triangle] : candidates.found) {
    const auto place = [&, anchor = widen(triangle->anchor) - origin](const Vec3f& corner) {
      return anchor + widen(corner);
    };
    const Vec3d a = place(triangle->a);
    const Vec3d b = place(triangle->b);
    const Vec3d c = place(triangle->c);
    // What is nominated beyond this differs between versions of Embree.
    if (!collision::BoxOf<double>{low, high}.overlaps({min(a, min(b, c)), max(a, max(b, c))})) continue;
    for (const Vec3f& corner : {narrow(a), narrow(b), narrow(c)}) {
      soup.corners.insert(soup.corners.end(), {corner.x, corner.z, corner.y});
      soup.lowest = min(soup.lowest, corner.z);
      soup.highest = max(soup.highest, corner.z);
    }
    soup.areas.push_back(abs(triangle->normal_z) >= size.walkable_z ? RC_WALKABLE_AREA : RC_NULL_AREA);
  }
  return soup;
}

// The open space over the ground, less a radius from every wall and ledge.
auto walkable_space(Context& context, const Soup& soup, const NavSize& size, const Vec3f& low,
                    const Vec3f& high) {
  const float layer = max(kFinestLayer, (soup.highest - soup.lowest) / (RC_SPAN_MAX_HEIGHT - 8));
  const float least[] = {low.x, (std::floor(soup.lowest / layer) - 1.01F) * layer, low.y};
  const float most[] = {high.x, soup.highest + 2 * layer, high.y};
  const int across = NavSize::kCellsPerTile + 2 * size.border();
  const int height = std::max(static_cast<int>(std::ceil(size.height / layer)), 3);
  const auto climb = static_cast<int>(size.step_height / layer);

  const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
  if (!rcCreateHeightfield(&context, *solid, across, across, least, most, size.cell, layer))
    throw std::bad_alloc();
  context.require(rcRasterizeTriangles(&context, soup.corners.data(), soup.areas.data(),
                                       static_cast<int>(soup.areas.size()), *solid, 1));
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  jobs::require_headroom();
  auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  context.require(rcBuildCompactHeightfield(&context, height, climb, *solid, *open));
  context.require(rcErodeWalkableArea(&context, size.radius_in_cells(), *open));
  return open;
}

// How many separate stretches of walkable floor the row has, on all storeys together.
int stretches_in_row(const rcCompactHeightfield& open, int row, int border) {
  constexpr int kTowardLowerX = 0;
  int stretches = 0;
  for (int column = border; column < open.width - border; ++column) {
    const int here = column + row * open.width;
    const rcCompactCell& cell = open.cells[here];
    for (int i = cell.index; i < cell.index + cell.count; ++i) {
      if (open.areas[i] == RC_NULL_AREA) continue;
      const int before = rcGetCon(open.spans[i], kTowardLowerX);
      if (column == border || before == RC_NOT_CONNECTED ||
          open.areas[open.cells[here - 1].index + before] == RC_NULL_AREA)
        ++stretches;
    }
  }
  return stretches;
}

// Recast's sweep is the quicker way, but it writes past its array if a row has as many stretches as cells.
void divide_into_regions(Context& context, rcCompactHeightfield& open, int border) {
  constexpr int kMergeSmallerThan = 400;
  int most_stretches = 0;
  for (int row = border; row < open.height - border; ++row)
    most_stretches = std::max(most_stretches, stretches_in_row(open, row, border));
  if (most_stretches < open.width) {
    context.require(rcBuildRegionsMonotone(&context, open, border, 0, kMergeSmallerThan));
  } else {
    context.require(rcBuildDistanceField(&context, open));
    context.require(rcBuildRegions(&context, open, border, 0, kMergeSmallerThan));
  }
}

std::vector<unsigned char> pack(rcPolyMesh& mesh, const DetailMesh& detail, const NavSize& size,
                                TileKey key) {
  std::fill_n(mesh.flags, mesh.npolys, 1);
  dtNavMeshCreateParams params{};
  params.verts = mesh.verts;
  params.vertCount = mesh.nverts;
  params.polys = mesh.polys;
  params.polyFlags = mesh.flags;
  params.polyAreas = mesh.areas;
  params.polyCount = mesh.npolys;
  params.nvp = mesh.nvp;
  params.detailMeshes = detail.polygons.data();
  params.detailVerts = detail.corners.data();
  params.detailVertsCount = static_cast<int>(detail.corners.size() / 3);
  params.detailTris = detail.triangles.data();
  params.detailTriCount = static_cast<int>(detail.triangles.size() / 4);
  params.tileX = key.x;
  params.tileY = key.y;
  rcVcopy(params.bmin, mesh.bmin);
  rcVcopy(params.bmax, mesh.bmax);
  params.walkableHeight = size.height;
  params.walkableRadius = size.radius;
  params.walkableClimb = max(size.step_height, 2 * mesh.ch);
  params.cs = mesh.cs;
  params.ch = mesh.ch;
  unsigned char* data = nullptr;
  int bytes = 0;
  // A tile is too small to break its other limits.
  if (!dtCreateNavMeshData(&params, &data, &bytes)) throw std::bad_alloc();
  const std::unique_ptr<unsigned char, void (*)(void*)> owner(data, dtFree);
  return {data, data + bytes};
}

}  // namespace

NavSize::NavSize(const Profile& profile)
    : radius(profile.radius),
      height(2 * profile.def.half_height),
      step_height(profile.def.step_height),
      walkable_z(profile.walkable_z),
      cell(max(profile.def.nav_cell > 0 ? max(profile.def.nav_cell, radius / 16) : radius / 2, kLeastCell)),
      ignored_layers(profile.def.ignored_layers) {}

int NavSize::radius_in_cells() const { return static_cast<int>(std::ceil(radius / cell)); }

std::vector<unsigned char> bake_tile(const collision::Level& level, const NavSize& size, const Vec3d& origin,
                                     TileKey key) {
  constexpr float kOutlineError = 1.1F;  // cells
  constexpr std::size_t kBytesPerSpan = 256;
  const double border = static_cast<double>(size.border()) * size.cell;
  const Vec3d low{key.x * size.tile_width() - border, key.y * size.tile_width() - border,
                  -4 * THRONG_MAX_COORDINATE};
  const Vec3d high{(key.x + 1) * size.tile_width() + border, (key.y + 1) * size.tile_width() + border,
                   4 * THRONG_MAX_COORDINATE};
  const Soup soup = gather(level, size, origin, low, high);
  if (std::ranges::count(soup.areas, RC_WALKABLE_AREA) == 0) return {};

  jobs::require_headroom();
  Context context;
  const auto open = walkable_space(context, soup, size, narrow(low), narrow(high));
  if (open->spanCount == 0) return {};
  jobs::require_headroom(kBytesPerSpan * static_cast<std::size_t>(open->spanCount));
  divide_into_regions(context, *open, size.border());
  const auto outlines = owned(rcAllocContourSet(), rcFreeContourSet);
  context.require(rcBuildContours(&context, *open, kOutlineError, 0, *outlines));
  if (outlines->nconts == 0) return {};
  const auto mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
  context.require(rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *mesh));
  if (mesh->npolys == 0) return {};
  return pack(*mesh, detail_mesh_of(*mesh, *open), size, key);
}

}  // namespace throng::engine
