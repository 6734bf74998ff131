// The generated level of the demo, which tests and benchmarks also use.
#pragma once

#include "tools/scenario/scenario.h"

namespace throng::tools {

// A walled grid of streets, 52 m apart. Its kerbed blocks hold houses, terraces with stairs and ramps, and
// hills.
Body generate_town(int blocks_across);

}  // namespace throng::tools
