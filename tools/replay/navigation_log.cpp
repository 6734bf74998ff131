#include "tools/replay/navigation_log.h"

#include <algorithm>

#include "tools/navigation/baked_level.h"
#include "tools/replay/mesh_log.h"
#include "tools/replay/path_log.h"

namespace throng::tools {

std::size_t most_navigation_bytes(const Scenario& scenario) {
  return navigating_profiles(scenario).empty() ? 0 : MeshLog::kMostBytes + PathLog::kMostBytes;
}

nlohmann::json pack_navigation(const NavigationSubject& subject, std::uint32_t threads, std::string& data) {
  const Scenario& scenario = subject.scenario;
  if (navigating_profiles(scenario).empty()) return nullptr;
  const std::vector<Film::Frame>& frames = subject.film.frames();
  const auto time_of = [&](const Film::Frame& frame) {
    return static_cast<double>(frame.tick) / scenario.tick_rate;
  };
  const std::vector<LevelChange> changes = changes_to_level(scenario);
  const auto first_frame_after = [&](std::size_t change) {
    if (change == changes.size()) return frames.size();
    const auto found = std::ranges::lower_bound(frames, changes[change].time - kSameTime, {}, time_of);
    return static_cast<std::size_t>(found - frames.begin());
  };

  EmptyWorld level(scenario, threads);
  MeshLog meshes(scenario, subject.centre, subject.origin);
  PathLog paths(subject.film, subject.legs, level, subject.origin);
  std::size_t epoch = 0;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    level.go_to(frames[frame].tick);
    bool is_reshaped = frame == 0;
    for (; first_frame_after(epoch) <= frame; ++epoch) is_reshaped = is_reshaped || changes[epoch].reshapes;
    if (is_reshaped) meshes.add(level, frame, data);
    paths.add({frame, time_of(frames[frame]), epoch, first_frame_after(epoch), meshes.most_polygons()});
  }
  nlohmann::json navigation = paths.pack(data);
  navigation["meshes"] = meshes.entries();
  return navigation;
}

}  // namespace throng::tools
