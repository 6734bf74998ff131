#include "tools/scenario/scenario_reader.h"

#include <algorithm>

#include "tools/import/spawn_file.h"
#include "tools/messages.h"
#include "tools/scenario/level_reader.h"
#include "tools/scenario/profile_reader.h"

namespace throng::tools {
namespace {

constexpr double kMaxTickRate = 1e5;
constexpr double kMaxInput = 1e3;

// The profiles' names, in the order of Scenario::profiles.
using ProfileNames = std::vector<std::string>;

Command read_command(const JsonNode& entry) {
  entry.allow_keys({"at", "move", "request_velocity", "jump", "control_yaw", "velocity", "teleport"});
  Command command;
  if (const auto at = entry.find("at")) command.at = at->number(0, kMaxDuration);
  if (const auto move = entry.find("move")) command.move = move->vector(kMaxInput);
  if (const auto request = entry.find("request_velocity")) {
    command.request_velocity.emplace(request->is_null() ? std::nullopt
                                                        : std::optional(request->vector(THRONG_MAX_SPEED)));
  }
  if (const auto jump = entry.find("jump")) command.jump = jump->boolean();
  if (const auto yaw = entry.find("control_yaw")) command.control_yaw = yaw->degrees();
  if (const auto velocity = entry.find("velocity")) command.velocity = velocity->vector(THRONG_MAX_SPEED);
  if (const auto teleport = entry.find("teleport"))
    command.teleport = teleport->vector(THRONG_MAX_COORDINATE);
  return command;
}

std::size_t read_profile_name(const JsonNode& node, const ProfileNames& names) {
  const auto found = std::ranges::find(names, node.text());
  if (found == names.end()) {
    node.refuse(
        unknown_word("profile", node.text(), std::vector<std::string_view>(names.begin(), names.end())));
  }
  return static_cast<std::size_t>(found - names.begin());
}

// What characters and crowds have in common.
Group read_group(const JsonNode& entry, const ProfileNames& names) {
  Group group;
  group.origin = entry.place();
  if (const auto profile = entry.find("profile")) group.profile = read_profile_name(*profile, names);
  if (const auto yaw = entry.find("yaw")) group.yaw = yaw->degrees();
  for (const JsonNode& command : entry.elements_of("script")) group.script.push_back(read_command(command));
  std::ranges::stable_sort(group.script, {}, &Command::at);
  return group;
}

Group read_character(const JsonNode& entry, const ProfileNames& names) {
  entry.allow_keys({"position", "yaw", "profile", "script"});
  Group character = read_group(entry, names);
  const auto position = entry.find("position");
  character.places = {position ? position->vector(THRONG_MAX_COORDINATE) : Vec3d{}};
  return character;
}

void read_spawn(const JsonNode& spawn, Group& crowd) {
  spawn.allow_keys({"box", "seed", "file", "units", "up"});
  if (const auto seed = spawn.find("seed")) crowd.spawn_seed = seed->whole_number(UINT64_MAX);
  if (const auto box = spawn.find("box")) crowd.spawn_box = box->box();
  const auto file = spawn.find("file");
  if (!file) {
    if (spawn.find("units") || spawn.find("up"))
      spawn.refuse(R"("units" and "up" describe a "file"; a box is in centimetres)");
    return;
  }
  if (crowd.spawn_box) spawn.refuse(R"(takes a "file" or a "box", but not both)");
  crowd.places = read_spawn_file(file->path(), spawn.axes());
  if (crowd.places.size() < crowd.count) {
    file->refuse(file->path().string() + " has " + count_text(crowd.places.size()) +
                 " places, but the crowd needs " + count_text(crowd.count));
  }
  crowd.places.resize(crowd.count);
}

Group read_crowd(const JsonNode& entry, const ProfileNames& names) {
  entry.allow_keys({"count", "spawn", "wander", "yaw", "profile", "script"});
  Group crowd = read_group(entry, names);
  crowd.count = entry.require("count").whole_number(THRONG_MAX_CHARACTERS);
  if (const auto spawn = entry.find("spawn")) read_spawn(*spawn, crowd);
  if (const auto wander = entry.find("wander")) {
    wander->allow_keys({"seed"});
    const auto seed = wander->find("seed");
    crowd.wander_seed = seed ? seed->whole_number(UINT64_MAX) : 0;
  }
  return crowd;
}

ProfileNames read_profiles(const std::optional<JsonNode>& profiles, Scenario& scenario) {
  ProfileNames names{"default"};
  if (!profiles) return names;
  for (const std::string& name : profiles->keys()) {
    const throng_profile_def def = read_profile(profiles->require(name));
    if (name == names[0]) {
      scenario.profiles[0] = def;
    } else {
      names.push_back(name);
      scenario.profiles.push_back(def);
    }
  }
  return names;
}

}  // namespace

Scenario read_scenario(const std::filesystem::path& file) {
  const JsonNode root = JsonNode::read(file);
  root.allow_keys({"tick_rate", "duration", "kill_z", "level", "profiles", "characters", "crowds"});
  Scenario scenario;
  scenario.duration = root.require("duration").number(0, kMaxDuration);
  if (const auto rate = root.find("tick_rate"))
    scenario.tick_rate = rate->number(1 / THRONG_MAX_STEP, kMaxTickRate);
  if (const auto kill_z = root.find("kill_z"))
    scenario.kill_z = kill_z->number(-THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
  const ProfileNames names = read_profiles(root.find("profiles"), scenario);
  for (const JsonNode& entry : root.elements_of("characters"))
    scenario.groups.push_back(read_character(entry, names));
  for (const JsonNode& entry : root.elements_of("crowds"))
    scenario.groups.push_back(read_crowd(entry, names));
  for (const JsonNode& entry : root.require("level").elements()) scenario.level.push_back(read_body(entry));
  return scenario;
}

Scenario wandering_crowd(Body level, std::size_t count) {
  constexpr double kSeconds = 10;
  constexpr double kFallBeforeRespawn = 500;
  Scenario scenario;
  scenario.duration = kSeconds;
  scenario.kill_z = level.mesh.bounds().low.z - kFallBeforeRespawn;
  Group& crowd = scenario.groups.emplace_back();
  crowd.count = count;
  crowd.wander_seed = 0;
  crowd.origin = level.origin;
  scenario.level.push_back(std::move(level));
  return scenario;
}

}  // namespace throng::tools
