#include "engine/navigation/path.h"

#include <algorithm>

namespace throng::engine {
namespace {

constexpr std::size_t kLinksLookedAcross = 32;

bool is_plain(const NavMesh& mesh, const NavPlace& place) {
  return !place.facts().is_rim && mesh.toll_of(place.facts()).cost == 1;
}

}  // namespace

std::optional<Outcome> PathScratch::find(const NavMesh& mesh, const Quest& quest, const NavPlace& from,
                                         std::uint64_t most_work) {
  if (const std::optional<Outcome> straight = find_straight_path(mesh, quest, from, corners)) return straight;
  if (!search) search = std::make_unique<Search>();
  search->begin(mesh, quest, from);
  return search->advance(quest, most_work) ? search->trace(from, gates, corners) : std::nullopt;
}

bool is_plain_walk(const NavMesh& mesh, const NavPlace& from, const Vec3d& to) {
  return is_plain(mesh, from) &&
         ends_at(mesh, cast_ray(mesh, from, to, Passes::kPlain, kLinksLookedAcross), to);
}

bool can_walk_to(const NavMesh& mesh, const NavPlace& from, const Vec3d& to) {
  const RayEnd end = cast_ray(mesh, from, to, Passes::kOpen, kLinksLookedAcross);
  return end.is_cut_short || ends_at(mesh, end, to);
}

std::optional<Outcome> find_straight_path(const NavMesh& mesh, const Quest& quest, const NavPlace& from,
                                          Corners& corners) {
  constexpr std::size_t kMostGoals = 256;
  if (quest.goals.size() > kMostGoals || !quest.blocked.empty() || !is_plain(mesh, from)) return std::nullopt;
  const auto nearest = std::ranges::min_element(quest.goals, {}, [&](const Goal& goal) {
    return length_squared(flat(goal.nearest_to(from.point) - from.point));
  });
  const RayEnd end = cast_ray(mesh, from, inside_of(*nearest).nearest_to(from_above(from.point)).level(),
                              Passes::kPlain, kLinksLookedAcross);
  if (end.is_blocked() || end.is_cut_short || !is_reached_from(mesh, *nearest, end.place.point))
    return std::nullopt;
  corners.assign(1, {end.place.point});
  return Outcome{THRONG_CAUSE_NONE, static_cast<std::uint32_t>(nearest - quest.goals.begin())};
}

bool try_shortcut(const NavMesh& mesh, const NavPlace& from, Corners& corners) {
  if (!may_skip_corner(corners) || corners.back().is_direct || corners.end()[-2].is_direct) return false;
  // A line that only just cuts the corner would give up its margin for nothing.
  const Vec2d corner = from_above(corners.back().point - from.point);
  const Vec2d beyond = from_above(corners.end()[-2].point - from.point);
  const bool is_marginal =
      dot(corner, beyond) > 0 && abs(cross(corner, unit(beyond))) < mesh.size().radius / 2;
  if (is_marginal || !is_plain_walk(mesh, from, corners.end()[-2].point)) return false;
  corners.pop_back();
  return true;
}

bool mend_path(const NavMesh& mesh, const NavPlace& from, std::span<const Vec3d> blocked,
               PathScratch& scratch, Corners& corners) {
  constexpr std::size_t kLinksChecked = 8;
  constexpr std::uint64_t kMostWork = 384;
  const Corner next = corners.back();
  if (next.is_direct) return true;
  const RayEnd end = cast_ray(mesh, from, next.point, Passes::kOpen, kLinksChecked);
  const bool hangs = !from.facts().is_rim && end.has_met_rim && !end.place.facts().is_rim;
  if (end.is_cut_short || (ends_at(mesh, end, next.point) && !hangs)) return true;
  const Goal goal{{next.point, next.point}, mesh.size().radius / 16};
  const std::optional<Outcome> outcome = scratch.find(mesh, {{&goal, 1}, blocked}, from, kMostWork);
  if (!outcome || outcome->cause != THRONG_CAUSE_NONE) return ends_at(mesh, end, next.point);
  corners.insert(corners.end(), scratch.corners.begin() + 1, scratch.corners.end());
  measure(corners);
  return true;
}

void measure(Corners& corners) {
  for (std::size_t i = 1; i < corners.size(); ++i)
    corners[i].rest =
        corners[i - 1].rest + static_cast<float>(length(corners[i].point - corners[i - 1].point));
}

}  // namespace throng::engine
