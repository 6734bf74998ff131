#include "tools/simulation/simulation.h"

#include <chrono>
#include <cmath>
#include <numeric>

#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// So that what a call needs for a moment does not grow with the crowd.
template <class Visit>
void in_batches(std::size_t count, Visit visit) {
  constexpr std::size_t kBatch = 32768;
  for (std::size_t first = 0; first < count; first += kBatch) visit(first, std::min(kBatch, count - first));
}

}  // namespace

std::uint64_t tick_count(const Scenario& scenario) {
  return static_cast<std::uint64_t>(std::ceil(max(scenario.duration - kSameTime, 0.0) * scenario.tick_rate));
}

Simulation::Simulation(const Scenario& scenario, const throng_world_def& def,
                       const std::optional<std::string>& saved_file)
    : scenario_(scenario),
      world_(make_world(def)),
      level_(world_, scenario),
      navigation_(world_, scenario),
      measures_(scenario) {
  if (scenario.navigation) load_bake(world_, *scenario.navigation);
  std::vector<throng_profile> profiles(scenario.profiles.size());
  if (!saved_file) spawn_crowds();
  PartyNumbers parties;
  std::size_t next_id = 0;
  for (const Group& group : scenario.groups) {
    // The engine does no crowd work for a profile that it was never given.
    throng_profile& profile = profiles.at(group.profile);
    if (profile.number == 0) must(world_.add_profile(scenario.profiles[group.profile], profile));
    if (group.rate) continue;
    if (!group.script.empty() || group.wander_seed)
      driven_.push_back({Controller(scenario, group), next_id, group.count});
    if (!saved_file) {
      add_members(group, profile, next_id);
      write_draws(group, roster_.members(next_id, group.count), parties);
    }
    next_id += group.count;
  }
  if (saved_file) add_stand_ins(profiles);

  // Routes come after every character, since any may be a quarry.
  next_id = 0;
  for (const Group& group : scenario.groups) {
    if (group.rate) {
      add_source(group, profiles[group.profile]);
      continue;
    }
    const throng_route route = journeys_.add_routes(world_, scenario, group, roster_.characters);
    if (is_lone_traveller(group)) lone_travellers_[next_id] = &group;
    if (!saved_file) Journeys::send(world_, group, route, roster_.members(next_id, group.count));
    next_id += group.count;
  }
  if (saved_file) resume(*saved_file);
}

// The spawner is gone before the engine takes its memory.
void Simulation::spawn_crowds() {
  Spawner spawner(world_, level_, scenario_);
  std::vector<Vec3d>& places = roster_.spawn_places.known;
  for (const Group& group : scenario_.groups) {
    if (group.rate) continue;
    const std::vector<Vec3d> more = spawner.place(group);
    places.insert(places.end(), more.begin(), more.end());
  }
  roster_.characters.resize(places.size());
  roster_.ids.resize(places.size());
  std::iota(roster_.ids.begin(), roster_.ids.end(), 0);
}

void Simulation::add_members(const Group& group, throng_profile profile, std::size_t first_id) {
  const auto members = std::span(roster_.characters).subspan(first_id, group.count);
  in_batches(group.count, [&](std::size_t first, std::size_t count) {
    const auto places = std::span(roster_.spawn_places.known).subspan(first_id + first, count);
    must(world_.add_characters(profile, each_of<double>(places), members.subspan(first, count)),
         group.origin);
  });
  must(world_.write(THRONG_YAW, members, for_all(group.yaw)));
  must(world_.write(THRONG_CONTROL_YAW, members, for_all(group.yaw)));
}

void Simulation::write_draws(const Group& group, World::Characters members, PartyNumbers& parties) {
  const auto sample = [&](throng_distribution_kind kind, const throng_distribution& distribution,
                          std::uint64_t seed) {
    std::vector<double> values(members.size());
    must(Status::of(throng_sample_as, kind, &distribution, seed, values.size(), values.data()), group.origin);
    return values;
  };
  const auto write = [&](throng_field field, const auto& values) {
    must(world_.write(field, members, source(values.data(), sizeof values[0])), group.origin);
  };
  const std::vector<std::uint32_t> sizes = party_sizes(scenario_, group);
  if (const auto numbers = parties.of(group, sizes); !numbers.empty()) write(THRONG_PARTY, numbers);
  if (group.speed)
    write(THRONG_WALK_SPEED, sample(group.speed_kind, *group.speed, seed_of(scenario_, group)));
  if (!group.start_delay) return;
  // Characters of one party draw alike.
  const Group& drawer = group.party ? scenario_.groups[*group.party] : group;
  std::vector<double> delays =
      sample(group.start_delay_kind, *group.start_delay, ~seed_of(scenario_, drawer));
  for (double& delay : delays) delay = min(delay + group.start_delay_shift, THRONG_MAX_DELAY);
  share_within_parties(sizes, delays);
  write(THRONG_START_DELAY, delays);
}

