// A profile's parameters, and what the stages derive from them.
#pragma once

#include <throng/throng.h>

#include <cstdint>

#include "simd/vector.h"

namespace throng::engine {

enum class Mode : std::uint8_t {
  kNone = THRONG_MODE_NONE,
  kWalking = THRONG_MODE_WALKING,
  kFalling = THRONG_MODE_FALLING,
  kSwimming = THRONG_MODE_SWIMMING,
  kFlying = THRONG_MODE_FLYING,
  kCustom = THRONG_MODE_CUSTOM,
  kNavWalking = THRONG_MODE_NAV_WALKING,
};
inline constexpr std::size_t kModeCount = 7;
inline constexpr std::size_t kGaitCount = 4;

THRONG_INLINE bool is_grounded(Mode mode) { return mode == Mode::kWalking || mode == Mode::kNavWalking; }
// It steers in three dimensions.
THRONG_INLINE bool is_unbound(Mode mode) { return mode >= Mode::kSwimming && mode <= Mode::kCustom; }

enum class Surface { kFloor, kWall, kCeiling };

// Kernels load each of these quads of four floats whole. A switch is 0 or 1.
struct ModeQuad {
  float speed_limit, friction, braking, braking_friction;
};
struct DriveQuad {
  float max_accel, force_max_accel, min_analog_speed, request_uses_accel;
};
struct SliceQuad {
  float max_slice, max_slices, brake_substep, keep_horizontal_speed;
};
struct AirQuad {
  float control, boosted_control, boost_below, unused;
};
struct GravityQuad {
  float x, y, z, scale;
};
struct FluidQuad {
  float braking_per_friction, drag, buoyancy, unused;
};
struct VolumeQuad {
  float fluid_friction, terminal_speed, gravity_z, sets_gravity;
};
// A held jump is renewed this often (s), whatever the length of a tick.
inline constexpr float kJumpRenewal = 1.0F / 60;
struct JumpQuad {
  float speed, hold, count, gravity_while_held;
};
struct TurnQuad {
  float rate, face_movement, face_control, unused;
};

struct StrideQuad {
  float radius, longest_free_stride, reach, hover;  // the stride is 0 where every floor needs a closer look
};
// A walker is left alone anywhere between the two heights (cm) above its floor.
struct HoverQuad {
  float least_hover, most_hover, walkable_z, catch_air_cosine;
};

// A stride of half the radius meets at most one stair, and cannot pass over anything unmeasured.
inline constexpr float kStridePerRadius = 0.5F;

// `role` adds up these, the last for each point of priority. It is 0 for one whom the others need not know
// of.
inline constexpr float kWatches = 1, kAvoids = 2, kCollides = 4, kPerPriority = 0x1p-8F;
struct CrowdQuad {
  float radius, standing_height, mass, role;
};
// With `steers`, it adapts its pace or heading to people or stairs.
struct AvoidQuad {
  float steers, avoids, radius, per_horizon;
};
struct PaceQuad {
  float slows_in_crowds, time_gap, stair_up_factor, stair_down_factor;
};

struct FootQuad {
  float lift, foot_rate, hip_rate, timeout;  // the timeout is infinite unless IK is only for the idle
};
struct PoseQuad {
  float jump_speed, max_accel, ik_reach, crouched_half_height;
};

struct Profile {
  Profile(const throng_profile_def& parameters, std::uint32_t profile_number);

  [[nodiscard]] float half_height(bool crouched) const {
    return crouched ? clamp(def.crouched_half_height, def.radius, def.half_height) : def.half_height;
  }

  [[nodiscard]] bool steers() const { return avoid.steers > 0; }

  // The one test of what a contact is to a character, by its normal.
  [[nodiscard]] Surface surface_of(const Vec3f& normal) const {
    constexpr float kCeilingZ = -0.9F;
    return normal.z >= walkable_z ? Surface::kFloor
           : normal.z > kCeilingZ ? Surface::kWall
                                  : Surface::kCeiling;
  }

  ModeQuad modes[kGaitCount][2][kModeCount];  // standing, then crouched
  DriveQuad drive;
  SliceQuad slice;
  AirQuad air;
  JumpQuad jump;
  TurnQuad turn;
  StrideQuad stride;
  HoverQuad band;
  GravityQuad gravity;
  FluidQuad fluid;
  CrowdQuad crowd;
  AvoidQuad avoid;
  PaceQuad pace;
  FootQuad feet;
  PoseQuad pose;
  VolumeQuad open_air;  // outside every volume

  float radius;
  float walkable_z;     // the least Z of a walkable normal
  float walkable_sine;  // of the steepest walkable slope
  float rim_z;          // a contact normal with no more Z than this is on the capsule's rim
  float perch_radius;   // the capsule's radius, unless perching is limited
  float max_stride;     // cm walked between floor queries

  throng_profile_def def;
  std::uint32_t number;
};

}  // namespace throng::engine
