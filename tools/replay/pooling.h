// What a replay needs from the other processes of a shared run. For one on its own, these change nothing.
#pragma once

#include "jobs/peers.h"
#include "tools/replay/character_columns.h"

namespace throng::tools {

// The feet of the peers' characters that count toward the crowding of these.
std::vector<Vec3d> feet_nearby(std::span<const Glance> own, jobs::Peers& peers);

// Rank 0 gets the rows of all, in order of the first column, and the others none.
std::vector<Column> rows_at_first_rank(std::vector<Column> own, jobs::Peers& peers);

// Around the bounds of all.
std::optional<Bounds> pooled_bounds(const std::optional<Bounds>& own, jobs::Peers& peers);

}  // namespace throng::tools
