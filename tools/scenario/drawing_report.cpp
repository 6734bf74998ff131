#include "tools/scenario/drawing_report.h"

#include <nlohmann/json.hpp>

#include "tools/messages.h"
#include "tools/scenario/level_survey.h"

namespace throng::tools {
namespace {

std::vector<std::string> roles_of(const DrawnLayer& layer) {
  std::vector<std::string> roles;
  for (std::size_t role = 0; role < layer.roles.size(); ++role) {
    if (layer.roles[role]) roles.emplace_back(kLayerRoleNames[role]);
  }
  return roles;
}

Bounds bounds_of_exit(const DrawnExit& exit) {
  Bounds all = exit.boxes.at(0);
  for (const Bounds& box : exit.boxes) all = all.with(box);
  return all;
}

double square_metres_of(const Mesh& floor) { return survey(floor).walkable_area / 1e4; }

}  // namespace

std::string DrawingReport::text() const {
  std::string lines;
  for (const DrawnLayer& layer : layers) {
    lines += "  layer      " + printable(layer.name) + ": " + count_text(layer.entities) + " drawn";
    for (const std::string& role : roles_of(layer)) lines += ", as " + role;
    lines += '\n';
  }
  for (const DrawnExit& exit : places.exits) {
    const Bounds all = bounds_of_exit(exit);
    lines += "  exit       " + printable(exit.name) + ": " + point_text(all.low) + " to " +
             point_text(all.high) + " cm\n";
  }
  for (const auto& [layer, floor] : places.starts) {
    lines += "  start      " + printable(layer) + ": " +
             number_text(std::round(square_metres_of(floor) * 10) / 10) + " square metres\n";
  }
  return lines;
}

void DrawingReport::add_to(nlohmann::ordered_json& report) const {
  for (const DrawnLayer& layer : layers)
    report["layers"].push_back(
        {{"name", layer.name}, {"entities", layer.entities}, {"roles", roles_of(layer)}});
  for (const DrawnExit& exit : places.exits) {
    const auto [low, high] = bounds_of_exit(exit);
    report["exits"].push_back(
        {{"name", exit.name}, {"bounds", {{low.x, low.y, low.z}, {high.x, high.y, high.z}}}});
  }
  for (const auto& [layer, floor] : places.starts)
    report["starts"].push_back({{"layer", layer}, {"area_m2", square_metres_of(floor)}});
}

}  // namespace throng::tools
