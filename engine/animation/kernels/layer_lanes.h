// A lane's worth of characters, of which only those with a layer are changed.
#pragma once

#include "engine/animation/kernels.h"
#include "engine/state/block_lanes.h"
#include "simd/angles.h"

namespace throng::THRONG_ISA {

class LayerLanes : public BlockLanes {
 public:
  THRONG_INLINE LayerLanes(const engine::Block& block, std::size_t first,
                           const engine::Column<std::uint8_t>& has_layer)
      : BlockLanes(block, first), has_layer_(is_on(get(has_layer))) {}

  [[nodiscard]] THRONG_INLINE Mask has_layer() const { return has_layer_; }
  THRONG_INLINE void put(engine::Column<float>& column, Floats value) const {
    set(column, select(has_layer_, value, Floats(0)));
  }

 private:
  Mask has_layer_;
};

// The share of a gap that easing closes in one tick.
THRONG_INLINE Floats ease_share(Floats rate, Floats seconds) {
  return select(rate > Floats(0), min(rate * seconds, Floats(1)), Floats(1));
}

THRONG_INLINE Floats eased(Floats from, Floats to, Floats share) {
  constexpr float kThere = 1e-4F;
  return select(abs(to - from) < Floats(kThere) || share == Floats(1), to, from + (to - from) * share);
}

// Below this (cm/s) a character is not moving.
inline constexpr float kLeastSpeed = 1;

}  // namespace throng::THRONG_ISA
