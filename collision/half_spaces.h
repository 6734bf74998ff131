// The plane solver: the point nearest to a wanted one that lies in every half-space. It serves walls,
// overlaps, neighbours and avoidance, in two or three dimensions, over float or lanes.
//
// Half-spaces are added one at a time. If the answer so far breaks the next, the new answer lies on its
// boundary, which leaves the same problem in one dimension less (Seidel, "Small-Dimensional Linear
// Programming and Convex Hulls Made Easy", 1991).
#pragma once

#include <cstddef>

#include "simd/vector2.h"

namespace throng::collision {

// The points whose part along the unit vector `normal` is at least `least`.
template <template <class> class Vector, class T>
struct HalfSpace {
  Vector<T> normal;
  T least;

  [[nodiscard]] THRONG_INLINE T shortfall(const Vector<T>& point) const { return least - dot(normal, point); }
};

// A `least` that every point meets.
inline constexpr float kUnbounded = -1e30F;

// Where the half-spaces have nothing in common, the point meets only some of them.
template <template <class> class Vector, class T>
struct Solution {
  Vector<T> point;
  decltype(T() < T()) is_feasible;
};

// `at(i)` gives a half-space. A point may fall short of one by `tolerance`.
template <template <class> class Vector, class T, class At>
struct PlaneSolver {
  Vector<T> wanted;
  At at;
  T tolerance;

  [[nodiscard]] THRONG_INLINE Solution<Vector, T> solve(std::size_t count) const {
    return improved(wanted, count, [&](std::size_t i) THRONG_INLINED { return on_boundary(i); });
  }

 private:
  // Boundaries that meet at less than this angle (as a sine) are parallel.
  static constexpr float kLeastSine = 1e-4F;

  template <class Confine>
  [[nodiscard]] THRONG_INLINE Solution<Vector, T> improved(const Vector<T>& start, std::size_t count,
                                                           Confine confine) const {
    Solution<Vector, T> best{start, T(0) == T(0)};
    for (std::size_t i = 0; i < count; ++i) {
      const auto breaks = best.is_feasible && at(i).shortfall(best.point) > tolerance;
      if (!any(breaks)) continue;
      const Solution<Vector, T> next = confine(i);
      best = {select(breaks && next.is_feasible, next.point, best.point),
              best.is_feasible && (!breaks || next.is_feasible)};
    }
    return best;
  }

  [[nodiscard]] THRONG_INLINE Solution<Vector, T> on_boundary(std::size_t i) const {
    const HalfSpace<Vector, T> plane = at(i);
    const Vector<T> foot = wanted + plane.normal * plane.shortfall(wanted);
    if constexpr (requires { foot.z; }) {
      return improved(foot, i, [&](std::size_t j) THRONG_INLINED { return on_crease(plane, at(j), j); });
    } else {
      return on_line(foot, plane.normal.to_the_right(), i);
    }
  }

  [[nodiscard]] THRONG_INLINE Solution<Vector, T> on_crease(const HalfSpace<Vector, T>& a,
                                                            const HalfSpace<Vector, T>& b,
                                                            std::size_t count) const {
    const Vector<T> crease = cross(a.normal, b.normal);
    const T sine_squared = max(length_squared(crease), T(kTiny));
    const Vector<T> offset = cross(b.normal, crease) * a.least + cross(crease, a.normal) * b.least;
    const Vector<T> foot = crease * (dot(wanted, crease) / sine_squared) + offset * (T(1) / sine_squared);
    const Solution<Vector, T> found = on_line(foot, unit(crease), count);
    return {found.point, found.is_feasible && sine_squared >= T(square(kLeastSine))};
  }

  // `foot` is the line's nearest point to the wanted one.
  [[nodiscard]] THRONG_INLINE Solution<Vector, T> on_line(const Vector<T>& foot, const Vector<T>& way,
                                                          std::size_t count) const {
    T ahead(0);
    T behind(0);
    for (std::size_t i = 0; i < count; ++i) {
      const T shortfall = at(i).shortfall(foot);
      const T rate = dot(at(i).normal, way);
      const T needed = select(shortfall > tolerance, shortfall, T(0)) / max(abs(rate), T(kLeastSine));
      ahead = max(ahead, select(rate > T(0), needed, T(0)));
      behind = max(behind, select(rate > T(0), T(0), needed));
    }
    Solution<Vector, T> found{foot + way * (ahead - behind), T(0) == T(0)};
    for (std::size_t i = 0; i < count; ++i)
      found.is_feasible = found.is_feasible && at(i).shortfall(found.point) <= tolerance;
    return found;
  }
};

template <template <class> class Vector, class T, class At>
THRONG_INLINE Solution<Vector, T> nearest_within(const Vector<T>& wanted, std::size_t count, At at,
                                                 T tolerance) {
  return PlaneSolver<Vector, T, At>{wanted, at, tolerance}.solve(count);
}

}  // namespace throng::collision
