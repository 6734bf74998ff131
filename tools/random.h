// The seeded generator, under the names that the tools use.
#pragma once

#include "simd/splitmix.h"

namespace throng::tools {

using throng::Random;
using throng::splitmix64;

}  // namespace throng::tools
