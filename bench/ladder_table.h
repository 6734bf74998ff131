// The ladder's results, side by side.
#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace throng::bench {

// One run of a scenario on a rung.
struct Outcome {
  std::string scenario, rung;
  double nanoseconds;  // a character-step
  double metres;       // walked by the average character
  double grounded;     // the share of character-steps
  std::optional<std::uint64_t> state_hash;
};

// In Markdown. Repeated runs give their median time.
void print_table(const std::vector<Outcome>& outcomes, std::ostream& out);

// Says which differ, if any do.
bool hashes_agree(const std::vector<Outcome>& outcomes, std::ostream& out);

}  // namespace throng::bench
