// The calls for profiles, characters, their fields and their motions.
#pragma once

#include "tests/fuzz/calls/level.h"

namespace throng::fuzz {

inline void add_profile(Session& s) {
  throng_profile_def def = throng_default_profile_def();
  if (s.flag()) s.call(throng_set_preset, s.maybe(&def), throng_get_preset(s.below(3)));
  for (std::size_t changes = s.below(12); changes > 0; --changes) {
    const throng_parameter* parameter = throng_get_parameter(s.below(96));
    if (parameter == nullptr) {
      s.call(throng_set_parameter, &def, s.maybe("no such name"), 0.0);
      continue;
    }
    const std::array values{parameter->most, parameter->least, std::round(s.number(0, 240))};
    s.call(throng_set_parameter, s.maybe(&def), parameter->name, values.at(s.below(3)));
  }
  // Fine cells make a slow bake.
  if (s.navigates) def.nav_cell = std::max(def.nav_cell, 30.0F);
  if (s.rarely()) s.choose(def.foot_ik, 256);
  throng_profile profile{};
  s.call(throng_check_profile, s.sized(def));
  if (s.call(throng_add_profile, s.world(), s.maybe(&def), s.maybe(&profile))) s.profiles.push_back(profile);
}

inline void add_characters(Session& s) {
  const bool is_crowd = s.rarely() && s.characters.size() < 100;
  std::vector<throng_character> added(is_crowd ? 260 : 1 + s.below(3));
  throng_source places = s.places(3);
  if (is_crowd) places.stride = 0;
  if (s.call(throng_add_characters, s.world(), s.one_of(s.profiles), places, s.count_of(added.size()),
             s.maybe(added.data())))
    s.characters.insert(s.characters.end(), added.begin(), added.end());
}

// Calls `function(world, characters, count, rest...)`.
template <class Function, class... Rest>
bool call_on_some(Session& s, Function function, Rest... rest) {
  const std::vector<throng_character> some = s.some_characters();
  return s.call(function, s.world(), s.maybe(some.data()), s.count_of(some.size()), rest...);
}

inline void remove_characters(Session& s) { call_on_some(s, throng_remove_characters); }

inline throng_source values_for(Session& s, throng_field field, const throng_field_info& info) {
  if (field == THRONG_POSITION || field == THRONG_DESTINATION || field == THRONG_PELVIS) return s.places(3);
  if (info.width > 1 && info.width < 4) return s.numbers(3, info.width, -600, 600);
  std::vector<double> values;
  for (int i = 0; i < 3; ++i) {
    if (info.width == 4) {
      const throng_pose pose = s.pose();
      values.insert(values.end(), pose.rotation, pose.rotation + 4);
    } else {
      values.push_back(s.flag() ? s.number(0, 240) : s.below(8));
    }
  }
  return s.array_of(values, std::max(info.width, 1U));
}

inline void write(Session& s) {
  const auto field = s.any<throng_field>(128);
  if (!s.navigates && field >= THRONG_ROUTE && field <= THRONG_START_DELAY) return;
  throng_field_info info{};
  info.size = sizeof info;
  s.call(throng_describe_field, field, &info);
  throng_source values = values_for(s, field, info);
  if (field == THRONG_MODE && !s.navigates)
    values = s.array_of({static_cast<double>(s.below(THRONG_MODE_NAV_WALKING))}, 0);
  const std::vector<throng_character> some = s.some_characters();
  s.call(throng_write, s.world(), field, s.maybe(some.data()), s.count_of(some.size()), values);
}

inline throng_target target_in(Session& s, std::array<double, 12>& numbers) {
  throng_target values = target(s.maybe(numbers.data()), 32 - s.below(33));
  s.choose(values.type, THRONG_UINT32 + 1);
  s.choose(values.space, THRONG_SPACE_GLTF + 1);
  return values;
}

inline void read(Session& s) {
  std::array<double, 12> numbers{};
  const std::vector<throng_character> some = s.some_characters();
  s.call(throng_read, s.world(), s.any<throng_field>(128), s.maybe(some.data()), s.count_of(some.size()),
         target_in(s, numbers));
}

inline void knock_back(Session& s) {
  const throng_source by = s.numbers(3, 3, -500, 500);
  call_on_some(s, throng_knock_back, by, s.number(1, 0));
}

inline void move_characters(Session& s) {
  std::array<throng_hit, 3> hits{};
  const throng_source by = s.numbers(3, 3, -500, 500);
  call_on_some(s, throng_move_characters, by, s.flag(), s.maybe(hits.data()));
  std::ranges::for_each(hits, check_hit);
}

inline void start_motion(Session& s) {
  throng_motion_def def = throng_default_motion_def();
  s.choose(def.kind, THRONG_MOTION_JUMP_ARC + 1);
  s.choose(def.finish, THRONG_FINISH_CAP + 1);
  for (bool* flag : {&def.additive, &def.ignores_z}) s.choose(*flag, 2);
  def.id = s.below(10);
  def.priority = s.byte() - 1;
  def.duration = static_cast<float>(s.number(0.5, -0.1));
  s.place(def.target);
  s.fill(def.velocity, -600, 600);
  s.fill(def.finish_velocity, -600, 600);
  for (float* number : {&def.strength, &def.radius, &def.height, &def.yaw_rate, &def.finish_speed})
    *number = static_cast<float>(s.number(500, 0));
  std::vector<throng_curve_key> curve(s.below(4));
  for (throng_curve_key& key : curve)
    key = {static_cast<float>(s.number(0, 1)), static_cast<float>(s.number(0, 2))};
  def.curve = s.maybe(curve.data());
  def.curve_keys = static_cast<std::uint32_t>(s.count_of(curve.size()));
  call_on_some(s, throng_start_motion, s.sized(def));
}

inline void stop_motion(Session& s) { call_on_some(s, throng_stop_motion, s.below(10)); }

inline void retarget_motion(Session& s) {
  const throng_source targets = s.places(3);
  call_on_some(s, throng_retarget_motion, s.below(10), targets);
}

inline void solve_legs(Session& s) {
  throng_leg leg{};
  for (auto* point : {&leg.hip, &leg.ankle, &leg.knee}) s.fill(*point, 0, 100);
  s.fill(leg.facing, 0, 1);
  for (float* length : {&leg.upper_length, &leg.lower_length, &leg.knee_lead})
    *length = static_cast<float>(s.number(0, 100));
  throng_leg_pose pose{};
  s.call(throng_solve_legs, s.world(), s.maybe(&leg), s.count_of(1), s.maybe(&pose));
  check(are_finite(pose.knee) && are_finite(pose.ankle), "a leg is not finite");
}

}  // namespace throng::fuzz
