#include "tools/inspect.h"

#include <algorithm>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/import/input_file.h"
#include "tools/input.h"
#include "tools/interruption.h"
#include "tools/messages.h"
#include "tools/navigation/baked_level.h"
#include "tools/navigation/island_obj.h"
#include "tools/navigation/island_report.h"
#include "tools/output/output_names.h"
#include "tools/scenario/drawing_report.h"
#include "tools/scenario/level_survey.h"

namespace throng::tools {
namespace {

struct Report {
  std::string file, read_as;
  LevelSurvey measured;
  Dropped dropped;
  std::vector<std::string> warnings;
  Scenario scenario;  // of a level file, with nothing but the level
  Axes axes;          // the file's own
  std::optional<IslandReport> islands{};
  DrawingReport drawing{};
};

std::string reading_of(const LevelFile& level) {
  if (level.kind == LevelKind::kImage)
    return "a heightfield, with " + number_text(level.shape.heightfield->spacing[0]) + " cm between pixels";
  const std::string units = level.axes.units();
  if (level.kind == LevelKind::kFloorPlan) return "a floor plan in " + units;
  return "a mesh in " + units + ", with " + (level.axes.y_is_up() ? "y" : "z") + " up";
}

Report report_on(const std::string& file, const ImportOptions& options) {
  if (is_scenario_file(file)) {
    Scenario scenario = load_input({file, std::nullopt, options}, {}).scenario;
    Mesh all;
    for (const Body& body : scenario.level) {
      if (body.is_there_at(0)) all.add(body.placed_mesh());
    }
    if (all.indices.empty()) throw BadInput(file + ": level", "has no triangles at the start");
    Axes axes;
    axes.set_units("cm", file);
    axes.set_up("z", file);
    return {file, "a scenario's level, at the start", survey(all), {}, {}, std::move(scenario), axes};
  }
  LevelFile level = read_level_file(file, options);
  const LevelSurvey measured = survey(level.shape.mesh);
  Report report{file, reading_of(level), measured, level.dropped, doubts_about(level, measured),
                {},   level.axes};
  if (level.drawing) report.drawing.layers = level.drawing->layers;
  report.scenario.level.emplace_back(std::move(level.shape), file);
  return report;
}

void check_mesh_flags(const InspectOptions& options, const Scenario& scenario) {
  if (options.profile && !options.islands && !options.nav_mesh)
    throw BadInput("--profile", "applies only with --islands or --nav-mesh");
  if (!options.nav_mesh) return;
  OutputNames names;
  names.protect(options.file);
  if (scenario.navigation) names.protect(scenario.navigation->file);
  for (const std::filesystem::path& file : scenario.files) names.protect(file);
  names.claim("--nav-mesh", *options.nav_mesh);
  if (extension_of(*options.nav_mesh) != ".obj")
    throw BadInput("--nav-mesh", in_quotes(*options.nav_mesh) + " must end in .obj");
}

std::size_t profile_to_inspect(const std::optional<std::string>& name, const Scenario& scenario) {
  if (!name) {
    const std::vector<std::size_t> navigating = navigating_profiles(scenario);
    return navigating.empty() ? 0 : navigating[0];
  }
  const std::vector<std::string_view> known(scenario.profile_names.begin(), scenario.profile_names.end());
  const auto found = std::ranges::find(known, *name);
  if (found == known.end()) throw BadInput("--profile", unknown_word("profile", *name, known));
  return static_cast<std::size_t>(found - known.begin());
}

IslandReport inspect_islands(const InspectOptions& options, const Scenario& scenario, const Axes& axes) {
  const std::size_t profile = profile_to_inspect(options.profile, scenario);
  BakedLevel level(scenario, 0);
  catch_interruptions();
  std::optional<OutputFile> file;
  if (options.nav_mesh) file.emplace(*options.nav_mesh);
  const throng_profile handle = level.bake(profile, options.file);
  IslandReport report{scenario.profile_names[profile], {level.world(), handle}, {}};
  report.users = find_island_users(level.world(), handle, report.mesh, scenario, profile);
  if (file) {
    write_island_obj(report.mesh, axes, *file);
    file->finish();
  }
  return report;
}

std::string json_of(const Report& report) {
  const auto list = [](const Vec3d& v) { return std::array{v.x, v.y, v.z}; };
  const auto& [low, high] = report.measured.bounds;
  nlohmann::ordered_json all{{"file", report.file},
                             {"read_as", report.read_as},
                             {"triangles", report.measured.triangles},
                             {"size", list(high - low)},
                             {"bounds", {list(low), list(high)}},
                             {"walkable_area_m2", report.measured.walkable_area / 1e4},
                             {"dropped", report.dropped},
                             {"warnings", report.warnings}};
  report.drawing.add_to(all);
  if (report.islands) all["navigation"] = report.islands->json();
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
  text << report.drawing.text();
  for (const auto& [what, count] : report.dropped)
    text << "  dropped    " << what << ": " << count_text(count) << '\n';
  if (report.dropped.empty()) text << "  dropped    nothing\n";
  for (const std::string& warning : report.warnings) text << "  warning    " << warning << '\n';
  if (report.islands) text << report.islands->text();
  return text.str();
}

}  // namespace

std::string inspect(const InspectOptions& options) {
  check_mesh_flags(options, {});
  Report report = report_on(options.file, options.import);
  check_mesh_flags(options, report.scenario);
  report.drawing.places = drawn_places_of(report.scenario.level);
  std::size_t without_area = report.measured.without_area;
  // A heightfield's holes are pairs of such triangles, and are listed already.
  if (report.dropped.contains(kHolesDropped)) without_area = 0;
  if (without_area > 0) report.dropped["triangles with no area"] = without_area;
  if (report.measured.walkable_area == 0) report.warnings.emplace_back("nothing is level enough to walk on");
  if (options.islands || options.nav_mesh)
    report.islands = inspect_islands(options, report.scenario, report.axes);
  return options.as_json ? json_of(report) : text_of(report);
}

}  // namespace throng::tools
