#include "bench/pedestrians/trial.h"

#include "tools/scenario/scenario_reader.h"
#include "tools/simulation/backends.h"

namespace throng::pedestrians {
namespace {

// Someone who is waiting may step aside for others, so only a move this long (cm) is setting off.
constexpr double kUnderWay = 100;

void extend(Walk& walk, const Vec3d& feet, double time) {
  if (flat(feet) == flat(walk.end) && length(flat(feet - walk.start)) < kUnderWay) {
    walk.start = feet;
    walk.set_off_time = time;
  }
  walk.end = feet;
  walk.end_time = time;
}

}  // namespace

tools::Scenario SetUps::load(const std::string& name) const {
  tools::Scenario scenario = tools::read_scenario(folder / (name + ".json"));
  scenario.tick_rate = tick_rate.value_or(scenario.tick_rate);
  for (tools::Group& group : scenario.groups) group.spawn_seed += seed;
  return scenario;
}

Outcome run_trial(const tools::Scenario& scenario, const std::function<void(const Vec3d&)>& watch) {
  tools::Simulation simulation(scenario, tools::world_def_for(tools::backend_named("auto"), 1));
  const std::vector<double> delays = simulation.numbers(THRONG_START_DELAY);
  const std::vector<double> speeds = simulation.numbers(THRONG_WALK_SPEED);
  std::vector<Walk> walks;
  for (const Vec3d& place : simulation.spawn_places())
    walks.push_back({delays.at(walks.size()), speeds.at(walks.size()), place, place});

  std::vector<double> crossing_times;
  while (simulation.ticks_done() < tools::tick_count(scenario) && !simulation.measures().evacuation_time()) {
    simulation.tick();
    if (const auto& lines = simulation.measures().lines; !lines.empty())
      crossing_times.resize(lines[0].crossings, simulation.time());
    const std::vector<Vec3d>& positions = simulation.poses().positions;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      Walk& walk = walks.at(simulation.ids()[i]);
      extend(walk, positions[i], simulation.time());
      if (watch) watch(walk.end);
    }
  }
  return {simulation.measures(), std::move(walks), std::move(crossing_times)};
}

}  // namespace throng::pedestrians
