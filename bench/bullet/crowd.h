#pragma once

#include "tools/ladder/rungs.h"

namespace throng::bench {

// The scenario's wandering crowds as Bullet's btKinematicCharacterController. They pass through each other.
std::unique_ptr<Crowd> start_bullet_crowd(const tools::Scenario& scenario);

// In Markdown.
std::string bullet_settings();

}  // namespace throng::bench
