// The parts of Simulation that put the scenario's groups into the world.
#include <algorithm>
#include <cmath>
#include <set>

#include "tools/simulation/engine_calls.h"
#include "tools/simulation/simulation.h"

namespace throng::tools {

// The spawner is gone before the engine takes its memory.
void Simulation::place_crowds() {
  Spawner spawner(world_, level_, scenario_, peers_);
  for (const Group& group : scenario_.groups) {
    if (group.rate) continue;
    std::vector<Vec3d> more = spawner.place(group);
    for (std::size_t i = 0; i < more.size(); ++i)
      roster_.ids.push_back(static_cast<std::uint32_t>(roster_.entered + i * peers_.size() + peers_.rank()));
    if (roster_.spawn_places.empty()) std::swap(roster_.spawn_places, more);
    roster_.spawn_places.insert(roster_.spawn_places.end(), more.begin(), more.end());
    roster_.entered += group.count;
  }
}

void Simulation::add_members(const Group& group, throng_profile profile, std::size_t first_id) {
  const Roster::Rows rows = roster_.rows_of(first_id, group.count);
  const std::span members = rows.of(roster_.characters);
  in_batches(rows.count, [&](std::size_t first, std::size_t count) {
    const auto places = rows.of(roster_.spawn_places).subspan(first, count);
    must(world_.add_characters(profile, each_of<double>(places), members.subspan(first, count)),
         group.origin);
  });
  if (regions_) regions_->name(members, rows.of(roster_.ids), first_id + group.count);
  must(world_.write(THRONG_YAW, members, for_all(group.yaw)));
  must(world_.write(THRONG_CONTROL_YAW, members, for_all(group.yaw)));
}

// Those that the members with these numbers in the group draw.
std::vector<double> Simulation::draws(const Group& group, const Distribution& from, std::uint64_t seed,
                                      std::span<const std::uint32_t> numbers) const {
  std::vector<double> all(regions_ ? 0 : group.count), values;
  must(Status::of(throng_sample_as, from.kind, &from.values, seed, all.size(), all.data()), group.origin);
  for (const std::uint32_t number : numbers)
    values.push_back(regions_ ? regions_->draw(from.kind, from.values, seed, number) : all[number]);
  return values;
}

void Simulation::write_draws(const Group& group, std::size_t first_id, PartyNumbers& parties) {
  if (!group.speed && !group.start_delay && !group.party && !group.party_size) return;
  const Roster::Rows rows = roster_.rows_of(first_id, group.count);
  const auto write = [&](throng_field field, throng_source values) {
    must(world_.write(field, rows.of(characters()), values), group.origin);
  };
  std::vector<std::uint32_t> numbers;
  for (const std::uint32_t id : rows.of(ids())) numbers.push_back(static_cast<std::uint32_t>(id - first_id));
  const std::vector<Membership> memberships = parties.of(scenario_, group, numbers);
  if (!memberships.empty()) write(THRONG_PARTY, source(&memberships[0].party, sizeof(Membership)));
  if (group.speed) {
    const auto speeds = draws(group, {*group.speed, group.speed_kind}, seed_of(scenario_, group), numbers);
    write(THRONG_WALK_SPEED, source(speeds.data(), sizeof(double)));
  }
  if (!group.start_delay) return;
  // Characters of one party draw alike.
  const Group& drawer = group.party ? scenario_.groups[*group.party] : group;
  std::ranges::transform(memberships, numbers.begin(), &Membership::first);
  std::vector<double> delays =
      draws(group, {*group.start_delay, group.start_delay_kind}, ~seed_of(scenario_, drawer), numbers);
  for (double& delay : delays) delay = min(delay + group.start_delay_shift, THRONG_MAX_DELAY);
  write(THRONG_START_DELAY, source(delays.data(), sizeof(double)));
}

// A route learns its quarry's id from a character, so one that is not here has a stand-in for the while.
// Without regions, ids come only by counting.
Journeys::Quarries Simulation::find_quarries(throng_profile profile,
                                             std::vector<throng_character>& stand_ins) {
  Journeys::Quarries quarries;
  std::set<std::uint32_t> absent;
  for (const Group& group : scenario_.groups) {
    for (const auto& [stage, quarry] : group.quarries) {
      const auto [row, count] = roster_.rows_of(quarry.id, 1);
      if (count > 0) quarries[quarry.id] = characters()[row];
      if (count == 0) absent.insert(static_cast<std::uint32_t>(quarry.id));
    }
  }
  if (absent.empty()) return quarries;
  const std::vector<std::uint32_t> absent_ids(absent.begin(), absent.end());
  stand_ins.resize(regions_ ? absent_ids.size() : absent_ids.back() + std::size_t{1});
  must(world_.add_characters(profile, for_all(Vec3d{}), stand_ins));
  if (regions_) regions_->name(stand_ins, absent_ids, entered());
  for (std::size_t i = 0; i < absent_ids.size(); ++i)
    quarries[absent_ids[i]] = stand_ins[regions_ ? i : absent_ids[i]];
  return quarries;
}

void Simulation::add_source(const Group& source, throng_profile profile, throng_route route) {
  jobs::Peers nobody_else;
  const std::vector<Vec3d> places = Spawner(world_, level_, scenario_, nobody_else).entrances(source);
  throng_emitter_def def = throng_default_emitter_def();
  def.profile = profile;
  def.route = route;
  def.yaw = static_cast<float>(std::fmod(source.yaw, 360));
  def.places = each_of<double>(places);
  def.place_count = places.size();
  def.rate = *source.rate;
  def.start = source.from;
  def.limit = source.count;
  def.seed = seed_of(scenario_, source);
  def.walk_speed = source.speed.value_or(throng_distribution{});
  def.start_delay = source.start_delay.value_or(throng_distribution{});
  def.walk_speed_kind = source.speed_kind;
  def.start_delay_kind = source.start_delay_kind;
  throng_emitter emitter{};
  must(world_.add_emitter(def, emitter), source.origin);
  sources_[emitter.number] = &source;
}

// Without `spawns` the groups have no members, since a snapshot will bring them.
void Simulation::add_groups(bool spawns) {
  if (spawns) place_crowds();
  if (spawns && regions_) send_places_to_regions();
  roster_.fit_to_ids();
  std::vector<throng_profile> profiles(scenario_.profiles.size());
  PartyNumbers parties;
  std::size_t next_id = 0;
  for (const Group& group : scenario_.groups) {
    // The engine does no crowd work for a profile that it was never given.
    throng_profile& profile = profiles.at(group.profile);
    if (profile.number == 0) must(world_.add_profile(scenario_.profiles[group.profile], profile));
    if (group.rate) continue;
    if (!group.script.empty() || group.wander_seed)
      driven_.push_back({Controller(scenario_, group), next_id, group.count});
    if (spawns) add_members(group, profile, next_id);
    if (spawns) write_draws(group, next_id, parties);
    next_id += group.count;
  }
  if (scenario_.groups.empty()) return;

  // Routes come after every character, since any may be a quarry.
  std::vector<throng_character> stand_ins;
  const Journeys::Quarries quarries = find_quarries(profiles[scenario_.groups[0].profile], stand_ins);
  next_id = 0;
  for (const Group& group : scenario_.groups) {
    const throng_route route = journeys_.add_routes(world_, scenario_, group, quarries);
    if (group.rate) {
      add_source(group, profiles[group.profile], route);
      continue;
    }
    if (is_lone_traveller(group)) lone_travellers_[next_id] = &group;
    if (spawns) Journeys::send(world_, group, route, roster_.rows_of(next_id, group.count).of(characters()));
    next_id += group.count;
  }
  must(world_.remove_characters(stand_ins));
}

}  // namespace throng::tools
