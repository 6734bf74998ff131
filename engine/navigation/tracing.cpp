// From a Search's labels to corners: the shortest line through their portals (Lee and Preparata, 1984).
#include <algorithm>

#include "engine/navigation/ray.h"
#include "engine/navigation/search.h"

namespace throng::engine {
namespace {

// Narrowed a little, so that the way keeps off walls and ledges.
Gate gate_of(const NavMesh& mesh, NavTile& tile, std::uint32_t polygon, const Link& link) {
  constexpr float kMargin = 0.15F;  // radii
  const Vec2f inward = cap((link.left - link.right) * 0.45F, kMargin * mesh.size().radius);
  return {mesh.place_on(tile, polygon, link.right + inward).point,
          mesh.place_on(tile, polygon, link.left - inward).point, &tile, polygon};
}

// A polygon's side cuts across a rounded corner, so a bend is moved outward, up to half-way to anything.
Vec3d eased(const NavMesh& mesh, const Gate& gate, const Vec3d& before, const Vec3d& bend,
            const Vec3d& after) {
  constexpr double kEase = 0.22;  // radii
  const Vec3d outward =
      unit(unit(flat(bend - before)) + unit(flat(bend - after))) * (2 * kEase * mesh.size().radius);
  const RayEnd end = cast_ray(mesh, {gate.tile, gate.polygon, bend}, bend + outward, Passes::kFirmAndOpen);
  return (bend + end.place.point) * 0.5;
}

// Appends the bends between `apex` and `end`.
void pull_taut(const NavMesh& mesh, Vec3d apex, std::span<const Gate> gates, const Vec3d& end,
               Corners& corners) {
  // Positive if `to` is to the left of `from`, as seen from the apex.
  const auto turn = [&](const Vec3d& from, const Vec3d& to) {
    return cross(from_above(from - apex), from_above(to - apex));
  };
  // A gate that the apex is on, or just past, says nothing of the way.
  const auto is_passed = [&](const Gate& gate) {
    constexpr double kInside = 0.05;  // cm
    return turn(gate.right, gate.left) <= kInside * length(flat(gate.left - gate.right)) &&
           dot(flat(gate.left - apex), flat(gate.right - apex)) <= 0;
  };
  const auto gate_at = [&](std::size_t i) { return i < gates.size() ? gates[i] : Gate{end, end}; };
  // A bend is added once the next is known.
  const Gate* last = nullptr;
  Vec3d before = apex;
  const auto go_on_to = [&](const Vec3d& point, const Gate* gate) {
    if (last != nullptr) corners.push_back({eased(mesh, *last, before, apex, point)});
    before = std::exchange(apex, point);
    last = gate;
  };
  for (std::size_t first = 0; first < gates.size(); ++first) {
    if (is_passed(gates[first])) continue;
    Gate sides = gates[first];
    std::size_t left_at = first;
    std::size_t right_at = first;
    for (std::size_t i = first + 1;; ++i) {
      if (i > gates.size()) return go_on_to(end, nullptr);
      const Gate gate = gate_at(i);
      const bool bends_left = turn(sides.right, gate.right) >= 0 && turn(sides.left, gate.right) > 0;
      if (bends_left || (turn(sides.left, gate.left) <= 0 && turn(sides.right, gate.left) < 0)) {
        first = bends_left ? left_at : right_at;
        go_on_to(bends_left ? sides.left : sides.right, &gates[first]);
        break;
      }
      if (turn(sides.right, gate.right) >= 0) std::tie(sides.right, right_at) = std::tie(gate.right, i);
      if (turn(sides.left, gate.left) <= 0) std::tie(sides.left, left_at) = std::tie(gate.left, i);
    }
  }
  go_on_to(end, nullptr);
}

}  // namespace

std::optional<Outcome> Search::trace(const NavPlace& from, jobs::List<Gate>& gates, Corners& corners) const {
  std::uint32_t best = kNone;
  float least = HUGE_VALF;
  for (std::uint32_t at = last_label_of(*from.tile, from.polygon); at != kNone; at = labels_[at].sibling) {
    const float cost = labels_[at].sight.cost_from(to_local(from_above(from.point)));
    if (cost <= least) std::tie(least, best) = std::tie(cost, at);
  }
  // A field's labels are settled by the middles of their portals, so a better one may be a little late.
  const bool may_be_beaten = !is_done_ && best >= first_of_flood_ && !open_.empty() &&
                             open_.front().key < least + mesh_->size().tile_width() / 2;
  if (best == kNone || may_be_beaten) return std::nullopt;

  gates.clear();
  corners.clear();
  Vec3d start = from.point;
  const Label* label = &labels_[best];
  for (; label->link != nullptr; label = &labels_[label->next]) {
    const Label& next = labels_[label->next];
    if (label->link->is_walked()) {
      gates.push_back(gate_of(*mesh_, *next.tile, next.polygon, *label->link));
      continue;
    }
    const Leap& leap = next.tile->leaps[label->link->leap];
    pull_taut(*mesh_, start, gates, leap.there, corners);
    gates.clear();
    corners.push_back({leap.there});
    corners.push_back({start = leap.here, 0, leap.number, static_cast<std::uint8_t>(leap.travel)});
  }

  // The nearest point of a wide goal depends on the last bend.
  const Seed& seed = seeds_[label->next];
  const auto end_from = [&](const Vec3d& point) {
    const Vec3d near = seed.part.target.nearest_to(from_above(point)).level();
    const NavPlace place = mesh_->nearest_on(*label->tile, label->polygon, near);
    return length(flat(place.point - near)) < 1 ? place.point : seed.part.middle;
  };
  const std::size_t before = corners.size();
  Vec3d end = end_from(start);
  pull_taut(*mesh_, start, gates, end, corners);
  if (corners.size() > before && end_from(corners.back().point) != end) {
    end = end_from(corners.back().point);
    corners.resize(before);
    pull_taut(*mesh_, start, gates, end, corners);
  }
  corners.push_back({end});
  std::ranges::reverse(corners);
  return seed.outcome;
}

}  // namespace throng::engine
