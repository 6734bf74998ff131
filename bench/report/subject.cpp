#include "bench/report/subject.h"

#include <algorithm>

#include "tools/messages.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"
#include "tools/simulation/engine_calls.h"
#include "tools/simulation/simulation.h"

namespace throng::bench {
namespace {

// Finding a place costs as much as a hundred steps.
constexpr std::size_t kMostPlaces = 100'000;

void check(const std::string& name, const tools::Scenario& scenario) {
  const auto require = [&](bool holds, const char* need) {
    if (!holds) throw tools::BadInput(tools::printable(name), std::string("the report needs ") + need);
  };
  require(scenario.groups.size() == 1, "exactly one crowd, and no other characters or sources");
  const tools::Group& crowd = scenario.groups[0];
  require(crowd.wander_seed && crowd.script.empty() && !crowd.speed,
          R"(a crowd with "wander", and with no "script" or "speed")");
  require(crowd.count > 0 && tools::tick_count(scenario) > 0, R"(a "count" and a "duration" above 0)");
  const throng_profile_def& profile = scenario.profiles[crowd.profile];
  require(!profile.collide_characters && !profile.avoidance,
          R"(a profile with "collide_characters" and "avoidance" false)");
  const auto changes = [](const tools::Body& body) {
    return body.moves() || body.from > 0 || std::isfinite(body.until);
  };
  require(
      !scenario.level.empty() && std::ranges::none_of(scenario.level, changes) && scenario.volumes.empty(),
      "a level that stands still and has no volumes");
}

std::vector<Vec3d> scattered_places(tools::Scenario scenario, std::size_t count) {
  tools::Group& crowd = scenario.groups[0];
  crowd.spawn_seed += crowd.places.size();  // or these would repeat the places that it has
  crowd.places.clear();
  crowd.count = count;
  World world;
  tools::must(world.create(throng_default_world_def()));
  const tools::LiveLevel level(world, scenario);
  return tools::Spawner(world, level, scenario).place(crowd);
}

}  // namespace

Subject::Subject(std::string name, tools::Scenario scenario)
    : name_(std::move(name)), scenario_(std::move(scenario)) {
  check(name_, scenario_);
  count_ = scenario_.groups[0].count;
}

std::uint64_t Subject::ticks() const { return tools::tick_count(scenario_); }

tools::Scenario Subject::with(std::size_t count, std::uint64_t ticks) {
  std::vector<Vec3d>& places = scenario_.groups[0].places;
  for (const std::size_t wanted : {count_, std::min(count, kMostPlaces)}) {
    if (wanted <= places.size()) continue;
    const std::vector<Vec3d> more = scattered_places(scenario_, wanted - places.size());
    places.insert(places.end(), more.begin(), more.end());
  }
  tools::Scenario scenario = scenario_;
  scenario.groups[0].count = count;
  scenario.groups[0].places.resize(count);
  for (std::size_t i = places.size(); i < count; ++i)
    scenario.groups[0].places[i] = places[i % places.size()];
  scenario.duration = static_cast<double>(ticks) / scenario.tick_rate;
  return scenario;
}

Subject generated_subject(const std::string& name, tools::Body level, std::size_t count, float speed) {
  constexpr double kSeconds = 5;
  tools::Scenario scenario = tools::wandering_crowd(std::move(level), count);
  scenario.duration = kSeconds;
  scenario.profiles[0].collide_characters = false;
  scenario.profiles[0].walk_speed = speed;
  return {name, std::move(scenario)};
}

std::vector<Subject> read_subjects(const std::vector<std::string>& files) {
  if (files.empty()) {
    constexpr std::size_t kCount = 10'000;
    const tools::Body town = tools::generate_town(4);
    return {generated_subject("town-run", town, kCount, kRunSpeed),
            generated_subject("town-walk", town, kCount, kWalkSpeed)};
  }
  std::vector<Subject> subjects;
  for (const std::filesystem::path file : files) {
    const std::string stem = file.stem().string();
    std::string name = stem;
    for (int copy = 2; std::ranges::count(subjects, name, &Subject::name) > 0; ++copy)
      name = stem + " (" + std::to_string(copy) + ")";
    subjects.emplace_back(name, tools::read_scenario(file));
  }
  return subjects;
}

}  // namespace throng::bench
