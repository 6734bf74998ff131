// What several runs of a scenario came to. docs/studies.md defines the statistics.
#pragma once

#include "tools/output/summary.h"

namespace throng::tools {

// The first run's summary, with every run's and the spread of each measure. A run that was interrupted is
// listed, but counts toward no spread.
Summary summarise_runs(std::span<const Summary> runs);

}  // namespace throng::tools
