// Decides from two sightings of everyone whether they kept out of each other. It never calls the engine.
#pragma once

#include "tests/soak/judge.h"

namespace throng::soak {

// Two capsules this close (cm) after a step have put the engine to the test.
inline constexpr double kNearGap = 10;

// One character's step. `before` is from after all that the host did to it, so being placed excuses nothing:
// one that is put down clear of the others must stay clear.
struct Passage {
  std::uint32_t index = 0;  // of its handle
  const throng_profile_def* profile = nullptr;
  Sighting before{}, after{};
  bool is_stepped = true;
  bool left_the_ground = false;  // even if it landed again
  bool is_new_to_mesh = false;   // the host has put it where it is, or into nav walking
  bool is_removed = false;       // by the step, so `after` means nothing
};

struct PairFinding {
  const Passage *one, *other;
  Verdict verdict;
  double depth;  // cm, after the step
};

struct PairReport {
  std::uint64_t near = 0;  // pairs that collide, began apart and ended near
  std::vector<PairFinding> overlaps;
};

class PairJudge {
 public:
  PairJudge(std::span<const Obstacle> level, std::span<const Passage> everyone, double seconds)
      : level_(level), everyone_(everyone), seconds_(seconds) {}

  [[nodiscard]] PairReport report() const;

 private:
  [[nodiscard]] Verdict of_new_overlap(const Passage& one, const Passage& other, double depth) const;
  [[nodiscard]] Verdict of_outside_forces(const Passage& passage) const;
  [[nodiscard]] bool is_moved_aside(const Passage& passage, const Passage& partner) const;

  std::span<const Obstacle> level_;
  std::span<const Passage> everyone_;
  double seconds_;
};

}  // namespace throng::soak
