#include "tools/navigation/island_users.h"

#include <memory>

#include "tools/navigation/island_finder.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// A point belongs to the nearest mesh within this (cm).
constexpr double kIslandRange = 100;

// A point is a box with no size.
struct GroupPlace {
  const Group* group;
  std::vector<std::string> IslandUsers::*list;
  Bounds box;
};

// A crowd that may spawn anywhere has none, and nor has a quarry.
std::vector<GroupPlace> places_of_groups(const Scenario& scenario, std::size_t profile) {
  std::vector<GroupPlace> places;
  for (const Group& group : scenario.groups) {
    if (group.profile != profile || group.count == 0) continue;
    for (const Vec3d& feet : group.places) places.push_back({&group, &IslandUsers::spawns, {feet, feet}});
    if (group.spawn_box) places.push_back({&group, &IslandUsers::spawns, *group.spawn_box});
    for (const std::vector<throng_goal>& stage : group.stages) {
      for (const throng_goal& goal : stage)
        places.push_back({&group, &IslandUsers::goals, {vector_of(goal.corner), vector_of(goal.opposite)}});
    }
  }
  return places;
}

}  // namespace

std::vector<IslandUsers> find_island_users(World& world, throng_profile handle, const IslandMesh& mesh,
                                           const Scenario& scenario, std::size_t profile) {
  std::vector<IslandUsers> users(mesh.islands.size() + 1);
  const std::vector<GroupPlace> places = places_of_groups(scenario, profile);
  if (places.empty()) return users;
  std::vector<Vec3d> nearest(places.size());
  const auto is_found = std::make_unique<bool[]>(places.size());
  must(Status::of(throng_find_nearest_points, world.get(), handle,
                  source(&places[0].box.low.x, sizeof(GroupPlace)), places.size(), kIslandRange,
                  into<double>(nearest), is_found.get()));

  const IslandFinder finder(mesh);
  // Polygons are flat where the ground is not, as on stairs.
  const Vec3d slack{0, 0, max(scenario.profiles[profile].step_height, scenario.profiles[profile].floor_gap)};
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto& [group, list, box] = places[i];
    std::set<std::uint32_t> islands;
    if (box.low != box.high) {
      islands = finder.in({box.low - slack, box.high + slack});
    } else if (const auto island = is_found[i] ? finder.at(nearest[i]) : std::nullopt) {
      islands = {*island};
    }
    if (islands.empty()) islands = {static_cast<std::uint32_t>(mesh.islands.size())};
    const std::string name = printable(group->name);
    for (const std::uint32_t island : islands) {
      std::vector<std::string>& names = users[island].*list;
      if (names.empty() || names.back() != name) names.push_back(name);
    }
  }
  return users;
}

}  // namespace throng::tools
