#include "tools/simulation/simulation.h"

#include <chrono>
#include <cmath>

#include "tools/simulation/engine_calls.h"
#include "tools/simulation/spawner.h"

namespace throng::tools {
namespace {

// Times this close (s) are the same, whatever their decimal rounding.
constexpr double kSameTime = 1e-9;

}  // namespace

throng_body_def body_def_of(const Mesh& mesh) {
  throng_body_def def = throng_default_body_def();
  def.vertices = each_of<double>(mesh.vertices);
  def.vertex_count = mesh.vertices.size();
  def.indices = mesh.indices.data();
  def.triangle_count = mesh.triangle_count();
  return def;
}

std::uint64_t tick_count(const Scenario& scenario) {
  return static_cast<std::uint64_t>(std::ceil(max(scenario.duration - kSameTime, 0.0) * scenario.tick_rate));
}

Simulation::Simulation(const Scenario& scenario, const throng_world_def& def) : scenario_(scenario) {
  must(world_.create(def));
  for (const Body& body : scenario.level) must(world_.add_body(body_def_of(body.mesh)), body.origin);
  std::vector<throng_profile> profiles;
  for (const throng_profile_def& profile : scenario.profiles)
    must(world_.add_profile(profile, profiles.emplace_back()));
  for (const Group& group : scenario.groups) add_group(group, profiles.at(group.profile));
  poses_.positions.resize(characters_.size());
}

void Simulation::add_group(const Group& group, throng_profile profile) {
  const std::vector<Vec3d> places =
      group.places.empty() ? pick_places(world_, scenario_, group) : group.places;
  Controller& controller = controllers_.emplace_back(Controller{&group, characters_.size()});
  if (group.wander_seed) controller.wander.emplace(*group.wander_seed, group.count);
  spawn_places_.insert(spawn_places_.end(), places.begin(), places.end());
  characters_.resize(spawn_places_.size());
  const std::span members = std::span(characters_).subspan(controller.first);
  must(world_.add_characters(profile, each_of<double>(places), members), group.origin);
  must(world_.write(THRONG_YAW, members, for_all(group.yaw)));
  must(world_.write(THRONG_CONTROL_YAW, members, for_all(group.yaw)));
}

double Simulation::tick() {
  for (Controller& controller : controllers_) drive(controller);
  const auto start = std::chrono::steady_clock::now();
  must(world_.step(1 / scenario_.tick_rate));
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  ++ticks_done_;
  if (scenario_.kill_z) respawn_the_fallen(*scenario_.kill_z);
  return taken.count();
}

void Simulation::drive(Controller& controller) {
  const std::vector<Command>& script = controller.group->script;
  const std::span members = std::span(characters_).subspan(controller.first, controller.group->count);
  const auto write = [&](throng_field field, const auto& value) {
    if (value) must(world_.write(field, members, for_all(*value)));
  };
  for (std::size_t& next = controller.next_command;
       next < script.size() && script[next].at - kSameTime <= time(); ++next) {
    const Command& command = script[next];
    if (command.move) controller.move = command.move;
    if (command.request_velocity) controller.request = *command.request_velocity;
    write(THRONG_JUMP, std::optional<double>(command.jump));
    write(THRONG_CONTROL_YAW, command.control_yaw);
    write(THRONG_POSITION, command.teleport);
    write(THRONG_VELOCITY, command.velocity);
  }
  write(THRONG_MOVE_INPUT, controller.move);
  write(THRONG_REQUEST_VELOCITY, controller.request);
  if (controller.wander)
    must(world_.write(THRONG_MOVE_INPUT, members, each_of<float>(controller.wander->at(ticks_done_))));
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
