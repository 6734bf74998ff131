// Finds exactly where along a line a capsule can walk. It is the only part of baking that knows the level, so
// a gap is as wide and a step as high as the movement rules find them, wherever the grid falls.
#pragma once

#include <optional>

#include "engine/baking/crossing.h"

namespace throng::engine::baking {

// What sets polygons apart, other than their shapes.
struct Kind {
  std::uint32_t area;
  bool is_rim;
  friend auto operator<=>(const Kind&, const Kind&) = default;
};

// A walkable stretch of one kind, within one cell's side.
struct Span {
  Interval along;
  double z[2];  // at its ends
  Vec2d slope;
  Kind kind;
  std::uint32_t run;  // spans of one line that share it are joined
  int cell;
};

class Surveyor {
 public:
  Surveyor(std::span<const Face> faces, std::span<const AreaBox> areas, const NavSize& size);

  [[nodiscard]] const Build& build() const { return build_; }

  // Along a line of the grid, right across the tile.
  std::span<const Span> survey(const Line& line);
  // Whether it can walk straight between two points of the mesh, with a brush against a wall at most.
  bool joins(const Vec3d& from, const Vec3d& to);
  // The heights that it leaves and lands at if it steps off a brink toward a point, if it may. `brink` is
  // only near the floor.
  std::optional<std::pair<double, double>> drop_from(const Vec3d& brink, const Vec2d& toward);

 private:
  // Where one floor holds it clear of everything.
  struct Foothold {
    Interval along;
    const Crossing* floor;
    std::uint32_t run;  // the index of the first foothold that it is joined to
  };
  // A face that may be in the way of some floor: of one with room for its bottom, and lower than `clears`.
  struct Obstacle {
    Interval near;
    double bottom, clears;
    const Crossing* crossing;
  };
  using Run = std::span<const Foothold>;

  void cross_faces(const Line& line, double length, const Interval& heights, const Build& build);
  void survey_cells(std::size_t first_active, int from, int to);
  void find_footholds(std::size_t first_active, const Interval& range, const Build& build);
  void find_sheets(std::span<const Crossing* const> active, const Interval& range);
  // What is left of a stretch beside a floor, where no sheet is level with it.
  [[nodiscard]] Interval beyond_sheets(const Crossing& floor, Interval stretch) const;
  void add_footholds_in_parts(const Crossing& floor, const Interval& stretch, const Build& build);
  void add_pinches(const Crossing& ceiling, const Stand& stand, const Interval& stretch, const Build& build);
  void add_footholds(const Crossing& floor, const Interval& stretch, const Build& build);
  [[nodiscard]] double reach_of(const Crossing& floor, const Build& build) const;
  void remove_buried();
  void join(jobs::List<Foothold>& footholds, double most_apart);
  template <class Visit>
  static void for_each_run(std::span<const Foothold> footholds, Visit visit);
  void cut_into_spans(Run run, const Interval& along, std::size_t first_active);
  void find_firm_parts(Run run, const Interval& along, std::size_t first_active);
  void add_spans(Run run, const Interval& along, Kind kind);

  std::span<const Face> faces_;
  std::span<const AreaBox> areas_;
  NavSize size_;
  Build build_;
  double lowest_ = HUGE_VAL;  // of the floors

  Line line_{};
  jobs::List<Crossing> crossings_;
  jobs::List<const Crossing*> active_;        // a stack of lists, each for a part of the line
  std::span<const Crossing* const> crossed_;  // the part of `active_` that is being surveyed
  jobs::List<Obstacle> obstacles_;
  jobs::List<const Crossing*> in_the_way_;  // of one floor, perhaps
  jobs::List<Foothold> footholds_;
  // The floors right under the axis, whether or not there is room, in runs with no step in them.
  jobs::List<Foothold> sheets_;
  jobs::List<Foothold> cramped_;  // where a floor is right under the axis, but there is no room
  jobs::List<std::pair<Run, Interval>> sheet_runs_;
  jobs::List<Interval> intervals_;
  jobs::List<std::pair<Interval, std::uint32_t>> in_areas_;
  jobs::List<double> cuts_;
  jobs::List<std::uint32_t> live_;  // the footholds that later ones may still meet
  jobs::List<Span> spans_;
  std::uint32_t runs_ = 0;
};

}  // namespace throng::engine::baking
