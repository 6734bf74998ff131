// A scenario's level as it is at the start, with nobody in it, and whole navigation meshes over it.
#pragma once

#include "tools/simulation/live_level.h"
#include "tools/simulation/live_navigation.h"

namespace throng::tools {

// The places in Scenario::profiles of those that have goals or walk on the mesh, in order of first use.
std::vector<std::size_t> navigating_profiles(const Scenario& scenario);

class BakedLevel {
 public:
  // `scenario` must outlive this. With 0 `threads` it takes every core.
  BakedLevel(const Scenario& scenario, std::uint32_t threads);

  // Bakes every tile, and shows its progress. It throws once is_interrupted(). A refusal names `origin`.
  throng_profile bake(std::size_t profile, const std::string& origin);

  [[nodiscard]] World& world() { return world_; }

 private:
  const Scenario& scenario_;
  World world_;
  LiveLevel level_;
  LiveNavigation navigation_;
};

}  // namespace throng::tools
