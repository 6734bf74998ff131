#include "tools/scenario/crowd_reader.h"

#include <algorithm>

#include "tools/limits.h"
#include "tools/names.h"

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
    entry.allow_keys({"point", "box", "character", "reach"});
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

throng_distribution read_distribution(const JsonNode& node, double least, double most) {
  if (node.is_number()) return {node.number(least, most), node.number(least, most), 0, 0};
  node.allow_keys({"min", "max", "mean", "deviation"});
  throng_distribution distribution{node.require("min").number(least, most), 0, 0, 0};
  distribution.most = node.require("max").number(distribution.least, most);
  if (node.find("mean") || node.find("deviation")) {
    distribution.mean = node.require("mean").number(distribution.least, distribution.most);
    distribution.deviation = node.require("deviation").number(1e-6, most);
  }
  return distribution;
}

}  // namespace

void read_journey(const JsonNode& entry, Group& group) {
  for (const JsonNode& waypoint : entry.elements_of("waypoints"))
    add_stage({waypoint}, kWaypointReach, group);
  const std::vector<JsonNode> goals = entry.elements_of("goals");
  if (goals.size() > kGoalLimit.most) entry.require("goals").refuse("goes " + past(kGoalLimit));
  if (!goals.empty()) add_stage(goals, 0, group);
  if (const auto arrival = entry.find("on_arrival"))
    group.leaves = arrival->one_of("on_arrival", words("stop", "leave")) == 1;
  if (const auto speed = entry.find("speed")) group.speed = read_distribution(*speed, 1e-3, THRONG_MAX_SPEED);
  if (const auto delay = entry.find("start_delay"))
    group.start_delay = read_distribution(*delay, 0, THRONG_MAX_DELAY);
  if (group.stages.empty() && group.start_delay)
    entry.refuse(R"("start_delay" needs "goals" to set off for)");
  if (!group.stages.empty() && entry.find("wander"))
    entry.refuse(R"(takes "goals" or "wander", but not both)");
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

Measure read_measure(const JsonNode& entry) {
  entry.allow_keys({"name", "line", "area", "from", "until"});
  const auto line = entry.find("line");
  if (line.has_value() == entry.find("area").has_value())
    entry.refuse(R"(needs exactly one of "line" and "area")");
  Measure measure{entry.require("name").text(), (line ? *line : entry.require("area")).box(),
                  line.has_value()};
  if (line) {
    const std::vector<JsonNode> ends = line->elements();
    measure.place = {ends[0].vector(THRONG_MAX_COORDINATE), ends[1].vector(THRONG_MAX_COORDINATE)};
  }
  const Vec3d size = measure.place.high - measure.place.low;
  if (line ? flat(size) == Vec3d{} : size.x * size.y == 0) entry.refuse("has no extent, seen from above");
  if (const auto from = entry.find("from")) measure.from = from->number(0, kMaxDuration);
  if (const auto until = entry.find("until")) measure.until = until->number(measure.from, kMaxDuration);
  return measure;
}

}  // namespace throng::tools
