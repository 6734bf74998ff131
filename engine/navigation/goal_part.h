// Where on one polygon a goal is reached.
#pragma once

#include "engine/navigation/nav_mesh.h"
#include "engine/navigation/route.h"

namespace throng::engine {

struct GoalPart {
  Rectangle<double> target;  // a way makes for its nearest point, if the polygon holds that,
  Vec3d middle;              // and otherwise for this
};

std::optional<GoalPart> part_of_goal(const NavMesh& mesh, NavTile& tile, std::uint32_t polygon,
                                     const Goal& goal);

// By one who stands on the mesh there.
bool is_reached_from(const NavMesh& mesh, const Goal& goal, const Vec3d& ground);

// A box's inside, seen from above, so that whoever aims at its edge gets in.
Rectangle<double> inside_of(const Goal& goal);

}  // namespace throng::engine
