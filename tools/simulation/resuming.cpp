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

bool has_same_measures(const SavedRun& run, const Measures& fresh) {
  const Measures& saved = run.measures;
  return saved.lines.size() == fresh.lines.size() && saved.areas.size() == fresh.areas.size() &&
         (saved.exits.empty() || saved.exits.size() == fresh.exits.size());
}

bool has_sound_people(const SavedRun& run, const Scenario& scenario) {
  return run.people.size() == (run.has_people != 0 ? run.spawn_places.size() : 0) &&
         std::ranges::all_of(run.people,
                             [&](const Person& person) { return People::fits(person, scenario); });
}

}  // namespace

std::string Simulation::save() {
  World::Bytes snapshot;
  must(world_.save(snapshot));
  std::vector<std::uint32_t> arrived_ids;
  for (std::size_t row = 0; row < ids().size(); ++row) {
    if (has_arrived(characters()[row])) arrived_ids.push_back(ids()[row]);
  }
  return encode({scenario_.digests,
                 ticks_done_,
                 respawns_,
                 measures_,
                 roster_.characters,
                 roster_.ids,
                 roster_.spawn_places.known,
                 std::move(arrived_ids),
                 scenario_.seed,
                 people_.has_value(),
                 {people().begin(), people().end()},
                 {snapshot.begin(), snapshot.end()}});
}

// Routes must name their quarries by the handles that those first had. The snapshot then replaces everyone.
void Simulation::add_stand_ins(std::span<const throng_profile> profiles) {
  std::size_t count = 0;
  for (const Group& group : scenario_.groups) {
    for (const auto& [stage, quarry] : group.quarries) count = std::max(count, quarry.id + 1);
  }
  if (count == 0) return;
  roster_.characters.resize(count);
  must(world_.add_characters(profiles[scenario_.groups[0].profile], for_all(Vec3d{}), roster_.characters));
}

// For a file that has only the number of arrivals. Those that leaving or an ended route does not account for
// are taken to be of the lone travellers who are nearest to their goals.
void Simulation::infer_arrivals() {
  const std::vector<double> routes = numbers(THRONG_ROUTE);
  const std::vector<const Group*> groups = groups_of_starters();
  const std::vector<Vec3d>& feet = poses().positions;
  const bool sources_have_goals = std::ranges::any_of(
      scenario_.groups, [](const Group& group) { return group.rate && !group.stages.empty(); });
  std::uint64_t explained = spawn_places().size() - characters().size();
  std::vector<std::pair<double, std::size_t>> lone_rows;
  for (std::size_t row = 0; row < routes.size(); ++row) {
    const Group* group = row < groups.size() ? groups[row] : nullptr;
    if (group != nullptr && is_lone_traveller(*group)) {
      lone_rows.emplace_back(length(vector_of(group->stages[0][0].corner) - feet[row]), row);
    } else if (routes[row] == 0 && (group != nullptr ? !group->stages.empty() : sources_have_goals)) {
      ++explained;
    }
  }
  std::ranges::sort(lone_rows);
  for (std::size_t i = 0; i < lone_rows.size() && explained + i < measures_.arrivals; ++i)
    journeys_.set_arrived(characters()[lone_rows[i].second]);
}

void Simulation::resume(const std::string& file) {
  SavedRun run = read_saved_run(file, scenario_);
  if (run.ticks > tick_count(scenario_)) {
    throw BadInput(file, "was saved at " + number_text(static_cast<double>(run.ticks) / scenario_.tick_rate) +
                             " s, after this run ends; give a longer --duration");
  }
  // Bodies come and go as they did, with a step after each change, so that they get the same handles.
  for (; ticks_done_ < run.ticks; ++ticks_done_) {
    for (Driven& driven : driven_) driven.controller.pass_over(time());
    navigation_.pass_over(time());
    if (level_.come_and_go(time())) must(world_.step(0));
  }
  if (ticks_done_ > 0)
    journeys_.timetable.set_routes(world_, static_cast<double>(ticks_done_ - 1) / scenario_.tick_rate);
  const Status restored = world_.restore(run.world);
  if (restored.code() == THRONG_BAD_SNAPSHOT) throw BadInput(file, restored.reason());
  must(restored);

  if (!has_same_crowds(run, scenario_))
    throw BadInput(file, "was saved from a run with another count of characters, or other spawn places");
  if (!lists_everyone(run, world_) || !has_same_measures(run, measures_) ||
      !has_sound_people(run, scenario_) || !std::ranges::all_of(run.spawn_places, is_within_coordinates))
    throw BadInput(file, "is malformed");
  measures_ = std::move(run.measures);
  respawns_ = run.respawns;
  roster_.characters = std::move(run.characters);
  roster_.ids = std::move(run.ids);
  roster_.spawn_places = {std::move(run.spawn_places)};
  if (run.has_people != 0) people_.emplace(scenario_, std::move(run.people));
  if (run.version < 2) return infer_arrivals();
  for (const std::uint32_t id : run.arrived_ids) {
    if (roster_.members(id, 1).empty()) throw BadInput(file, "is malformed");
    journeys_.set_arrived(roster_.members(id, 1)[0]);
  }
}

}  // namespace throng::tools
