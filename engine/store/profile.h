// A profile's parameters, and what the stages derive from them.
#pragma once

#include <throng/throng.h>

#include <cstdint>

#include "collision/query.h"

namespace throng::engine {

enum class Mode : std::uint8_t {
  kNone = THRONG_MODE_NONE,
  kWalking = THRONG_MODE_WALKING,
  kFalling = THRONG_MODE_FALLING,
};
inline constexpr std::size_t kModeCount = 3;

// Kernels load each of these rows of four floats whole. A switch is 0 or 1.
struct ModeRow {
  float speed_limit, friction, braking, braking_friction;
};
struct DriveRow {
  float max_accel, force_max_accel, min_analog_speed, request_uses_accel;
};
struct SliceRow {
  float max_slice, max_slices, brake_substep, keep_horizontal_speed;
};
struct AirRow {
  float control, boosted_control, boost_below, terminal_speed;
};
struct JumpRow {
  float speed, hold, count, gravity_while_held;
};
struct TurnRow {
  float rate, face_movement, face_control, unused;
};

struct Profile {
  Profile(const throng_profile_def& parameters, std::uint32_t profile_number);

  ModeRow modes[kModeCount];
  DriveRow drive;
  SliceRow slice;
  AirRow air;
  JumpRow jump;
  TurnRow turn;
  float gravity;

  collision::Shape capsule;
  float walkable_z;     // the least Z of a walkable normal
  float walkable_sine;  // of the steepest walkable slope
  float rim_z;          // a contact normal with no more Z than this is on the capsule's rim
  float perch_radius;   // the capsule's radius, unless perching is limited
  float catch_air_cosine;
  float max_stride;  // cm walked between floor queries

  throng_profile_def def;
  std::uint32_t number;
};

}  // namespace throng::engine
