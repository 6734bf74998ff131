// What a scenario's lines and areas have seen so far, and who has arrived.
#pragma once

#include <optional>
#include <span>

#include "tools/scenario/scenario.h"

namespace throng::tools {

// Of people, at a line or an exit.
struct Passages {
  std::uint64_t count = 0;
  double first_time = 0, last_time = 0;

  void add(double time) {
    if (count++ == 0) first_time = time;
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
  std::vector<std::uint8_t> has_crossed{};  // by id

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
  std::uint32_t id;
  Vec3d from, to;
};

class Measures {
 public:
  // `scenario` must outlive this.
  explicit Measures(const Scenario& scenario);

  // Of the tick that ends at `time`: the first once, and the second for any share of its strides.
  void count_time(double time, double seconds);
  void observe(std::span<const Stride> strides, double time, double seconds);

  // Once everyone with a goal has reached the last, and no source has more to come: when that was.
  [[nodiscard]] std::optional<double> evacuation_time() const {
    return travellers > 0 && arrivals == travellers ? std::optional(last_arrival_time) : std::nullopt;
  }

  std::vector<LineCount> lines;
  std::vector<AreaCount> areas;
  // As in Scenario::exit_names. Empty if the run went on from a file that did not count them.
  std::vector<Passages> exits;
  std::size_t travellers = 0;  // who have goals, or will when they enter
  std::uint64_t arrivals = 0, unreachable = 0;
  double last_arrival_time = 0;
};

}  // namespace throng::tools
