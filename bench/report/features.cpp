// What the animation layers cost, and a level that moves and changes.
#include "bench/report/parts.h"

namespace throng::bench {
namespace {

// Platforms sweep to and fro above the town, turning as they go, and their riders keep off the edges.
tools::Scenario with_a_tenth_riding(tools::Scenario scenario) {
  constexpr int kRidersEach = 5, kColumns = 15;
  tools::Mesh slab;
  slab.add_box({{-300, -300, -20}, {300, 300, 0}});
  const auto shape = std::make_shared<const tools::Shape>(tools::Shape{slab});
  scenario.profiles.emplace_back(scenario.profiles[0]).leave_ledges = false;
  tools::Group riders{.count = 0, .profile = 1, .wander_seed = 0};
  for (int i = 0; riders.count < scenario.groups[0].count / 10; ++i, riders.count += kRidersEach) {
    const int row = i / kColumns;
    tools::Body& body = scenario.level.emplace_back(shape, "a platform");
    body.position = {1300.0 * (i % kColumns) - 9500, 1300.0 * row - 9000, 3500};
    body.velocity = {100, 50, 80};
    body.yaw_rate = 30;
    body.reverse_every = 2;
    for (int k = 0; k < kRidersEach; ++k)
      riders.places.push_back(body.position + Vec3d{90.0 * k - 200, 0, 2});
  }
  scenario.groups[0].count -= riders.count;
  scenario.groups[0].spawn_box = {{-1e5, -1e5, -100}, {1e5, 1e5, 3000}};
  scenario.groups.push_back(riders);
  return scenario;
}

// In each tick the tile under the crowd is removed, built anew and added. All of that is timed, with the
// step.
Entry swapping_a_tile(int tiles, std::size_t count) {
  const tools::Body tile = hills(71);
  tools::Scenario scenario = passing_crowd(tile, count, kRunSpeed);
  scenario.groups[0].spawn_box = tile.shape->mesh.bounds();
  scenario.level[0].until = 0.01;
  for (int i = 1; i < tiles; ++i)
    scenario.level.emplace_back(*tile.shape, "a tile").position = {21'000.0 * i, 0, 0};
  const auto swap = [tile, body = throng_body{}](tools::Simulation& simulation) mutable {
    return seconds_of([&] {
      World& world = simulation.world();
      if (simulation.ticks_done() > 0) must(world.remove_body(body));
      throng_body_def def = throng_default_body_def();
      must(world.add_mesh(tools::mesh_def_of(tile.shape->mesh), def.shape));
      must(world.add_body(def, &body));
      must(world.release_shape(def.shape));
      simulation.tick();
    });
  };
  return warmed(count_text(count) + " runners and a swap, among " + std::to_string(tiles) + " tiles",
                scenario, 2, 100, tuned_rung(swap));
}

}  // namespace

Section measure_features(Brief& brief) {
  constexpr std::uint64_t kTurns = 10;
  std::vector<Row> rows{
      {"Crowd", "ns a character-step", "Median tick, ms", "Time over the first of its kind"}};
  const auto compare = [&](const std::vector<Entry>& entries) {
    const std::vector<Outcome> runs = take_turns(entries, kTurns);
    for (const Outcome& run : runs)
      rows.push_back({run.scenario, time_text(run), figure_text(percentile(run.tick_seconds, 50) * 1e3),
                      figure_text(over(run, runs[0]))});
    return over(runs[1], runs[0]);
  };
  const std::size_t count = brief.sized(kCrowd);
  const tools::Scenario walkers = passing_crowd(town(), count, kWalkSpeed),
                        runners = passing_crowd(town(), count, kRunSpeed);
  tools::Scenario layered = walkers, unused = walkers;
  layered.profiles[0].foot_ik = layered.profiles[0].locomotion = true;
  unused.profiles.push_back(layered.profiles[0]);
  unused.groups.push_back({.count = 0, .profile = 1});
  const double feet =
      compare({{count_text(count) + " walkers", walkers, tuned_rung()},
               {"The same, with foot IK and locomotion", layered, tuned_rung()},
               {"The same, in a world where nobody uses those layers", unused, tuned_rung()}});
  const double riders = compare({{count_text(count) + " runners", runners, tuned_rung()},
                                 {"The same, with a tenth riding moving bodies, five to each",
                                  with_a_tenth_riding(runners), tuned_rung()}});
  compare({swapping_a_tile(20, brief.sized(1000)), swapping_a_tile(200, brief.sized(1000))});
  return {table(rows),
          {{"Foot IK and locomotion over plain walkers", feet, Target::kAtMost, 1.4},
           {"A tenth riding over plain runners", riders, Target::kAtMost, 1.5}}};
}

}  // namespace throng::bench
