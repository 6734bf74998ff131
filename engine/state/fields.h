// Every field of a character's state. See table.h.
#pragma once

#include <throng/throng.h>

#include <array>
#include <memory>
#include <tuple>

#include "engine/state/claims.h"
#include "engine/state/journey.h"
#include "engine/state/profile.h"
#include "engine/state/table.h"

namespace throng::engine {

// What holds a walker up.
enum class Footing : std::uint8_t {
  kNone,
  kFirm,    // a contact whose own normal is walkable: a floor, or the top of an edge or a point
  kEdge,    // it hangs on the edge of a walkable face
  kStep,    // it is climbing something low, whose top is the floor
  kLean,    // it rests on something steep, with the floor a short way below
  kCradle,  // steep surfaces hold it between them
};

// Steps are measured from `point`, and moves follow the plane with this `normal`.
struct Floor {
  Vec3d point;
  Vec3f normal;
  Footing footing;
  std::uint32_t body;

  static auto members(auto& f) { return std::tie(f.point, f.normal, f.footing, f.body); }
};

enum class Placement : std::uint8_t {
  kSettled,    // clear of the level; every move is swept, so it stays that way
  kArrived,    // added or teleported
  kDisturbed,  // the level has changed
  kStuck,
  kPinned,  // crushed by the body that it stands on, so it can only crawl
};

enum class Request : std::uint8_t { kNone, kVelocity, kFullSpeed };

inline constexpr std::uint32_t kMostParties = 1 << 24;

// A shorter time (s) is none.
inline constexpr float kLeastTime = 1e-6F;

// cm from the origin, on each axis: far outside any level, and well inside what the grids can number.
inline constexpr double kEdgeOfSpace = 2 * THRONG_MAX_COORDINATE;
// A float stops growing when each addition is this many times smaller.
inline constexpr double kMostAdded = 0x1p26;

inline constexpr Range kPlace = within(1.1 * kEdgeOfSpace);
inline constexpr Range kSpeed = within(8 * THRONG_MAX_SPEED);
inline constexpr Range kMove = within(kSpeed.most * THRONG_MAX_STEP);
inline constexpr Range kSum = within(kMostAdded * kMove.most);
inline constexpr Range kUnit = within(1.01);
inline constexpr Range kAngle = within(180.01);
inline constexpr Range kSwitch = up_to(1);
inline constexpr Range kChoice = up_to(7);
inline constexpr Range kAny = within(HUGE_VAL);

// clang-format off

// What every character has.
#define THRONG_CORE_FIELDS(F)                                                                             \
  F(Vec3d,         feet,            kPlace, THRONG_POSITION)                                              \
  F(Vec3d,         previous_feet,   kPlace, THRONG_PREVIOUS_POSITION)                                     \
  F(Vec3f,         velocity,        kSpeed, THRONG_VELOCITY)                                              \
  F(Vec3f,         acceleration,    within(2e9), THRONG_ACCELERATION)                                     \
  F(Vec3f,         input,           within(kMostAdded * THRONG_MAX_INPUT))                                \
  F(Vec3f,         request,         kSpeed)                                                               \
  F(float,         yaw,             kAngle, THRONG_YAW)                                                   \
  F(float,         previous_yaw,    kAngle, THRONG_PREVIOUS_YAW)                                          \
  F(float,         control_yaw,     kAngle, THRONG_CONTROL_YAW)                                           \
  F(float,         half_height,     {1, THRONG_MAX_SIZE}, THRONG_HALF_HEIGHT)                             \
  F(float,         walk_speed,      {0, THRONG_MAX_SPEED}, THRONG_WALK_SPEED) /* 0 for the profile's */   \
  F(float,         jump_hold_left,  within(1001))                             /* s */                     \
  F(float,         awaited_climb,   {0, THRONG_MAX_SIZE}, FieldFacts::kUnexposed, 2) /* cm, up or down */ \
  F(Mode,          mode,            up_to(kModeCount - 1), THRONG_MODE)                                   \
  F(Mode,          reported_mode,   up_to(kModeCount - 1))                    /* as events last told */   \
  F(Placement,     placement,       up_to(Placement::kPinned))                                            \
  F(std::uint8_t,  reported_stuck,  kSwitch)                                                              \
  F(Request,       request_kind,    up_to(Request::kFullSpeed))                                           \
  F(std::uint8_t,  jump_down,       kSwitch, THRONG_JUMP)                                                 \
  F(std::uint8_t,  jump_was_down,   kSwitch)                                                              \
  F(std::uint8_t,  jumps_used,      kAny)                                                                 \
  F(std::uint8_t,  crouch_down,     kSwitch, THRONG_CROUCH)                                               \
  F(std::uint8_t,  crouched,        kSwitch, THRONG_CROUCHED)                                             \
  F(std::uint8_t,  gait_wanted,     up_to(kGaitCount - 1))                    /* as the host asks */      \
  F(std::uint8_t,  gait,            up_to(kGaitCount - 1))                    /* as is in force */        \
  F(std::uint8_t,  rotation_wanted, up_to(THRONG_ROTATE_TO_LOOK))                                         \
  F(std::uint8_t,  rotation,        up_to(THRONG_ROTATE_TO_LOOK))                                         \
  F(std::uint8_t,  aiming,          kSwitch, THRONG_AIMING)                                               \
  F(std::uint8_t,  first_person,    kSwitch, THRONG_FIRST_PERSON)                                         \
  F(Floor,         floor,           kAny)                                                                 \
  F(throng_volume, volume,          kAny)                                                                 \
  F(float,         buried_time,     {0, 1e9}, FieldFacts::kUnexposed, 2)      /* s spent deep in a heap */

// What it has had to do with moving bodies and belts. For either body, 0 is none.
#define THRONG_RIDE_FIELDS(F)                                                                             \
  F(std::uint32_t, base,          kAny)   /* whose velocity is left out of the character's own */         \
  F(float,         yaw_remainder, kUnit)  /* what rounding has dropped from the base's turning */         \
  F(Vec3f,         inherited,     kSpeed) /* from the base that it last left */                           \
  F(Vec3f,         head_start,    kMove)  /* the part of this tick's fall that a push has made */         \
  F(std::uint32_t, crusher,       kAny)                                                                   \
  F(std::uint32_t, sees,          up_to(INT32_MAX)) /* while crushed, the bodies that stop it: a Filter */\
  F(Vec3f,         outside,       within(4 * kPlace.most)) /* its centre, last clear of the crusher */    \
  F(std::uint8_t,  is_squeezed,   kSwitch) /* a ceiling has kept it from its hover since it was carried */\
  F(Vec3f,         belt,          kSpeed, FieldFacts::kUnexposed, 2) /* left out of its own velocity */   \
  F(Vec3f,         catch_up,      kSpeed, FieldFacts::kUnexposed, 2) /* of a base boarded in this tick */ \
  F(std::uint8_t,  is_behind,     kSwitch, FieldFacts::kUnexposed, 2) /* bodies moved since its last move */

// Of those who find their way or watch out for others.
#define THRONG_STEERING_FIELDS(F)                                                                         \
  F(std::uint32_t, route,           kAny, THRONG_ROUTE)                                                   \
  F(std::uint8_t,  has_destination, kSwitch)                                                              \
  F(std::uint8_t,  cause,           up_to(THRONG_CAUSE_GONE), THRONG_UNREACHABLE) /* as reported */       \
  F(std::uint8_t,  stops_at_corner, kSwitch)                                                              \
  F(Vec3d,         destination,     kPlace)                                                               \
  F(double,        start_delay,     {0, THRONG_MAX_DELAY}, THRONG_START_DELAY) /* s */                    \
  F(Vec3d,         corner,          kPlace) /* the next on its way */                                     \
  F(Vec3f,         leg,             kUnit)  /* the unit vector toward that, as chosen; 0 to stand */      \
  F(float,         plan_left,       kSum)   /* s until it chooses again */                                \
  F(float,         way_left,        kSum)   /* cm to its goal, roughly */                                 \
  F(std::uint32_t, polygon,         kAny)   /* of the navigation mesh; checked before each use */         \
  F(float,         sight,           {0, 2 * THRONG_MAX_SIZE}) /* cm; enough for its nearest neighbours */ \
  F(Vec3f,         wish,            kSpeed) /* the velocity that it would like */                         \
  F(Vec3f,         wall,            kUnit)  /* the level normal of a wall or ledge in its way, or zero */ \
  F(float,         wall_gap,        kSum)                                                                 \
  F(float,         look_left,       kSum)   /* s until it looks for walls again */                        \
  F(float,         guard_left,      kSum)   /* s for which it keeps off ledges, once turned aside */      \
  F(float,         grade,           kSum)   /* its recent rise over run */                                \
  F(Vec3f,         swerve,          within(2.02)) /* from the way that it wishes to the way that it faces */ \
  F(float,         crowding,        {-0.01, 1.01}) /* how much it has lately been held up */              \
  F(std::uint8_t,  planning,        up_to(15), FieldFacts::kUnexposed, 2) /* Planning */                  \
  F(std::uint8_t,  travel,          up_to(THRONG_TRAVEL_LADDER), THRONG_TRAVEL, 2)                        \
  F(std::uint8_t,  hindrance,       up_to(63), FieldFacts::kUnexposed, 2) /* Hindrance */                 \
  F(std::uint8_t,  has_caught_up,   kSwitch, FieldFacts::kUnexposed, 2) /* with its quarry */           \
  F(std::uint32_t, party,           up_to(kMostParties), THRONG_PARTY, 2)                                 \
  F(float,         lingering,       {0, 1}, FieldFacts::kUnexposed, 2) /* speed given up for its party */ \
  F(float,         claim,           within(kNoClaim), FieldFacts::kUnexposed, 2) /* see claims.h */       \
  F(float,         handicap,        {0, kNoClaim}, FieldFacts::kUnexposed, 2) /* cm added to that */      \
  F(float,         pressing,        {0, 1}, FieldFacts::kUnexposed, 2) /* s behind one who might yield */ \
  F(float,         mob,             within(2 * kNoClaim), FieldFacts::kUnexposed, 2) /* see claims.h */

// In the animation layers, switches and enumerations are floats, as the kernels use them.
#define THRONG_FOOT_FIELDS(F)                                                                             \
  F(float, x,      within(THRONG_MAX_SIZE)) /* where it is traced, in the character's frame */            \
  F(float, y,      within(THRONG_MAX_SIZE))                                                               \
  F(float, lift,   kPlace)                                                                                \
  F(float, pitch,  kPlace)                                                                                \
  F(float, roll,   kPlace)                                                                                \
  F(float, ground, kPlace) /* the offset that the last trace gave */

#define THRONG_FOOT_IK_FIELDS(F)                                                                          \
  F(Foot,  left,        kAny)                                                                             \
  F(Foot,  right,       kAny)                                                                             \
  F(float, hip,         kPlace, THRONG_HIP_OFFSET)                                                        \
  F(float, blend,       kPlace) /* the part of `hip` that is still easing in from neutral, or out */      \
  F(float, shrink,      {0, kPlace.most}) /* taken off the half-height */                                 \
  F(float, moving_time, kPlace)                                                                           \
  F(float, was_tracing, kSwitch)                                                                          \
  F(float, is_paused,   kSwitch, THRONG_IK_PAUSED)

#define THRONG_EASED_FIELDS(F) F(float, raw, kPlace) F(float, eased, kPlace)

#define THRONG_LOCOMOTION_FIELDS(F)                                                                       \
  F(float, control_pitch,   kAngle,  THRONG_CONTROL_PITCH)                                                \
  F(float, right_leads,     kSwitch, THRONG_RIGHT_FOOT_LEADS)                                             \
  F(float, ragdoll_wanted,  kSwitch, THRONG_RAGDOLL)                                                      \
  F(float, chest_is_up,     kSwitch, THRONG_CHEST_IS_UP)                                                  \
  F(float, has_pelvis,      kSwitch)                                                                      \
  F(Vec3d, pelvis,          kPlace)                                                                       \
  F(float, mode,            kChoice, THRONG_LOCOMOTION_MODE)                                              \
  F(float, previous_mode,   kChoice, THRONG_PREVIOUS_LOCOMOTION_MODE)                                     \
  F(float, state,           kChoice, THRONG_LOCOMOTION_STATE)                                             \
  F(float, state_time,      kPlace,  THRONG_STATE_TIME)                                                   \
  F(float, backwards,       kSwitch, THRONG_MOVING_BACKWARDS)                                             \
  F(float, direction,       kAngle,  THRONG_DIRECTION)                                                    \
  F(float, pivot,           kChoice, THRONG_PIVOT)                                                        \
  F(float, idle_pose,       kChoice, THRONG_IDLE_POSE)                                                    \
  F(float, idle_basis,      kPlace) /* the stance and aim that the pose was chosen for */                 \
  F(float, transition_clip, kPlace)                                                                       \
  F(float, transition_rate, kPlace)                                                                       \
  F(float, ragdoll,         kChoice, THRONG_RAGDOLL_STATE)                                                \
  F(float, ragdoll_weight,  kPlace,  THRONG_RAGDOLL_WEIGHT)                                               \
  F(float, takes_snapshot,  kSwitch, THRONG_TAKE_POSE_SNAPSHOT)                                           \
  F(float, last_speed,      kPlace)                                                                       \
  F(float, last_heading,    kAngle)                                                                       \
  F(Eased, flail,           kAny, THRONG_FLAIL_WEIGHT)                                                    \
  F(Eased, land_prediction, kAny, THRONG_LAND_PREDICTION)                                                 \
  F(Eased, air_lean,        kAny, THRONG_AIR_LEAN)                                                        \
  F(Eased, side_lean,       kAny, THRONG_SIDE_LEAN)                                                       \
  F(Eased, forward_lean,    kAny, THRONG_FORWARD_LEAN)                                                    \
  F(Eased, aim_yaw,         kAny, THRONG_AIM_YAW)                                                         \
  F(Eased, aim_pitch,       kAny, THRONG_AIM_PITCH)

// clang-format on

// Whoever has no use for one of these tables is all zeros in it.
struct alignas(64) Ride {
  THRONG_TABLE(Ride, THRONG_RIDE_FIELDS)
};

struct alignas(64) Steering {
  THRONG_TABLE(Steering, THRONG_STEERING_FIELDS)

