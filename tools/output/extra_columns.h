// What `--columns all` adds.
#pragma once

#include <throng/throng.h>

#include <span>

#include "tools/names.h"

namespace throng::tools {

struct ExtraColumn {
  const char* name;
  throng_field field;
  std::span<const std::string_view> words{};  // for an enumeration
  std::size_t part = 0;                       // which of the field's numbers
};

inline constexpr auto kExtraColumns = std::to_array<ExtraColumn>({
    {"half_height", THRONG_HALF_HEIGHT},
    {"hip_offset", THRONG_HIP_OFFSET},
    {"left_lift", THRONG_LEFT_LIFT},
    {"right_lift", THRONG_RIGHT_LIFT},
    {"left_pitch", THRONG_LEFT_PITCH},
    {"left_roll", THRONG_LEFT_ROLL},
    {"right_pitch", THRONG_RIGHT_PITCH},
    {"right_roll", THRONG_RIGHT_ROLL},
    {"gait", THRONG_GAIT, kGaitNames},
    {"stance", THRONG_CROUCHED, kStanceNames},
    {"locomotion", THRONG_LOCOMOTION_STATE, kLocomotionNames},
    {"ik_half_height", THRONG_IK_HALF_HEIGHT},
    {"rotation_mode", THRONG_ROTATION_MODE, kRotationNames},
    {"view_mode", THRONG_FIRST_PERSON, kViewNames},
    {"locomotion_mode", THRONG_LOCOMOTION_MODE, kLocomotionModeNames},
    {"previous_locomotion_mode", THRONG_PREVIOUS_LOCOMOTION_MODE, kLocomotionModeNames},
    {"state_time", THRONG_STATE_TIME},
    {"movement_direction", THRONG_MOVING_BACKWARDS, kDirectionNames},
    {"direction", THRONG_DIRECTION},
    {"pivot", THRONG_PIVOT, kPivotNames},
    {"idle_pose", THRONG_IDLE_POSE, kIdlePoseNames},
    {"transition_clip", THRONG_IDLE_TRANSITION},
    {"transition_rate", THRONG_IDLE_TRANSITION, {}, 1},
    {"ragdoll", THRONG_RAGDOLL_STATE, kRagdollNames},
    {"ragdoll_weight", THRONG_RAGDOLL_WEIGHT},
    {"take_pose_snapshot", THRONG_TAKE_POSE_SNAPSHOT},
    {"flail_rate", THRONG_FLAIL_RATE},
    {"flail_weight_raw", THRONG_FLAIL_WEIGHT},
    {"flail_weight", THRONG_FLAIL_WEIGHT, {}, 1},
    {"land_prediction_raw", THRONG_LAND_PREDICTION},
    {"land_prediction", THRONG_LAND_PREDICTION, {}, 1},
    {"air_lean_raw", THRONG_AIR_LEAN},
    {"air_lean", THRONG_AIR_LEAN, {}, 1},
    {"side_lean_raw", THRONG_SIDE_LEAN},
    {"side_lean", THRONG_SIDE_LEAN, {}, 1},
    {"forward_lean_raw", THRONG_FORWARD_LEAN},
    {"forward_lean", THRONG_FORWARD_LEAN, {}, 1},
    {"aim_yaw_raw", THRONG_AIM_YAW},
    {"aim_yaw", THRONG_AIM_YAW, {}, 1},
    {"aim_pitch_raw", THRONG_AIM_PITCH},
    {"aim_pitch", THRONG_AIM_PITCH, {}, 1},
});

}  // namespace throng::tools
