// What a host pays for calls other than a whole step.
#include "bench/report/parts.h"

namespace throng::bench {
namespace {

// After each whole step, another character makes `calls` calls, and all but the first `untimed` are averaged.
Rung calling(bool corrects, int untimed, int calls) {
  return tuned_rung([=](tools::Simulation& simulation) {
    World& world = simulation.world();
    const throng_character& one =
        simulation.characters()[simulation.ticks_done() % simulation.characters().size()];
    World::Bytes lent;
    must(world.save(one, lent));
    const std::vector<std::byte> past(lent.begin(), lent.end());
    simulation.tick();
    throng_saved_move ahead{};
    ahead.seconds = 1.0 / 60;
    ahead.move_input[0] = 1;
    std::vector<throng_saved_move> moves(4, ahead);
    double seconds = 0;
    for (int call = 0; call < calls; ++call) {
      must(world.apply_moves({&one, 1}, moves));
      const double taken = seconds_of([&] {
        must(corrects ? world.correct(one, past, moves) : world.step(ahead.seconds, {&one, 1}));
      });
      if (call >= untimed) seconds += taken;
    }
    return seconds / (calls - untimed);
  });
}

}  // namespace

// The first call after a step also pays for what that step outdated, or pushed out of the caches.
Section measure_single(Brief& brief) {
  constexpr std::uint64_t kWarmUpTicks = 20, kTicks = 80, kTurns = 4;
  const std::size_t few = brief.sized(1000), many = brief.sized(kMillion / 10);
  std::vector<Row> rows{{"Call", "Among " + count_text(few) + ", µs", "Among " + count_text(many) + ", µs"}};
  std::vector<Target> targets;
  const auto compare = [&](const std::string& name, const Rung& rung) {
    rows.push_back({name});
    std::vector<double> microseconds;
    for (const Outcome& run :
         take_turns({warmed(name, plaza("collide-walk", few), kWarmUpTicks, kTicks, rung),
                     warmed(name, plaza("collide-walk", many), kWarmUpTicks, kTicks, rung)},
                    kTurns))
      rows.back().push_back(figure_text(
          microseconds.emplace_back(run.nanoseconds * static_cast<double>(run.characters) / 1e3)));
    targets.push_back(
        {"Cost among 100,000 over 1,000: " + name, microseconds[1] / microseconds[0], Target::kAtMost, 2});
  };
  compare("`throng_step_some`, repeated", calling(false, 1, 17));
  compare("`throng_step_some`, first after a step", calling(false, 0, 1));
  compare("`throng_correct`, repeated", calling(true, 1, 5));
  compare("`throng_correct`, first after a step", calling(true, 0, 1));
  return {table(rows), targets};
}

// The calls are made in a frame's order, so each finds the cache as the others leave it.
Section measure_hosting(Brief& brief) {
  constexpr std::uint64_t kTicks = 40, kTicksBetweenSnapshots = 4;
  struct Agent {
    float input[3], position[3], rotation[4];
  };
  const auto member = [](float* first) { return target(first, sizeof(Agent), THRONG_SPACE_UNITY); };
  std::vector<Row> rows{{"Crowd", "Write", "Step", "Read", "Save", "Restore", "Snapshot, bytes each"}};
  std::vector<Target> targets;
  for (const Entry& kind : both_kinds(brief, kMillion / 10)) {
    tools::Simulation simulation(kind.scenario, tuned_rung().def);
    World& world = simulation.world();
    const World::Characters all = simulation.characters();
    std::vector<Agent> agents(all.size());
    tools::Wander wander(0, all.size());
    World::Bytes bytes;
    std::array<std::vector<double>, 5> seconds;  // by column
    const auto time = [&](std::size_t column, auto call) { seconds.at(column).push_back(seconds_of(call)); };
    for (std::uint64_t tick = 0; tick < kTicks; ++tick) {
      must(convert(THRONG_QUANTITY_DIRECTION, tools::each_of<float>(wander.at(tick)), member(agents[0].input),
                   all.size()));
      time(0, [&] {
        must(world.write(THRONG_MOVE_INPUT, all, source(agents[0].input, sizeof(Agent), THRONG_SPACE_UNITY)));
      });
      time(1, [&] { must(world.step(1 / kind.scenario.tick_rate)); });
      time(2, [&] {
        must(world.read(THRONG_POSITION, all, member(agents[0].position)));
        must(world.read(THRONG_ROTATION, all, member(agents[0].rotation)));
      });
      if (tick % kTicksBetweenSnapshots != 0) continue;
      const std::uint64_t hash = simulation.state_hash();
      time(3, [&] { must(world.save(bytes)); });
      time(4, [&] { must(world.restore(bytes)); });
      if (simulation.state_hash() != hash) throw std::runtime_error("a restore changed the state");
    }
    const auto count = static_cast<double>(all.size());
    rows.push_back({kind.name});
    for (const std::vector<double>& column : seconds)
      rows.back().push_back(figure_text(percentile(column, 50) * 1e9 / count));
    rows.back().push_back(figure_text(static_cast<double>(bytes.size()) / count));
    const auto median = [&](std::size_t column) { return percentile(seconds.at(column), 50); };
    if (targets.empty())
      targets.push_back({"Writing and reading, in per cent of a step: " + kind.name,
                         100 * (median(0) + median(2)) / median(1), Target::kAtMost, 20});
  }
  return {table(rows), targets};
}

}  // namespace throng::bench
