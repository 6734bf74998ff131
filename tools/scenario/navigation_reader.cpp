#include "tools/scenario/navigation_reader.h"

#include <algorithm>

#include "simd/angles.h"
#include "tools/names.h"
#include "tools/scenario/level_reader.h"

namespace throng::tools {
namespace {

void read_cost_and_closed(const JsonNode& entry, float& cost, bool& closed) {
  entry.read_float("cost", cost, 1, THRONG_MAX_AREA_COST);
  if (const auto node = entry.find("closed")) closed = node->boolean();
}

// Each change keeps from the one before it whatever it does not set.
std::vector<AreaChange> read_area_script(const JsonNode& owner, AreaChange state) {
  std::vector<std::pair<double, JsonNode>> commands;
  for (const JsonNode& entry : owner.elements_of("script")) {
    entry.allow_keys({"at", "cost", "closed"});
    if (!entry.find("cost") && !entry.find("closed")) entry.refuse(R"(needs "cost" or "closed")");
    const auto at = entry.find("at");
    commands.emplace_back(at ? at->number(0, kMaxDuration) : 0, entry);
  }
  std::ranges::stable_sort(commands, {}, &std::pair<double, JsonNode>::first);
  std::vector<AreaChange> script;
  for (const auto& [at, entry] : commands) {
    state.at = at;
    read_cost_and_closed(entry, state.cost, state.closed);
    script.push_back(state);
  }
  return script;
}

}  // namespace

Link read_link(const JsonNode& entry) {
  entry.allow_keys({"kind", "from", "to", "climb_speed", "penalty", "jumps_back"});
  throng_link_def def = throng_default_link_def();
  const auto kind = entry.find("kind");
  const bool is_ladder = kind && kLinkNames.at(kind->one_of("kind", kLinkNames)) == "ladder";
  def.kind = is_ladder ? THRONG_TRAVEL_LADDER : THRONG_TRAVEL_JUMP;
  assign(def.from, entry.require("from").vector(THRONG_MAX_COORDINATE));
  assign(def.to, entry.require("to").vector(THRONG_MAX_COORDINATE));
  if (vector_of(def.from) == vector_of(def.to)) entry.refuse(R"("from" and "to" are the same place)");
  if (!is_ladder && entry.find("climb_speed")) entry.refuse(R"("climb_speed" describes a "ladder")");
  entry.read_float("climb_speed", def.climb_speed, 1, THRONG_MAX_SPEED);
  entry.read_float("penalty", def.penalty, 0, THRONG_MAX_SWEEP);
  if (const auto back = entry.find("jumps_back")) {
    if (is_ladder) entry.refuse(R"("jumps_back" describes a "jump"; a ladder always leads both ways)");
    def.jumps_back = back->boolean();
  }
  return {def, entry.place()};
}

Area read_area(const JsonNode& entry) {
  entry.allow_keys({"box", "position", "yaw", "cost", "closed", "script"});
  throng_area_def def = throng_default_area_def();
  read_cost_and_closed(entry, def.cost, def.closed);
  std::vector<AreaChange> script = read_area_script(entry, {0, def.cost, def.closed});
  read_upright_box(entry, def);
  return {def, std::move(script), entry.place()};
}

Area area_closed_by(const Gate& gate) {
  constexpr double kHalfDepth = 0.5;  // cm
  const Vec3d from = vector_of(gate.def.from);
  const Vec3d span = vector_of(gate.def.to) - from;
  throng_area_def def = throng_default_area_def();
  assign(def.position, from);
  def.yaw = static_cast<float>(heading_of(span));
  assign(def.corner, Vec3d{0, -kHalfDepth, min(span.z, 0.0)});
  // Ground at the gate's very height passes over it.
  assign(def.opposite, Vec3d{length(flat(span)), kHalfDepth, max(span.z, 0.0) + gate.def.height - 1});
  def.closed = true;
  return {def, {}, gate.origin};
}

}  // namespace throng::tools
