// Judges navigation by the walker: wherever input has taken a character, a goal must take it too.
#pragma once

#include <string>

#include "tests/soak/trips/site.h"

namespace throng::test {

inline constexpr double kWanderSeconds = 12;
inline constexpr double kTripSeconds = 1.25 * kWanderSeconds;
inline constexpr double kTripReach = 50;  // cm
inline constexpr double kLeastTripShare = 0.99;

struct Trip {
  Vec3d start, goal;
  Vec3d end{};
  bool has_arrived = false;
  throng_cause cause = THRONG_CAUSE_NONE;  // the last that was reported
};

// Lets characters wander by input. Each that stays on its feet gives a trip.
std::vector<Trip> wander(Dice& dice, const Site& site);

// Sends a character on each trip, and fills in how it went.
void travel(const Site& site, std::vector<Trip>& trips);

struct Trial {
  std::uint64_t seed;
  Site site;
  std::size_t trip_count;
  std::vector<Trip> failures;
};

Trial run_trial(std::uint64_t seed);

}  // namespace throng::test
