#include "tools/replay/legs.h"

#include "tools/replay/json_vectors.h"
#include "tools/simulation/journeys.h"

namespace throng::tools {

// A leg has the number of its route, in the order that Journeys::add_routes keeps for saved runs. Those of
// lone travellers, who have no route, come after.
Legs::Legs(const Scenario& scenario) : scenario_(scenario) {
  for (const Group& group : scenario.groups) {
    if (is_lone_traveller(group)) continue;
    for (std::size_t stage = group.stages.size(); stage-- > 0;) legs_.push_back({&group, stage});
  }
  std::size_t first_id = 0;
  for (const Group& group : scenario.groups) {
    if (is_lone_traveller(group)) {
      legs_.push_back({&group, 0});
      lone_travellers_[first_id] = static_cast<std::uint32_t>(legs_.size());
    }
    first_id += group.rate ? 0 : group.count;
  }
}

std::uint32_t Legs::number_of(std::uint32_t id, std::uint32_t route) const {
  if (route != 0) return route;
  const auto found = lone_travellers_.find(id);
  return found != lone_travellers_.end() ? found->second : 0;
}

nlohmann::json Legs::describe(const Vec3d& origin) const {
  nlohmann::json described{{"legs", nlohmann::json::array()}, {"goals", nlohmann::json::array()}};
  std::map<nlohmann::json, std::size_t> places;  // of the goals, which groups may share
  for (const Leg& leg : legs_) {
    nlohmann::json entry{{"goals", nlohmann::json::array()}, {"quarry", nullptr}};
    if (leg.quarry() != nullptr) entry["quarry"] = leg.quarry()->id;
    for (std::size_t i = 0; i < leg.goals().size(); ++i) {
      const auto [low, high] = extent_of(leg.goals()[i]);
      const bool is_named = leg.is_last() && i < leg.group->exits.size();
      const ExitUse use = is_named ? leg.group->exits[i] : ExitUse{0};
      const nlohmann::json goal{{"box", Bounds{low - origin, high - origin}},
                                {"name", is_named ? scenario_.exit_names.at(use.exit)
                                                  : "waypoint " + std::to_string(leg.stage + 1)},
                                {"is_exit", leg.is_last()},
                                {"from", use.from},
                                {"until", ending(use.until)}};
      const auto [place, is_new] = places.try_emplace(goal, places.size());
      if (is_new) described["goals"].push_back(goal);
      entry["goals"].push_back(place->second);
    }
    described["legs"].push_back(std::move(entry));
  }
  return described;
}

Bounds extent_of(const throng_goal& goal) {
  constexpr double kHalfTile = 4;  // cm
  const Bounds box{vector_of(goal.corner), vector_of(goal.opposite)};
  const double reach = goal.reach > 0 ? goal.reach : THRONG_DEFAULT_REACH;
  const Vec3d margin = box.low == box.high ? Vec3d{reach, reach, kHalfTile} : Vec3d{};
  return {box.low - margin, box.high + margin};
}

}  // namespace throng::tools
