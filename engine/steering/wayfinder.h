// Turns goals into requested velocities. One for each thread.
#pragma once

#include "engine/steering/intent.h"
#include "engine/steering/planning.h"

namespace throng::engine {

class Wayfinder {
 public:
  Wayfinder(const Navigator& navigator, Planner& planner, const SteeringKernels& kernels)
      : navigator_(navigator), planner_(planner), kernels_(kernels) {}

  // Beside the intent and the steering table, it writes the mode and velocity of those who leap.
  void head_for_goals(Block& block, float seconds, Intent& intent, Reports* reports);
  // After the move.
  void note_hindrances(const Block& block, const OwnMoves& moves, Steering& steering) const;

 private:
  void think(const Traveller& traveller, bool has_new_path, float seconds);
  bool follow_field(const Traveller& traveller, float since, float seconds);
  [[nodiscard]] bool is_going_well(const Traveller& traveller, float seconds) const;
  void wait_for_change(const Traveller& traveller) const;
  void review(const Traveller& traveller, const std::optional<NavPlace>& here) const;
  void choose_corner(const Traveller& traveller, const std::optional<NavPlace>& here, float seconds);

  const Navigator& navigator_;
  Planner& planner_;
  const SteeringKernels& kernels_;
  PathScratch scratch_;
  RowSet thinkers_;  // in this tick
};

}  // namespace throng::engine
