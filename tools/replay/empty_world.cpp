#include "tools/replay/empty_world.h"

#include <algorithm>
#include <set>

#include "tools/simulation/backends.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {

std::vector<LevelChange> changes_to_level(const Scenario& scenario) {
  // s. A moving body counts as parked when it is added, and by then it has shown whether it is.
  constexpr double kSettingOff = 0.5;
  std::set<LevelChange> changes;
  const auto add = [&](double time, bool reshapes) {
    if (time > 0 && time != HUGE_VAL) changes.insert({time, reshapes});
  };
  for (const Body& body : scenario.level) {
    for (const double time : {body.from, body.until}) add(time, true);
    if (body.moves()) add(body.from + kSettingOff, true);
  }
  for (const Area& area : scenario.areas) {
    for (const AreaChange& change : area.script) add(change.at, false);
  }
  for (const Group& group : scenario.groups) {
    for (const ExitUse& use : group.exits) {
      for (const double time : {use.from, use.until}) add(time, false);
    }
  }
  return {changes.begin(), changes.end()};
}

EmptyWorld::EmptyWorld(const Scenario& scenario, std::uint32_t threads)
    : scenario_(scenario),
      world_(make_world(world_def_for(THRONG_BACKEND_AUTO, threads))),
      level_(world_, scenario),
      navigation_(world_, scenario),
      profiles_(scenario.profiles.size()),
      has_moving_bodies_(std::ranges::any_of(scenario.level, &Body::moves)) {
  // A pipe cannot be read again.
  std::error_code unknown;
  if (scenario.navigation && std::filesystem::is_regular_file(scenario.navigation->file, unknown))
    load_bake(world_, *scenario.navigation);
}

void EmptyWorld::go_to(std::uint64_t tick) {
  const auto time_of = [&](std::uint64_t each) { return static_cast<double>(each) / scenario_.tick_rate; };
  // Whether a body is parked depends on each tick of its way.
  for (; has_moving_bodies_ && tick_ < tick; ++tick_) {
    level_.advance(time_of(tick_), time_of(tick_ + 1));
    must(world_.step(time_of(1)));
  }
  level_.come_and_go(time_of(tick));
  navigation_.advance(time_of(tick));
}

throng_profile EmptyWorld::profile(std::size_t place) {
  throng_profile& handle = profiles_.at(place);
  if (handle.number == 0) must(world_.add_profile(scenario_.profiles[place], handle));
  return handle;
}

}  // namespace throng::tools
