// Going limp, following the host's pelvis, and getting up.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

inline bool is_ragdolled(CharacterRef ref) { return ref.block->locomotion->is_limp(ref.row); }

// At the start of a tick, for one that is a ragdoll or is asked to be.
Task<> update_ragdoll(const Mover& mover);

}  // namespace throng::engine
