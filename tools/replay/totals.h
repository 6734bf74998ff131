// The totals that a replay plots. Each frame has its own, and they cover every character.
#pragma once

#include "tools/measure/measures.h"
#include "tools/replay/character_columns.h"
#include "tools/replay/film.h"

namespace throng::tools {

Column totals_of(std::span<const Glance> own, const Measures& measures, jobs::Peers& peers);

// A row for each frame.
Table table_of_totals(const Film& film, const Measures& measures);

}  // namespace throng::tools
