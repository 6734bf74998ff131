// DetourCrowd's agents are discs on Recast's mesh. Its Y is up.
#include <DetourCrowd.h>

#include <algorithm>

#include "bench/detour/mesh.h"
#include "bench/peer_crowd.h"

namespace throng::bench {
namespace {

// The twelve of Detour's demo would overflow its list of candidates at one agent a square metre.
constexpr int kRadiiInRange = 4;

class DetourCrowd : public Crowd {
 public:
  explicit DetourCrowd(const tools::Scenario& scenario)
      : scenario_(scenario), mesh_(bake_with_recast(scenario)) {
    const throng_profile_def& profile = scenario.profiles[0];
    const tools::Simulation start(scenario, throng_default_world_def());
    const std::vector<double> own_speeds = start.numbers(THRONG_WALK_SPEED);
    poses_.positions = start.spawn_places();
    poses_.modes.resize(own_speeds.size());
    crowd_.init(static_cast<int>(own_speeds.size()), profile.radius, mesh_.get());
    dtCrowdAgentParams agent{};
    agent.radius = profile.radius;
    agent.height = 2 * profile.half_height;
    agent.maxAcceleration = profile.max_accel;
    agent.collisionQueryRange = kRadiiInRange * agent.radius;
    agent.updateFlags = profile.avoidance ? DT_CROWD_OBSTACLE_AVOIDANCE : 0;
    for (std::size_t id = 0; id < own_speeds.size(); ++id) {
      agent.maxSpeed = own_speeds[id] > 0 ? static_cast<float>(own_speeds[id]) : profile.walk_speed;
      crowd_.addAgent(with_y_up(narrow(poses_.positions[id])).data(), &agent);
    }
    for (const tools::Group& group : scenario.groups)
      wanders_.emplace_back(group.wander_seed.value_or(0), group.count);
  }

  double tick() override {
    int id = 0;
    for (std::size_t i = 0; i < wanders_.size(); ++i) {
      const auto& stages = scenario_.groups[i].stages;
      for (const Vec3f& aimless : wanders_[i].at(ticks_done_)) {
        const Vec3f input = stages.empty() ? aimless : toward(stages[0][0], place_of(id));
        crowd_.requestMoveVelocity(id, with_y_up(input * crowd_.getAgent(id)->params.maxSpeed).data());
        ++id;
      }
    }
    ++ticks_done_;
    return seconds_of([&] { crowd_.update(static_cast<float>(1 / scenario_.tick_rate), nullptr); });
  }

  const tools::Poses& poses() override {
    for (std::size_t id = 0; id < poses_.positions.size(); ++id) {
      poses_.positions[id] = place_of(static_cast<int>(id));
      const bool walks = crowd_.getAgent(static_cast<int>(id))->state == DT_CROWDAGENT_STATE_WALKING;
      poses_.modes[id] = walks ? THRONG_MODE_WALKING : THRONG_MODE_NONE;
    }
    return poses_;
  }

 private:
  static std::array<float, 3> with_y_up(const Vec3f& v) { return {v.x, v.z, v.y}; }

  // Zero inside the goal.
  static Vec3f toward(const throng_goal& goal, const Vec3d& from) {
    const Vec3d way{std::clamp(from.x, goal.corner[0], goal.opposite[0]) - from.x,
                    std::clamp(from.y, goal.corner[1], goal.opposite[1]) - from.y, 0};
    return way == Vec3d{} ? Vec3f{} : narrow(way * (1 / length(way)));
  }

  Vec3d place_of(int id) {
    const float* place = crowd_.getAgent(id)->npos;
    return {place[0], place[2], place[1]};
  }

  const tools::Scenario& scenario_;
  std::shared_ptr<dtNavMesh> mesh_;
  std::vector<tools::Wander> wanders_;
  dtCrowd crowd_;
  tools::Poses poses_;
  std::uint64_t ticks_done_ = 0;
};

}  // namespace

Peer detour_peer() {
  return {peer_rung<DetourCrowd>("DetourCrowd"),
          "`dtCrowd::update`, with neighbours sought within " + std::to_string(kRadiiInRange) +
              " radii, and its default obstacle avoidance only where Throng avoids. Agents are handed a "
              "velocity, straight at the goal if they have one, so they find no paths."};
}

}  // namespace throng::bench
