// The other engines. Each runs a scenario on one thread, from the places where Throng starts it.
#pragma once

#include "tools/ladder/rungs.h"

namespace throng::bench {

struct Peer {
  Rung rung;
  std::string settings;  // in Markdown
};

// For wanderers, who in Bullet pass through each other. A build may lack either.
std::optional<Peer> jolt_peer();
std::optional<Peer> bullet_peer();
// For one profile, whose characters wander or have a goal in plain sight.
Peer detour_peer();

template <class Engine>
Rung peer_rung(const char* name) {
  return {name, [](const tools::Scenario& scenario) { return std::make_unique<Engine>(scenario); }};
}

// What a character controller is given: Throng's input and acceleration. Lengths are in centimetres about the
// centre of the level, which suits a peer's floats.
class PeerCrowd : public Crowd {
 public:
  double tick() final;
  const tools::Poses& poses() final { return poses_; }

 protected:
  struct Walker {
    const throng_profile_def* profile;
    Vec3f feet;
    Vec3f velocity{};  // horizontal, as last achieved
  };
  struct Moved {
    Vec3f feet;
    bool is_supported;
  };

  // `scenario` must outlive this, and hold only wandering crowds.
  explicit PeerCrowd(const tools::Scenario& scenario);

  [[nodiscard]] const tools::Mesh& level() const { return level_; }
  [[nodiscard]] const std::vector<Walker>& walkers() const { return walkers_; }

 private:
  virtual void begin_tick(std::uint64_t /*tick*/) {}
  // Whether it has the ground's grip, and not just air control.
  [[nodiscard]] virtual bool can_steer(std::size_t id) const = 0;
  // `velocity` is horizontal. Falling is the peer's business.
  virtual Moved move(std::size_t id, const Vec3f& velocity, float seconds) = 0;
  // It arrives at rest.
  virtual void teleport(std::size_t id, const Vec3f& feet) = 0;

  void record_or_respawn(std::size_t id);

  const tools::Scenario& scenario_;
  tools::Mesh level_;
  Vec3d centre_{};
  std::vector<Vec3d> spawn_places_;
  std::vector<tools::Wander> wanders_;
  std::vector<Walker> walkers_;
  tools::Poses poses_;
  std::uint64_t ticks_done_ = 0;
};

inline constexpr float kMetre = 100;  // cm

}  // namespace throng::bench
