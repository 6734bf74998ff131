// Waypoints, goals, and the exits that goals count toward.
#pragma once

#include "tools/scenario/drawn_places.h"
#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// Goals with the same name are one exit, and so are those with no name at the same place.
class GoalReader {
 public:
  // `exits` are the scenario's own, which a list of goals may give by name, as it may those `drawn`.
  GoalReader(const std::vector<JsonNode>& exits, std::vector<DrawnExit> drawn);

  // The `waypoints` and `goals` of a character, a crowd or a source.
  void read_stages(const JsonNode& entry, Group& group);

  [[nodiscard]] const std::vector<std::string>& exit_names() const { return exit_names_; }

 private:
  [[nodiscard]] JsonNode written_out(const JsonNode& goal) const;
  ExitUse read_exit(const JsonNode& goal);
  // Those that a goal names, by their own name or their layer's.
  [[nodiscard]] std::vector<const DrawnExit*> drawn_exits(const JsonNode& goal) const;
  // To the group's last stage.
  void add_drawn_exit(const DrawnExit& exit, Group& group);

  std::vector<DrawnExit> drawn_;
  std::map<std::string, JsonNode> declared_;
  std::map<std::string, std::uint32_t> by_name_, by_place_;
  std::vector<std::string> exit_names_;
};

// Refuses one that is not there at the start, or that would follow itself.
void check_quarries(const std::vector<Group>& groups);

}  // namespace throng::tools
