// Who has a goal and has not reached it, where they are, and why.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <ostream>

#include "tools/simulation/simulation.h"

namespace throng::tools {

// Adds to a summary's keys, and to its lines.
void describe_never_arrived(Simulation& simulation, nlohmann::ordered_json& json, std::ostream& text);

}  // namespace throng::tools
