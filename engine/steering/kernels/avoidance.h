// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), with a character in each
// lane.
//
// The velocity is found by Hildreth's method (1957), not by linear programming: it has no branches, and with
// a cap on each multiplier, a crowd too dense to satisfy everyone needs no second solver.
#pragma once

#include "engine/crowd/kernels.h"
#include "simd/lanes.h"

namespace throng::THRONG_ISA {

struct Flats {
  Floats x, y;

  THRONG_INLINE friend Flats operator+(const Flats& a, const Flats& b) { return {a.x + b.x, a.y + b.y}; }
  THRONG_INLINE friend Flats operator-(const Flats& a, const Flats& b) { return {a.x - b.x, a.y - b.y}; }
  THRONG_INLINE friend Flats operator*(const Flats& a, Floats k) { return {a.x * k, a.y * k}; }
  THRONG_INLINE friend Floats dot(const Flats& a, const Flats& b) { return a.x * b.x + a.y * b.y; }
  THRONG_INLINE friend Flats select(Mask mask, const Flats& a, const Flats& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
  }
  [[nodiscard]] THRONG_INLINE Flats to_the_right() const { return {y, -x}; }
};

THRONG_INLINE Flats load(const engine::Avoiders::Flat& column, std::size_t first) {
  return {load(column.x + first), load(column.y + first)};
}

THRONG_INLINE Flats capped(const Flats& v, Floats limit) {
  return v * min(limit / max(sqrt(dot(v, v)), Floats(kTiny)), Floats(1));
}

// Allows the velocities whose part along `normal` is at least `least`.
struct HalfPlane {
  Flats normal;
  Floats least;
};

THRONG_INLINE HalfPlane half_plane_for(const engine::Avoiders::Neighbour& neighbour, std::size_t first,
                                       const Flats& velocity, Floats per_horizon) {
  const Flats offset = load(neighbour.offset, first);
  const Flats closing = velocity - load(neighbour.velocity, first);
  const Floats distance_squared = max(dot(offset, offset), Floats(kTiny));
  // Those that touch count as just apart: parting them is the collision rules' work.
  const Floats clearance = min(load(neighbour.clearance + first), sqrt(distance_squared) * Floats(0.999F));

  // The obstacle is a cone with its tip cut off by a circle. A tie between its sides goes to the right.
  const Flats from_circle = closing - offset * per_horizon;
  const Floats along = dot(from_circle, offset);
  const Floats size_squared = dot(from_circle, from_circle);
  const Mask nearest_is_circle = along < Floats(0) && square(along) > square(clearance) * size_squared;
  const Floats side = sqrt(distance_squared - square(clearance));
  const Flats outward =
      offset.to_the_right() * select(dot(from_circle, offset.to_the_right()) < Floats(0), -side, side) -
      offset * clearance;
  const Floats size = sqrt(max(size_squared, Floats(kTiny)));
  const Flats normal = select(nearest_is_circle, from_circle, outward) *
                       (Floats(1) / select(nearest_is_circle, size, distance_squared));
  const Floats change = select(nearest_is_circle, clearance * per_horizon - size, -dot(normal, closing));

  constexpr float kNoLimit = -1e9F;
  const Floats share = load(neighbour.share + first);
  return {normal, select(share > Floats(0), dot(normal, velocity) + share * change, Floats(kNoLimit))};
}

struct Avoided {
  Flats velocity;
  Floats opposition;  // positive if someone or something that opposes it is in the way
};

inline constexpr std::size_t kHalfPlanes = engine::Avoiders::kNeighbours + 1;

// The last half-plane is the wall's, which so has the last word.
THRONG_INLINE Avoided nearest_allowed(Flats velocity, const HalfPlane (&planes)[kHalfPlanes],
                                      const Floats (&opposes)[kHalfPlanes], Floats speed_limit) {
  constexpr int kRounds = 4;
  Floats pushes[kHalfPlanes];
  for (Floats& push : pushes) push = 0.0F;
  const Floats most = speed_limit * Floats(2);
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t i = 0; i < kHalfPlanes; ++i) {
      const Floats push =
          clamp(pushes[i] + planes[i].least - dot(planes[i].normal, velocity), Floats(0), most);
      velocity = velocity + planes[i].normal * (push - pushes[i]);
      pushes[i] = push;
    }
  }
  Floats opposition(0);
  for (std::size_t i = 0; i < kHalfPlanes; ++i) opposition = opposition + pushes[i] * opposes[i];
  return {velocity, opposition};
}

inline void avoid(engine::Avoiders& avoiders, std::size_t count) {
  // Whoever is held up by oncomers bears right, by up to this slope. So a symmetric meeting becomes a
  // roundabout.
  constexpr float kBearRight = 2;
  for (std::size_t first = 0; first < count; first += kLanes) {
    const Flats velocity = load(avoiders.velocity, first);
    const Flats wish = load(avoiders.wish, first);
    const Floats speed_limit = load(avoiders.speed_limit + first);
    HalfPlane planes[kHalfPlanes];
    Floats opposes[kHalfPlanes];
    for (std::size_t i = 0; i + 1 < kHalfPlanes; ++i) {
      planes[i] = half_plane_for(avoiders.neighbours[i], first, velocity, load(avoiders.per_horizon + first));
      opposes[i] = load(avoiders.neighbours[i].opposes + first);
    }
    planes[kHalfPlanes - 1] = {load(avoiders.wall, first), -load(avoiders.wall_approach + first)};
    opposes[kHalfPlanes - 1] = load(avoiders.wall_opposes + first);

    const Avoided straight = nearest_allowed(wish, planes, opposes, speed_limit);
    Flats chosen = straight.velocity;
    if (const Mask held_up = straight.opposition > Floats(0); any(held_up)) {
      const Floats lost =
          clamp(Floats(1) - dot(chosen, wish) / max(dot(wish, wish), Floats(kTiny)), Floats(0), Floats(1));
      const Flats aside =
          capped(wish + wish.to_the_right() * (lost * Floats(kBearRight)), sqrt(dot(wish, wish)));
      chosen = select(held_up, nearest_allowed(aside, planes, opposes, speed_limit).velocity, chosen);
    }
    chosen = capped(chosen, speed_limit);
    store(avoiders.wish.x + first, chosen.x);
    store(avoiders.wish.y + first, chosen.y);
  }
}

}  // namespace throng::THRONG_ISA
