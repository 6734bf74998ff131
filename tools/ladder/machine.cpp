#include "tools/ladder/machine.h"

#include <algorithm>
#include <fstream>

#include "tools/simulation/simulation.h"

namespace throng::bench {

std::string cpu_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name")) return line.substr(std::min(line.find(':') + 2, line.size()));
  }
  return "an unnamed CPU";
}

throng_world_info info_for(const throng_world_def& def) {
  const tools::Scenario nothing;
  return tools::Simulation(nothing, def).info();
}

}  // namespace throng::bench
