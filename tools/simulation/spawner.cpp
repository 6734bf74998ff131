#include "tools/simulation/spawner.h"

#include <algorithm>

#include "tools/random.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// A spawn with no room in this many tries on end cannot be filled.
constexpr std::size_t kTriesPerRound = 4096;
constexpr std::size_t kMostBarrenRounds = 16;

// How far (cm) to look for the walls and the roof of something that encloses a place.
constexpr double kEnclosureReach = 20000;

struct Patch {
  std::array<Vec3d, 3> corners;
  double normal_z;
  double area_up_to;  // of this and every earlier patch, seen from above
};

// Keeps the part of a convex polygon where dot(point, axis) <= limit (Sutherland and Hodgman, 1974).
void clip(std::vector<Vec3d>& polygon, const Vec3d& axis, double limit) {
  std::vector<Vec3d> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3d& from = polygon[i];
    const Vec3d& to = polygon[(i + 1) % polygon.size()];
    const double from_beyond = dot(from, axis) - limit;
    const double to_beyond = dot(to, axis) - limit;
    if (from_beyond <= 0) kept.push_back(from);
    if (from_beyond * to_beyond < 0)
      kept.push_back(from + (to - from) * (from_beyond / (from_beyond - to_beyond)));
  }
  polygon = std::move(kept);
}

std::vector<Vec3d> part_inside(const std::array<Vec3d, 3>& triangle, const std::optional<Bounds>& box) {
  std::vector<Vec3d> polygon(triangle.begin(), triangle.end());
  if (!box) return polygon;
  for (const Vec3d& axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
    clip(polygon, axis, dot(box->high, axis));
    clip(polygon, -axis, -dot(box->low, axis));
  }
  return polygon;
}

std::vector<Patch> walkable_patches(const Scenario& scenario, const Group& crowd) {
  std::vector<Patch> patches;
  double area = 0;
  for (const Body& body : scenario.level) {
    const throng_profile_def& profile = scenario.profiles[crowd.profile];
    if (!body.is_there_at(0) || (profile.ignored_layers >> body.layer & 1U) != 0) continue;
    for (std::size_t i = 0; i < body.shape->mesh.triangle_count(); ++i) {
      const double normal_z = unit(area_normal_of(body.triangle(i))).z;
      if (abs(normal_z) < profile.walkable_z || (body.shape->is_solid && normal_z < 0)) continue;
      const std::vector<Vec3d> polygon = part_inside(body.triangle(i), crowd.spawn_box);
      for (std::size_t k = 2; k < polygon.size(); ++k) {
        const double more = abs(cross(polygon[k - 1] - polygon[0], polygon[k] - polygon[0]).z);
        if (more > 0)
          patches.push_back({{polygon[0], polygon[k - 1], polygon[k]}, abs(normal_z), area += more});
      }
    }
  }
  return patches;
}

class Spawner {
 public:
  Spawner(World& world, const LiveLevel& level, const Scenario& scenario, const Group& crowd)
      : world_(world),
        level_(level),
        profile_(scenario.profiles[crowd.profile]),
        patches_(walkable_patches(scenario, crowd)),
        // Crowds that share a seed and a box still get places of their own.
        random_(splitmix64(crowd.spawn_seed) + static_cast<std::uint64_t>(&crowd - scenario.groups.data())) {}

  [[nodiscard]] bool has_ground() const { return !patches_.empty(); }

  // Fewer than `count` if there is no room.
  std::vector<Vec3d> pick(std::size_t count, bool trust_winding) {
    std::vector<Vec3d> places;
    for (std::size_t barren = 0; places.size() < count && barren < kMostBarrenRounds;) {
      const std::size_t before = places.size();
      for (const Vec3d& feet : clear_places()) {
        if (places.size() < count && !is_enclosed(feet, trust_winding)) places.push_back(feet);
      }
      barren = places.size() == before ? barren + 1 : 0;
    }
    return places;
  }

 private:
  Vec3d random_place() {
    const double area = random_.between(0, patches_.back().area_up_to);
    const Patch& patch = *std::ranges::lower_bound(patches_, area, {}, &Patch::area_up_to);
    const auto& [a, b, c] = patch.corners;
    const double from_a = sqrt(random_.between(0, 1));
    const double toward_c = random_.between(0, 1);
    const double lift = profile_.radius * (1 / patch.normal_z - 1) + profile_.floor_gap;
    return a + (b - a + (c - b) * toward_c) * from_a + Vec3d{0, 0, lift};
  }

  [[nodiscard]] Vec3d centre_of(const Vec3d& feet) const { return feet + Vec3d{0, 0, profile_.half_height}; }

  std::vector<Vec3d> clear_places() {
    std::vector<Vec3d> tried(kTriesPerRound);
    std::vector<throng_query> queries;
    for (Vec3d& feet : tried) {
      feet = random_place();
      queries.push_back(query_between(centre_of(feet), centre_of(feet), profile_.radius, profile_.half_height,
                                      profile_.ignored_layers));
    }
    std::vector<throng_hit> hits(queries.size());
    must(world_.sweep(queries, hits));
    std::vector<Vec3d> clear;
    for (std::size_t i = 0; i < tried.size(); ++i) {
      if (!hits[i].blocking) clear.push_back(tried[i]);
    }
    return clear;
  }

  // The body whose face a ray from the character meets from behind, if any.
  const Body* seen_from_behind(const Vec3d& feet, const Vec3d& direction) {
    const throng_query ray = query_between(centre_of(feet), centre_of(feet) + direction * kEnclosureReach, 0,
                                           0, profile_.ignored_layers);
    throng_hit hit{};
    must(world_.sweep({&ray, 1}, {&hit, 1}));
    if (!hit.blocking) return nullptr;
    const Body& body = level_.body(hit.body);
    return dot(area_normal_of(body.triangle(hit.triangle)), direction) > 0 ? &body : nullptr;
  }

  // Inside a box, or inside what the winding of a mesh says is solid, such as a building with no rooms.
  bool is_enclosed(const Vec3d& feet, bool trust_winding) {
    const Body* above = seen_from_behind(feet, {0, 0, 1});
    if (above == nullptr || above->shape->is_solid || !trust_winding)
      return above != nullptr && above->shape->is_solid;
    constexpr std::array<Vec3d, 4> kAround{{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}};
    return std::ranges::count_if(
               kAround, [&](const Vec3d& way) { return seen_from_behind(feet, way) != nullptr; }) >= 3;
  }

  World& world_;
  const LiveLevel& level_;
  const throng_profile_def& profile_;
  std::vector<Patch> patches_;
  Random random_;
};

}  // namespace

std::vector<Vec3d> pick_places(World& world, const LiveLevel& level, const Scenario& scenario,
                               const Group& crowd) {
  if (crowd.count == 0) return {};
  const std::string where =
      crowd.spawn_box ? "inside the spawn box" : "in the level; check its units and up axis";
  Spawner spawner(world, level, scenario, crowd);
  if (!spawner.has_ground())
    throw BadInput(crowd.origin, "cannot spawn: there is no walkable ground " + where);
  // Triangles block from both sides, so a room may well be wound inside out.
  for (const bool trust_winding : {true, false}) {
    std::vector<Vec3d> places = spawner.pick(crowd.count, trust_winding);
    if (places.size() == crowd.count) return places;
  }
  throw BadInput(crowd.origin, "cannot spawn: a character has no room on the walkable ground " + where);
}

}  // namespace throng::tools
