// The measurements of a level by which a person can tell that it was read as meant.
#pragma once

#include "tools/scenario/level_file.h"

namespace throng::tools {

struct LevelSurvey {
  std::size_t triangles = 0;
  std::size_t without_area = 0;  // of those; the engine drops them
  Bounds bounds{};
  double walkable_area = 0;  // cm^2 that face up, and are level enough for the default profile
  double typical_edge = 0;   // cm; the median of the triangles' shortest edges
  // Areas in cm^2, by axis, of the faces that would be walkable if it pointed up, and if it pointed down.
  Vec3d facing_along{}, facing_against{};
};

LevelSurvey survey(const Mesh& mesh);

// One sentence for each of the units and the up axis that looks wrong, ending in the flag to try.
std::vector<std::string> doubts_about(const LevelFile& level, const LevelSurvey& measured);

}  // namespace throng::tools
