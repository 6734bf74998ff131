// What a traveller makes of being held up by others, each time that it thinks.
#pragma once

#include "engine/steering/traveller.h"

namespace throng::engine {

// Renews its handicap and its mob. It has corners, and last thought `since` s ago. True if it has come to
// rest against that mob.
bool review_right_of_way(const Traveller& traveller, const Navigator& navigator, bool has_new_path,
                         float since);

// For one that has given up, so that others who cannot arrive come to rest against it.
void rest_short_of_goal(const Traveller& traveller, const Navigator& navigator);

// For a follower who is out of reach of its quarry: whether it still rests behind those who are not.
bool stays_crowded_out(const Traveller& traveller);

}  // namespace throng::engine
