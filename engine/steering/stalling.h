// The mesh is only a model of the movement rules. Whoever the level stops tries to either side, and then
// takes that way as blocked and plans again.
#pragma once

#include "engine/movement/own_moves.h"
#include "engine/steering/traveller.h"

namespace throng::engine {

// The Hindrance that it met in this tick.
std::uint8_t hindrance_of(const Block& block, std::size_t row, const OwnMoves& moves);

// Whether the level, and no other character, has kept it from gaining ground for long enough. It has corners,
// and last thought `since` s ago.
bool has_stalled(const Traveller& traveller, float since);

// The same for one on a travel-time field, whose way left rises and falls with the crowd.
bool has_field_stalled(const Traveller& traveller, float since);

// It has corners, and may have none afterwards. With `by_stander`, a character is what stopped it.
void get_round_stall(const Traveller& traveller, const std::optional<NavPlace>& here, bool by_stander);

// `spot` is the middle of a portal or a leap.
void take_as_blocked(const Traveller& traveller, const Vec3d& spot);

}  // namespace throng::engine
