#include "bench/report/targets.h"

#include <array>

#include "bench/report/markdown.h"
#include "tools/messages.h"

namespace throng::bench {
namespace {

enum class Side { kAtLeast, kAtMost, kUnder };
using enum Side;
using enum Target;

struct Aim {
  Target target;
  const char* part;
  const char* wording;
  Side side;
  double bound;
  const char* unit;
};

constexpr std::array kAims{
    Aim{kMeanOverJolt, "ladder", "Speed over Jolt's, geometric mean", kAtLeast, 30, "×"},
    Aim{kLeastOverJolt, "ladder", "Speed over Jolt's, least", kAtLeast, 12, "×"},
    Aim{kOverReference, "ladder", "Speed over the reference's, geometric mean", kAtLeast, 8, "×"},
    Aim{kSmallOverJolt, "small", "Speed over Jolt's with 100 characters", kAtLeast, 8, "×"},
    Aim{kSmallMeanOverJolt, "small", "The same, geometric mean", kAtLeast, 8, "×"},
    Aim{kMillionCost, "count", "Cost of a character among 1,000,000, over 100,000", kAtMost, 1.25, "×"},
    Aim{kWalkerBytes, "memory", "Memory for a plain walker", kAtMost, 400, " bytes"},
    Aim{kTwoThreads, "threads", "Speed of two threads over one", kAtLeast, 1.8, "×"},
    Aim{kSerialShare, "serial", "Serial share of a tick", kUnder, 1, "%"},
    Aim{kSerialShareWithGrid, "serial", "Serial share with the crowd grid", kUnder, 1, "%"},
    Aim{kSlowTick, "ticks", "99th-percentile tick over the median, worst", kAtMost, 1.5, "×"},
    Aim{kFirstTick, "ticks", "First tick over the median, worst", kAtMost, 10, "×"},
    Aim{kRestCost, "rest", "Cost at rest over moving", kAtMost, 0.1, "×"},
    Aim{kRestCostColliding, "rest", "The same, colliding with each other", kAtMost, 0.1, "×"},
};

const char* verdict(const Aim& aim, double value) {
  const bool is_met = aim.side == kAtLeast  ? value >= aim.bound
                      : aim.side == kAtMost ? value <= aim.bound
                                            : value < aim.bound;
  return is_met ? "Met" : "**Missed**";
}

std::string bound_text(const Aim& aim) {
  constexpr std::array kSides{"At least ", "At most ", "Under "};
  return kSides.at(static_cast<std::size_t>(aim.side)) + tools::number_text(aim.bound) + aim.unit;
}

}  // namespace

std::string targets_table(const Figures& figures, const std::string& part, const std::string& old_table,
                          bool is_trial) {
  const Row heading{"Measure", "Target", "Measured", "On", "Verdict"};
  std::string text = table({heading}, heading.size());
  for (const Aim& aim : kAims) {
    Row row{aim.wording, bound_text(aim)};
    const std::size_t old_row = old_table.find("| " + row[0] + " | " + row[1] + " |");
    if (const auto found = figures.find(aim.target); found != figures.end()) {
      const Figure& figure = found->second;
      row.insert(row.end(), {figure_text(figure.value) + aim.unit, figure.measured_on,
                             is_trial ? "Trial only" : verdict(aim, figure.value)});
    } else if (part != aim.part && old_row != std::string::npos) {
      text += old_table.substr(old_row, old_table.find('\n', old_row) - old_row) + '\n';
      continue;
    } else {
      row.insert(row.end(), {"", "", "Not measured"});
    }
    text += table_row(row);
  }
  return text;
}

}  // namespace throng::bench
