// What `throng inspect` says of a navigation mesh.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/navigation/island_users.h"

namespace throng::tools {

struct IslandReport {
  std::string profile;
  IslandMesh mesh;
  std::vector<IslandUsers> users;  // as find_island_users() gives them

  // Of every island.
  [[nodiscard]] nlohmann::ordered_json json() const;
  // Of the largest, and of some smaller ones that have spawns or goals.
  [[nodiscard]] std::string text() const;
};

}  // namespace throng::tools
