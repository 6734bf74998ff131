// Hashes of a level's parts. They are part of the snapshot format, so they cover only what the host gave.
// What a later version adds counts only where it is used.
#pragma once

#include "collision/body.h"
#include "collision/query.h"
#include "engine/state/hash.h"

namespace throng::engine {

// The same whether a body applies the scale, or has a scaled copy of the shape.
inline std::uint64_t scaled_fingerprint(const collision::Shape& shape, const Vec3d& scale) {
  return scale == Vec3d{1, 1, 1} ? shape.fingerprint : Hash::of_each(shape.fingerprint, scale);
}

// But for its pose.
inline Hash hash_of(const collision::Body& body) {
  const auto& [layer_bit, material, allows_step_up, is_pushable, surface] = body.traits();
  Hash hash;
  hash.add_each(scaled_fingerprint(body.shape(), body.scale()), layer_bit, material, allows_step_up,
                is_pushable);
  if (surface != collision::BodySurface{}) hash.add(surface);
  return hash;
}

// Of all about it that no step changes.
inline std::uint64_t fingerprint_of(std::uint32_t id, const collision::Body& body) {
  Hash hash = hash_of(body);
  hash.add(id);
  if (!collision::is_moving_body(id)) hash.add(body.pose());
  return hash.bits();
}

}  // namespace throng::engine
