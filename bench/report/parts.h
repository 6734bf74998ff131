// The parts of the report. Each measures one thing, and gives one region of the page.
#pragma once

#include <cmath>
#include <sstream>

#include "bench/report/chart.h"
#include "bench/report/markdown.h"
#include "bench/report/subject.h"
#include "bench/report/targets.h"
#include "tools/ladder/outcome.h"
#include "tools/messages.h"

namespace throng::bench {

// What to measure.
struct Brief {
  std::vector<Subject> subjects;
  std::size_t sample = 1000;  // how many of a crowd Jolt runs
  std::size_t shrink = 1;     // above 1 for a quick trial

  [[nodiscard]] std::size_t sized(std::size_t count) const {
    return std::max<std::size_t>(count / shrink, 1);
  }
};

struct Section {
  std::string markdown;
  std::optional<Chart> chart{};
  Figures figures{};
};

Section describe_machine(Brief& brief);
Section measure_ladder(Brief& brief);
Section measure_small_worlds(Brief& brief);
Section measure_counts(Brief& brief);
Section measure_threads(Brief& brief);
Section measure_triangles(Brief& brief);
Section measure_memory(Brief& brief);
Section measure_ticks(Brief& brief);
Section measure_rest(Brief& brief);
Section measure_serial_share(Brief& brief);
Section measure_bandwidth(Brief& brief);

inline constexpr std::size_t kMillion = 1'000'000;

// For entries of one scenario. A faster wrong answer is no figure, so ours must all end in the same state.
inline std::vector<Outcome> take_checked_turns(const std::vector<Entry>& entries, std::uint64_t turns) {
  std::vector<Outcome> runs = take_turns(entries, turns);
  if (std::ostringstream faults; !hashes_agree(runs, faults)) throw std::runtime_error(faults.str());
  return runs;
}

// A time, with the work that was done in it: "412 (23.2 m, 97%)".
inline std::string time_text(const Outcome& run) {
  return figure_text(run.nanoseconds) + " (" + figure_text(std::round(run.metres * 1000) / 1000) + " m, " +
         std::to_string(std::lround(100 * run.grounded)) + "%)";
}

inline std::string crowd_text(const Subject& subject, std::size_t count) {
  return markdown_text(subject.name()) + ", " + tools::count_text(count) + " characters";
}

}  // namespace throng::bench
