// What `throng run` shows when it is given nothing.
#pragma once

#include "tools/scenario/scenario.h"

namespace throng::tools {

// A festival lets out into the generated town. Its crowd comes down a hill, queues at turnstiles until a wide
// gate opens, and crosses the townsfolk on its way home. The crew is fenced in at first, and cannot arrive.
Scenario festival_demo();

}  // namespace throng::tools
