// What a scenario's lines and areas have seen so far, and who has arrived.
#pragma once

#include <optional>
#include <span>

#include "tools/scenario/scenario.h"
#include "tools/simulation/roster.h"

namespace throng::tools {

// Of people, at a line or an exit.
struct Passages {
  std::uint64_t count = 0;
  double first_time = 0, last_time = 0;

  void add(std::uint64_t more, double time) {
    if (more == 0) return;
    if (count == 0) first_time = time;
    count += more;
    last_time = time;
  }
  [[nodiscard]] std::optional<double> first() const {
    return count > 0 ? std::optional(first_time) : std::nullopt;
  }
  [[nodiscard]] std::optional<double> last() const {
    return count > 0 ? std::optional(last_time) : std::nullopt;
  }
  // People a second, between the first and the last.
  [[nodiscard]] std::optional<double> flow() const {
    if (last_time <= first_time) return std::nullopt;
    return static_cast<double>(count - 1) / (last_time - first_time);
  }
};

// Each character counts once, when it first crosses either way.
struct LineCount {
  const Measure* line;
  std::uint64_t crossings = 0;
  double first_time = 0, last_time = 0;

  [[nodiscard]] double flow() const { return Passages{crossings, first_time, last_time}.flow().value_or(0); }
};

struct AreaCount {
  const Measure* area;
  double seconds = 0, person_seconds = 0, metres = 0;

  // People a square metre, and metres a second, on average.
  [[nodiscard]] double density() const;
  [[nodiscard]] double speed() const { return person_seconds > 0 ? metres / person_seconds : 0; }
};

struct Stride {
  std::size_t row;  // in the roster
  Vec3d from, to;
};

class Measures {
 public:
  // `scenario` must outlive this.
  explicit Measures(const Scenario& scenario);

  // What a tick adds, in whole numbers, so that it does not matter in which order or process they are
  // counted.
  class Tally {
   public:
    explicit Tally(const Measures& measures)
        : lines_(measures.lines.size()),
          areas_(measures.areas.size()),
          counts_(kFirstLine + lines_ + 2 * areas_ + measures.exits.size()) {}

    std::uint64_t& arrivals() { return counts_[0]; }
    std::uint64_t& unreachable() { return counts_[1]; }
    std::uint64_t& respawns() { return counts_[2]; }
    std::uint64_t& crossings(std::size_t line) { return counts_[kFirstLine + line]; }
    std::uint64_t& people_in(std::size_t area) { return counts_[kFirstLine + lines_ + area]; }
    std::uint64_t& nanometres_in(std::size_t area) { return counts_[kFirstLine + lines_ + areas_ + area]; }
    std::uint64_t& arrivals_at(std::size_t exit) { return counts_[kFirstLine + lines_ + 2 * areas_ + exit]; }
    std::span<std::uint64_t> all() { return counts_; }

   private:
    static constexpr std::size_t kFirstLine = 3;

    std::size_t lines_, areas_;
    std::vector<std::uint64_t> counts_;
  };

  // Of the tick that ends at `time`: the first for any share of its strides, and then the second once.
  void observe(std::span<const Stride> strides, double time, Roster& roster, Tally& tally) const;
  void add(Tally& tally, double time, double seconds);

  // Once everyone with a goal has reached the last, and no source has more to come: when that was.
  [[nodiscard]] std::optional<double> evacuation_time() const {
    return travellers > 0 && arrivals == travellers ? std::optional(last_arrival_time) : std::nullopt;
  }

  std::vector<LineCount> lines;
  std::vector<AreaCount> areas;
  // As in Scenario::exit_names. Empty if the run went on from a file that did not count them.
  std::vector<Passages> exits;
  std::size_t travellers = 0;  // who have goals, or will when they enter
  std::uint64_t arrivals = 0, unreachable = 0, respawns = 0;
  double last_arrival_time = 0;
};

}  // namespace throng::tools
