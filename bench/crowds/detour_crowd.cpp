#include "bench/crowds/detour_crowd.h"

#include <DetourCrowd.h>

#include <chrono>

#include "collision/shapes/mesh.h"
#include "engine/navigation/nav_mesh.h"

namespace throng::bench {
namespace {

// The twelve of Detour's demo would overflow its list of candidates at this density.
constexpr float kRadiiInRange = 4;

class DetourCrowd : public Crowd {
 public:
  explicit DetourCrowd(const tools::Scenario& scenario)
      : profile_(scenario.profiles.at(0), 1),
        seconds_(static_cast<float>(1 / scenario.tick_rate)),
        wander_(*scenario.groups.at(0).wander_seed, scenario.groups[0].count) {
    bake(scenario);
    poses_.positions = tools::Simulation(scenario, throng_default_world_def()).spawn_places();
    poses_.modes.resize(poses_.positions.size());
    crowd_.init(static_cast<int>(poses_.positions.size()), profile_.radius,
                const_cast<dtNavMesh*>(&mesh_.detour()));
    dtCrowdAgentParams agent{};
    agent.radius = profile_.radius;
    agent.height = 2 * profile_.def.half_height;
    agent.maxAcceleration = profile_.def.max_accel;
    agent.maxSpeed = profile_.def.walk_speed;
    agent.collisionQueryRange = kRadiiInRange * agent.radius;
    agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
    for (const Vec3d& place : poses_.positions)
      crowd_.addAgent(with_y_up(mesh_.to_local(place)).data(), &agent);
  }

  double tick() override {
    const std::vector<Vec3f>& inputs = wander_.at(ticks_done_++);
    for (std::size_t id = 0; id < inputs.size(); ++id)
      crowd_.requestMoveVelocity(static_cast<int>(id),
                                 with_y_up(inputs[id] * profile_.def.walk_speed).data());
    const auto start = std::chrono::steady_clock::now();
    crowd_.update(seconds_, nullptr);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  const tools::Poses& poses() override {
    for (std::size_t id = 0; id < poses_.positions.size(); ++id) {
      const dtCrowdAgent& agent = *crowd_.getAgent(static_cast<int>(id));
      poses_.positions[id] = mesh_.to_world({agent.npos[0], agent.npos[2], agent.npos[1]});
      poses_.modes[id] = agent.state == DT_CROWDAGENT_STATE_WALKING ? THRONG_MODE_WALKING : THRONG_MODE_NONE;
    }
    return poses_;
  }
  std::optional<std::uint64_t> state_hash() override { return std::nullopt; }

 private:
  static std::array<float, 3> with_y_up(const Vec3f& v) { return {v.x, v.z, v.y}; }

  void bake(const tools::Scenario& scenario) {
    jobs::Scheduler scheduler(0);
    collision::TreeBuilder trees(scheduler);
    collision::MeshBuilder triangles;
    for (const tools::Body& body : scenario.level) {
      for (std::size_t i = 0; i < body.shape->mesh.triangle_count(); ++i) triangles.add(body.triangle(i), 0);
    }
    collision::Level level;
    level.add(std::move(triangles).finish(trees), {1, 1, 1}, {}, {});
    mesh_.update(level, scheduler, {});
  }

  engine::Profile profile_;
  engine::NavMesh mesh_{engine::NavSize(profile_)};
  float seconds_;
  tools::Wander wander_;
  dtCrowd crowd_;
  tools::Poses poses_;
  std::uint64_t ticks_done_ = 0;
};

}  // namespace

std::unique_ptr<Crowd> start_detour_crowd(const tools::Scenario& scenario) {
  return std::make_unique<DetourCrowd>(scenario);
}

}  // namespace throng::bench
