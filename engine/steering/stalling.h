// The mesh is only a model of the movement rules. Whoever the level stops tries to either side, and then
// takes that way as blocked and plans again.
#pragma once

#include "engine/movement/own_moves.h"
#include "engine/steering/traveller.h"

namespace throng::engine {

// Whether the level, and no other character, kept it from its corner in this tick.
bool is_stopped_by_level(const Block& block, std::size_t row, const OwnMoves& moves, float seconds);

// It has corners, and may have none afterwards.
void get_round_stall(const Traveller& traveller, const std::optional<NavPlace>& here);

// `spot` is the middle of a portal or a leap.
void take_as_blocked(const Traveller& traveller, const Vec3d& spot);

}  // namespace throng::engine
