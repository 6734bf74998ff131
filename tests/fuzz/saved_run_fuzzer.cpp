// The file of `--resume`. Few changes would get past its digest, so the input is only the members before the
// engine's snapshot, which has a target of its own. An input that starts with T is taken as the whole file.

#include "tests/fuzz/readers/sandbox.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/saved_run.h"
#include "tools/simulation/simulation.h"

namespace {

using namespace throng;
using namespace throng::tools;

constexpr const char* kScenario = R"({
  "duration": 1, "tick_rate": 10, "kill_z": -20,
  "level": [{"box": [[-500, -500, -10], [500, 500, 0]]}, {"box": [[0, 300, 0], [50, 350, 9]], "from": 0.4}],
  "characters": [{"script": [{"move": [1, 0, 0]}]}, {"position": [900, 0, 0]}],
  "sources": [{"rate": 10, "spawn": {"file": "places.txt"}}],
  "measures": [{"name": "a", "line": [[30, -99, 0], [30, 99, 0]]}, {"name": "b", "area": [[-99, -99, -9], [99, 99, 9]]}]})";

std::string bytes_of(std::uint64_t number) { return {reinterpret_cast<const char*>(&number), sizeof number}; }

// A true save, a few ticks in.
struct Original {
  Original() {
    constexpr std::size_t kMagicAndVersion = 16;
    fuzz::write_file("places.txt", "2 0 2\n");
    scenario = read_scenario(std::filesystem::path(fuzz::write_file("scenario.json", kScenario)));
    Simulation simulation(scenario, def);
    while (simulation.ticks_done() < 3) simulation.tick();
    std::string whole;
    simulation.save([&](std::string_view bytes) { whole += bytes; });
    const std::size_t size = SavedRunFile(fuzz::write_file("run.snap", whole), scenario).world_size();
    start = whole.substr(0, kMagicAndVersion);
    world = bytes_of(size) + whole.substr(whole.size() - size);
  }

  [[nodiscard]] std::string around(std::string_view members) const {
    const std::string body = std::string(members) + world;
    return start + bytes_of(body.size()) + bytes_of(saved_run_digest(body)) + body;
  }

  throng_world_def def = world_def_for(THRONG_BACKEND_SCALAR, 1);
  Scenario scenario;
  std::string start, world;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Original original;
  const std::string_view input = fuzz::bytes_of(data, size);
  const std::string file =
      fuzz::write_file("run.snap", input.starts_with('T') ? std::string(input) : original.around(input));
  fuzz::attempt([&] {
    // Most inputs end here, which spares building a world.
    const SavedRunFile opened(file, original.scenario);
    Simulation simulation(original.scenario, original.def, file);
    for (int i = 0; i < 3; ++i) simulation.tick();
    simulation.save([](std::string_view /*bytes*/) {});
  });
  return 0;
}
