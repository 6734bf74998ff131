// A published row in each lane.
#pragma once

#include "engine/crowd/neighbour_lists.h"
#include "engine/crowd/published.h"
#include "simd/quads.h"

namespace throng::THRONG_ISA {

using Uprights = engine::Upright<Floats>;
using Separations = engine::Separation<Floats>;

class RowLanes {
 public:
  // `places` has one for each lane.
  THRONG_INLINE RowLanes(const engine::PublishedRow* rows, const std::uint32_t* places)
      : rows_(rows), places_(places) {}

  [[nodiscard]] THRONG_INLINE const engine::PublishedRow& operator[](std::size_t lane) const {
    return rows_[places_[lane]];
  }

  [[nodiscard]] THRONG_INLINE const std::uint32_t* places() const { return places_; }

  [[nodiscard]] THRONG_INLINE Uprights capsule() const {
    const auto& [axis, size] =
        load_quads<2>([&](std::size_t lane) THRONG_INLINED { return &(*this)[lane].capsule; }).at;
    return {{axis.xyz.x, axis.xyz.y}, {axis.xyz.z, axis.w}, size.xyz.x, size.xyz.y, size.xyz.z, size.w};
  }

  struct Motion {
    Vec2s velocity, wish;
  };
  [[nodiscard]] THRONG_INLINE Motion motion() const {
    const Quad quad = load_quad([&](std::size_t lane) THRONG_INLINED { return &(*this)[lane].velocity; });
    return {{quad.xyz.x, quad.xyz.y}, {quad.xyz.z, quad.w}};
  }

  struct Rank {
    Floats mass, claim, role, grade;
    Mask collides, avoids;

    // In the same order as the host's.
    [[nodiscard]] THRONG_INLINE Floats priority() const {
      const Floats rest = role - select(collides, Floats(engine::kCollides), Floats(0)) -
                          select(avoids, Floats(engine::kAvoids), Floats(0));
      return rest - as_switch(rest >= Floats(engine::kWatches));
    }
  };
  [[nodiscard]] THRONG_INLINE Rank rank() const {
    const auto [quad, grade] =
        load_quad([&](std::size_t lane) THRONG_INLINED { return &(*this)[lane].mass; });
    const Mask collides = quad.z >= Floats(engine::kCollides);
    return {
        quad.x,   quad.y,
        quad.z,   grade,
        collides, quad.z - select(collides, Floats(engine::kCollides), Floats(0)) >= Floats(engine::kAvoids)};
  }

 private:
  const engine::PublishedRow* rows_;
  const std::uint32_t* places_;
};

// Calls `visit(others, exists)` for everyone's first neighbour, then for everyone's second.
template <class Visit>
THRONG_INLINE void for_each_neighbour(const engine::PublishedRow* rows, const engine::NeighbourList& list,
                                      std::size_t first, Mask wanted, Visit visit) {
  const Floats count = select(wanted, load_whole(list.count + first), Floats(0));
  Floats passed(0);
  for (std::size_t slot = 0; any(passed < count); ++slot, passed = passed + Floats(1))
    visit(RowLanes(rows, list.places[slot] + first), passed < count);
}

}  // namespace throng::THRONG_ISA
