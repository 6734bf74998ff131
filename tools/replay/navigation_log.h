// A replay's navigation meshes and paths. They come from the scenario and the recorded frames alone.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/replay/film.h"
#include "tools/replay/legs.h"

namespace throng::tools {

struct NavigationSubject {
  const Scenario& scenario;
  const Legs& legs;
  const Film& film;
  Vec3d origin;  // of the page's coordinates
  Vec3d centre;  // of the crowd's ground
};

// That pack_navigation adds to the data and the manifest.
std::size_t most_navigation_bytes(const Scenario& scenario);

// Appends to `data`, and gives the manifest's entry. That is null, and nothing is done, if nobody navigates.
nlohmann::json pack_navigation(const NavigationSubject& subject, std::uint32_t threads, std::string& data);

}  // namespace throng::tools