  // It moves with its row, and is null for one with no goal.
  Column<std::unique_ptr<Journey>> journey;

  [[nodiscard]] bool has_goal(std::size_t row) const { return (route[row] | has_destination[row]) != 0; }
  // With neither, it has none. It keeps its heading until it has a path, and finishes any leap.
  void set_goal(std::size_t row, std::uint32_t new_route, const Vec3d* new_destination = nullptr);
  void drop_path(std::size_t row);
  void halt(std::size_t row);
};

struct Foot {
  THRONG_TABLE(Foot, THRONG_FOOT_FIELDS)
};

struct alignas(64) FootIk {
  THRONG_TABLE(FootIk, THRONG_FOOT_IK_FIELDS)

  THRONG_INLINE Foot& foot(std::size_t side) { return side == 0 ? left : right; }
};

struct Eased {
  THRONG_TABLE(Eased, THRONG_EASED_FIELDS)

  std::array<float, 2> operator[](std::size_t row) const { return {raw[row], eased[row]}; }
};

struct alignas(64) Locomotion {
  THRONG_TABLE(Locomotion, THRONG_LOCOMOTION_FIELDS)

  [[nodiscard]] bool is_limp(std::size_t row) const {
    return ragdoll[row] == float{THRONG_RAGDOLL_FLAIL} || ragdoll[row] == float{THRONG_RAGDOLL_TUCKED};
  }
};

}  // namespace throng::engine
