#include "engine/navigation/queries.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>
#include <queue>
#include <set>

#include "simd/splitmix.h"

namespace throng::engine {
namespace {

using Arrival = PointPicker::Arrival;

std::vector<Arrival> ground_within(const NavMesh& mesh, const NavPlace& start, double range) {
  std::vector<Arrival> found{{start, 0}};
  std::vector<Arrival> settled;
  std::set<std::pair<const NavTile*, std::uint32_t>> seen;
  using Waiting = std::pair<double, std::size_t>;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> open;
  for (open.emplace(0, 0); !open.empty();) {
    const auto [place, walked] = found[open.top().second];
    open.pop();
    if (!seen.emplace(place.tile, place.polygon).second) continue;
    settled.push_back({place, walked});
    NavTile& tile = mesh.linked(*place.tile);
    for (const Link& link : tile.links_of(place.polygon)) {
      const Vec2f door = nearest_on_segment(link.left, link.right, tile.to_local(place.point));
      const Vec3d exit = mesh.place_on(tile, place.polygon, door).point;
      const NavPlace next{link.tile, link.polygon, link.is_walked() ? exit : tile.leaps[link.leap].there};
      const double farther = walked + length(exit - place.point) + length(next.point - exit);
      if (farther > range || (!link.is_walked() && !tile.leaps[link.leap].leads_out) ||
          !mesh.may_enter(next.facts(), place.facts()))
        continue;
      open.emplace(farther, found.size());
      found.push_back({next, farther});
    }
  }
  return settled;
}

// Moves the next corner back along its leg to about where the one after comes into sight, as its walker
// would.
void turn_sooner(const NavMesh& mesh, const NavPlace& from, Corners& corners) {
  if (!may_skip_corner(corners)) return;
  const Vec3d leg = corners.back().point - from.point;
  const double least_gain = 2 * mesh.size().radius / max(length(flat(leg)), 1.0);
  const auto place_at = [&](double share) {
    return cast_ray(mesh, from, from.point + leg * share, Passes::kOpen).place;
  };
  const auto sees_on = [&](double share) {
    return is_plain_walk(mesh, place_at(share), corners.end()[-2].point);
  };
  double hidden = 0;
  double seen = 1 - least_gain;
  if (seen <= 0 || !sees_on(seen)) return;
  while (seen - hidden > least_gain / 4) (sees_on((hidden + seen) / 2) ? seen : hidden) = (hidden + seen) / 2;
  if (const double kept_off = seen + least_gain / 4; sees_on(kept_off))
    corners.back().point = place_at(kept_off).point;
}

}  // namespace

throng_path find_path(const NavMesh& mesh, const Vec3d& start, const Vec3d& goal, PathScratch& scratch,
                      std::vector<throng_corner>* corners) {
  const std::optional<NavPlace> from = mesh.locate(start);
  if (!from) return {0, 0, THRONG_CAUSE_OFF_MESH, 0};
  const Goal target{{goal, goal}};
  const std::optional<Outcome> outcome = scratch.find(mesh, {{&target, 1}}, *from, UINT64_MAX);
  throng_path path{0, 0, outcome ? outcome->cause : THRONG_CAUSE_TOO_FAR, 0};
  if (corners == nullptr) return path;
  Corners& left = scratch.corners;
  if (!outcome) left.assign(1, {from->point});
  left.push_back({from->point});
  for (Vec3d last = from->point; !left.empty(); ++path.corner_count) {
    const Corner corner = left.back();
    left.pop_back();
    corners->push_back({{corner.point.x, corner.point.y, corner.point.z},
                        static_cast<throng_travel>(corner.travel),
                        {corner.link}});
    path.length += length(corner.point - std::exchange(last, corner.point));
    if (left.empty() || left.back().travel != THRONG_TRAVEL_WALK) continue;
    const std::optional<NavPlace> here = mesh.locate(corner.point);
    if (!here) continue;
    while (try_shortcut(mesh, *here, left)) {
    }
    turn_sooner(mesh, *here, left);
  }
  return path;
}

Rectangle<float> PointPicker::box_of(const Arrival& arrival) const {
  const Vec2f entry = arrival.place.tile->to_local(arrival.place.point);
  const Rectangle<float> near =
      Rectangle<float>{entry, entry}.padded(static_cast<float>(range_ - arrival.walked));
  const Rectangle<float>& bounds = arrival.place.facts().bounds;
  return {bounds.nearest_to(near.low), bounds.nearest_to(near.high)};
}

void PointPicker::start_from(const Vec3d& start) {
  const std::optional<NavPlace> from = mesh_->locate(start);
  ground_ = from ? ground_within(*mesh_, *from, range_) : std::vector<Arrival>{};
  areas_so_far_.clear();
  for (double sum = 0; const Arrival& arrival : ground_) {
    const auto [low, high] = box_of(arrival);
    areas_so_far_.push_back(sum +=
                            arrival.place.facts().is_rim ? 0 : double{high.x - low.x} * (high.y - low.y));
  }
  start_ = start;
}

// By rejection, from the boxes round what each polygon has within range.
std::optional<Vec3d> PointPicker::pick(const Vec3d& start, std::uint64_t seed) {
  constexpr int kMostTries = 256;
  if (start_ != start) start_from(start);
  if (ground_.empty()) return std::nullopt;
  Random random(seed);
  for (int tries = 0; tries < kMostTries && areas_so_far_.back() > 0; ++tries) {
    const auto chosen = std::upper_bound(areas_so_far_.begin(), areas_so_far_.end() - 1,
                                         random.between(0, areas_so_far_.back()));
    const Arrival& arrival = ground_[static_cast<std::size_t>(chosen - areas_so_far_.begin())];
    const auto& [tile, polygon, entry] = arrival.place;
    const auto [low, high] = box_of(arrival);
    const Vec2f local = narrowed({random.between(low.x, high.x), random.between(low.y, high.y)});
    const Vec3d point = mesh_->place_on(*tile, polygon, local).point;
    if (is_inside(tile->outline_of(polygon), local) && arrival.walked + length(flat(point - entry)) <= range_)
      return point;
  }
  return ground_[0].place.point;
}

void cast_nav_ray(const NavMesh& mesh, const Vec3d& start, const Vec3d& end, throng_nav_hit& hit) {
  std::memset(&hit, 0, sizeof hit);
  hit.blocking = true;
  assign(hit.point, start);
  const std::optional<NavPlace> from = mesh.locate(start);
  const Vec3d off = from ? from->point - start : Vec3d{};
  if (!from || length(flat(off)) > mesh.size().radius || abs(off.z) > mesh.height_slack()) return;
  const RayEnd ray = cast_ray(mesh, *from, end, Passes::kFirmAndOpen);
  hit.on_mesh = true;
  hit.blocking = ray.is_blocked();
  hit.t = ray.t;
  assign(hit.point, ray.place.point);
  assign(hit.normal, ray.normal.level());
}

MeshListing list_mesh(const NavMesh& mesh, std::span<const TileKey> keys) {
  MeshListing listing;
  std::map<const NavTile*, std::uint32_t> first_of;
  std::vector<double> areas;
  for (const TileKey key : keys) {
    NavTile& tile = mesh.baked(key);
    first_of[&tile] = static_cast<std::uint32_t>(listing.polygons.size());
    for (std::uint32_t i = 0; i < tile.baked->polygons.size(); ++i) {
      const Tile::Polygon& polygon = tile.baked->polygons[i];
      listing.polygons.push_back(
          {listing.vertices.size() / 3, polygon.vertex_count, 0, {polygon.area}, polygon.is_rim});
      areas.push_back(area_of(tile.outline_of(i)));
      for (const Vec2f& vertex : tile.outline_of(i)) {
        const Vec3d point = mesh.place_on(tile, i, vertex).point;
        listing.vertices.insert(listing.vertices.end(), {point.x, point.y, point.z});
      }
    }
  }

  std::vector<std::uint32_t> parents(areas.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](std::uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  for (const auto& [tile, first] : first_of) {
    for (std::uint32_t i = 0; i < tile->baked->polygons.size(); ++i) {
      for (const Link& link : tile->links_of(i)) {
        const auto other = first_of.find(link.tile);
        if (other == first_of.end()) continue;
        const auto [kept, lost] = std::minmax({root_of(first + i), root_of(other->second + link.polygon)});
        parents[lost] = kept;
      }
    }
  }
  std::vector<std::uint32_t> roots;
  for (std::uint32_t i = 0; i < parents.size(); ++i) {
    if (root_of(i) == i) roots.push_back(i);
    if (root_of(i) != i) areas[root_of(i)] += areas[i];
  }
  std::ranges::stable_sort(roots, std::greater{}, [&](std::uint32_t root) { return areas[root]; });
  for (std::uint32_t island = 0; island < roots.size(); ++island)
    listing.polygons[roots[island]].island = island;
  for (std::uint32_t i = 0; i < parents.size(); ++i)
    listing.polygons[i].island = listing.polygons[root_of(i)].island;
  return listing;
}

}  // namespace throng::engine
