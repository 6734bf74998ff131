#pragma once

#include "tools/ladder/rungs.h"

namespace throng::bench {

// The scenario's wandering crowds as Jolt's CharacterVirtual, on one thread, from the places that Throng
// starts them.
std::unique_ptr<Crowd> start_jolt_crowd(const tools::Scenario& scenario);

// In Markdown, for characters that pass through each other.
std::string jolt_settings();

}  // namespace throng::bench
