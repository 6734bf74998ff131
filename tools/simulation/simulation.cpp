#include "tools/simulation/simulation.h"

#include <chrono>
#include <cmath>
#include <numeric>

#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// It is better served by a path of its own than by a field over the whole level.
bool is_lone_traveller(const Group& group) {
  if (group.count != 1 || group.leaves || group.stages.size() != 1 || group.stages[0].size() != 1)
    return false;
  const throng_goal& goal = group.stages[0][0];
  return vector_of(goal.corner) == vector_of(goal.opposite) && goal.reach == 0;
}

// So that what a call needs for a moment does not grow with the crowd.
template <class Visit>
void in_batches(std::size_t count, Visit visit) {
  constexpr std::size_t kBatch = 32768;
  for (std::size_t first = 0; first < count; first += kBatch) visit(first, std::min(kBatch, count - first));
}

World make_world(const throng_world_def& def) {
  World world;
  must(world.create(def));
  return world;
}

}  // namespace

std::uint64_t tick_count(const Scenario& scenario) {
  return static_cast<std::uint64_t>(std::ceil(max(scenario.duration - kSameTime, 0.0) * scenario.tick_rate));
}

Simulation::Simulation(const Scenario& scenario, const throng_world_def& def,
                       const std::optional<std::string>& saved_file, BakeProgress progress)
    : scenario_(scenario), world_(make_world(def)), level_(world_, scenario), measures_(scenario) {
  std::vector<throng_profile> profiles(scenario.profiles.size());
  if (!saved_file) spawn_crowds();
  std::size_t next_id = 0;
  for (const Group& group : scenario.groups) {
    // The engine does no crowd work for a profile that it was never given.
    throng_profile& profile = profiles.at(group.profile);
    if (profile.number == 0) must(world_.add_profile(scenario.profiles[group.profile], profile));
    if (group.rate) {
      add_source(group, profile);
    } else {
      controllers_.emplace_back(group);
      const throng_route route = is_lone_traveller(group) ? throng_route{} : add_routes(group);
      if (!saved_file) add_members(group, profile, route, next_id);
      next_id += group.count;
    }
    if (group.stages.empty()) continue;
    const auto report = [](void* context, std::uint64_t done, std::uint64_t total) {
      (*static_cast<BakeProgress*>(context))(done, total);
      return true;
    };
    must(world_.bake_navigation(profile, progress ? +report : nullptr, &progress), group.origin);
  }
  if (saved_file) resume(*saved_file);
}

// Last first, since each names the next.
throng_route Simulation::add_routes(const Group& group) {
  throng_route route{};
  for (auto stage = group.stages.rbegin(); stage != group.stages.rend(); ++stage) {
    throng_route_def def = throng_default_route_def();
    def.goals = stage->data();
    def.goal_count = stage->size();
    def.next = route;
    def.leave_on_arrival = group.leaves && route.number == 0;
    must(world_.add_route(def, route), group.origin);
    if (def.next.number == 0) last_routes_.insert(route.number);
  }
  return route;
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

void Simulation::add_members(const Group& group, throng_profile profile, throng_route route,
                             std::size_t first_id) {
  const auto members = std::span(roster_.characters).subspan(first_id, group.count);
  in_batches(group.count, [&](std::size_t first, std::size_t count) {
    const auto places = std::span(roster_.spawn_places.known).subspan(first_id + first, count);
    must(world_.add_characters(profile, each_of<double>(places), members.subspan(first, count)),
         group.origin);
  });
  must(world_.write(THRONG_YAW, members, for_all(group.yaw)));
  must(world_.write(THRONG_CONTROL_YAW, members, for_all(group.yaw)));

  const auto write_draws = [&](throng_field field, const std::optional<throng_distribution>& distribution,
                               std::uint64_t seed) {
    if (!distribution) return;
    std::vector<double> values(members.size());
    must(Status::of(throng_sample, &*distribution, seed, values.size(), values.data()), group.origin);
    must(world_.write(field, members, source(values.data(), sizeof(double))), group.origin);
  };
  write_draws(THRONG_WALK_SPEED, group.speed, seed_of(scenario_, group));
  write_draws(THRONG_START_DELAY, group.start_delay, ~seed_of(scenario_, group));

  if (is_lone_traveller(group)) {
    must(world_.write(THRONG_DESTINATION, members, source(group.stages[0][0].corner, 0)), group.origin);
  } else if (route.number != 0) {
    must(world_.write(THRONG_ROUTE, members, source(&route.number, 0)), group.origin);
  }
}

void Simulation::add_source(const Group& source, throng_profile profile) {
  const std::vector<Vec3d> places = Spawner(world_, level_, scenario_).entrances(source);
  throng_emitter_def def = throng_default_emitter_def();
  def.profile = profile;
  def.route = add_routes(source);
  def.yaw = static_cast<float>(std::fmod(source.yaw, 360));
  def.places = each_of<double>(places);
  def.place_count = places.size();
  def.rate = *source.rate;
  def.start = source.from;
  def.limit = source.count;
  def.seed = seed_of(scenario_, source);
  def.walk_speed = source.speed.value_or(throng_distribution{});
  def.start_delay = source.start_delay.value_or(throng_distribution{});
  throng_emitter emitter{};
  must(world_.add_emitter(def, emitter), source.origin);
}

void Simulation::forgo_saving() {
  if (!scenario_.kill_z) roster_.spawn_places = {{}, roster_.spawn_places.size()};
}

double Simulation::tick() {
  level_.advance(time(), static_cast<double>(ticks_done_ + 1) / scenario_.tick_rate);
  for (std::size_t group = 0, first = 0; group < controllers_.size();
       first += scenario_.groups[group++].count) {
    controllers_[group].drive(world_, roster_.members(first, scenario_.groups[group].count), ticks_done_,
                              time());
  }
  character_steps_ += characters().size();
  const auto start = std::chrono::steady_clock::now();
  const Status stepped = world_.step(1 / scenario_.tick_rate);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  must(stepped, "the level");
  ++ticks_done_;
  if (measures_.travellers > 0 || controllers_.size() < scenario_.groups.size()) hear_events();
  if (!scenario_.measures.empty()) measure();
  if (scenario_.kill_z) respawn_the_fallen(*scenario_.kill_z);
  return taken.count();
}

// A leaver's index may be given to a newcomer in the same step, whose event then comes after.
void Simulation::hear_events() {
  std::span<const throng_event> events;
  must(world_.get_events(events));
  for (const throng_event& event : events) {
    if (event.kind == THRONG_EVENT_REMOVED) roster_.leave(event.character);
    if (event.kind == THRONG_EVENT_EMITTED) roster_.enter(event.character, vector_of(event.point));
    if (event.kind == THRONG_EVENT_UNREACHABLE) ++measures_.unreachable;
    if (event.kind != THRONG_EVENT_ARRIVED || (event.id != 0 && !last_routes_.contains(event.id))) continue;
    ++measures_.arrivals;
    measures_.last_arrival_time = time();
  }
  roster_.drop_leavers();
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
