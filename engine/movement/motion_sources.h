// Root-motion sources: from a character's list of them to one override and one sum. No world access.
#pragma once

#include <optional>
#include <span>

#include "engine/state/extras.h"

namespace throng::engine {

struct SourceVelocities {
  std::optional<Vec3f> override;
  bool override_ignores_z = false;
  std::optional<Vec3f> additive;
  float yaw_change = 0;
};

// Advances each source through a tick that starts with the character at `feet`.
SourceVelocities advance_sources(std::span<Motion> motions, const Vec3d& feet, float seconds);

bool has_expired(const Motion& motion);

Vec3f velocity_after(const Motion& expired, const Vec3f& velocity);

}  // namespace throng::engine
