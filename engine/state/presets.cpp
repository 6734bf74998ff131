#include "engine/state/presets.h"

#include <array>

#include "engine/errors/refusal.h"
#include "engine/state/parameters.h"

namespace throng::engine {
namespace {

void third_person(throng_profile_def& def) {
  def.radius = 42;
  def.half_height = 96;
  def.face_movement = true;
  def.turn_rate = 540;
  def.jump_speed = 600;
  def.air_control = 0.2F;
}

// docs/pedestrians.md shows how it compares with measured people.
void pedestrian(throng_profile_def& def) {
  def.radius = 18.5F;
  def.half_height = 86;
  def.mass = 75;
  def.walk_speed = 134;
  def.max_accel = 600;
  def.step_height = 30;
  def.face_movement = true;
  def.avoidance = true;
  def.avoid_horizon = 0.5F;
  def.slows_in_crowds = true;
  def.time_gap = 0.79F;
  def.stair_up_factor = 0.46F;
  def.stair_down_factor = 0.52F;
}

// Real doors pass more than the IMO allows.
void pedestrian_imo(throng_profile_def& def) {
  pedestrian(def);
  def.radius = 20;
  def.time_gap = 1.8F;
}

struct Preset {
  const char* name;
  void (*apply)(throng_profile_def&);
};

constexpr std::array kPresets{Preset{"third_person", third_person}, Preset{"pedestrian", pedestrian},
                              Preset{"pedestrian_imo", pedestrian_imo}};

}  // namespace

const char* preset_at(std::size_t index) { return index < kPresets.size() ? kPresets[index].name : nullptr; }

throng_profile_def preset_named(std::string_view name) {
  for (const Preset& preset : kPresets) {
    if (name != preset.name) continue;
    throng_profile_def def = default_profile_def();
    preset.apply(def);
    return def;
  }
  throw Refusal("there is no preset named \"" + std::string(name) + "\"");
}

}  // namespace throng::engine
