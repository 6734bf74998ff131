// What each person of a run has done so far. docs/studies.md defines the measures.
#pragma once

#include <optional>

#include "tools/scenario/scenario.h"
#include "tools/simulation/roster.h"

namespace throng::tools {

// A saved run holds its bytes, so it has no padding.
struct Person {
  static constexpr double kNotYet = -1;
  static constexpr std::uint32_t kNoExit = UINT32_MAX;

  Vec3d start{};
  double entered = 0, set_off = kNotYet, arrived = kNotYet;  // s
  double distance = 0;                                       // cm, seen from above
  double queueing = 0, waiting = 0;                          // s
  std::uint32_t group = 0, exit = kNoExit;
  std::uint64_t party = 0;
};

class People {
 public:
  // `scenario` must outlive this. `so_far` is by id.
  People(const Scenario& scenario, std::vector<Person> so_far);
  // Of a run that has not yet ticked.
  static std::vector<Person> starters(const Scenario& scenario, World& world, const Roster& roster);
  // Whether a saved record names only what the scenario has.
  static bool fits(const Person& person, const Scenario& scenario);

  // Around each step, with the step's arrivals and entries in between.
  void begin_tick(World& world, const Roster& roster, double time);
  void arrive(std::uint32_t id, std::uint32_t exit, const Vec3d& feet, double time);
  void enter(const Group& source, const Vec3d& feet, double time);
  void end_tick(World& world);

  [[nodiscard]] const std::vector<Person>& by_id() const { return people_; }

 private:
  // Of someone who had not arrived when the tick began.
  struct Outset {
    Vec3d feet;
    double start_delay, walk_speed;
    std::uint32_t id;
  };

  void count_stride(const Outset& outset, const Vec3d& feet);

  const Scenario& scenario_;
  std::vector<Person> people_;
  double tick_start_ = 0;
  std::vector<Outset> outsets_;            // in order of id
  std::vector<throng_character> handles_;  // of the same
};

}  // namespace throng::tools
