// Finds exactly where along a line a capsule can stand, so a gap is as wide and a step as high as the
// movement rules find them, wherever the line falls.
#pragma once

#include "engine/baking/crossing.h"

namespace throng::engine::baking {

constexpr double kLeastSpan = 1e-3;  // cm

// Where one floor holds the capsule clear of everything.
struct Foothold {
  Interval along;
  const Crossing* floor;
  std::uint32_t run;  // the index of the first foothold that it is joined to
};

// Footholds that are joined, in order along the line.
struct Run {
  // The highest floor under the axis, or else the nearest.
  [[nodiscard]] const Crossing& floor_at(double t) const;
  [[nodiscard]] double height_at(double t) const { return floor_at(t).height_at(t); }

  std::span<const Foothold> footholds;
  Interval along;
};

using Crossings = std::span<const Crossing* const>;

// What each call returns lasts until the next call of the same function.
class FootholdFinder {
 public:
  FootholdFinder(std::span<const Face> faces, const Build& build, double cell);

  [[nodiscard]] const Build& build() const { return build_; }

  // The faces that may matter to a range of the line, between two heights, from the highest top down.
  Crossings cross_faces(const Line& line, const Interval& range, const Interval& heights);
  std::span<const Run> find_runs(Crossings crossed, const Interval& range);
  // The stretches of floor that it has tested against an obstacle, ever: a measure of its work.
  [[nodiscard]] std::uint64_t effort() const { return effort_; }

 private:
  // A face that may be in the way of some floor: of one with room for its bottom, and lower than `clears`.
  struct Obstacle {
    Interval near;
    double bottom, clears;
    const Crossing* crossing;
  };
  // A floor that is right under the axis for a stretch, between these heights.
  struct Underfoot {
    Interval on, heights;
    const Crossing* floor;
  };

  void sort_out(Crossings crossed, const Interval& range);
  void find_covered(const Crossing& floor, const Interval& stretch, const Interval& depths);
  void add_footholds_on(const Crossing& floor, const Interval& stretch);
  void add_footholds_beside(const Crossing& floor, const Interval& range);
  [[nodiscard]] double reach_of(const Crossing& floor, const Interval& beside) const;
  void add_footholds_in_parts(const Crossing& floor, const Interval& stretch);
  void add_footholds(const Crossing& floor, const Interval& stretch);
  void add_pinches(const Crossing& ceiling, const Stand& stand, const Interval& stretch);
  void join_footholds();

  std::span<const Face> faces_;
  Build build_;
  double cell_;
  std::uint64_t effort_ = 0;
  jobs::List<Rectangle<double>> reaches_;  // outside which each face does not matter

  jobs::List<std::uint32_t> nearby_;  // faces
  jobs::List<Crossing> crossings_;
  jobs::List<const Crossing*> crossed_;

  jobs::List<const Crossing*> floors_;
  jobs::List<Underfoot> underfoot_;
  jobs::List<Obstacle> obstacles_;
  jobs::List<const Crossing*> in_the_way_;  // of one floor, perhaps
  jobs::List<Interval> covered_, blocked_;  // of one floor
  jobs::List<Foothold> footholds_;
  jobs::List<std::uint32_t> live_;  // the footholds that later ones may still meet
  jobs::List<Run> runs_;
};

}  // namespace throng::engine::baking
