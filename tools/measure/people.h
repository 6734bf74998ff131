// Keeps the roster's record of each person up to date.
#pragma once

#include "tools/scenario/scenario.h"
#include "tools/simulation/roster.h"

namespace throng::tools {

class People {
 public:
  // Both must outlive this.
  People(const Scenario& scenario, Roster& roster) : scenario_(scenario), roster_(roster) {}

  // For a run that has not yet ticked.
  void begin_records(World& world);
  [[nodiscard]] Person newcomer(const Group& source, const Vec3d& feet, double time) const;
  // Whether a saved record names only what the scenario has.
  [[nodiscard]] bool fits(const Person& person) const;

  // Around each step, with its arrivals in between. The rows must not change meanwhile.
  void begin_tick(World& world, double time);
  void arrive(std::size_t row, std::uint32_t exit, const Vec3d& feet, double time);
  void end_tick(World& world);

 private:
  // Of someone who had not arrived when the tick began.
  struct Outset {
    Vec3d feet;
    double start_delay, walk_speed;
    std::size_t row;
  };

  void count_stride(const Outset& outset, const Vec3d& feet);

  const Scenario& scenario_;
  Roster& roster_;
  double tick_start_ = 0;
  std::vector<Outset> outsets_;            // in order of row
  std::vector<throng_character> handles_;  // of the same
};

}  // namespace throng::tools
