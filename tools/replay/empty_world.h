// A scenario's level with nobody in it, at any time. A replay asks it about meshes and paths once the run is
// over, so its questions cannot change the run.
#pragma once

#include "tools/simulation/live_level.h"
#include "tools/simulation/live_navigation.h"

namespace throng::tools {

struct LevelChange {
  double time;    // s
  bool reshapes;  // the mesh; otherwise an area or an exit opens or closes

  friend auto operator<=>(const LevelChange&, const LevelChange&) = default;
};

// All that may alter a path, in order of time.
std::vector<LevelChange> changes_to_level(const Scenario& scenario);

class EmptyWorld {
 public:
  // `scenario` must outlive this.
  EmptyWorld(const Scenario& scenario, std::uint32_t threads);

  // Ticks only rise.
  void go_to(std::uint64_t tick);

  [[nodiscard]] World& world() { return world_; }
  // By its place in the scenario's list.
  throng_profile profile(std::size_t place);

 private:
  const Scenario& scenario_;
  World world_;
  LiveLevel level_;
  LiveNavigation navigation_;
  std::vector<throng_profile> profiles_;
  bool has_moving_bodies_;
  std::uint64_t tick_ = 0;
};

}  // namespace throng::tools
