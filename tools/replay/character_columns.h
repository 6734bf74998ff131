// What a replay records of each character.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/replay/packed_frame.h"
#include "tools/simulation/simulation.h"

namespace throng::tools {

// The manifest's list of the columns, with the size of one unit of each.
nlohmann::json describe_columns();

// `rows` are places in the simulation's list of characters, and `feet` has one for every character there.
std::vector<Column> read_columns(Simulation& simulation, std::span<const Vec3d> feet,
                                 std::span<const std::size_t> rows, const Vec3d& origin);

}  // namespace throng::tools
