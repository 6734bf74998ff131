// Telling the host what happened to a character.
#pragma once

#include "engine/movement/mover.h"

namespace throng::engine {

// Null if nobody is listening. The event may be added to until the next is reported.
inline throng_event* report(const Mover& mover, throng_event_kind kind, bool is_forced = false) {
  return report(mover.workspace().reports, *mover.ref().block, mover.row(), kind, is_forced);
}

throng_event* report_contact(const Mover& mover, throng_event_kind kind, const Contact& hit,
                             const Vec3d& contact, const Vec3f& motion);

void report_impact(const Mover& mover, const Contact& hit, const Vec3d& contact, const Vec3f& motion);

// The impacts of those whose strides were clipped in this slice, now that they have moved.
void report_jostles(const Workspace& workspace, const Block& block, const OwnMoves& moves);

// If its mode has changed since this was last called.
void report_mode(const Mover& mover);

// If it has become stuck since this was last called.
void report_stuck(const Mover& mover);

}  // namespace throng::engine
