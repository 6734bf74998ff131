// What a replay records of each character.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/replay/progress.h"
#include "tools/replay/table.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

// The little that is read of everyone, recorded or not.
struct Glance {
  Vec3d feet{};
  std::uint32_t id = 0;
  std::uint32_t profile = 0;  // among the scenario's
  std::uint32_t leg = 0;      // among the Legs; 0 for none
  float speed = 0;            // cm/s over the ground
  Progress progress = Progress::kNoGoal;
  bool is_falling = false;
};

struct RecordedField {
  throng_field field;
  double unit;
  std::array<const char*, 3> names;  // of those of its numbers that are kept
};

inline constexpr auto kRecordedFields = std::to_array<RecordedField>({
    {THRONG_VELOCITY, 1, {"velocity_x", "velocity_y", "velocity_z"}},
    {THRONG_ACCELERATION, 8, {"acceleration_x", "acceleration_y", "acceleration_z"}},
    {THRONG_FLOOR_NORMAL, 0.01, {"normal_x", "normal_y", "normal_z"}},
    {THRONG_YAW, 1, {"yaw"}},
    {THRONG_MODE, 1, {"mode"}},
    {THRONG_HALF_HEIGHT, kLengthUnit, {"half_height"}},
    {THRONG_CROUCHED, 1, {"stance"}},
    {THRONG_GAIT, 1, {"gait"}},
    {THRONG_LOCOMOTION_STATE, 1, {"locomotion"}},
    {THRONG_HIP_OFFSET, 0.1, {"hip_offset"}},
    {THRONG_LEFT_FOOT, 1, {"left_x", "left_y"}},
    {THRONG_RIGHT_FOOT, 1, {"right_x", "right_y"}},
    {THRONG_LEFT_LIFT, 0.1, {"left_lift"}},
    {THRONG_RIGHT_LIFT, 0.1, {"right_lift"}},
    {THRONG_LEFT_PITCH, 1, {"left_pitch"}},
    {THRONG_RIGHT_PITCH, 1, {"right_pitch"}},
    {THRONG_LEFT_ROLL, 1, {"left_roll"}},
    {THRONG_RIGHT_ROLL, 1, {"right_roll"}},
});

// The manifest's list of the columns, with the size of one unit of each.
nlohmann::json describe_columns();

// The columns that come before those of kRecordedFields, for these rows of `everyone`. Others
// stand at `feet`.
std::vector<Column> columns_from(std::span<const Glance> everyone, std::span<const std::size_t> rows,
                                 const Scenario& scenario, const Vec3d& origin, std::vector<Vec3d> feet = {});

// Of those in a frame, but for their speeds and whether they fall.
std::vector<Glance> glances_in(const PackedFrame& frame, const Vec3d& origin);

}  // namespace throng::tools
