#include "tools/scenario/scenario_reader.h"

#include <algorithm>

#include "tools/import/spawn_file.h"
#include "tools/limits.h"
#include "tools/messages.h"
#include "tools/scenario/crowd_reader.h"
#include "tools/scenario/goal_reader.h"
#include "tools/scenario/level_reader.h"
#include "tools/scenario/navigation_reader.h"
#include "tools/scenario/profile_reader.h"
#include "tools/scenario/script_reader.h"
#include "tools/simulation/saved_run.h"

namespace throng::tools {
namespace {

constexpr double kMaxTickRate = 1e5;

// What the rest of the file has said.
struct Context {
  std::vector<std::string_view> profile_names;  // in the order of Scenario::profiles
  double tick_rate;
  GoalReader& goals;
  const std::map<std::string, Mesh>& starts;  // by layer
};

// What characters and crowds have in common.
Group read_group(const JsonNode& entry, const Context& context) {
  Group group;
  group.origin = entry.place();
  group.name = entry.find("name") ? entry.require("name").name() : entry.route();
  if (const auto profile = entry.find("profile"))
    group.profile = profile->one_of("profile", context.profile_names);
  if (const auto yaw = entry.find("yaw")) group.yaw = yaw->degrees();
  group.script = read_script(entry, context.tick_rate);
  context.goals.read_stages(entry, group);
  read_journey(entry, group);
  return group;
}

Group read_character(const JsonNode& entry, const Context& context) {
  entry.allow_keys({"name", "party", "position", "yaw", "profile", "script", "goals", "waypoints",
                    "on_arrival", "speed", "start_delay"});
  Group character = read_group(entry, context);
  const auto position = entry.find("position");
  character.places = {position ? position->vector(THRONG_MAX_COORDINATE) : Vec3d{}};
  return character;
}

std::vector<Group> read_characters(const std::vector<JsonNode>& entries, const Context& context) {
  std::vector<Group> characters;
  std::map<std::string, std::size_t> first_of_party;
  for (const JsonNode& entry : entries) {
    Group character = read_character(entry, context);
    if (const auto party = entry.find("party"))
      character.party = first_of_party.emplace(party->name(), characters.size()).first->second;
    characters.push_back(std::move(character));
  }
  return characters;
}

void read_spawn_layer(const JsonNode& layer, const Context& context, Group& crowd) {
  std::vector<std::string_view> names;
  for (const auto& [name, floor] : context.starts) {
    if (lower_case(name) == lower_case(layer.text())) crowd.spawn_floor.add(floor);
    names.push_back(name);
  }
  if (names.empty()) layer.refuse(R"(needs a .dxf plan with "starts" among its "layers")");
  if (crowd.spawn_floor.indices.empty()) layer.refuse(unknown_word("starting layer", layer.text(), names));
  constexpr Vec3d kAboutFloor{0, 0, 10};  // cm
  const Bounds all = crowd.spawn_floor.bounds();
  if (!crowd.spawn_box) crowd.spawn_box = {all.low - kAboutFloor, all.high + kAboutFloor};
}

void read_spawn(const JsonNode& spawn, const Context& context, Group& crowd) {
  spawn.allow_keys({"box", "layer", "seed", "file", "units", "up"});
  if (const auto seed = spawn.find("seed")) crowd.spawn_seed = seed->whole_number(UINT64_MAX);
  if (const auto box = spawn.find("box")) crowd.spawn_box = box->box();
  const auto file = spawn.find("file");
  if (const auto layer = spawn.find("layer")) {
    if (file) spawn.refuse(R"(takes a "file" or a "layer", but not both)");
    read_spawn_layer(*layer, context, crowd);
  }
  if (!file) {
    if (spawn.find("units") || spawn.find("up"))
      spawn.refuse(R"("units" and "up" describe a "file"; a box is in centimetres)");
    return;
  }
  if (crowd.spawn_box) spawn.refuse(R"(takes a "file" or a "box", but not both)");
  crowd.places = read_spawn_file(file->path(), spawn.axes());
  if (crowd.places.empty() && crowd.count > 0)
    file->refuse(printable(file->path().string()) + " has no places");
  if (crowd.rate) return;
  if (crowd.places.size() < crowd.count) {
    file->refuse(file->path().string() + " has " + count_text(crowd.places.size()) +
                 " places, but the crowd needs " + count_text(crowd.count));
  }
  crowd.places.resize(crowd.count);
}

Group read_crowd(const JsonNode& entry, const Context& context) {
  entry.allow_keys({"name", "party_size", "count", "spawn", "wander", "yaw", "profile", "script", "goals",
                    "waypoints", "on_arrival", "speed", "start_delay"});
  Group crowd = read_group(entry, context);
  crowd.count = entry.require("count").whole_number(THRONG_MAX_CHARACTERS);
  if (const auto spawn = entry.find("spawn")) read_spawn(*spawn, context, crowd);
  if (const auto size = entry.find("party_size")) crowd.party_size = read_party_size(*size);
  if (const auto wander = entry.find("wander")) {
    wander->allow_keys({"seed"});
    const auto seed = wander->find("seed");
    crowd.wander_seed = seed ? seed->whole_number(UINT64_MAX) : 0;
  }
  return crowd;
}

Group read_source(const JsonNode& entry, const Context& context) {
  entry.allow_keys({"name", "rate", "count", "from", "spawn", "yaw", "profile", "goals", "waypoints",
                    "on_arrival", "speed", "start_delay"});
  Group source = read_group(entry, context);
  source.rate = entry.require("rate").number(0, THRONG_MAX_CHARACTERS);
  source.count = entry.find("count") ? entry.require("count").whole_number(THRONG_MAX_CHARACTERS)
                                     : THRONG_MAX_CHARACTERS;
  if (const auto from = entry.find("from")) source.from = from->number(0, THRONG_MAX_DELAY);
  read_spawn(entry.require("spawn"), context, source);
  return source;
}

void read_profiles(const JsonNode& profiles, Scenario& scenario) {
  std::vector<std::string>& names = scenario.profile_names;
  for (const std::string& name : profiles.keys()) {
    const throng_profile_def def = read_profile(profiles.require(name));
    if (name == names[0]) {
      scenario.profiles[0] = def;
    } else {
      names.push_back(name);
      scenario.profiles.push_back(def);
    }
  }
}

}  // namespace

Scenario read_scenario(const std::filesystem::path& file) { return read_scenario(JsonNode::read(file)); }

Scenario read_scenario(const JsonNode& root) {
  root.allow_keys({"tick_rate", "duration", "kill_z", "level", "volumes", "profiles", "characters", "crowds",
                   "sources", "measures", "links", "areas", "navigation", "exits", "gates"});
  Scenario scenario;
  scenario.duration = root.require("duration").number(0, kMaxDuration);
  if (const auto rate = root.find("tick_rate"))
    scenario.tick_rate = rate->number(1 / THRONG_MAX_STEP, kMaxTickRate);
  if (const auto kill_z = root.find("kill_z"))
    scenario.kill_z = kill_z->number(-THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
  if (const auto profiles = root.find("profiles")) read_profiles(*profiles, scenario);
  // The level is slow to read, so it comes last unless it has places that others may name.
  const bool has_layers = std::ranges::any_of(
      root.elements_of("level"), [](const JsonNode& entry) { return entry.find("layers").has_value(); });
  if (has_layers) scenario.level = read_level(root.require("level"));
  const DrawnPlaces drawn = drawn_places_of(scenario.level);
  GoalReader goals(root.elements_of("exits"), drawn.exits);
  const Context context{{scenario.profile_names.begin(), scenario.profile_names.end()},
                        scenario.tick_rate,
                        goals,
                        drawn.starts};
  scenario.groups = read_characters(root.elements_of("characters"), context);
  std::uint64_t characters = scenario.groups.size();
  for (const JsonNode& entry : root.elements_of("crowds")) {
    characters += scenario.groups.emplace_back(read_crowd(entry, context)).count;
    if (characters > kCharacterLimit.most)
      entry.require("count").refuse("takes the scenario " + past(kCharacterLimit));
  }
  for (const JsonNode& entry : root.elements_of("sources"))
    scenario.groups.push_back(read_source(entry, context));
  check_quarries(scenario.groups);
  scenario.exit_names = goals.exit_names();
  for (const JsonNode& entry : root.elements_of("measures")) scenario.measures.push_back(read_measure(entry));
  for (const JsonNode& entry : root.elements_of("gates")) add_gate(entry, scenario);
  for (const JsonNode& entry : root.elements_of("volumes")) scenario.volumes.push_back(read_volume(entry));
  for (const JsonNode& entry : root.elements_of("links")) scenario.links.push_back(read_link(entry));
  for (const JsonNode& entry : root.elements_of("areas")) scenario.areas.push_back(read_area(entry));
  // A scenario cannot open a gate, so nobody should wait at a shut one. These come last, to outrank the
  // others.
  for (const Gate& gate : scenario.gates) {
    if (gate.def.rate == 0) scenario.areas.push_back(area_closed_by(gate));
  }
  if (const auto bake = root.find("navigation")) scenario.navigation = {bake->possible_path(), bake->place()};
  if (!has_layers) scenario.level = read_level(root.require("level"));
  for (const std::string& key : root.keys()) {
    if (key != "duration" && key != "navigation")
      scenario.digests.push_back({key, saved_run_digest(root.require(key).dump())});
  }
  scenario.files = root.files_named();
  return scenario;
}

}  // namespace throng::tools
