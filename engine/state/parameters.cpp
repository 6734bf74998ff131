#include "engine/state/parameters.h"

#include <array>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <type_traits>

#include "engine/errors/refusal.h"
#include "engine/state/units.h"

namespace throng::engine {
namespace {

struct Parameter {
  throng_parameter facts;
  std::size_t offset;
  double initial;
  bool has_length;  // in its unit, as a speed or a force has too
};

template <class T>
constexpr throng_parameter_kind kKindOf = std::is_same_v<T, float>  ? THRONG_PARAMETER_REAL
                                          : std::is_same_v<T, bool> ? THRONG_PARAMETER_SWITCH
                                                                    : THRONG_PARAMETER_COUNT;

#define THRONG_MEMBER(name, least, most) \
  {#name, kKindOf<decltype(throng_profile_def::name)>, least, most}, offsetof(throng_profile_def, name)
#define THRONG_PARAMETER(name, initial, least, most) \
  Parameter { THRONG_MEMBER(name, least, most), initial, false }
#define THRONG_LENGTH(name, initial, least, most) \
  Parameter { THRONG_MEMBER(name, least, most), initial, true }

constexpr double kMaxAccel = 1e9;

constexpr std::array kParameters{
    THRONG_LENGTH(radius, 34, 1, THRONG_MAX_SIZE),
    THRONG_LENGTH(half_height, 88, 1, THRONG_MAX_SIZE),
    THRONG_LENGTH(crouched_half_height, 40, 0, THRONG_MAX_SIZE),
    THRONG_PARAMETER(mass, 100, 0x1p-10, 1e9),
    THRONG_LENGTH(max_accel, 2048, 0, kMaxAccel),
    THRONG_PARAMETER(force_max_accel, 0, 0, 1),
    THRONG_LENGTH(walk_speed, 600, 0, THRONG_MAX_SPEED),
    THRONG_LENGTH(crouch_speed, 300, 0, THRONG_MAX_SPEED),
    THRONG_LENGTH(swim_speed, 300, 0, THRONG_MAX_SPEED),
    THRONG_LENGTH(fly_speed, 600, 0, THRONG_MAX_SPEED),
    THRONG_LENGTH(min_analog_speed, 0, 0, THRONG_MAX_SPEED),
    THRONG_PARAMETER(ground_friction, 8, 0, THRONG_MAX_RATE),
    THRONG_PARAMETER(air_friction, 0, 0, THRONG_MAX_RATE),
    THRONG_PARAMETER(fluid_friction, 0.3, 0, THRONG_MAX_RATE),
    THRONG_PARAMETER(fluid_drag, 1, 0, 1),
    THRONG_LENGTH(brake_walk, 2048, -kMaxAccel, kMaxAccel),
    THRONG_LENGTH(brake_fall, 0, -kMaxAccel, kMaxAccel),
    THRONG_LENGTH(brake_swim, 0, -kMaxAccel, kMaxAccel),
    THRONG_LENGTH(brake_fly, 0, -kMaxAccel, kMaxAccel),
    THRONG_PARAMETER(separate_brake_friction, 0, 0, 1),
    THRONG_PARAMETER(brake_friction, 0, -THRONG_MAX_RATE, THRONG_MAX_RATE),
    THRONG_PARAMETER(brake_factor, 2, -THRONG_MAX_RATE, THRONG_MAX_RATE),
    THRONG_PARAMETER(brake_substep, 1.0 / 33, 0, THRONG_MAX_STEP),
    THRONG_PARAMETER(request_uses_accel, 1, 0, 1),
    THRONG_LENGTH(step_height, 45, 0, THRONG_MAX_SIZE),
    THRONG_PARAMETER(walkable_z, 0.71, 0, 1),
    THRONG_PARAMETER(keep_horizontal_speed, 1, 0, 1),
    THRONG_PARAMETER(leave_ledges, 1, 0, 1),
    THRONG_PARAMETER(leave_ledges_crouched, 0, 0, 1),
    THRONG_LENGTH(perch_margin, 0, 0, THRONG_MAX_SIZE),
    THRONG_LENGTH(perch_extra, 40, 0, THRONG_MAX_SIZE),
    THRONG_PARAMETER(catch_air_angle, 0, 0, 180),
    THRONG_LENGTH(floor_gap, 2.15, 0.5, 10),
    THRONG_LENGTH(max_depenetration, 500, 0, THRONG_MAX_SIZE),
    THRONG_LENGTH(gravity_x, 0, -THRONG_MAX_RATE, THRONG_MAX_RATE),
    THRONG_LENGTH(gravity_y, 0, -THRONG_MAX_RATE, THRONG_MAX_RATE),
    THRONG_LENGTH(gravity_z, -980, -THRONG_MAX_RATE, THRONG_MAX_RATE),
    THRONG_PARAMETER(gravity_scale, 1, -1000, 1000),
    THRONG_LENGTH(terminal_speed, 4000, 0, THRONG_MAX_SPEED),
    THRONG_LENGTH(jump_speed, 420, 0, THRONG_MAX_SPEED),
    THRONG_PARAMETER(jump_hold, 0, 0, 1000),
    THRONG_PARAMETER(jump_count, 1, 0, 255),
    THRONG_PARAMETER(gravity_while_jumping, 1, 0, 1),
    THRONG_PARAMETER(air_control, 0.05, 0, 1000),
    THRONG_PARAMETER(air_boost, 2, 0, 1000),
    THRONG_LENGTH(air_boost_below, 25, 0, THRONG_MAX_SPEED),
    THRONG_PARAMETER(buoyancy, 1, 0, 1000),
    THRONG_LENGTH(water_exit_speed, 420, 0, THRONG_MAX_SPEED),
    THRONG_PARAMETER(inherit_x, 1, 0, 1),
    THRONG_PARAMETER(inherit_y, 1, 0, 1),
    THRONG_PARAMETER(inherit_z, 1, 0, 1),
    THRONG_PARAMETER(inherit_spin, 1, 0, 1),
    THRONG_PARAMETER(base_half_life, 0, -1, THRONG_MAX_RATE),
    THRONG_PARAMETER(turn_rate, 360, -THRONG_MAX_RATE, THRONG_MAX_RATE),
    THRONG_PARAMETER(face_movement, 0, 0, 1),
    THRONG_PARAMETER(face_control, 0, 0, 1),
    THRONG_PARAMETER(turn_during_anim, 0, 0, 1),
    THRONG_PARAMETER(push_bodies, 1, 0, 1),
    THRONG_LENGTH(push_impulse, 500, 0, kMaxAccel),
    THRONG_LENGTH(push_force, 750000, 0, kMaxAccel),
    THRONG_PARAMETER(ignored_layers, 0, 0, UINT32_MAX),
    THRONG_PARAMETER(muted_events, 0, 0, UINT32_MAX),
    THRONG_PARAMETER(max_slice, 0.05, 0x1p-13, THRONG_MAX_STEP),
    THRONG_PARAMETER(max_slices, 8, 1, 1000),
    THRONG_PARAMETER(foot_ik, 0, 0, 1),
    THRONG_LENGTH(foot_spacing, 24, 0, THRONG_MAX_SIZE),
    THRONG_LENGTH(ik_reach, 55, 0, THRONG_MAX_SIZE),
    THRONG_LENGTH(ik_lift, 2, -THRONG_MAX_SIZE, THRONG_MAX_SIZE),
    THRONG_PARAMETER(ik_foot_rate, 13, 0, THRONG_MAX_RATE),
    THRONG_PARAMETER(ik_hip_rate, 7, 0, THRONG_MAX_RATE),
    THRONG_PARAMETER(ik_timeout, 0.2, 0, 1000),
    THRONG_PARAMETER(ik_idle_only, 0, 0, 1),
    THRONG_PARAMETER(ik_resize_capsule, 0, 0, 1),
    THRONG_PARAMETER(locomotion, 0, 0, 1),
    THRONG_LENGTH(gait_walk_speed, 165, 0, THRONG_MAX_SPEED),
    THRONG_LENGTH(gait_run_speed, 350, 0, THRONG_MAX_SPEED),
    THRONG_LENGTH(gait_sprint_speed, 600, 0, THRONG_MAX_SPEED),
    THRONG_LENGTH(gait_crouch_speed, 150, 0, THRONG_MAX_SPEED),
    THRONG_PARAMETER(collide_characters, 1, 0, 1),
    THRONG_PARAMETER(layer, 0, 0, 31),
    THRONG_PARAMETER(avoidance, 0, 0, 1),
    THRONG_LENGTH(avoid_radius, 500, 0, THRONG_MAX_SIZE),
    THRONG_PARAMETER(avoid_horizon, 1.5, 0x1p-4, 100),
    THRONG_PARAMETER(slows_in_crowds, 0, 0, 1),
    THRONG_PARAMETER(time_gap, 0, 0, 100),
    THRONG_PARAMETER(stair_up_factor, 1, 0x1p-6, 10),
    THRONG_PARAMETER(stair_down_factor, 1, 0x1p-6, 10),
    THRONG_LENGTH(nav_cell, 0, 0, THRONG_MAX_SIZE),
    THRONG_LENGTH(max_drop, 0, 0, THRONG_MAX_SIZE),
    THRONG_PARAMETER(priority, 0, 0, 255),
};

#undef THRONG_LENGTH
#undef THRONG_PARAMETER
#undef THRONG_MEMBER

// Calls `use` with a value of the type that stores this kind. A switch is a byte, since the host's may not be
// 0 or 1.
template <class Use>
auto with_type(throng_parameter_kind kind, Use use) {
  if (kind == THRONG_PARAMETER_REAL) return use(float{});
  if (kind == THRONG_PARAMETER_COUNT) return use(std::uint32_t{});
  return use(std::uint8_t{});
}

double value_of(const throng_profile_def& def, const Parameter& parameter) {
  return with_type(parameter.facts.kind, [&](auto stored) {
    std::memcpy(&stored, reinterpret_cast<const char*>(&def) + parameter.offset, sizeof stored);
    return static_cast<double>(stored);
  });
}

void assign(throng_profile_def& def, const Parameter& parameter, double value) {
  with_type(parameter.facts.kind, [&](auto stored) {
    stored = static_cast<decltype(stored)>(value);
    std::memcpy(reinterpret_cast<char*>(&def) + parameter.offset, &stored, sizeof stored);
  });
}

// One of 0 began with no defaults.
double checked_unit(double unit) {
  if (unit != 0 && unit != 1 && unit != 100)
    throw Refusal("unit is " + number_text(unit) + ", but must be 1 or 100");
  return max(unit, 1.0);
}

double unit_within(const throng_profile_def& def) {
  return checked_unit(def.size > offsetof(throng_profile_def, unit) ? def.unit : 1);
}

void check(const Parameter& parameter, double value, double def_unit) {
  const throng_parameter& facts = parameter.facts;
  const double unit = parameter.has_length ? def_unit : 1;
  const double ours =
      unit == 1 || !(abs(value) < FLT_MAX / 1000) ? value : in_centimetres(static_cast<float>(value), unit);
  if (!(ours >= facts.least && ours <= facts.most))
    refuse_value(facts.name, value, facts.least / unit, facts.most / unit);
  if (facts.kind != THRONG_PARAMETER_REAL && value != std::floor(value)) {
    throw Refusal(std::string(facts.name) + " is " + number_text(value) + ", but must be a whole number");
  }
}

}  // namespace

throng_profile_def default_profile_def() {
  throng_profile_def def{};
  def.size = sizeof def;
  def.unit = 1;
  for (const Parameter& parameter : kParameters) assign(def, parameter, parameter.initial);
  return def;
}

throng_profile_def in_unit(throng_profile_def def, double unit) {
  const double from = unit_within(def);
  const double to = checked_unit(unit);
  for (const Parameter& parameter : kParameters) {
    if (parameter.has_length)
      assign(def, parameter, in_centimetres(static_cast<float>(value_of(def, parameter)), from) / to);
  }
  def.unit = static_cast<float>(to);
  return def;
}

const throng_parameter* parameter_at(std::size_t index) {
  return index < kParameters.size() ? &kParameters[index].facts : nullptr;
}

double parameter_value(const throng_profile_def& def, std::size_t index) {
  return value_of(def, kParameters.at(index));
}

void set_parameter(throng_profile_def& def, std::string_view name, double value) {
  for (const Parameter& parameter : kParameters) {
    if (name != parameter.facts.name || parameter.offset >= def.size) continue;
    check(parameter, value, unit_within(def));
    assign(def, parameter, value);
    return;
  }
  throw Refusal("there is no parameter named \"" + std::string(name) + "\"");
}

void check_parameters(const throng_profile_def& def) {
  for (const Parameter& parameter : kParameters) check(parameter, value_of(def, parameter), unit_within(def));
  if (def.half_height < def.radius) {
    throw Refusal("half_height is " + number_text(def.half_height) +
                  ", but includes the caps, so must be at least the radius, " + number_text(def.radius));
  }
}

}  // namespace throng::engine
