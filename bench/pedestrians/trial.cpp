#include "bench/pedestrians/trial.h"

#include "tools/scenario/scenario_reader.h"
#include "tools/simulation/backends.h"

namespace throng::pedestrians {

tools::Scenario SetUps::load(const std::string& name) const {
  tools::Scenario scenario = tools::read_scenario(folder / (name + ".json"));
  scenario.tick_rate = tick_rate.value_or(scenario.tick_rate);
  for (tools::Group& group : scenario.groups) group.spawn_seed += seed;
  return scenario;
}

Outcome run_trial(const tools::Scenario& scenario, const std::function<void(const Vec3d&)>& watch) {
  constexpr double kFirstMove = 1;  // cm
  tools::Simulation simulation(scenario, tools::world_def_for(tools::backend_named("auto"), 1));
  const std::vector<double> delays = simulation.numbers(THRONG_START_DELAY);
  const std::vector<double> speeds = simulation.numbers(THRONG_WALK_SPEED);
  std::vector<Walk> walks;
  for (const Vec3d& place : simulation.spawn_places())
    walks.push_back({delays.at(walks.size()), speeds.at(walks.size()), place, place});

  while (simulation.ticks_done() < tools::tick_count(scenario) && !simulation.measures().evacuation_time()) {
    simulation.tick();
    const std::vector<Vec3d>& positions = simulation.poses().positions;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      Walk& walk = walks.at(simulation.ids()[i]);
      walk.end = positions[i];
      walk.end_time = simulation.time();
      if (std::isnan(walk.set_off_time) && length(flat(walk.end - walk.start)) > kFirstMove)
        walk.set_off_time = simulation.time();
      if (watch) watch(walk.end);
    }
  }
  return {simulation.measures(), std::move(walks)};
}

}  // namespace throng::pedestrians
