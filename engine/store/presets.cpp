#include "engine/store/presets.h"

#include <array>

#include "engine/refusal.h"
#include "engine/store/parameters.h"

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

struct Preset {
  const char* name;
  void (*apply)(throng_profile_def&);
};

constexpr std::array kPresets{Preset{"third_person", third_person}};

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
