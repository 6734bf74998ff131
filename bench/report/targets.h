// The speeds that the project aims for, beside what was measured.
#pragma once

#include <map>
#include <string>

namespace throng::bench {

enum class Target {
  kMeanOverJolt,
  kLeastOverJolt,
  kOverReference,
  kSmallOverJolt,
  kSmallMeanOverJolt,
  kMillionCost,
  kWalkerBytes,
  kTwoThreads,
  kSerialShare,
  kSerialShareWithGrid,
  kSlowTick,
  kFirstTick,
  kRestCost,
  kRestCostColliding,
};

struct Figure {
  double value;
  std::string measured_on;  // in Markdown
};
using Figures = std::map<Target, Figure>;

// The `figures` are those of one `part`, and other parts keep their rows of `old_table`. A trial's figures,
// which come from smaller crowds than the targets speak of, get no verdict.
std::string targets_table(const Figures& figures, const std::string& part, const std::string& old_table,
                          bool is_trial);

}  // namespace throng::bench
