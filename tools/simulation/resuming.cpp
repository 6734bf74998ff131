// Simulation::save and Simulation::resume.
#include <algorithm>

#include "tools/limits.h"
#include "tools/simulation/engine_calls.h"
#include "tools/simulation/saved_run.h"
#include "tools/simulation/simulation.h"

namespace throng::tools {
namespace {

// Whether the saved roster lists just those who are in the world, under ids that have spawn places.
bool lists_everyone(const SavedRun& run, World& world) {
  World::Characters living;
  must(world.get_characters(living));
  const auto sorted = [](World::Characters characters) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> handles;
    for (const throng_character& each : characters) handles.emplace_back(each.index, each.generation);
    std::ranges::sort(handles);
    return handles;
  };
  return sorted(living) == sorted(run.characters) && run.ids.size() == living.size() &&
         std::ranges::adjacent_find(run.ids, std::greater_equal{}) == run.ids.end() &&
         (run.ids.empty() || run.ids.back() < run.spawn_places.size());
}

// A --count and the contents of a spawn file are no part of the scenario's digests. Places that were picked
// at random are not compared, since another version may pick others.
bool has_same_crowds(const SavedRun& run, const Scenario& scenario) {
  std::span<const Vec3d> places = run.spawn_places;
  for (const Group& group : scenario.groups) {
    if (group.rate) return true;
    if (places.size() < group.count || !std::ranges::equal(group.places, places.first(group.places.size())))
      return false;
    places = places.subspan(group.count);
  }
  return places.empty();
}

}  // namespace

std::string Simulation::save() {
  World::Bytes snapshot;
  must(world_.save(snapshot));
  return encode({scenario_.digests,
                 ticks_done_,
                 respawns_,
                 measures_,
                 roster_.characters,
                 roster_.ids,
                 roster_.spawn_places.known,
                 {snapshot.begin(), snapshot.end()}});
}

void Simulation::resume(const std::string& file) {
  SavedRun run = read_saved_run(file, scenario_);
  if (run.ticks > tick_count(scenario_)) {
    throw BadInput(file, "was saved at " + number_text(static_cast<double>(run.ticks) / scenario_.tick_rate) +
                             " s, after this run ends; give a longer --duration");
  }
  // Bodies come and go as they did, with a step after each change, so that they get the same handles.
  for (; ticks_done_ < run.ticks; ++ticks_done_) {
    for (Controller& controller : controllers_) controller.pass_over(time());
    if (level_.come_and_go(time())) must(world_.step(0));
  }
  const Status restored = world_.restore(run.world);
  if (restored.code() == THRONG_BAD_SNAPSHOT) throw BadInput(file, restored.reason());
  must(restored);

  if (!has_same_crowds(run, scenario_))
    throw BadInput(file, "was saved from a run with another count of characters, or other spawn places");
  if (!lists_everyone(run, world_) || run.measures.lines.size() != measures_.lines.size() ||
      run.measures.areas.size() != measures_.areas.size() ||
      !std::ranges::all_of(run.spawn_places, is_within_coordinates))
    throw BadInput(file, "is malformed");
  measures_ = std::move(run.measures);
  respawns_ = run.respawns;
  roster_.characters = std::move(run.characters);
  roster_.ids = std::move(run.ids);
  roster_.spawn_places = {std::move(run.spawn_places)};
}

}  // namespace throng::tools
