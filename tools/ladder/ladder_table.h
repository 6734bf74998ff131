// The ladder's results, side by side.
#pragma once

#include <ostream>

#include "tools/ladder/outcome.h"

namespace throng::bench {

// By time, of those of one scenario on one rung.
std::optional<Outcome> median_run(std::vector<Outcome> runs, const std::string& scenario,
                                  const std::string& rung);

// In Markdown. Repeated runs give their median time.
void print_table(const std::vector<Outcome>& outcomes, std::ostream& out);

// Says which differ, if any do.
bool hashes_agree(const std::vector<Outcome>& outcomes, std::ostream& out);

}  // namespace throng::bench
