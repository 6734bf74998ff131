// Cuts the footholds along a line of the grid into spans.
#pragma once

#include "engine/baking/footholds.h"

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
  Surveyor(std::span<const Face> faces, std::span<const AreaBox> areas, const NavSize& size)
      : finder_(faces, Build(size), size.cell), areas_(areas), cell_(size.cell) {}

  [[nodiscard]] const Build& build() const { return finder_.build(); }

  // Between two nodes of a line of the grid.
  std::span<const Span> survey(const Line& line, int from, int to);

 private:
  void survey_cells(std::size_t first_active, int from, int to);
  void cut_into_spans(const Run& run, Crossings crossed);
  void find_firm_parts(const Run& run, Crossings crossed);
  void add_spans(const Run& run, const Interval& along, Kind kind);

  FootholdFinder finder_;
  std::span<const AreaBox> areas_;
  double cell_;

  Line line_{};
  jobs::List<const Crossing*> active_;  // a stack of lists, each for a part of the line
  jobs::List<Interval> firm_;
  jobs::List<std::pair<Interval, std::uint32_t>> in_areas_;
  jobs::List<double> cuts_;
  jobs::List<Span> spans_;
  std::uint32_t runs_ = 0;
};

}  // namespace throng::engine::baking
