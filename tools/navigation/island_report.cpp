#include "tools/navigation/island_report.h"

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/messages.h"

namespace throng::tools {
namespace {

constexpr std::size_t kLargestIslandsShown = 10;
constexpr std::size_t kMostIslandsShown = 20;

std::string some_group_names(const std::vector<std::string>& names) {
  constexpr std::size_t kMostNames = 3;
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), kMostNames); ++i)
    text += (i == 0 ? "" : ", ") + names[i];
  return names.size() > kMostNames ? text + " and " + count_text(names.size() - kMostNames) + " more" : text;
}

std::string users_text(const IslandUsers& users) {
  std::string text;
  if (!users.spawns.empty()) text += "      spawns of " + some_group_names(users.spawns) + '\n';
  if (!users.goals.empty()) text += "      goals of " + some_group_names(users.goals) + '\n';
  return text;
}

}  // namespace

nlohmann::ordered_json IslandReport::json() const {
  const auto list = [](const Vec3d& v) { return std::array{v.x, v.y, v.z}; };
  auto islands = nlohmann::ordered_json::array();
  for (std::size_t i = 0; i < mesh.islands.size(); ++i) {
    const Island& island = mesh.islands[i];
    islands.push_back({{"name", island_name(i)},
                       {"area_m2", island.area / 1e4},
                       {"bounds", {list(island.bounds.low), list(island.bounds.high)}},
                       {"spawns", users[i].spawns},
                       {"goals", users[i].goals}});
  }
  return {{"profile", profile},
          {"polygons", mesh.polygons.size()},
          {"islands", std::move(islands)},
          {"off_mesh", {{"spawns", users.back().spawns}, {"goals", users.back().goals}}}};
}

std::string IslandReport::text() const {
  std::ostringstream text;
  text << "  navigation " << counted(mesh.polygons.size(), "polygon") << " in "
       << counted(mesh.islands.size(), "island") << ", for the profile " << in_quotes(profile) << '\n'
       << std::fixed << std::setprecision(1);
  std::size_t shown = 0;
  for (std::size_t i = 0; i < mesh.islands.size() && shown < kMostIslandsShown; ++i) {
    if (i >= kLargestIslandsShown && users[i].spawns.empty() && users[i].goals.empty()) continue;
    ++shown;
    const Island& island = mesh.islands[i];
    text << "    " << std::left << std::setw(12) << island_name(i) << std::right << std::setw(10)
         << island.area / 1e4 << " square metres, " << point_text(island.bounds.low) << " to "
         << point_text(island.bounds.high) << " cm\n"
         << users_text(users[i]);
  }
  if (shown < mesh.islands.size())
    text << "    and " << count_text(mesh.islands.size() - shown) << " more, which --json lists\n";
  if (const std::string lost = users_text(users.back()); !lost.empty()) text << "    off the mesh\n" << lost;
  return text.str();
}

}  // namespace throng::tools
