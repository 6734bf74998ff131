// Dijkstra's search, with costs measured along straight lines from bend to bend, as in Theta* (Nash et al.,
// 2007). Costs from centre to centre would make the nearest goal depend on how the mesh happens to be cut.
#include "engine/navigation/flow_field.h"

#include <queue>
#include <utility>

#include "simd/clip.h"

namespace throng::engine {
namespace {

// The end of a portal that a line must bend round to get through it, if it must.
std::optional<Vec3f> bend_at(const Portal& portal, const Vec3f& from, const Vec3f& to) {
  const bool misses_left = cross(portal.left - from, to - from).z > 0;
  const bool misses_right = cross(portal.right - from, to - from).z < 0;
  if (!misses_left && !misses_right) return std::nullopt;
  const auto detour = [&](const Vec3f& end) { return length(end - from) + length(to - end); };
  return detour(portal.left) < detour(portal.right) ? portal.left : portal.right;
}

}  // namespace

std::vector<Polygon> FlowField::seed(const NavQuery& query, const Goal& goal) {
  constexpr float kInset = 10;  // cm, so that whoever aims at the edge gets inside
  const NavMesh& mesh = query.mesh();
  collision::Box box{mesh.to_local(goal.box.low), mesh.to_local(goal.box.high)};
  const Vec3f middle = (box.low + box.high) * 0.5F;
  const Vec3f inset = min(flat(middle - box.low) * 0.5F, {kInset, kInset, 0});
  box = {box.low + inset, box.high - inset};
  std::vector<Polygon> seeds;
  const auto plant = [&](Polygon polygon, const collision::Box& target, const Vec3f& corner) {
    nodes_[mesh.index_of(polygon)] = {0, 0, {target.low, target.high}, corner, 0};
    seeds.push_back(polygon);
  };
  for (const Polygon polygon : goal.is_point() ? std::vector<Polygon>{} : query.polygons_in(box)) {
    const NavMesh::Outline outline = mesh.outline_of(polygon);
    std::vector<Vec3f> part(outline.corners.data(), outline.corners.data() + outline.count);
    clip_to_box(part, box.low, box.high);
    // The ground may rise or dip into the box between a polygon's corners.
    if (part.empty()) {
      part.assign(outline.corners.data(), outline.corners.data() + outline.count);
      clip_to_box(part, flat(box.low) - kUp * THRONG_MAX_COORDINATE,
                  flat(box.high) + kUp * THRONG_MAX_COORDINATE);
    }
    if (part.empty()) continue;
    collision::Box target{part[0], part[0]};
    Vec3f sum{};
    for (const Vec3f& corner : part) {
      target = target.with({corner, corner});
      sum += corner - part[0];
    }
    const Vec3f centre = query.nearest_on(polygon, part[0] + sum * (1 / static_cast<float>(part.size())));
    if (centre.z >= box.low.z && centre.z <= box.high.z) plant(polygon, target, centre);
  }
  if (!seeds.empty()) return seeds;
  // A point, or a box too near a wall for the mesh to reach.
  const float reach = goal.is_point() ? static_cast<float>(goal.reach) : 0;
  if (const std::optional<NavPlace> place = query.locate_goal(box, reach)) {
    const Vec3f spot{middle.x, middle.y, place->point.z};
    plant(place->polygon, {spot, spot}, spot);
  }
  return seeds;
}

FlowField::Node FlowField::way_through(const NavMesh& mesh, const Vec3f& from,
                                       const NavMesh::Link& link) const {
  const Node& beyond = nodes_[mesh.index_of(link.to)];
  Node way{0, link.to, link.portal, beyond.corner, beyond.corner_cost, beyond.goal};
  const auto bend = [&](const Portal& portal) {
    const std::optional<Vec3f> corner = bend_at(portal, from, way.corner);
    if (corner) way.corner_cost += length(std::exchange(way.corner, *corner) - *corner);
  };
  if (beyond.next != 0) bend(beyond.exit);
  bend(way.exit);
  way.cost = way.corner_cost + length(from - way.corner);
  return way;
}

// A polygon's own way is the best from its centre. Elsewhere in it, a neighbour's may lead to a nearer goal.
FlowField::Node FlowField::best_from(const NavMesh& mesh, const NavPlace& from,
                                     jobs::List<NavMesh::Link>& links) const {
  constexpr float kWorthwhile = 50;  // cm saved; costs are too rough to act on less
  const Node& own = nodes_[mesh.index_of(from.polygon)];
  if (own.next == 0 || !has_choice_) return own;
  Node best = own;
  float to_beat = way_through(mesh, from.point, {own.next, own.exit}).cost - kWorthwhile;
  mesh.find_links(from.polygon, links);
  for (const NavMesh::Link& link : links) {
    const Node& beyond = nodes_[mesh.index_of(link.to)];
    if (beyond.cost == HUGE_VALF || beyond.next == from.polygon || beyond.goal == own.goal) continue;
    const Node way = way_through(mesh, from.point, link);
    if (way.cost >= to_beat) continue;
    best = way;
    to_beat = way.cost;
  }
  return best;
}

FlowField::FlowField(const NavQuery& query, const Route& route)
    : nodes_(query.mesh().polygon_count()), has_choice_(route.goals.size() > 1) {
  const NavMesh& mesh = query.mesh();
  using Entry = std::pair<float, Polygon>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (const Goal& goal : route.goals) {
    for (const Polygon polygon : seed(query, goal)) {
      nodes_[mesh.index_of(polygon)].goal = static_cast<std::uint32_t>(&goal - route.goals.data());
      open.emplace(0, polygon);
    }
  }
  std::vector<bool> is_done(nodes_.size());
  jobs::List<NavMesh::Link> links;
  while (!open.empty()) {
    const Polygon polygon = open.top().second;
    open.pop();
    if (is_done[mesh.index_of(polygon)]) continue;
    is_done[mesh.index_of(polygon)] = true;
    mesh.find_links(polygon, links);
    for (const auto& [other, way_in] : links) {
      if (is_done[mesh.index_of(other)]) continue;
      const Vec3f centre = mesh.outline_of(other).centre();
      const Node reached = way_through(mesh, centre, {polygon, {way_in.right, way_in.left}});
      if (reached.cost >= nodes_[mesh.index_of(other)].cost) continue;
      nodes_[mesh.index_of(other)] = reached;
      open.emplace(reached.cost, other);
    }
  }
}

std::optional<FlowField::Way> FlowField::follow(const NavMesh& mesh, const NavPlace& from,
                                                jobs::List<Portal>& portals,
                                                jobs::List<NavMesh::Link>& links) const {
  Polygon polygon = from.polygon;
  const Node first = best_from(mesh, from, links);
  const Node* node = &first;
  if (node->cost == HUGE_VALF) return std::nullopt;
  Way way{node->corner_cost + length(from.point - node->corner), std::nullopt};
  for (portals.clear(); node->next != 0; node = &nodes_[mesh.index_of(polygon)]) {
    if (portals.size() == kMostPortals) return way;
    portals.push_back(node->exit);
    polygon = node->next;
  }
  const Vec3f nearest = min(max(from.point, node->exit.left), node->exit.right);
  way.end = mesh.outline_of(polygon).holds(nearest) ? nearest : node->corner;
  return way;
}

}  // namespace throng::engine
