// All that a replay reads of a simulation's characters. Each value depends on its own character alone.
#pragma once

#include "tools/replay/character_columns.h"
#include "tools/replay/legs.h"
#include "tools/simulation/simulation.h"

namespace throng::tools {

// Of everyone whom this process holds, in order of id.
std::vector<Glance> read_glances(Simulation& simulation, const Legs& legs);

// Of those who are recorded: a column for each kept number of kRecordedFields. `rows` are places among the
// glances.
std::vector<Column> read_details(Simulation& simulation, std::span<const std::size_t> rows);

}  // namespace throng::tools
