// What a plain walker adds to the process's resident memory.
#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "bench/report/parts.h"
#include "tools/simulation/engine_calls.h"

namespace throng::bench {
namespace {

constexpr std::uint64_t kWeighedTicks = 4;
constexpr double kMebibyte = 1 << 20;

// Free pages go back to the system first, or what reused them would seem to cost nothing.
double resident_bytes() {
  malloc_trim(0);
  double mapped = 0;
  double resident = 0;
  if (!(std::ifstream("/proc/self/statm") >> mapped >> resident))
    throw std::runtime_error("/proc/self/statm: cannot be read, so memory cannot be measured");
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace

// A Simulation is not used, since it keeps arrays of its own for each character.
Section measure_memory(Brief& brief) {
  using tools::must;
  Subject& subject = brief.subjects[0];
  const std::size_t count = brief.sized(kMillion);
  const tools::Scenario scenario = subject.with(count, kWeighedTicks);
  const tools::Group& crowd = scenario.groups[0];
  const throng_world_def def = throng_default_world_def();
  World world;
  must(world.create(def));
  const tools::LiveLevel level(world, scenario);
  throng_profile profile{};
  must(world.add_profile(scenario.profiles[crowd.profile], profile));
  tools::Controller controller(crowd);
  // The handles are written, so that their pages are resident already.
  std::vector<throng_character> members(count, {1, 1});
  must(world.step(1 / scenario.tick_rate));

  const double before = resident_bytes();
  must(world.add_characters(profile, tools::each_of<double>(crowd.places), members), crowd.origin);
  for (std::uint64_t tick = 0; tick < kWeighedTicks; ++tick) {
    controller.drive(world, members, tick, static_cast<double>(tick) / scenario.tick_rate);
    must(world.step(1 / scenario.tick_rate));
  }
  const double growth = resident_bytes() - before;
  throng_world_info info{};
  must(world.get_info(info));
  const auto cache = static_cast<double>(info.cache_bytes);
  const double each = (growth - cache) / static_cast<double>(count);

  return {table({{crowd_text(subject, count), "Memory"},
                 {"Growth of the process", figure_text(growth / kMebibyte) + " MiB"},
                 {"Of which the cell cache", figure_text(cache / kMebibyte) + " MiB"},
                 {"The cache's default cap",
                  figure_text(static_cast<double>(def.cache_bytes) / kMebibyte) + " MiB"},
                 {"A plain walker, apart from the cache", figure_text(each) + " bytes"}}),
          {},
          {{Target::kWalkerBytes, {each, crowd_text(subject, count)}}}};
}

}  // namespace throng::bench
