// A scenario, beside floor.obj and places.txt. A small one is also built, and run for a few ticks.

#include "tests/fuzz/readers/sandbox.h"
#include "tools/import/text_file.h"
#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/simulation.h"

namespace {

using namespace throng;
using namespace throng::tools;

// A larger one may rightly take minutes.
bool is_small(const Scenario& scenario) {
  double characters = 0;
  bool navigates = false;
  for (const Group& group : scenario.groups) {
    characters += group.rate ? *group.rate : static_cast<double>(group.count);
    navigates = navigates || !group.stages.empty();
  }
  Mesh level;
  for (const Body& body : scenario.level) level.add(body.placed_mesh());
  const double width = level.indices.empty() ? 0 : largest_of(level.bounds().high - level.bounds().low);
  return characters <= 40 && level.triangle_count() <= 300 && width <= (navigates ? 1500 : 50'000);
}

void run(const std::string& text, const std::string& file) {
  const JsonNode root = JsonNode::parse(text, file);
  // With no separator in any string, every path is a name in the folder.
  if (const std::string plain = root.dump();
      plain.find_first_of("/\\") != std::string::npos || plain.find("..") != std::string::npos)
    return;
  const Scenario scenario = read_scenario(root);
  if (!is_small(scenario)) return;
  Simulation simulation(scenario, world_def_for(THRONG_BACKEND_AUTO, 1));
  while (simulation.ticks_done() < std::min<std::uint64_t>(tick_count(scenario), 4)) simulation.tick();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::string mesh =
      fuzz::write_file("floor.obj", "v -4 0 -4\nv -4 0 4\nv 4 0 4\nv 4 1 -4\nf 1 2 3 4\n");
  static const std::string places = fuzz::write_file("places.txt", "0 1 0\n1 1 0\n2 1 2\n");
  static const std::string file = fuzz::write_file("scenario.json", "");
  fuzz::attempt([&] { run(as_text(std::string(fuzz::bytes_of(data, size)), file), file); });
  return 0;
}
