#include "tools/replay/markers.h"

#include <algorithm>

#include "tools/replay/json_vectors.h"

namespace throng::tools {
namespace {

// Of a volume or an area.
nlohmann::json placed_box(const auto& def, const Vec3d& origin) {
  return {{"box", Bounds{vector_of(def.corner), vector_of(def.opposite)}},
          {"position", vector_of(def.position) - origin},
          {"yaw", def.yaw}};
}

// Of a gate or a link.
Bounds ends_of(const auto& def, const Vec3d& origin) {
  return {vector_of(def.from) - origin, vector_of(def.to) - origin};
}

// A gate that has a name is also a measured line, which is where the name is kept.
std::string name_of_gate(const Scenario& scenario, std::size_t gate) {
  const Bounds ends = ends_of(scenario.gates[gate].def, {});
  const auto line = std::ranges::find_if(scenario.measures, [&](const Measure& measure) {
    const auto& [low, high] = measure.place;
    return measure.is_line && flat(low) == flat(ends.low) && flat(high) == flat(ends.high) &&
           low.z <= ends.high.z && high.z >= ends.low.z;
  });
  return line != scenario.measures.end() ? line->name : "gates[" + std::to_string(gate) + "]";
}

nlohmann::json entry_for_area(const Area& area, const Vec3d& origin) {
  nlohmann::json entry = placed_box(area.def, origin);
  entry["states"].push_back({{"at", 0}, {"cost", area.def.cost}, {"closed", area.def.closed}});
  for (const AreaChange& change : area.script)
    entry["states"].push_back({{"at", change.at}, {"cost", change.cost}, {"closed", change.closed}});
  return entry;
}

}  // namespace

nlohmann::json describe_markers(const Scenario& scenario, const Vec3d& origin) {
  nlohmann::json markers;
  for (const char* list : {"water", "lines", "gates", "areas", "links"})
    markers[list] = nlohmann::json::array();
  for (const Volume& volume : scenario.volumes) {
    if (volume.def.water) markers["water"].push_back(placed_box(volume.def, origin));
  }
  for (const Measure& measure : scenario.measures) {
    if (!measure.is_line) continue;
    markers["lines"].push_back(
        {{"name", measure.name}, {"ends", Bounds{measure.place.low - origin, measure.place.high - origin}}});
  }
  for (std::size_t i = 0; i < scenario.gates.size(); ++i) {
    const throng_gate_def& def = scenario.gates[i].def;
    markers["gates"].push_back(
        {{"name", name_of_gate(scenario, i)}, {"ends", ends_of(def, origin)}, {"rate", def.rate}});
  }
  for (const Area& area : scenario.areas) markers["areas"].push_back(entry_for_area(area, origin));
  for (const Link& link : scenario.links) markers["links"].push_back(ends_of(link.def, origin));
  return markers;
}

}  // namespace throng::tools
