#include "tools/replay/character_reader.h"

#include <algorithm>

#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// Places in the scenario's list, by the number of a handle less one: a simulation adds each profile when a
// group first uses it.
std::vector<std::size_t> profiles_in_use(const Scenario& scenario) {
  std::vector<std::size_t> used;
  for (const Group& group : scenario.groups) {
    if (std::ranges::find(used, group.profile) == used.end()) used.push_back(group.profile);
  }
  return used;
}

// `glances` have all but these two.
void read_legs_and_progress(const Simulation& simulation, const Legs& legs, std::span<Glance> glances) {
  const std::vector<double> routes = simulation.numbers(THRONG_ROUTE);
  const std::vector<double> causes = simulation.numbers(THRONG_UNREACHABLE);
  const std::vector<double> delays = simulation.numbers(THRONG_START_DELAY);
  const auto progress_in = [&](std::size_t row, std::uint32_t route) {
    const Glance& glance = glances[row];
    const bool has_arrived = simulation.has_arrived(row);
    if (has_arrived && (glance.leg == 0 || legs[glance.leg].quarry() == nullptr)) return Progress::kArrived;
    if (causes[row] != 0) return progress_for(static_cast<std::size_t>(causes[row]));
    if (glance.leg == 0) return Progress::kNoGoal;
    if (has_arrived) return Progress::kFollowing;
    if (simulation.journeys().timetable.has_none_open(route)) return Progress::kNoExitOpen;
    if (delays[row] > 0)
      return simulation.journeys().follows_wait(route) ? Progress::kAtWaypoint : Progress::kNotSetOff;
    return Progress::kOnItsWay;
  };
  for (std::size_t row = 0; row < glances.size(); ++row) {
    const auto route = static_cast<std::uint32_t>(routes[row]);
    glances[row].leg = legs.number_of(glances[row].id, route);
    glances[row].progress = progress_in(row, route);
  }
}

}  // namespace

std::vector<Glance> read_glances(Simulation& simulation, const Legs& legs) {
  const Poses& poses = simulation.poses();
  std::vector<Glance> glances(poses.positions.size());
  if (glances.empty()) return glances;
  for (std::size_t row = 0; row < glances.size(); ++row) {
    glances[row] = {.feet = poses.positions[row],
                    .id = simulation.ids()[row],
                    .speed = length(flat(poses.velocities[row])),
                    .is_falling = poses.modes[row] == THRONG_MODE_FALLING};
  }
  if (!legs.empty()) read_legs_and_progress(simulation, legs, glances);

  const std::vector<std::size_t> profiles = profiles_in_use(simulation.scenario());
  std::vector<std::uint32_t> handles(glances.size());
  std::vector<std::uint8_t> stuck(glances.size());
  World& world = simulation.world();
  must(world.read(THRONG_PROFILE, simulation.characters(), target(handles.data(), sizeof handles[0])));
  must(world.read(THRONG_STUCK, simulation.characters(), target(stuck.data(), sizeof stuck[0])));
  for (std::size_t row = 0; row < glances.size(); ++row) {
    glances[row].profile = static_cast<std::uint32_t>(profiles.at(handles[row] - 1));
    if (stuck[row] != 0) glances[row].progress = Progress::kInsideLevel;
  }
  return glances;
}

std::vector<Column> read_details(Simulation& simulation, std::span<const std::size_t> rows) {
  std::vector<throng_character> characters;
  for (const std::size_t row : rows) characters.push_back(simulation.characters()[row]);
  std::vector<std::array<double, 3>> values(rows.size());
  std::vector<Column> columns;
  for (const RecordedField& field : kRecordedFields) {
    if (!rows.empty())
      must(simulation.world().read(field.field, characters, target(values[0].data(), sizeof values[0])));
    for (std::size_t part = 0; part < field.names.size() && field.names[part] != nullptr; ++part) {
      Column& column = columns.emplace_back(rows.size());
      for (std::size_t i = 0; i < rows.size(); ++i) column[i] = in_units(values[i][part], field.unit);
    }
  }
  return columns;
}

}  // namespace throng::tools
