// Finds out by trial who is trapped.
#pragma once

#include "tests/soak/cast.h"

namespace throng::soak {

// Keeps an actor's way back up to date.
void leave_footprint(Actor& actor, const Sighting& seen, double radius);

struct Recalled {
  throng_character character;
  Sighting start;
  Verdict verdict;
};

// Drives everyone who has a way back along it, and failing that, in eight other headings. One who gets
// nowhere is trapped if it came that way on foot, and the judge finds it open. The caller restores the worlds
// afterwards.
std::vector<Recalled> recall(Worlds& worlds, const Cast& cast, std::span<const Obstacle> level);

}  // namespace throng::soak
