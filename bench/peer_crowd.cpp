#include "bench/peer_crowd.h"

#include "tools/messages.h"

namespace throng::bench {
namespace {

// A peer leaves acceleration to the game, so this is the movement model's for input that is full or absent.
Vec3f driven(const Vec3f& velocity, const Vec3f& input, bool grounded, const throng_profile_def& profile,
             float seconds) {
  const float speed = length(velocity);
  if (!grounded)
    return cap(velocity + input * (profile.max_accel * profile.air_control * seconds), profile.walk_speed);
  if (input == Vec3f{}) {
    return cap(
        velocity,
        max(speed - (profile.brake_factor * profile.ground_friction * speed + profile.brake_walk) * seconds,
            0.0F));
  }
  const Vec3f steered = velocity + (input * speed - velocity) * min(profile.ground_friction * seconds, 1.0F);
  return cap(steered + input * (profile.max_accel * seconds), profile.walk_speed);
}

}  // namespace

PeerCrowd::PeerCrowd(const tools::Scenario& scenario) : scenario_(scenario) {
  for (const tools::Body& body : scenario.level) level_.add(body.placed_mesh());
  centre_ = (level_.bounds().low + level_.bounds().high) * 0.5;
  level_.place({1, 1, 1}, 0, centre_ * -1.0);
  spawn_places_ = tools::Simulation(scenario, throng_default_world_def()).spawn_places();
  for (const tools::Group& group : scenario.groups) {
    if (!group.wander_seed || !group.script.empty())
      throw tools::BadInput(group.origin, "other engines are given only wandering crowds");
    wanders_.emplace_back(*group.wander_seed, group.count);
    for (std::size_t i = 0; i < group.count; ++i)
      walkers_.push_back(
          {&scenario.profiles[group.profile], narrow(spawn_places_[walkers_.size()] - centre_)});
  }
  poses_.positions = spawn_places_;
  poses_.modes.resize(spawn_places_.size());
}

double PeerCrowd::tick() {
  std::vector<Vec3f> inputs;
  for (tools::Wander& wander : wanders_) {
    const std::vector<Vec3f>& more = wander.at(ticks_done_);
    inputs.insert(inputs.end(), more.begin(), more.end());
  }
  const auto seconds = static_cast<float>(1 / scenario_.tick_rate);
  const double taken = seconds_of([&] {
    begin_tick(ticks_done_);
    for (std::size_t id = 0; id < walkers_.size(); ++id) {
      Walker& walker = walkers_[id];
      const Vec3f wanted = driven(walker.velocity, inputs[id], can_steer(id), *walker.profile, seconds);
      const Moved moved = move(id, wanted, seconds);
      walker.velocity = flat(moved.feet - walker.feet) * (1 / seconds);
      walker.feet = moved.feet;
      poses_.modes[id] = moved.is_supported ? THRONG_MODE_WALKING : THRONG_MODE_FALLING;
    }
  });
  ++ticks_done_;
  for (std::size_t id = 0; id < walkers_.size(); ++id) record_or_respawn(id);
  return taken;
}

void PeerCrowd::record_or_respawn(std::size_t id) {
  Walker& walker = walkers_[id];
  poses_.positions[id] = centre_ + widen(walker.feet);
  if (!scenario_.kill_z || poses_.positions[id].z >= *scenario_.kill_z) return;
  poses_.positions[id] = spawn_places_[id];
  walker.feet = narrow(spawn_places_[id] - centre_);
  walker.velocity = {};
  teleport(id, walker.feet);
}

}  // namespace throng::bench
