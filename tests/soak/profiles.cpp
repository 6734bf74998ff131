#include "tests/soak/profiles.h"

#include "tests/soak/level.h"

namespace throng::soak {
namespace {

struct Range {
  const char* name;
  double least, most;
};

constexpr Range kRanges[] = {
    {"mass", 10, 500},           {"max_accel", 500, 20000},   {"walk_speed", 50, 3000},
    {"crouch_speed", 50, 600},   {"swim_speed", 50, 1000},    {"fly_speed", 50, 5000},
    {"min_analog_speed", 0, 50}, {"ground_friction", 0, 20},  {"air_friction", 0, 2},
    {"brake_walk", 0, 5000},     {"brake_fall", 0, 1000},     {"brake_fly", 0, 1000},
    {"step_height", 0, 90},      {"walkable_z", 0.3, 0.95},   {"perch_margin", 0, 30},
    {"catch_air_angle", 0, 60},  {"floor_gap", 0.5, 10},      {"max_depenetration", 0, 500},
    {"gravity_x", -300, 300},    {"gravity_scale", 0.2, 4},   {"jump_speed", 100, 1200},
    {"jump_hold", 0, 0.4},       {"air_control", 0, 1},       {"buoyancy", 0, 2},
    {"base_half_life", -1, 1},   {"turn_rate", -100, 900},    {"max_slice", 0.01, 0.2},
    {"time_gap", 0, 1},          {"stair_up_factor", 0.4, 1}, {"crouched_half_height", 0, 80}};

}  // namespace

throng_profile_def random_profile(Dice& dice, bool is_plain) {
  throng_profile_def def = throng_default_profile_def();
  const auto set = [&](const char* name, double value) {
    const Status status = Status::of(throng_set_parameter, &def, name, value);
    if (!status) throw Failure(Verdict::kRefused, status.reason());
  };
  const double oddity = is_plain ? 0.08 : 0.35;
  for (const Range& range : kRanges) {
    if (dice.chance(oddity)) set(range.name, dice.between(range.least, range.most));
  }
  for (std::size_t i = 0; const throng_parameter* parameter = throng_get_parameter(i); ++i) {
    if (parameter->kind == THRONG_PARAMETER_SWITCH && dice.chance(2 * oddity))
      set(parameter->name, dice.whole(0, 1));
  }
  if (dice.chance(0.7)) {
    set("radius", dice.spread(is_plain ? 18 : 6, 60));
    set("half_height", def.radius * dice.one_of({1, 1.5, 2.6, 4}));
  }
  if (dice.chance(oddity / 2)) def.step_height = 0;
  def.collide_characters = dice.chance(0.5);
  def.jump_count = static_cast<std::uint32_t>(dice.whole(1, 3));
  def.max_slices = static_cast<std::uint32_t>(dice.one_of({1, 8, 8, 20}));
  def.ignored_layers = dice.chance(0.3) ? 1U << kGhostLayer : 0;
  def.nav_cell = 25;
  return def;
}

throng_profile_def unhindered(throng_profile_def def) {
  def.collide_characters = def.avoidance = def.slows_in_crowds = false;
  def.leave_ledges = def.leave_ledges_crouched = true;
  def.time_gap = 0;
  return def;
}

}  // namespace throng::soak
