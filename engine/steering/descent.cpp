#include "engine/steering/descent.h"
#include "engine/steering/intent.h"

namespace throng::engine {
namespace {

using Edge = Lattice::Edge;

// The edges of a node that lead downhill.
struct Slope {
  std::array<const Edge*, 2> along{};  // each axis
  std::array<float, 2> fall{};
  const Edge* other = nullptr;  // if one that leads to no next square is better

  [[nodiscard]] bool is_bottom() const {
    return along[0] == nullptr && along[1] == nullptr && other == nullptr;
  }
  [[nodiscard]] Vec2d downhill() const {
    const auto part = [&](std::size_t axis) {
      return along[axis] == nullptr      ? 0.0
             : along[axis]->way % 2 == 0 ? double{fall[axis]}
                                         : -double{fall[axis]};
    };
    return {part(0), part(1)};
  }
};

// Follows the field's gradient from square to square, so that each keeps to its own streamline.
class Streamline {
 public:
  Streamline(const NavMesh& mesh, const TravelTimes& times, NavNode start, const Vec3d& point)
      : mesh_(mesh), times_(times), node_(start), first_(times.find(*start.tile)), point_(from_above(point)) {
    if (time() >= 0) look();
  }

  // Negative if it has none.
  [[nodiscard]] float time() const {
    return first_ != TravelTimes::kNone ? times_.values[first_ + node_.number] : -1;
  }
  // At its point, and not at the middle of the square.
  [[nodiscard]] float time_here() const {
    const double fall =
        dot(slope_.downhill(), point_ - mesh_.centre_of(node_)) / Lattice::side_of(mesh_.size());
    return max(time() - static_cast<float>(fall), 0.0F);
  }
  [[nodiscard]] bool is_at_bottom() const { return slope_.is_bottom(); }
  [[nodiscard]] const Leap* leap() const {
    return slope_.other != nullptr && slope_.other->way == Edge::kLeap
               ? &node_.tile->leaps[slope_.other->leap]
               : nullptr;
  }
  [[nodiscard]] Vec3d point() const { return at_height(point_, middle().z); }
  // A point of its node that is sure to be on the mesh.
  [[nodiscard]] Vec3d middle() const {
    return at_height(node_.tile->origin, node_.tile->baked->base) + widen(node_.facts().point);
  }

  void advance() {
    const Edge* edge = slope_.other != nullptr ? slope_.other : leave_square();
    if (edge->tile != node_.tile) first_ = times_.find(*edge->tile);
    node_ = {edge->tile, edge->node};
    // A little inside, so that it clears a door's jamb.
    const auto [low, high] = node_.facts().bounds;
    const float margin = mesh_.size().radius / 5;
    const Vec2f inset{min((high.x - low.x) / 2, margin), min((high.y - low.y) / 2, margin)};
    const Vec2f local =
        Rectangle<float>{low + inset, high - inset}.nearest_to(narrowed(point_ - node_.tile->origin));
    point_ = node_.tile->origin + widened(local);
    look();
  }

 private:
  void look() {
    slope_ = {};
    const float own = time();
    float least = own * 1.0001F;
    const Lattice& lattice = mesh_.lattice_of(*node_.tile);
    for (const Edge& edge : lattice.edges_of(node_.number)) {
      const std::uint32_t first = edge.tile == node_.tile ? first_ : times_.find(*edge.tile);
      const float next = first != TravelTimes::kNone ? times_.values[first + edge.node] : -1;
      if (next < 0 || next >= own ||
          (node_.tile->is_near_area && !mesh_.may_enter(edge.tile->lattice.nodes[edge.node], node_.facts())))
        continue;
      if (edge.way < Edge::kWithin) {
        if (own - next <= slope_.fall[edge.way / 2]) continue;
        slope_.fall[edge.way / 2] = own - next;
        slope_.along[edge.way / 2] = &edge;
      } else if (const float through = next + length_of(mesh_, *node_.tile, edge);
                 through < least && (edge.way == Edge::kWithin || node_.tile->leaps[edge.leap].leads_out)) {
        least = through;
        slope_.other = &edge;
      }
    }
  }

  const Edge* leave_square() {
    const Vec2d way = slope_.downhill();
    const Vec2d offset = point_ - mesh_.centre_of(node_);
    const double half = Lattice::side_of(mesh_.size()) / 2;
    const auto until_side = [&](double from, double rate) {
      return rate == 0 ? HUGE_VAL : max(((rate > 0 ? half : -half) - from) / rate, 0.0);
    };
    const double east_west = until_side(offset.x, way.x);
    const double north_south = until_side(offset.y, way.y);
    point_ = point_ + way * min(east_west, north_south);
    return slope_.along[east_west <= north_south ? 0 : 1];
  }

  const NavMesh& mesh_;
  const TravelTimes& times_;
  NavNode node_;
  std::uint32_t first_;
  Vec2d point_;
  Slope slope_;
};

}  // namespace

Descent descend(const NavMesh& mesh, const NavPlace& here, const TravelTimes& times, PathScratch& scratch,
                Corners& corners) {
  constexpr std::size_t kMostSquares = 12;
  constexpr double kLookAhead = 6;  // radii

  const int square = Lattice::square_at(here.tile->to_local(here.point), Lattice::side_of(mesh.size()));
  const std::uint32_t start = mesh.nodes_of(*here.tile).node_of(square, here.polygon);
  if (start == Lattice::kNone) return Descent::kLost;
  Streamline line(mesh, times, {here.tile, start}, here.point);
  if (line.time() < 0 || line.is_at_bottom()) return Descent::kLost;
  const float time = line.time_here();

  std::array<Vec3d, kMostSquares> points;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t count = 0;
  Vec3d middle{};
  while (count < kMostSquares && !line.is_at_bottom() && line.leap() == nullptr &&
         (count == 0 || length_squared(flat(points[count - 1] - here.point)) <
                            throng::square(kLookAhead * mesh.size().radius))) {
    line.advance();
    if (count < 2) middle = line.middle();
    points[count++] = line.point();
  }

  const auto head_for = [&](const Vec3d& point) {
    corners.assign(1, {point, max(time - static_cast<float>(length(flat(point - here.point))), 0.0F)});
  };
  if (const Leap* leap = line.leap()) {
    corners.assign({{leap->there, line.time(), leap->number, static_cast<std::uint8_t>(leap->travel)},
                    {leap->here, line.time()}});
    return Descent::kOnward;
  }
  const Descent result = line.is_at_bottom() ? Descent::kNearGoal : Descent::kOnward;
  // The farthest that it can see.
  for (; count > 0; count = count * 2 / 3) {
    const RayEnd end = cast_ray(mesh, here, points[count - 1], Passes::kFirmAndOpen);
    if (end.is_blocked() || abs(end.place.point.z - points[count - 1].z) > 2 * mesh.height_slack() ||
        length(flat(end.place.point - here.point)) < mesh.size().radius)
      continue;
    head_for(end.place.point);
    return result;
  }
  head_for(middle);
  if (mend_path(mesh, here, {}, scratch, corners)) return result;
  corners.clear();
  return Descent::kLost;
}

}  // namespace throng::engine