void Simulation::add_source(const Group& source, throng_profile profile) {
  const std::vector<Vec3d> places = Spawner(world_, level_, scenario_).entrances(source);
  throng_emitter_def def = throng_default_emitter_def();
  def.profile = profile;
  def.route = journeys_.add_routes(world_, scenario_, source, roster_.characters);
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

void Simulation::forgo_saving() {
  if (!scenario_.kill_z) roster_.spawn_places = {{}, roster_.spawn_places.size()};
}

bool Simulation::record_people() {
  if (!people_ && ticks_done_ == 0) people_.emplace(scenario_, People::starters(scenario_, world_, roster_));
  return people_.has_value();
}

double Simulation::tick() {
  const double tick_start = time();
  level_.advance(time(), static_cast<double>(ticks_done_ + 1) / scenario_.tick_rate);
  navigation_.advance(time());
  for (auto& [controller, first_id, count] : driven_)
    controller.drive(world_, roster_.members(first_id, count), ticks_done_, time());
  journeys_.timetable.set_routes(world_, time());
  journeys_.timetable.hold(world_, characters(), time(), 1 / scenario_.tick_rate);
  if (people_) people_->begin_tick(world_, roster_, time());
  character_steps_ += characters().size();
  const auto start = std::chrono::steady_clock::now();
  const Status stepped = world_.step(1 / scenario_.tick_rate);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  must(stepped, "the level");
  ++ticks_done_;
  if (measures_.travellers > 0 || !sources_.empty()) hear_events(tick_start);
  if (people_) people_->end_tick(world_);
  if (!scenario_.measures.empty()) measure();
  if (scenario_.kill_z) respawn_the_fallen(*scenario_.kill_z);
  return taken.count();
}

// A leaver's index may be given to a newcomer in the same step, whose event then comes after.
void Simulation::hear_events(double tick_start) {
  std::span<const throng_event> events;
  must(world_.get_events(events));
  for (const throng_event& event : events) {
    if (event.kind == THRONG_EVENT_REMOVED) roster_.leave(event.character);
    if (event.kind == THRONG_EVENT_EMITTED) {
      roster_.enter(event.character, vector_of(event.point));
      if (people_) people_->enter(*sources_.at(event.id), vector_of(event.point), time());
    }
    if (event.kind == THRONG_EVENT_UNREACHABLE) ++measures_.unreachable;
    if (journeys_.note_arrival(event)) count_arrival(event, tick_start);
  }
  roster_.drop_leavers();
}

void Simulation::count_arrival(const throng_event& event, double tick_start) {
  ++measures_.arrivals;
  measures_.last_arrival_time = time();
  const Group* group = journeys_.group_ending_at(event.id);
  const auto id = roster_.id_of(event.character);
  if (group == nullptr && id && lone_travellers_.contains(*id)) group = lone_travellers_[*id];
  // A goal that a host gave is no exit.
  const bool has_exit = group != nullptr && !group->exits.empty();
  const std::uint32_t exit =
      has_exit ? exit_taken(*group, vector_of(event.point), tick_start) : Person::kNoExit;
  if (has_exit && !measures_.exits.empty()) measures_.exits[exit].add(time());
  if (people_ && id) people_->arrive(*id, exit, vector_of(event.point), time());
}

void Simulation::measure() {
  const double seconds = 1 / scenario_.tick_rate;
  measures_.count_time(time(), seconds);
  in_batches(characters().size(), [&](std::size_t first, std::size_t count) {
    const auto some = std::span(characters()).subspan(first, count);
    std::vector<Stride> strides(count);
    must(world_.read(THRONG_PREVIOUS_POSITION, some, target(&strides[0].from.x, sizeof(Stride))));
    must(world_.read(THRONG_POSITION, some, target(&strides[0].to.x, sizeof(Stride))));
    for (std::size_t i = 0; i < count; ++i) strides[i].id = ids()[first + i];
    measures_.observe(strides, time(), seconds);
  });
}

void Simulation::respawn_the_fallen(double kill_z) {
  std::vector<throng_character> fallen;
  std::vector<Vec3d> places;
  in_batches(characters().size(), [&](std::size_t first, std::size_t count) {
    poses_.positions.resize(count);
    must(world_.read(THRONG_POSITION, std::span(characters()).subspan(first, count),
                     into<double>(poses_.positions)));
    for (std::size_t i = 0; i < count; ++i) {
      if (poses_.positions[i].z >= kill_z) continue;
      fallen.push_back(characters()[first + i]);
      places.push_back(roster_.spawn_places.known[ids()[first + i]]);
    }
  });
  must(world_.write(THRONG_POSITION, fallen, each_of<double>(places)));
  must(world_.write(THRONG_VELOCITY, fallen, for_all(Vec3d{})));
  respawns_ += fallen.size();
}

std::vector<const Group*> Simulation::groups_of_starters() const {
  std::vector<const Group*> groups;
  std::size_t end_id = 0;
  for (const Group& group : scenario_.groups) {
    if (group.rate) break;
    end_id += group.count;
    while (groups.size() < ids().size() && ids()[groups.size()] < end_id) groups.push_back(&group);
  }
  return groups;
}

throng_world_info Simulation::info() const {
  throng_world_info info{};
  must(world_.get_info(info));
  return info;
}

std::uint64_t Simulation::state_hash() const {
  std::uint64_t hash = 0;
  must(world_.hash_state(hash));
  return hash;
}

std::vector<double> Simulation::numbers(throng_field field, std::size_t part) const {
  constexpr std::size_t kWidest = 3;
  std::vector<double> values(kWidest * characters().size());
  must(world_.read(field, characters(), target(values.data(), kWidest * sizeof(double))));
  for (std::size_t i = 0; i < characters().size(); ++i) values[i] = values[kWidest * i + part];
  values.resize(characters().size());
  return values;
}

const Poses& Simulation::poses() {
  poses_.positions.resize(characters().size());
  poses_.velocities.resize(characters().size());
  poses_.yaws.resize(characters().size());
  poses_.modes.resize(characters().size());
  must(world_.read(THRONG_POSITION, characters(), into<double>(poses_.positions)));
  must(world_.read(THRONG_VELOCITY, characters(), into<float>(poses_.velocities)));
  must(world_.read(THRONG_YAW, characters(), target(poses_.yaws.data(), sizeof(float))));
  must(world_.read(THRONG_MODE, characters(), target(poses_.modes.data(), 1)));
  return poses_;
}

}  // namespace throng::tools
