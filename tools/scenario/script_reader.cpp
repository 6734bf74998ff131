#include "tools/scenario/script_reader.h"

#include <algorithm>

#include "tools/names.h"

namespace throng::tools {
namespace {

constexpr double kMaxInput = 1e3;

// Sources that are given no id are numbered from here.
constexpr std::uint32_t kFirstUnnamedSource = 1U << 31;

enum class Form { kVector, kHeldVector, kHeldRate, kSwitch, kAngle, kWord };

// A key that writes one field.
struct Key {
  const char* name;
  throng_field field;
  Form form;
  double most = 0;
  std::span<const std::string_view> words{};
};

// Those of one command take effect in this order.
constexpr std::array kKeys{
    Key{"teleport", THRONG_POSITION, Form::kVector, THRONG_MAX_COORDINATE},
    Key{"mode", THRONG_MODE, Form::kWord, 0, kModeNames},
    Key{"yaw", THRONG_YAW, Form::kAngle},
    Key{"velocity", THRONG_VELOCITY, Form::kVector, THRONG_MAX_SPEED},
    Key{"velocity_change", THRONG_VELOCITY_CHANGE, Form::kVector, THRONG_MAX_SPEED},
    Key{"impulse", THRONG_IMPULSE, Form::kVector, THRONG_MAX_FORCE},
    Key{"launch", THRONG_LAUNCH, Form::kVector, THRONG_MAX_SPEED},
    Key{"jump", THRONG_JUMP, Form::kSwitch},
    Key{"crouch", THRONG_CROUCH, Form::kSwitch},
    Key{"control_yaw", THRONG_CONTROL_YAW, Form::kAngle},
    Key{"control_pitch", THRONG_CONTROL_PITCH, Form::kAngle},
    Key{"aim", THRONG_AIMING, Form::kSwitch},
    Key{"gait", THRONG_GAIT, Form::kWord, 0, kGaitNames},
    Key{"rotation_mode", THRONG_ROTATION_MODE, Form::kWord, 0, kRotationNames},
    Key{"view_mode", THRONG_FIRST_PERSON, Form::kWord, 0, kViewNames},
    Key{"leading_foot", THRONG_RIGHT_FOOT_LEADS, Form::kWord, 0, kFootNames},
    Key{"ragdoll", THRONG_RAGDOLL, Form::kSwitch},
    Key{"move", THRONG_MOVE_INPUT, Form::kHeldVector, kMaxInput},
    Key{"request_velocity", THRONG_REQUEST_VELOCITY, Form::kHeldVector, THRONG_MAX_SPEED},
    Key{"force", THRONG_FORCE, Form::kHeldVector, THRONG_MAX_FORCE},
    Key{"root_motion", THRONG_ROOT_TRANSLATION, Form::kHeldRate, THRONG_MAX_SPEED},
};

void read_setting(const JsonNode& node, const Key& key, double tick_rate, Command& command) {
  const auto set_number = [&](double number) { command.once.push_back({key.field, Vec3d{number, 0, 0}}); };
  switch (key.form) {
    case Form::kVector: return command.once.push_back({key.field, node.vector(key.most)});
    case Form::kSwitch: return set_number(node.boolean() ? 1 : 0);
    case Form::kAngle: return set_number(node.degrees());
    case Form::kWord: return set_number(static_cast<double>(node.one_of(key.name, key.words)));
    case Form::kHeldVector:
    case Form::kHeldRate:
      const double scale = key.form == Form::kHeldRate ? 1 / tick_rate : 1;
      command.held.push_back(
          {key.field,
           node.is_null() ? std::nullopt : std::optional(node.vector(key.most / max(scale, 1.0)) * scale)});
  }
}

KnockBack read_knock_back(const JsonNode& entry) {
  entry.allow_keys({"direction", "distance", "time"});
  const Vec3d direction = unit(entry.require("direction").vector(THRONG_MAX_COORDINATE));
  if (direction == Vec3d{}) entry.require("direction").refuse("must not be zero");
  const double seconds = entry.require("time").number(THRONG_MIN_DURATION, kMaxDuration);
  return {direction * entry.require("distance").number(0, THRONG_MAX_SPEED * seconds / 2), seconds};
}

void read_finish(const JsonNode& entry, throng_motion_def& def) {
  if (const auto velocity = entry.find("finish_velocity")) {
    if (entry.find("finish_speed"))
      entry.refuse(R"(takes "finish_velocity" or "finish_speed", but not both)");
    def.finish = THRONG_FINISH_SET;
    assign(def.finish_velocity, narrow(velocity->vector(THRONG_MAX_SPEED)));
  } else if (entry.find("finish_speed")) {
    def.finish = THRONG_FINISH_CAP;
    entry.read_float("finish_speed", def.finish_speed, 0, THRONG_MAX_SPEED);
  }
}

std::vector<throng_curve_key> read_curve(const JsonNode& entry) {
  std::vector<throng_curve_key> curve;
  for (const JsonNode& key : entry.elements_of("curve")) {
    const std::vector<JsonNode> pair = key.elements();
    if (pair.size() != 2) key.refuse("must be two numbers, [time, value]");
    if (curve.size() == THRONG_MAX_CURVE_KEYS)
      key.refuse("is past the limit of " + std::to_string(curve.size()) + " keys");
    const auto time = static_cast<float>(pair[0].number(0, kMaxDuration));
    if (!curve.empty() && time < curve.back().time) key.refuse("is earlier than the key before it");
    curve.push_back(
        {time, static_cast<float>(pair[1].number(-THRONG_MAX_CURVE_VALUE, THRONG_MAX_CURVE_VALUE))});
  }
  return curve;
}

Source read_source(const JsonNode& entry, std::uint32_t unnamed_id) {
  entry.allow_keys({"kind", "id", "priority", "duration", "additive", "ignore_z", "velocity", "target",
                    "strength", "radius", "height", "yaw_rate", "curve", "finish_velocity", "finish_speed"});
  throng_motion_def def = throng_default_motion_def();
  def.kind = static_cast<throng_motion_kind>(entry.require("kind").one_of("kind", kMotionNames));
  const auto id = entry.find("id");
  def.id = id ? static_cast<std::uint32_t>(id->whole_number(kFirstUnnamedSource - 1)) : unnamed_id;
  if (const auto priority = entry.find("priority")) def.priority = priority->integer();
  if (const auto additive = entry.find("additive")) def.additive = additive->boolean();
  if (const auto ignore_z = entry.find("ignore_z")) def.ignores_z = ignore_z->boolean();

  const bool follows_path = def.kind == THRONG_MOTION_MOVE_TO || def.kind == THRONG_MOTION_JUMP_ARC;
  def.duration = static_cast<float>(
      entry.require("duration").number(follows_path ? THRONG_MIN_DURATION : -kMaxDuration, kMaxDuration));
  if (def.kind == THRONG_MOTION_CONSTANT) {
    assign(def.velocity, narrow(entry.require("velocity").vector(THRONG_MAX_SPEED)));
  } else {
    assign(def.target, entry.require("target").vector(THRONG_MAX_COORDINATE));
  }
  if (def.kind == THRONG_MOTION_RADIAL) {
    def.strength = static_cast<float>(entry.require("strength").number(-THRONG_MAX_SPEED, THRONG_MAX_SPEED));
    def.radius = static_cast<float>(entry.require("radius").number(1, THRONG_MAX_COORDINATE));
  }
  entry.read_float("height", def.height, -THRONG_MAX_SWEEP, THRONG_MAX_SWEEP);
  entry.read_float("yaw_rate", def.yaw_rate, -THRONG_MAX_RATE, THRONG_MAX_RATE);
  read_finish(entry, def);
  return {def, read_curve(entry)};
}

}  // namespace

std::vector<Command> read_script(const JsonNode& owner, double tick_rate) {
  std::vector<std::string_view> known{"at", "knock_back", "source", "stop_source"};
  for (const Key& key : kKeys) known.emplace_back(key.name);
  std::vector<Command> script;
  for (const JsonNode& entry : owner.elements_of("script")) {
    entry.allow_keys(known);
    Command& command = script.emplace_back();
    command.origin = entry.place();
    if (const auto at = entry.find("at")) command.at = at->number(0, kMaxDuration);
    for (const Key& key : kKeys) {
      if (const auto node = entry.find(key.name)) read_setting(*node, key, tick_rate, command);
    }
    if (const auto knock = entry.find("knock_back")) command.knock_back = read_knock_back(*knock);
    if (const auto source = entry.find("source"))
      command.source = read_source(*source, kFirstUnnamedSource + static_cast<std::uint32_t>(script.size()));
    if (const auto id = entry.find("stop_source"))
      command.stop_source = id->whole_number(kFirstUnnamedSource - 1);
  }
  std::ranges::stable_sort(script, {}, &Command::at);
  return script;
}

}  // namespace throng::tools
