#include "engine/navigation/ray.h"

namespace throng::engine {
namespace {

constexpr double kOnEdge = 0.02;  // cm; several times the rounding of a tile's points

bool may_pass(const NavMesh& mesh, Passes passes, const Tile::Polygon& from, const Link& into) {
  switch (passes) {
    case Passes::kPlain: return !into.is_rim && mesh.toll_of(into).cost == 1 && mesh.may_enter(into, from);
    case Passes::kFirm: return !into.is_rim || from.is_rim;
    case Passes::kOpen: return mesh.may_enter(into, from);
    case Passes::kFirmAndOpen: return (!into.is_rim || from.is_rim) && mesh.may_enter(into, from);
    default: return true;
  }
}

// In one tile's frame.
struct Ray {
  Vec2d start, direction;

  // The link that it leaves by, and how far along that is.
  [[nodiscard]] std::pair<const Link*, double> link_among(std::span<const Link> links) const {
    std::pair<const Link*, double> best{nullptr, 0};
    double least_miss = kOnEdge;
    for (const Link& link : links) {
      const double left = cross(direction, widened(link.left) - start);
      const double right = cross(direction, widened(link.right) - start);
      const double miss = max(-left, right);
      if (max(miss - least_miss, right - left) >= 0) continue;
      least_miss = miss;
      const double share = clamp(left / (left - right), 0.0, 1.0);
      best = {&link, dot(direction, widened(link.left) + widened(link.right - link.left) * share - start)};
    }
    return best;
  }

  // How far along it leaves an outline, and that side's normal.
  [[nodiscard]] std::pair<double, Vec2f> exit_from(std::span<const Vec2f> outline) const {
    std::pair<double, Vec2f> first{HUGE_VAL, {}};
    for_each_side(outline, [&](const Vec2f& from, const Vec2f& to) {
      if (cross(direction, widened(to - from)) <= 0) return;
      const Vec2d outward = unit(widened(to - from)).to_the_right();
      const double closing = dot(outward, direction);
      const double room = dot(outward, widened(from) - start) + kOnEdge;
      if (closing > 0 && room < first.first * closing) first = {room / closing, narrowed(-outward)};
    });
    return first;
  }
};

}  // namespace

RayEnd cast_ray(const NavMesh& mesh, const NavPlace& from, const Vec3d& to, Passes passes,
                std::size_t most_links) {
  // No true line crosses more of one tile's portals, but a damaged tile's might.
  constexpr std::size_t kMostWithoutProgress = 64;
  const double distance = length(from_above(to - from.point));
  RayEnd end{from};
  if (distance == 0) return end;
  const Vec2d direction = from_above(to - from.point) * (1 / distance);
  double reached = 0;
  for (std::size_t idle = 0;; --most_links) {
    NavPlace& at = end.place;
    const Ray ray{from_above(from.point) - at.tile->origin, direction};
    const auto [link, along] = ray.link_among(mesh.linked(*at.tile).links_of(at.polygon));
    if (link == nullptr) {
      const auto [exit, normal] = ray.exit_from(at.tile->outline_of(at.polygon));
      reached = clamp(exit, reached, distance);
      if (exit < distance) end.normal = normal;
      break;
    }
    idle = along > reached ? 0 : idle + 1;
    reached = clamp(along, reached, distance);
    if (along >= distance - kOnEdge) {
      reached = distance;
      break;
    }
    if (end.first_link == nullptr) end.first_link = link;
    if (!may_pass(mesh, passes, at.facts(), *link) || idle > kMostWithoutProgress) {
      end.normal = unit(link->right - link->left).to_the_right();
      break;
    }
    if (most_links == 0) {
      end.is_cut_short = true;
      break;
    }
    at = {link->tile, link->polygon, {}};
    end.has_met_rim = end.has_met_rim || link->is_rim;
  }
  const Vec3d point = reached == distance ? to : from.point + (direction * reached).level();
  end.place.point = {point.x, point.y,
                     mesh.height_on(*end.place.tile, end.place.polygon, end.place.tile->to_local(point))};
  end.t = static_cast<float>(reached / distance);
  return end;
}

NavPlace slide(const NavMesh& mesh, NavPlace from, Vec2f motion, Passes passes) {
  constexpr int kMostEdges = 3;
  Vec2f last_normal{};
  for (int edges = 0; edges < kMostEdges; ++edges) {
    const RayEnd end = cast_ray(mesh, from, from.point + widened(motion).level(), passes);
    from = end.place;
    if (!end.is_blocked()) break;
    from =
        mesh.nearest_on(*from.tile, from.polygon, from.point + widened(end.normal).level() * (2 * kOnEdge));
    motion = (motion - end.normal * dot(motion, end.normal)) * (1 - end.t);
    if (dot(motion, std::exchange(last_normal, end.normal)) < 0) break;
  }
  return from;
}

}  // namespace throng::engine
