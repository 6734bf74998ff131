// Who has reached a goal, and what each does next.
#pragma once

#include "engine/navigation/time_fields.h"
#include "engine/steering/traveller.h"

namespace throng::engine {

// After the move. `leavers` gains those who are to be removed. False if nobody arrived.
bool note_arrivals(const Navigator& navigator, const TimeFields& fields, const Block& block,
                   Steering& steering, Reports* reports, jobs::List<throng_character>& leavers);

}  // namespace throng::engine
