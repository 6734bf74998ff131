// Whole ticks of a crowd that collides and avoids, at one character a square metre, on one thread.
//
// usage: crowd_bench [YARDSTICK.json]     With Jolt, it is also timed alone on that scenario, to compare
// machines by.
#include <algorithm>
#include <iomanip>
#include <iostream>

#include "bench/crowds/detour_crowd.h"
#include "bench/jolt/crowd.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"

namespace throng::bench {
namespace {

// A block of the town has about 2,500 square metres to stand on.
tools::Scenario packed_town(int blocks_across) {
  tools::Scenario scenario = tools::wandering_crowd(tools::generate_town(blocks_across),
                                                    2500 * square(static_cast<std::size_t>(blocks_across)));
  scenario.profiles[0].walk_speed = 140;
  scenario.profiles[0].avoidance = true;
  return scenario;
}

struct Runner {
  std::string name;
  std::unique_ptr<Crowd> crowd;
  int ticks_a_turn = 1;
  double seconds = 0, worst = 0, centimetres = 0;
};

// They take turns, so that the machine's noise falls on all alike.
void race(std::vector<Runner> runners, int unmeasured_turns, int turns) {
  for (int turn = -unmeasured_turns; turn < turns; ++turn) {
    for (Runner& runner : runners) {
      const std::vector<Vec3d> before = runner.crowd->poses().positions;
      for (int tick = 0; tick < runner.ticks_a_turn; ++tick) {
        const double seconds = runner.crowd->tick();
        runner.seconds += turn < 0 ? 0 : seconds;
        runner.worst = std::max(runner.worst, seconds);
      }
      const std::vector<Vec3d>& after = runner.crowd->poses().positions;
      for (std::size_t i = 0; turn >= 0 && i < after.size(); ++i)
        runner.centimetres += length(flat(after[i] - before[i]));
    }
  }
  for (const Runner& runner : runners) {
    const double steps =
        static_cast<double>(runner.crowd->poses().positions.size()) * turns * runner.ticks_a_turn;
    std::cout << "| " << runner.name << " | " << runner.seconds * 1e9 / steps << " | " << runner.worst * 1e3
              << " | " << runner.centimetres * 60 / steps << " |" << std::endl;
  }
}

void run(std::span<char*> files) {
  const auto start = tuned_rung().start;
  const tools::Scenario small = packed_town(2);
  std::cout << std::fixed << std::setprecision(0)
            << "| Crowd | ns a character-step | Worst tick, ms | Mean speed, cm/s |\n|---|--:|--:|--:|\n";

  std::vector<Runner> peers;
  peers.push_back({"Throng, 10,000", start(small)});
  peers.push_back({"DetourCrowd", start_detour_crowd(small)});
#ifdef THRONG_HAS_JOLT
  peers.push_back({"Jolt with inner bodies", start_jolt_crowd(small)});
#endif
  race(std::move(peers), 0, 120);
#ifdef THRONG_HAS_JOLT
  for (const char* file : files) {
    const tools::Scenario yardstick = tools::read_scenario(file);
    std::vector<Runner> pair;
    pair.push_back({"Throng, 10,000", start(small)});
    pair.push_back({"Jolt on " + std::filesystem::path(file).stem().string(), start_jolt_crowd(yardstick)});
    race(std::move(pair), 0, 200);
  }
#else
  if (!files.empty()) std::cerr << "This build has no Jolt, so the yardstick is left out.\n";
#endif

  const tools::Scenario large = packed_town(20);
  std::vector<Runner> sizes;
  sizes.push_back({"Throng, 10,000, warm", start(small), 10});
  sizes.push_back({"Throng, 1,000,000, warm", start(large)});
  race(std::move(sizes), 6, 10);

  tools::Scenario heap = small;
  heap.groups[0].places.assign(heap.groups[0].count, {0, 0, 2});
  std::vector<Runner> alone;
  alone.push_back({"Throng, 10,000 on one point", start(heap)});
  race(std::move(alone), 0, 60);
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) {
  try {
    throng::bench::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& fault) {
    std::cerr << fault.what() << '\n';
    return 1;
  }
}
