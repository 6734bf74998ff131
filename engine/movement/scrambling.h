// Scrambling: a cornered walker's way out over a low edge, more steeply than a walkable slope, or under a
// ceiling.
//
// Stepping looks across one obstacle. Between two, the only way may be up the crease that they form.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

// One that is already held up by steep things came down them, however high they stand over its floor, so it
// may rise on them again.
bool is_guide_when_propped(const Mover& mover, const Contact& hit);

// The plane that a contact is to a scrambler. Only a low edge, or what is walkable, lifts it.
Vec3f scrambling_plane(const Mover& mover, const Contact& hit, const Vec3d& contact);

// Whether such a way toward `wanted` gets anywhere, and levels off. It moves nobody.
Task<bool> can_scramble(const Mover& mover, Vec3f wanted);

}  // namespace throng::engine
