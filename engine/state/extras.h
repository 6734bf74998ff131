// What only a character under forces or root motion needs. The others have none.
#pragma once

#include <throng/throng.h>

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "simd/vector.h"

namespace throng::engine {

// A root-motion source; throng_motion_def explains it.
struct Motion {
  static constexpr double kLeastRadius = 0x1p-7;

  std::uint32_t id;
  std::int32_t priority;
  std::uint8_t kind, finish;
  bool additive, ignores_z;
  float duration;
  Vec3f velocity;
  Vec3d target;
  float strength, radius, height, yaw_rate;
  Vec3f finish_velocity;
  float finish_speed;
  std::uint8_t curve_keys;
  std::array<float, THRONG_MAX_CURVE_KEYS> curve_times, curve_values;

  bool has_started, is_stopped;
  double elapsed;
  Vec3d start;  // of the feet

  [[nodiscard]] bool follows_path() const {
    return kind == THRONG_MOTION_MOVE_TO || kind == THRONG_MOTION_JUMP_ARC;
  }

  static auto members(auto& m) {
    return std::tie(m.id, m.priority, m.kind, m.finish, m.additive, m.ignores_z, m.duration, m.velocity,
                    m.target, m.strength, m.radius, m.height, m.yaw_rate, m.finish_velocity, m.finish_speed,
                    m.curve_keys, m.curve_times, m.curve_values, m.has_started, m.is_stopped, m.elapsed,
                    m.start);
  }
  friend bool operator==(const Motion&, const Motion&) = default;
};

// What the host has written for the next step.
struct Orders {
  Vec3f force, impulse, velocity_change, launch;
  bool launches, launch_sets_horizontal, launch_sets_vertical;
  bool overrides_velocity;
  Vec3f velocity;
  bool is_animated, root_is_in_world;
  Vec3f root_translation;
  float root_yaw;

  static auto members(auto& o) {
    return std::tie(o.force, o.impulse, o.velocity_change, o.launch, o.launches, o.launch_sets_horizontal,
                    o.launch_sets_vertical, o.overrides_velocity, o.velocity, o.is_animated,
                    o.root_is_in_world, o.root_translation, o.root_yaw);
  }
  friend bool operator==(const Orders&, const Orders&) = default;
};

struct Extras {
  Orders orders{};
  std::vector<Motion> motions;  // oldest first
  float knock_back_left = 0;    // s
  float knock_back_braking = 0;

  // While additive sources act: the velocity without them, and with them as the last tick left it.
  bool has_additive = false;
  Vec3f own_velocity{}, last_velocity{};

  Vec3f achieved_root_translation{};

  static auto members(auto& e) {
    return std::tie(e.orders, e.motions, e.knock_back_left, e.knock_back_braking, e.has_additive,
                    e.own_velocity, e.last_velocity, e.achieved_root_translation);
  }
  friend bool operator==(const Extras&, const Extras&) = default;
};

}  // namespace throng::engine
