#include "tools/replay/replay_writer.h"

#include <set>

#include "tools/messages.h"
#include "tools/names.h"
#include "tools/replay/character_columns.h"
#include "tools/replay/json_vectors.h"
#include "tools/replay/page_text.h"
#include "tools/replay/scenery.h"
#include "tools/replay/viewer_page.h"

namespace throng::tools {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kLargestPage = 49'500'000;
constexpr std::size_t kBytesPerCurve = 24'000;
constexpr std::size_t kFixedCurves = 4;

// The page works in floats, so its origin is near the action. It is whole metres, to keep the floor's grid
// true.
Vec3d origin_for(const Simulation& simulation) {
  Vec3d place{};
  if (!simulation.scenario().level.empty()) place = simulation.scenario().level[0].triangle(0)[0];
  if (!simulation.spawn_places().known.empty()) place = simulation.spawn_places().known[0];
  return Vec3d{std::round(place.x / 1000), std::round(place.y / 1000), std::round(place.z / 1000)} * 1000;
}

// A point is shown as a low tile as wide as its reach.
Json goals_of(const Scenario& scenario, const Vec3d& origin) {
  std::set<Json> boxes;
  for (const Group& group : scenario.groups) {
    if (group.stages.empty()) continue;
    for (const throng_goal& goal : group.stages.back()) {
      const Bounds box{vector_of(goal.corner) - origin, vector_of(goal.opposite) - origin};
      const double reach = goal.reach > 0 ? goal.reach : THRONG_DEFAULT_REACH;
      const Vec3d margin = box.low == box.high ? Vec3d{reach, reach, 4} : Vec3d{};
      boxes.insert(Json(Bounds{box.low - margin, box.high + margin}));
    }
  }
  return boxes;
}

Json describe_scenario(const Scenario& scenario, const Vec3d& origin, std::string& data) {
  Json manifest = pack_scenery(scenario, origin, data);
  manifest["origin"] = origin;
  manifest["tick_rate"] = scenario.tick_rate;
  manifest["columns"] = describe_columns();
  manifest["words"] = {
      {"mode", kModeNames}, {"locomotion", kLocomotionNames}, {"gait", kGaitNames}, {"stance", kStanceNames}};
  manifest["goals"] = goals_of(scenario, origin);
  manifest["lines"] = Json::array();
  for (const Measure& measure : scenario.measures) {
    if (measure.is_line)
      manifest["lines"].push_back(Bounds{measure.place.low - origin, measure.place.high - origin});
  }
  return manifest;
}

// What the rest leaves for frames, which base64 makes a third longer.
std::size_t frame_budget(const Json& manifest, const std::string& data, const std::string& file) {
  constexpr std::size_t kLeastBudget = 1'000'000;
  const std::size_t rest = viewer_page().size() + script_safe_json(manifest).size() + data.size() * 4 / 3 +
                           (kFixedCurves + manifest["lines"].size()) * kBytesPerCurve;
  if (rest + kLeastBudget > kLargestPage)
    throw BadInput(file, "cannot hold so many moving bodies, goals and lines in 50 MB; write a .csv");
  return (kLargestPage - rest) * 3 / 4;
}

}  // namespace

ReplayWriter::ReplayWriter(OutputFile& file, const std::string& title, const Simulation& simulation,
                           std::uint64_t every)
    : file_(file),
      origin_(origin_for(simulation)),
      manifest_(describe_scenario(simulation.scenario(), origin_, data_)),
      film_({frame_budget(manifest_, data_, file.path().string()), simulation.scenario().tick_rate, every,
             tick_count(simulation.scenario())}) {
  manifest_["title"] = title;
  manifest_["every"] = every;
}

void ReplayWriter::write(Simulation& simulation) {
  if (film_.wants_tick(simulation.ticks_done())) record(simulation);
}

void ReplayWriter::record(Simulation& simulation) {
  const Poses& poses = simulation.poses();
  series_.sample(simulation, poses);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < poses.positions.size(); ++row) {
    if (film_.wants_character(simulation.ids()[row])) rows.push_back(row);
    // Someone who falls for ever must not take the camera and the map along.
    if (poses.modes[row] == THRONG_MODE_FALLING && !film_.frames().empty()) continue;
    const Vec3d place = poses.positions[row] - origin_;
    const Bounds before = crowd_bounds_.value_or(Bounds{place, place});
    crowd_bounds_ = {min(before.low, place), max(before.high, place)};
  }
  film_.add(
      {simulation.ticks_done(), PackedFrame::of(read_columns(simulation, poses.positions, rows, origin_))});
}

void ReplayWriter::finish(Simulation& simulation) {
  if (film_.frames().empty() || film_.frames().back().tick != simulation.ticks_done()) record(simulation);
  manifest_["characters"] = simulation.spawn_places().size();
  manifest_["share"] = film_.share();
  manifest_["always_kept"] = Film::kAlwaysKept;
  manifest_["stride"] = film_.stride();
  manifest_["interrupted"] = simulation.ticks_done() < tick_count(simulation.scenario());
  manifest_["crowd_bounds"] = crowd_bounds_.value_or(Bounds{});
  manifest_["series"] = series_.json(simulation.measures());
  Json& frames = manifest_["frames"];
  for (const Film::Frame& frame : film_.frames()) {
    frames["ticks"].push_back(frame.tick);
    frames["counts"].push_back(frame.packed.rows);
    frames["at"].push_back(data_.size());
    data_ += frame.packed.bytes;
  }
  data_.append(sizeof(std::uint32_t), '\0');  // the page loads 32 bits at a time

  const std::string_view page = viewer_page();
  const std::size_t mark = page.find(kRecordingMark);
  file_.write(page.substr(0, mark));
  file_.write(R"(<script id="manifest" type="application/json">)" + script_safe_json(manifest_) +
              "</script>\n");
  file_.write(R"(<script id="data" type="application/octet-stream">)");
  file_.write(base64(data_));
  file_.write("</script>");
  file_.write(page.substr(mark + kRecordingMark.size()));
}

}  // namespace throng::tools
