#include "tools/simulation/simulation.h"

#include <chrono>
#include <cmath>

#include "tools/simulation/engine_calls.h"
#include "tools/simulation/spawner.h"

namespace throng::tools {
namespace {

World make_world(const throng_world_def& def) {
  World world;
  must(world.create(def));
  return world;
}

}  // namespace

std::uint64_t tick_count(const Scenario& scenario) {
  return static_cast<std::uint64_t>(std::ceil(max(scenario.duration - kSameTime, 0.0) * scenario.tick_rate));
}

Simulation::Simulation(const Scenario& scenario, const throng_world_def& def)
    : scenario_(scenario), world_(make_world(def)), level_(world_, scenario) {
  std::vector<throng_profile> profiles;
  for (const throng_profile_def& profile : scenario.profiles)
    must(world_.add_profile(profile, profiles.emplace_back()));
  for (const Group& group : scenario.groups) add_group(group, profiles.at(group.profile));
  poses_.positions.resize(characters_.size());
}

void Simulation::add_group(const Group& group, throng_profile profile) {
  const std::vector<Vec3d> places =
      group.places.empty() ? pick_places(world_, level_, scenario_, group) : group.places;
  controllers_.emplace_back(group);
  spawn_places_.insert(spawn_places_.end(), places.begin(), places.end());
  characters_.resize(spawn_places_.size());
  const std::span members = std::span(characters_).last(places.size());
  must(world_.add_characters(profile, each_of<double>(places), members), group.origin);
  must(world_.write(THRONG_YAW, members, for_all(group.yaw)));
  must(world_.write(THRONG_CONTROL_YAW, members, for_all(group.yaw)));
}

double Simulation::tick() {
  level_.advance(time(), static_cast<double>(ticks_done_ + 1) / scenario_.tick_rate);
  for (std::size_t group = 0, first = 0; group < controllers_.size();
       first += scenario_.groups[group++].count) {
    controllers_[group].drive(world_, std::span(characters_).subspan(first, scenario_.groups[group].count),
                              ticks_done_, time());
  }
  const auto start = std::chrono::steady_clock::now();
  must(world_.step(1 / scenario_.tick_rate));
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  ++ticks_done_;
  if (scenario_.kill_z) respawn_the_fallen(*scenario_.kill_z);
  return taken.count();
}

void Simulation::respawn_the_fallen(double kill_z) {
  must(world_.read(THRONG_POSITION, characters_, into<double>(poses_.positions)));
  std::vector<throng_character> fallen;
  std::vector<Vec3d> places;
  for (std::size_t id = 0; id < characters_.size(); ++id) {
    if (poses_.positions[id].z >= kill_z) continue;
    fallen.push_back(characters_[id]);
    places.push_back(spawn_places_[id]);
  }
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
  std::vector<double> values(kWidest * characters_.size());
  must(world_.read(field, characters_, target(values.data(), kWidest * sizeof(double))));
  for (std::size_t i = 0; i < characters_.size(); ++i) values[i] = values[kWidest * i + part];
  values.resize(characters_.size());
  return values;
}

const Poses& Simulation::poses() {
  poses_.velocities.resize(characters_.size());
  poses_.yaws.resize(characters_.size());
  poses_.modes.resize(characters_.size());
  must(world_.read(THRONG_POSITION, characters_, into<double>(poses_.positions)));
  must(world_.read(THRONG_VELOCITY, characters_, into<float>(poses_.velocities)));
  must(world_.read(THRONG_YAW, characters_, target(poses_.yaws.data(), sizeof(float))));
  must(world_.read(THRONG_MODE, characters_, target(poses_.modes.data(), 1)));
  return poses_;
}

}  // namespace throng::tools
