// What the rest of a way costs from anywhere beyond a portal: the funnel (Lee and Preparata, 1984) through
// all the portals between there and the last bend. So a search measures straight lines, as in Theta* (Nash et
// al., 2007), and neither the cut of the mesh nor the width of a goal bends its choice.
#pragma once

#include "engine/baking/outline.h"

namespace throng::engine {

struct Sight {
  Rectangle<float> apex;  // the last bend, or the part of a goal to make for
  Vec2f left, right;      // what the line to it must pass between, as the walker has them
  float cost;             // from the apex on
  float rate;             // of a cm

  // With nothing in the way.
  static Sight of(const Rectangle<float>& apex, float cost, float rate) { return {apex, {}, {}, cost, rate}; }

  enum class Bend { kNone, kLeft, kRight };
  [[nodiscard]] Bend bend_from(const Vec2f& point) const {
    if (left.x == right.x && left.y == right.y) return Bend::kNone;
    const Vec2f ahead = apex.nearest_to(point) - point;
    const bool misses_left = cross(left - point, ahead) > 0;
    const bool misses_right = cross(right - point, ahead) < 0;
    if (misses_left && misses_right)
      return length(left - point) + to_apex(left) < length(right - point) + to_apex(right) ? Bend::kLeft
                                                                                           : Bend::kRight;
    return misses_left ? Bend::kLeft : misses_right ? Bend::kRight : Bend::kNone;
  }
  [[nodiscard]] float cost_from(const Vec2f& point) const {
    const Bend bend = bend_from(point);
    return cost +
           rate * (bend == Bend::kNone ? to_apex(point) : length(side(bend) - point) + to_apex(side(bend)));
  }

  // From beyond one more portal.
  [[nodiscard]] Sight through(const Vec2f& its_left, const Vec2f& its_right) const {
    const Bend at_left = bend_from(its_left);
    const Bend at_right = bend_from(its_right);
    if (at_left == at_right && at_left != Bend::kNone) {
      const Vec2f& corner = side(at_left);
      return {{corner, corner}, its_left, its_right, cost + rate * to_apex(corner), rate};
    }
    return {apex, at_left == Bend::kLeft ? left : its_left, at_right == Bend::kRight ? right : its_right,
            cost, rate};
  }

  // Where on a portal the way from `start` is about shortest.
  [[nodiscard]] Vec2f crossing(const Vec2f& its_left, const Vec2f& its_right, const Vec2f& start) const {
    const Vec2f side_of_portal = its_right - its_left;
    const auto toward = [&](const Vec2f& aim) {
      const float near = abs(cross(side_of_portal, aim - its_left));
      const float far = abs(cross(side_of_portal, start - its_left));
      return nearest_on_segment(its_left, its_right, aim + (start - aim) * (near / max(near + far, kTiny)));
    };
    const Vec2f point = toward(apex.nearest_to(start));
    const Bend bend = bend_from(point);
    return bend == Bend::kNone ? point : toward(side(bend));
  }

 private:
  [[nodiscard]] const Vec2f& side(Bend bend) const { return bend == Bend::kLeft ? left : right; }
  [[nodiscard]] float to_apex(const Vec2f& point) const { return length(apex.nearest_to(point) - point); }
};

}  // namespace throng::engine
