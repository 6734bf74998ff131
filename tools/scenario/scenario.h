// A run, described as data. docs/scenarios.md gives the file format.
#pragma once

#include <throng/throng.h>

#include <optional>
#include <string>
#include <vector>

#include "tools/scenario/mesh.h"

namespace throng::tools {

inline constexpr double kMaxDuration = 1e7;  // s

// Each `origin` says where the thing was written, for messages.
struct Body {
  Mesh mesh;
  std::string origin;
  bool is_solid = false;  // known to be closed and to face outward
};

struct Command {
  double at = 0;  // s

  // Held until changed.
  std::optional<Vec3d> move;
  std::optional<std::optional<Vec3d>> request_velocity;
  std::optional<bool> jump;
  std::optional<double> control_yaw;

  std::optional<Vec3d> velocity, teleport;
};

// A single character or a crowd.
struct Group {
  std::size_t count = 1;
  std::size_t profile = 0;
  double yaw = 0;

  std::vector<Vec3d> places;  // one each; if empty, they are picked at random inside `spawn_box`
  std::optional<Bounds> spawn_box;
  std::uint64_t spawn_seed = 0;

  std::vector<Command> script;  // in order of time
  std::optional<std::uint64_t> wander_seed;
  std::string origin;
};

struct Scenario {
  double tick_rate = 60;
  double duration = 0;
  std::optional<double> kill_z;
  std::vector<Body> level;
  std::vector<throng_profile_def> profiles{throng_default_profile_def()};
  std::vector<Group> groups;  // in order of id
};

}  // namespace throng::tools
