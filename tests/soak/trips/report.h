// Failed trips, for a reader and for `throng run`.
#pragma once

#include "tests/soak/trips/trial.h"

namespace throng::test {

// A line for the site and one for each failure. It is empty if all arrived.
std::string describe_failures(const Trial& trial);

// The text of a scenario file with a character for each trip.
std::string scenario_of(const Site& site, const std::vector<Trip>& trips);

}  // namespace throng::test
