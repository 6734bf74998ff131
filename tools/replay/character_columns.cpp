#include "tools/replay/character_columns.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numbers>

#include "tools/replay/crowding.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

struct Derived {
  const char* name;
  double unit;
};

constexpr double kLengthUnit = 0.25;  // cm; 32 bits of it reach 5,000 km
constexpr double kOnePerson = 1e4 / (std::numbers::pi * Crowding::kRadius * Crowding::kRadius);  // per m^2

// These come first, in the order that read_columns fills them.
constexpr auto kDerived = std::to_array<Derived>({{"id", 1},
                                                  {"x", kLengthUnit},
                                                  {"y", kLengthUnit},
                                                  {"z", kLengthUnit},
                                                  {"density", kOnePerson},
                                                  {"radius", kLengthUnit},
                                                  {"layers", 1}});

struct Field {
  throng_field field;
  double unit;
  std::array<const char*, 3> names;  // of those of its numbers that are kept
};

constexpr auto kFields = std::to_array<Field>({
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

std::int32_t in_units(double value, double unit) {
  return static_cast<std::int32_t>(
      clamp<double>(value / unit + (value < 0 ? -0.5 : 0.5), INT32_MIN, INT32_MAX));
}

// By the number of its handle, less one: a simulation adds each profile when a group first uses it.
std::vector<const throng_profile_def*> profiles_of(const Scenario& scenario) {
  std::vector<const throng_profile_def*> used;
  for (const Group& group : scenario.groups) {
    const throng_profile_def* profile = &scenario.profiles[group.profile];
    if (std::ranges::find(used, profile) == used.end()) used.push_back(profile);
  }
  return used;
}

}  // namespace

nlohmann::json describe_columns() {
  nlohmann::json columns;
  for (const Derived& column : kDerived) columns.push_back({{"name", column.name}, {"unit", column.unit}});
  for (const Field& field : kFields) {
    for (const char* name : field.names) {
      if (name != nullptr) columns.push_back({{"name", name}, {"unit", field.unit}});
    }
  }
  return columns;
}

std::vector<Column> read_columns(Simulation& simulation, std::span<const Vec3d> feet,
                                 std::span<const std::size_t> rows, const Vec3d& origin) {
  std::vector<throng_character> characters;
  for (const std::size_t row : rows) characters.push_back(simulation.characters()[row]);
  std::vector<std::array<double, 3>> values(rows.size());
  const auto read = [&](throng_field field) {
    if (!rows.empty())
      must(simulation.world().read(field, characters, target(values[0].data(), sizeof values[0])));
  };

  std::vector<Column> columns(kDerived.size(), Column(rows.size()));
  const Crowding crowding(feet);
  const std::vector<const throng_profile_def*> profiles = profiles_of(simulation.scenario());
  read(THRONG_PROFILE);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const throng_profile_def& profile = *profiles.at(static_cast<std::size_t>(values[i][0]) - 1);
    const Vec3d place = feet[rows[i]] - origin;
    const std::array<std::int32_t, kDerived.size()> derived{
        static_cast<std::int32_t>(simulation.ids()[rows[i]]),
        in_units(place.x, kLengthUnit),
        in_units(place.y, kLengthUnit),
        in_units(place.z, kLengthUnit),
        crowding.around(feet[rows[i]]),
        in_units(profile.radius, kLengthUnit),
        (profile.foot_ik ? 1 : 0) | (profile.locomotion ? 2 : 0)};
    for (std::size_t k = 0; k < derived.size(); ++k) columns[k][i] = derived[k];
  }
  for (const Field& field : kFields) {
    read(field.field);
    for (std::size_t part = 0; part < field.names.size() && field.names[part] != nullptr; ++part) {
      Column& column = columns.emplace_back(rows.size());
      for (std::size_t i = 0; i < rows.size(); ++i) column[i] = in_units(values[i][part], field.unit);
    }
  }
  return columns;
}

}  // namespace throng::tools
