#include "bench/report/scenes.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numbers>

#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"
#include "tools/simulation/simulation.h"

namespace throng::bench {
namespace {

// Finding a place costs as much as dozens of steps.
constexpr std::size_t kMostPlaces = 100'000;

std::vector<Vec3d> scattered_places(tools::Scenario scenario, std::size_t count) {
  tools::Group& crowd = scenario.groups[0];
  crowd.spawn_seed += crowd.places.size();  // or these would repeat the places that it has
  crowd.places.clear();
  crowd.count = count;
  return tools::Simulation(scenario, throng_default_world_def()).spawn_places();
}

}  // namespace

std::string plaza_file(const std::string& scene, std::size_t count) {
  using Json = nlohmann::json;
  const Json profiles{
      {"collide-walk", {{"walk_speed", kWalkSpeed}}},
      {"pass-walk", {{"walk_speed", kWalkSpeed}, {"collide_characters", false}}},
      {"collide-run", {{"walk_speed", kRunSpeed}}},
      {"avoid", {{"walk_speed", kWalkSpeed}, {"avoidance", true}}},
      {"everything",
       {{"walk_speed", kWalkSpeed}, {"avoidance", true}, {"foot_ik", true}, {"locomotion", true}}},
      {"pedestrians", {{"preset", "pedestrian"}}}};
  const double half = 50 * std::sqrt(static_cast<double>(count)), outer = half + 20;
  const auto box = [](const Vec3d& low, const Vec3d& high) {
    return Json{{"box", {{low.x, low.y, low.z}, {high.x, high.y, high.z}}}};
  };
  const Json level{box({-half, -half, -50}, {half, half, 0}), box({-outer, -half, 0}, {-half, half, 300}),
                   box({half, -half, 0}, {outer, half, 300}), box({-half, -outer, 0}, {half, -half, 300}),
                   box({-half, half, 0}, {half, outer, 300})};
  const auto floor_from = [&](double x, double y) { return box({x, y, -10}, {half, half, 100}); };
  Json crowds = Json::array({{{"count", count}, {"spawn", floor_from(-half, -half)}}});
  if (scene.ends_with("-walk") || scene.ends_with("-run")) {
    crowds[0]["wander"]["seed"] = 0;
  } else {
    // Two streams cross, each to the last metre before a wall.
    if (scene == "pedestrians")
      crowds[0]["speed"] = {{"mean", 134}, {"deviation", 26}, {"min", 80}, {"max", 190}};
    crowds.push_back(Json(crowds[0]));
    crowds[0].update({{"count", count / 2}, {"goals", Json::array({floor_from(half - 100, -half)})}});
    crowds[1].update({{"count", count - count / 2}, {"goals", Json::array({floor_from(-half, half - 100)})}});
    crowds[1]["spawn"]["seed"] = 1;
  }
  const Json profile{{"default", profiles.at(scene)}};
  return Json{{"duration", 6}, {"level", level}, {"profiles", profile}, {"crowds", crowds}}.dump();
}

tools::Scenario plaza(const std::string& scene, std::size_t count) {
  return tools::read_scenario(tools::JsonNode::parse(plaza_file(scene, count), scene));
}

tools::Body town() { return tools::generate_town(4); }

tools::Body hills(int squares) {
  constexpr double kSide = 20'000, kHeight = 150, kTurn = 2 * std::numbers::pi;
  const auto corner = [&](int i, int j) {
    const double u = static_cast<double>(i) / squares, v = static_cast<double>(j) / squares;
    return Vec3d{u * kSide, v * kSide, kHeight * (std::sin(4 * kTurn * u) + std::sin(3 * kTurn * v))};
  };
  tools::Mesh mesh;
  for (int i = 0; i < squares; ++i) {
    for (int j = 0; j < squares; ++j)
      mesh.add_quad(corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1));
  }
  return {tools::Shape{std::move(mesh)}, "the generated hills"};
}

tools::Scenario passing_crowd(tools::Body level, std::size_t count, float speed) {
  tools::Scenario scenario = tools::wandering_crowd(std::move(level), count);
  scenario.duration = 5;
  scenario.profiles[0].collide_characters = false;
  scenario.profiles[0].walk_speed = speed;
  return scenario;
}

Subject::Subject(std::string name, tools::Scenario scenario)
    : name_(std::move(name)), scenario_(std::move(scenario)) {
  const auto require = [&](bool holds, const char* need) {
    if (!holds) throw tools::BadInput(tools::printable(name_), std::string("the report needs ") + need);
  };
  require(scenario_.groups.size() == 1, "exactly one crowd, and no other characters or sources");
  const tools::Group& crowd = scenario_.groups[0];
  require(crowd.wander_seed && crowd.script.empty() && !crowd.speed,
          R"(a crowd with "wander", and with no "script" or "speed")");
  require(crowd.count > 0 && tools::tick_count(scenario_) > 0, R"(a "count" and a "duration" above 0)");
  const throng_profile_def& profile = scenario_.profiles[crowd.profile];
  require(!profile.collide_characters && !profile.avoidance,
          R"(a profile with "collide_characters" and "avoidance" false)");
  const auto changes = [](const tools::Body& body) {
    return body.moves() || body.from > 0 || std::isfinite(body.until);
  };
  require(
      !scenario_.level.empty() && std::ranges::none_of(scenario_.level, changes) && scenario_.volumes.empty(),
      "a level that stands still and has no volumes");
  count_ = crowd.count;
}

tools::Scenario Subject::with(std::size_t count) {
  std::vector<Vec3d>& places = scenario_.groups[0].places;
  for (const std::size_t wanted : {count_, std::min(count, kMostPlaces)}) {
    if (wanted <= places.size()) continue;
    const std::vector<Vec3d> more = scattered_places(scenario_, wanted - places.size());
    places.insert(places.end(), more.begin(), more.end());
  }
  tools::Scenario scenario = scenario_;
  scenario.groups[0].count = count;
  scenario.groups[0].places.resize(count);
  for (std::size_t i = places.size(); i < count; ++i)
    scenario.groups[0].places[i] = places[i % places.size()];
  return scenario;
}

std::vector<Subject> read_subjects(const std::vector<std::string>& files) {
  if (files.empty()) {
    return {{"town-run", passing_crowd(town(), kCrowd, kRunSpeed)},
            {"town-walk", passing_crowd(town(), kCrowd, kWalkSpeed)},
            {"hills-run", passing_crowd(hills(50), kCrowd, kRunSpeed)},
            {"hills-walk", passing_crowd(hills(50), kCrowd, kWalkSpeed)}};
  }
  std::vector<Subject> subjects;
  for (const std::filesystem::path file : files) {
    const std::string stem = file.stem().string();
    std::string name = stem;
    for (int copy = 2; std::ranges::count(subjects, name, &Subject::name) > 0; ++copy)
      name = stem + " (" + std::to_string(copy) + ")";
    subjects.emplace_back(name, tools::read_scenario(file));
  }
  return subjects;
}

}  // namespace throng::bench
