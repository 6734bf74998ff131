// Getting a traveller a path: a straight line if that will do, or else from its route's field or its own
// search.
#pragma once

#include "engine/navigation/path.h"
#include "engine/navigation/planner.h"
#include "engine/steering/traveller.h"

namespace throng::engine {

// Does up to `work` of it. True if it now has a path. `stamp` is the navigator's.
bool plan_path(const Traveller& traveller, std::uint64_t work, std::uint64_t stamp, Planner& planner,
               PathScratch& scratch);

// It needs no turn.
bool try_straight_path(const Traveller& traveller, const NavPlace& here, std::uint64_t stamp);

}  // namespace throng::engine
