#include "tools/scenario/goal_reader.h"

#include <algorithm>

#include "tools/limits.h"
#include "tools/scenario/distribution_reader.h"

namespace throng::tools {
namespace {

// A crowd could not all pass within 20 cm of one point.
constexpr double kWaypointReach = 100;

double read_reach(const JsonNode& entry, double default_reach) {
  const auto reach = entry.find("reach");
  return reach ? reach->number(1, THRONG_MAX_COORDINATE) : default_reach;
}

throng_goal read_goal(const JsonNode& entry, double default_reach) {
  const auto point = entry.find("point");
  if (!point && entry.find("reach")) entry.refuse(R"("reach" describes a "point" or a "character")");
  const Bounds box = point
                         ? Bounds{point->vector(THRONG_MAX_COORDINATE), point->vector(THRONG_MAX_COORDINATE)}
                         : entry.require("box").box();
  if (!point && (box.low.x == box.high.x || box.low.y == box.high.y || box.low.z == box.high.z))
    entry.require("box").refuse("is flat, so no feet can be inside it");
  throng_goal goal{{}, {}, read_reach(entry, default_reach)};
  assign(goal.corner, box.low);
  assign(goal.opposite, box.high);
  return goal;
}

void add_stage(const std::vector<JsonNode>& entries, double default_reach, Group& group) {
  std::vector<throng_goal> goals;
  for (const JsonNode& entry : entries) {
    const auto kinds = {"point", "box", "character"};
    if (std::ranges::count_if(kinds, [&](const char* key) { return entry.find(key).has_value(); }) != 1)
      entry.refuse(R"(needs exactly one of "point", "box" and "character")");
    if (const auto id = entry.find("character")) {
      if (entries.size() > 1) entry.refuse(R"(a "character" must be the only goal in its list)");
      group.quarries[group.stages.size()] = {id->whole_number(UINT32_MAX), read_reach(entry, default_reach),
                                             id->place()};
    } else {
      goals.push_back(read_goal(entry, default_reach));
    }
  }
  group.stages.push_back(std::move(goals));
}

void allow_goal_keys(const JsonNode& goal) {
  goal.allow_keys({"point", "box", "character", "reach", "name", "from", "until"});
}

// The same text for the same place, however it is spelled.
std::string place_of_goal(const JsonNode& entry) {
  if (const auto id = entry.find("character")) return std::to_string(id->whole_number(UINT32_MAX));
  const throng_goal goal = read_goal(entry, 0);
  std::string text;
  for (const Vec3d& corner : {vector_of(goal.corner), vector_of(goal.opposite)}) {
    for (const double value : {corner.x, corner.y, corner.z}) text.append(number_text(value)).push_back(' ');
  }
  return text;
}

}  // namespace

GoalReader::GoalReader(const std::vector<JsonNode>& exits, std::vector<DrawnExit> drawn)
    : drawn_(std::move(drawn)) {
  for (const JsonNode& entry : exits) {
    allow_goal_keys(entry);
    const JsonNode name = entry.require("name");
    if (!declared_.emplace(name.name(), entry).second)
      name.refuse("an earlier exit is also called " + in_quotes(name.name()));
    if (!drawn_exits(name).empty())
      name.refuse("an exit in a drawing is also called " + in_quotes(name.name()));
    Group trial;
    add_stage({entry}, 0, trial);
    read_exit(entry);
  }
}

void GoalReader::read_stages(const JsonNode& entry, Group& group) {
  std::vector<JsonNode> stage;
  std::vector<const DrawnExit*> drawn;
  for (const JsonNode& waypoint : entry.elements_of("waypoints")) {
    waypoint.allow_keys({"point", "box", "character", "reach", "name", "wait"});
    if (const auto wait = waypoint.find("wait"))
      group.waits[group.stages.size()] = read_distribution(*wait, 0, THRONG_MAX_DELAY);
    stage = {waypoint};
    add_stage(stage, kWaypointReach, group);
  }
  if (const std::vector<JsonNode> goals = entry.elements_of("goals"); !goals.empty()) {
    if (goals.size() > kGoalLimit.most) entry.require("goals").refuse("goes " + past(kGoalLimit));
    stage.clear();
    for (const JsonNode& goal : goals) {
      const std::vector<const DrawnExit*> named = drawn_exits(goal);
      drawn.insert(drawn.end(), named.begin(), named.end());
      if (named.empty()) allow_goal_keys(stage.emplace_back(written_out(goal)));
    }
    if (!drawn.empty() && !stage.empty() && stage[0].find("character"))
      stage[0].refuse(R"(a "character" must be the only goal in its list)");
    add_stage(stage, 0, group);
  }
  if (!stage.empty() && stage[0].find("wait")) stage[0].refuse(R"("wait" needs "goals" to go on to)");
  for (const JsonNode& goal : stage) group.exits.push_back(read_exit(goal));
  for (const DrawnExit* exit : drawn) {
    add_drawn_exit(*exit, group);
    if (group.exits.size() > kGoalLimit.most) entry.require("goals").refuse("goes " + past(kGoalLimit));
  }
}

std::vector<const DrawnExit*> GoalReader::drawn_exits(const JsonNode& goal) const {
  if (!goal.is_text()) return {};
  const std::string name = lower_case(goal.text());
  std::vector<const DrawnExit*> named;
  for (const DrawnExit& exit : drawn_) {
    if (lower_case(exit.name) == name || lower_case(exit.layer) == name) named.push_back(&exit);
  }
  return named;
}

void GoalReader::add_drawn_exit(const DrawnExit& exit, Group& group) {
  const auto [known, is_new] = by_name_.emplace(exit.name, static_cast<std::uint32_t>(exit_names_.size()));
  if (is_new) exit_names_.push_back(exit.name);
  for (const Bounds& box : exit.boxes) {
    throng_goal& goal = group.stages.back().emplace_back();
    assign(goal.corner, box.low);
    assign(goal.opposite, box.high);
    group.exits.push_back({known->second});
  }
}

JsonNode GoalReader::written_out(const JsonNode& goal) const {
  if (!goal.is_text()) return goal;
  if (const auto found = declared_.find(goal.text()); found != declared_.end()) return found->second;
  if (declared_.empty() && drawn_.empty())
    goal.refuse("names the exit " + in_quotes(goal.text()) + R"(, but there are no "exits")");
  std::vector<std::string_view> names;
  for (const auto& [name, entry] : declared_) names.push_back(name);
  for (const DrawnExit& exit : drawn_) names.push_back(exit.name);
  goal.refuse(unknown_word("exit", goal.text(), names));
}

ExitUse GoalReader::read_exit(const JsonNode& goal) {
  const auto name = goal.find("name");
  const auto next = static_cast<std::uint32_t>(exit_names_.size());
  ExitUse use{(name ? by_name_.emplace(name->name(), next) : by_place_.emplace(place_of_goal(goal), next))
                  .first->second};
  if (use.exit == next) exit_names_.push_back(name ? name->name() : goal.route());
  if (const auto from = goal.find("from")) use.from = from->number(0, kMaxDuration);
  if (const auto until = goal.find("until")) use.until = until->number(use.from, kMaxDuration);
  if (use.is_timed() && goal.find("character"))
    goal.refuse(R"("from" and "until" describe a "point" or a "box")");
  return use;
}

void check_quarries(const std::vector<Group>& groups) {
  std::size_t starters = 0;
  for (const Group& group : groups) starters += group.rate ? 0 : group.count;
  std::string known =
      starters == 0 ? "nobody is there then" : "ids run from 0 to " + std::to_string(starters - 1);
  if (!groups.empty() && groups.back().rate)
    known += ", and those who enter from a source cannot be followed";
  std::size_t first_id = 0;
  for (const Group& group : groups) {
    for (const auto& [stage, quarry] : group.quarries) {
      const std::string id = std::to_string(quarry.id);
      if (quarry.id >= starters)
        throw BadInput(quarry.origin, ("there is no character " + id + " at the start; ").append(known));
      if (!group.rate && quarry.id >= first_id && quarry.id < first_id + group.count)
        throw BadInput(quarry.origin, "character " + id + (group.count > 1 ? " is in this crowd, and" : "") +
                                          " cannot follow itself");
    }
    first_id += group.count;
  }
}

}  // namespace throng::tools
