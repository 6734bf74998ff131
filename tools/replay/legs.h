// The parts of a scenario's journeys: each group has a leg to each of its waypoints, and one to its goals.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/scenario/scenario.h"

namespace throng::tools {

struct Leg {
  [[nodiscard]] const std::vector<throng_goal>& goals() const { return group->stages[stage]; }
  [[nodiscard]] bool is_last() const { return stage + 1 == group->stages.size(); }
  [[nodiscard]] bool is_open_at(std::size_t goal, double time) const {
    return !is_last() || goal >= group->exits.size() || group->exits[goal].is_open_at(time);
  }
  // Null unless it follows a character.
  [[nodiscard]] const Quarry* quarry() const {
    const auto found = group->quarries.find(stage);
    return found != group->quarries.end() ? &found->second : nullptr;
  }

  const Group* group;
  std::size_t stage;
};

// They are numbered from 1.
class Legs {
 public:
  // `scenario` must outlive this.
  explicit Legs(const Scenario& scenario);

  [[nodiscard]] bool empty() const { return legs_.empty(); }
  [[nodiscard]] const Leg& operator[](std::uint32_t number) const { return legs_.at(number - 1); }
  // Of a character with that THRONG_ROUTE; 0 for none.
  [[nodiscard]] std::uint32_t number_of(std::uint32_t id, std::uint32_t route) const;

  // The manifest's `legs` and `goals`. Places are relative to `origin`.
  [[nodiscard]] nlohmann::json describe(const Vec3d& origin) const;

 private:
  const Scenario& scenario_;
  std::vector<Leg> legs_;
  std::map<std::size_t, std::uint32_t> lone_travellers_;  // by id
};

// Where feet count as there. For a point, that is a low tile as wide as its reach.
Bounds extent_of(const throng_goal& goal);

}  // namespace throng::tools
