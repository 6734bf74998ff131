// Going limp, following the host's pelvis, and getting up.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

inline bool is_ragdolled(CharacterRef ref) {
  const float state = ref[&Locomotion::ragdoll];
  return state == float{THRONG_RAGDOLL_FLAIL} || state == float{THRONG_RAGDOLL_TUCKED};
}

// At the start of a tick, for one that is a ragdoll or is asked to be.
Task<> update_ragdoll(const Mover& mover);

}  // namespace throng::engine
