#include "tools/navigation/baked_level.h"

#include <algorithm>

#include "tools/interruption.h"
#include "tools/output/progress_bar.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

bool starts_nav_walking(const Command& command) {
  return std::ranges::any_of(command.once, [](const Setting& setting) {
    return setting.field == THRONG_MODE && setting.value == Vec3d{THRONG_MODE_NAV_WALKING, 0, 0};
  });
}

bool show_baking(void* context, std::uint64_t done, std::uint64_t tiles) {
  auto& bar = *static_cast<std::optional<ProgressBar>*>(context);
  if (!bar) bar.emplace(tiles, "navigation tile");
  if (done > 0) bar->show(done);
  return !is_interrupted();
}

}  // namespace

std::vector<std::size_t> navigating_profiles(const Scenario& scenario) {
  std::vector<std::size_t> profiles;
  std::vector<bool> is_listed(scenario.profiles.size());
  for (const Group& group : scenario.groups) {
    const bool navigates = !group.stages.empty() || std::ranges::any_of(group.script, starts_nav_walking);
    if (!navigates || group.count == 0 || is_listed[group.profile]) continue;
    is_listed[group.profile] = true;
    profiles.push_back(group.profile);
  }
  return profiles;
}

BakedLevel::BakedLevel(const Scenario& scenario, std::uint32_t threads)
    : scenario_(scenario),
      world_(make_world(world_def_for(THRONG_BACKEND_AUTO, threads))),
      level_(world_, scenario),
      navigation_(world_, scenario) {}

throng_profile BakedLevel::bake(std::size_t profile, const std::string& origin) {
  throng_profile handle{};
  must(world_.add_profile(scenario_.profiles[profile], handle));
  std::optional<ProgressBar> bar;
  const Status baked = world_.bake_navigation(handle, show_baking, &bar);
  if (is_interrupted()) throw std::runtime_error("interrupted; nothing was written");
  must(baked, origin);
  return handle;
}

}  // namespace throng::tools
