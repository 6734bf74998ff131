#include "tools/inspect.h"

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/input.h"
#include "tools/messages.h"
#include "tools/scenario/level_survey.h"

namespace throng::tools {
namespace {

struct Report {
  std::string file, read_as;
  LevelSurvey measured;
  Dropped dropped;
  std::vector<std::string> warnings;
};

std::string reading_of(const LevelFile& level) {
  if (level.kind == LevelKind::kImage)
    return "a heightfield, with " + number_text(level.shape.heightfield->spacing[0]) + " cm between pixels";
  const std::string units(level.axes.units());
  if (level.kind == LevelKind::kFloorPlan) return "a floor plan in " + units;
  return "a mesh in " + units + ", with " + (level.axes.y_is_up() ? "y" : "z") + " up";
}

Report report_on(const std::string& file, const ImportOptions& options) {
  if (is_scenario_file(file)) {
    Mesh all;
    for (const Body& body : load_input({file, std::nullopt, options}, {}).scenario.level) {
      if (body.is_there_at(0)) all.add(body.placed_mesh());
    }
    if (all.indices.empty()) throw BadInput(file + ": level", "has no triangles at the start");
    return {file, "a scenario's level, at the start", survey(all), {}, {}};
  }
  const LevelFile level = read_level_file(file, options);
  const LevelSurvey measured = survey(level.shape.mesh);
  return {file, reading_of(level), measured, level.dropped, doubts_about(level, measured)};
}

std::string json_of(const Report& report) {
  const auto list = [](const Vec3d& v) { return std::array{v.x, v.y, v.z}; };
  const auto& [low, high] = report.measured.bounds;
  const nlohmann::ordered_json all{{"file", report.file},
                                   {"read_as", report.read_as},
                                   {"triangles", report.measured.triangles},
                                   {"size", list(high - low)},
                                   {"bounds", {list(low), list(high)}},
                                   {"walkable_area_m2", report.measured.walkable_area / 1e4},
                                   {"dropped", report.dropped},
                                   {"warnings", report.warnings}};
  return all.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string text_of(const Report& report) {
  const auto& [low, high] = report.measured.bounds;
  const Vec3d size = (high - low) * 0.01;
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << printable(report.file) << ": " << report.read_as << '\n'
       << "  triangles  " << count_text(report.measured.triangles) << '\n'
       << "  size       " << size.x << " by " << size.y << " m, and " << size.z << " m high\n"
       << std::setprecision(1) << "  bounds     [" << low.x << ", " << low.y << ", " << low.z << "] to ["
       << high.x << ", " << high.y << ", " << high.z << "] cm, with Z up\n"
       << "  walkable   " << report.measured.walkable_area / 1e4 << " square metres\n";
  for (const auto& [what, count] : report.dropped)
    text << "  dropped    " << what << ": " << count_text(count) << '\n';
  if (report.dropped.empty()) text << "  dropped    nothing\n";
  for (const std::string& warning : report.warnings) text << "  warning    " << warning << '\n';
  return text.str();
}

}  // namespace

std::string inspect(const InspectOptions& options) {
  Report report = report_on(options.file, options.import);
  std::size_t without_area = report.measured.without_area;
  // A heightfield's holes are pairs of such triangles, and are listed already.
  if (report.dropped.contains(kHolesDropped)) without_area = 0;
  if (without_area > 0) report.dropped["triangles with no area"] = without_area;
  if (report.measured.walkable_area == 0) report.warnings.emplace_back("nothing is level enough to walk on");
  return options.as_json ? json_of(report) : text_of(report);
}

}  // namespace throng::tools
