#include "engine/navigation/nav_query.h"

#include <DetourNavMeshQuery.h>

#include <algorithm>

#include "jobs/headroom.h"

namespace throng::engine {
namespace {

constexpr int kSearchNodes = 16384;

// With Y up.
struct Xzy {
  Xzy() = default;
  explicit Xzy(const Vec3f& v) : numbers{v.x, v.z, v.y} {}
  [[nodiscard]] Vec3f vector() const { return {numbers[0], numbers[2], numbers[1]}; }
  float numbers[3] = {};
};

// The mesh is only near the ground, most of all on stairs.
float height_slack(const NavSize& size) { return min(size.step_height + size.radius, size.height / 2); }

const dtQueryFilter& any_polygon() {
  static const dtQueryFilter filter;
  return filter;
}

template <class Visit>
void for_each_polygon(const dtNavMeshQuery& query, const Vec3f& centre, const Vec3f& half_size, Visit visit) {
  struct Visitor : dtPolyQuery {
    explicit Visitor(Visit& given) : visit(given) {}
    void process(const dtMeshTile* /*tile*/, dtPoly** /*polys*/, dtPolyRef* refs, int count) override {
      std::for_each(refs, refs + count, visit);
    }
    Visit& visit;
  } visitor(visit);
  query.queryPolygons(Xzy(centre).numbers, Xzy(half_size).numbers, &any_polygon(), &visitor);
}

}  // namespace

void NavQuery::use(const NavMesh& mesh) {
  if (mesh_ == &mesh && version_ == mesh.version()) return;
  if (mesh_ == nullptr) jobs::require_headroom();
  if (!detour_) detour_.reset(dtAllocNavMeshQuery(), dtFreeNavMeshQuery);
  if (!detour_ || dtStatusFailed(detour_->init(&mesh.detour(), kSearchNodes))) throw std::bad_alloc();
  mesh_ = &mesh;
  version_ = mesh.version();
}

Vec3f NavQuery::nearest_on(Polygon polygon, const Vec3f& point) const {
  Xzy nearest;
  detour_->closestPointOnPoly(polygon, Xzy(point).numbers, nearest.numbers, nullptr);
  return nearest.vector();
}

std::optional<NavPlace> NavQuery::locate(const Vec3f& feet, Polygon guess) const {
  const NavSize& size = mesh_->size();
  if (mesh_->exists(guess) && mesh_->outline_of(guess).holds(feet)) {
    const Vec3f point = nearest_on(guess, feet);
    if (abs(point.z - feet.z) <= height_slack(size)) return NavPlace{guess, point};
  }
  // The mesh beyond even the thinnest wall is two radii from a character.
  const float across = max(1.95F * size.radius, static_cast<float>(size.radius_in_cells() + 1) * size.cell);
  std::optional<NavPlace> best;
  // Detour culls by the heights of a polygon's corners, which a hill between them may far exceed.
  for_each_polygon(*detour_, feet, {across, across, THRONG_MAX_COORDINATE}, [&](Polygon polygon) {
    const Vec3f point = nearest_on(polygon, feet);
    if (length(flat(point - feet)) > across || abs(point.z - feet.z) > 2 * height_slack(size)) return;
    if (!best || length_squared(point - feet) < length_squared(best->point - feet)) best = {polygon, point};
  });
  return best;
}

std::optional<NavPlace> NavQuery::locate_goal(const collision::Box& goal, float reach) const {
  constexpr float kCellsBeyondMesh = 1.5F;  // how much nearer to a wall than the mesh a character can get
  const NavSize& size = mesh_->size();
  const Vec3f middle = (goal.low + goal.high) * 0.5F;
  const std::optional<NavPlace> place =
      locate({middle.x, middle.y, min(middle.z, goal.low.z + size.step_height)});
  if (!place) return std::nullopt;
  const Vec3f short_by = min(max(place->point, goal.low), goal.high) - place->point;
  const float height_reach = reach > 0 ? height_slack(size) : 0;
  const bool is_near =
      length(flat(short_by)) <= reach + kCellsBeyondMesh * size.cell && abs(short_by.z) <= height_reach;
  return is_near ? place : std::nullopt;
}

NavPlace NavQuery::slide(const NavPlace& from, const Vec3f& toward) const {
  constexpr int kMostVisited = 32;
  if (mesh_->outline_of(from.polygon).holds(toward)) return {from.polygon, nearest_on(from.polygon, toward)};
  dtPolyRef visited[kMostVisited];
  int count = 0;
  Xzy end;
  detour_->moveAlongSurface(from.polygon, Xzy(from.point).numbers, Xzy(toward).numbers, &any_polygon(),
                            end.numbers, visited, &count, kMostVisited);
  return count == 0 ? from : NavPlace{visited[count - 1], nearest_on(visited[count - 1], end.vector())};
}

bool NavQuery::can_walk_straight(const NavPlace& from, const Vec3f& to) const {
  dtPolyRef crossed[2 * kMostPortals];
  int count = 0;
  float t = 0;
  Xzy normal;
  const dtStatus status =
      detour_->raycast(from.polygon, Xzy(from.point).numbers, Xzy(to).numbers, &any_polygon(), &t,
                       normal.numbers, crossed, &count, std::size(crossed));
  // The ray knows nothing of storeys.
  return status == DT_SUCCESS && t >= 1 && count > 0 &&
         abs(nearest_on(crossed[count - 1], to).z - to.z) <= height_slack(mesh_->size());
}

std::vector<Polygon> NavQuery::polygons_in(const collision::Box& box) const {
  std::vector<Polygon> found;
  // Detour would try every square that the box covers, however few have tiles.
  for (int i = 0; i < mesh_->detour().getMaxTiles(); ++i) {
    const dtMeshHeader* tile = mesh_->detour().getTile(i)->header;
    if (tile == nullptr) continue;
    const collision::Box bounds{{tile->bmin[0], tile->bmin[2], tile->bmin[1]},
                                {tile->bmax[0], tile->bmax[2], tile->bmax[1] + 1}};
    if (!bounds.overlaps(box)) continue;
    const collision::Box part{max(box.low, bounds.low), min(box.high, bounds.high)};
    for_each_polygon(*detour_, (part.low + part.high) * 0.5F,
                     flat(part.high - part.low) * 0.5F + kUp * THRONG_MAX_COORDINATE,
                     [&](Polygon polygon) { found.push_back(polygon); });
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

bool NavQuery::find_path(const NavPlace& from, const NavPlace& to, jobs::List<Portal>& portals,
                         bool& reaches_end) {
  dtPolyRef path[kMostPortals + 1];
  int count = 0;
  const dtStatus status =
      detour_->findPath(from.polygon, to.polygon, Xzy(from.point).numbers, Xzy(to.point).numbers,
                        &any_polygon(), path, &count, std::size(path));
  // A search that ran out of nodes still gives the best start that it found.
  if (dtStatusFailed(status) ||
      (dtStatusDetail(status, DT_PARTIAL_RESULT) && !dtStatusDetail(status, DT_OUT_OF_NODES)))
    return false;
  portals.clear();
  for (int i = 1; i < count; ++i) {
    mesh_->find_links(path[i - 1], links_);
    portals.push_back(std::ranges::find(links_, path[i], &NavMesh::Link::to)->portal);
  }
  reaches_end = path[count - 1] == to.polygon;
  return reaches_end || !portals.empty();
}

}  // namespace throng::engine
