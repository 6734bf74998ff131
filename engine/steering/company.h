// Keeping with one's party: those in front slow down, and those who stray make for the leader's track.
#pragma once

#include "engine/navigation/parties.h"
#include "engine/steering/traveller.h"

namespace throng::engine {

// After it has chosen its corner.
void keep_company(const Traveller& traveller, const Parties::Party& party);

}  // namespace throng::engine
