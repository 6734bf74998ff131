// What a character adds to a process's resident memory.
#include <malloc.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "bench/report/parts.h"

namespace throng::bench {
namespace {

// Free pages go back to the system first, or what reused them would seem to cost nothing.
double resident_bytes() {
  malloc_trim(0);
  double mapped = 0, resident = 0;
  if (!(std::ifstream("/proc/self/statm") >> mapped >> resident))
    throw std::runtime_error("/proc/self/statm: cannot be read, so memory cannot be measured");
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

// In bytes, apart from the cell cache. A Simulation is not used, since it keeps arrays of its own.
double growth_of_library(const tools::Scenario& scenario) {
  const tools::Group& crowd = scenario.groups[0];
  World world;
  must(world.create(throng_default_world_def()));
  const tools::LiveLevel level(world, scenario);
  throng_profile profile{};
  must(world.add_profile(scenario.profiles[crowd.profile], profile));
  tools::Controller controller(scenario, crowd);
  // The handles are written, so that their pages are resident already.
  std::vector<throng_character> members(crowd.count, {1, 1});
  must(world.step(1 / scenario.tick_rate));

  const double before = resident_bytes();
  must(world.add_characters(profile, tools::each_of<double>(crowd.places), members), crowd.origin);
  for (std::uint64_t tick = 0; tick < 4; ++tick) {
    controller.drive(world, members, tick, 0);
    must(world.step(1 / scenario.tick_rate));
  }
  throng_world_info info{};
  must(world.get_info(info));
  return resident_bytes() - before - static_cast<double>(info.cache_bytes);
}

// In bytes. GNU time starts the command, since the peak of a child of this process would begin at our own.
double peak_of_run(const std::string& scene, std::size_t count) {
  std::ofstream(THRONG_SCRATCH "/plaza.json") << plaza_file(scene, count);
  const char* command = "cd '" THRONG_SCRATCH "' && env time -f %M -o peak.txt '" THRONG_COMMAND
                        "' run plaza.json --threads 1 --duration 0.5 >/dev/null";
  double kibibytes = 0;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread is at work
  if (std::system(command) != 0 || !(std::ifstream(THRONG_SCRATCH "/peak.txt") >> kibibytes))
    throw std::runtime_error(std::string("this failed: ") + command);
  return kibibytes * 1024;
}

}  // namespace

Section measure_memory(Brief& brief) {
  constexpr double kMebibyte = 1 << 20;
  const std::size_t count = brief.sized(kMillion);
  const auto growth_of_run = [&](const std::string& scene) {
    return peak_of_run(scene, count) - peak_of_run(scene, 4);
  };
  const double colliding = growth_of_run("collide-walk"), passing = growth_of_run("pass-walk"),
               library = growth_of_library(brief.subjects[0].with(count));
  const auto each = [&](double bytes) { return bytes / static_cast<double>(count); };
  return {
      table(
          {{count_text(count) + " characters", "MiB"},
           {"`throng run` on collide-walk", figure_text(colliding / kMebibyte)},
           {"The same, passing through each other", figure_text(passing / kMebibyte)},
           {"The library on " + markdown_text(brief.subjects[0].name()), figure_text(library / kMebibyte)}}),
      {{"Bytes for a colliding walker, at the peak of `throng run`", each(colliding), Target::kAtMost, 600},
       {"Bytes for a plain walker, at the peak of `throng run`", each(passing), Target::kAtMost, 400},
       {"Bytes for a plain walker, in the library", each(library), Target::kAtMost, 280}}};
}

}  // namespace throng::bench
