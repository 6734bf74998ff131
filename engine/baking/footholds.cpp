// Each floor is grown by the reach of a tread, and each obstacle by the radius, which leaves the capsule a
// point (Lozano-Perez, 1983). A floor's footholds are what the obstacles that are too high for it leave.
// Footholds that overlap are joined: whatever lies between their floors is a step, or it would have parted
// them.
#include "engine/baking/footholds.h"

#include <algorithm>

namespace throng::engine::baking {
namespace {

// By insertion, which is stable.
template <class List, class Key>
void sort_nearly_sorted(List& list, Key key) {
  for (auto next = list.begin(); next != list.end(); ++next) {
    const auto item = *next;
    auto at = next;
    for (; at != list.begin() && key(item) < key(at[-1]); --at) *at = at[-1];
    *at = item;
  }
}

// Calls `visit(gap)` for each part of `whole` that the intervals in it leave. It sorts them.
template <class Visit>
void for_each_gap(jobs::List<Interval>& intervals, const Interval& whole, Visit visit) {
  sort_nearly_sorted(intervals, [](const Interval& interval) { return interval.from; });
  double from = whole.from;
  for (const Interval& interval : intervals) {
    if (interval.from > from) visit(Interval{from, interval.from});
    from = max(from, interval.to);
  }
  if (whole.to > from) visit(Interval{from, whole.to});
}

// The part of `along` where a value that goes evenly from `first` to `last` is within bounds.
Interval where_within(const Interval& along, double first, double last, const Interval& bounds) {
  if (max(first, last) <= bounds.from || min(first, last) >= bounds.to) return {};
  const auto meets = [&](double value) {
    return along.from +
           (along.to - along.from) * ((clamp(value, bounds.from, bounds.to) - first) / (last - first));
  };
  return {bounds.holds(first) ? along.from : meets(first), bounds.holds(last) ? along.to : meets(last)};
}

}  // namespace

const Crossing& Run::floor_at(double t) const {
  const Crossing* best = footholds[0].floor;
  if (footholds.size() == 1) return *best;
  double highest = -HUGE_VAL;
  for (const Foothold& foothold : footholds) {
    if (foothold.along.from > t + kLeastSpan) break;
    if (t > foothold.along.to + kLeastSpan || !foothold.floor->on.holds(t) ||
        foothold.floor->plane_at(t) <= highest)
      continue;
    best = foothold.floor;
    highest = best->plane_at(t);
  }
  if (highest > -HUGE_VAL) return *best;
  std::pair least{HUGE_VAL, 0.0};
  for (const Foothold& foothold : footholds) {
    if (t < foothold.along.from - kLeastSpan || t > foothold.along.to + kLeastSpan) continue;
    const auto [z, distance] = foothold.floor->contact_at(t);
    if (std::pair(distance, -z) >= least) continue;
    least = {distance, -z};
    best = foothold.floor;
  }
  return *best;
}

FootholdFinder::FootholdFinder(std::span<const Face> faces, const Build& build, double cell)
    : faces_(faces), build_(build), cell_(cell), nearby_(faces.size()) {
  double lowest = HUGE_VAL;
  for (const Face& face : faces) lowest = face.is_floor ? min(lowest, face.bottom) : lowest;
  reaches_.reserve(faces.size());
  for (const Face& face : faces) {
    // An inland floor matters only under the axis, unless it is over another.
    const bool is_underfoot_only = face.is_inland() && face.top <= lowest + build.floor_rise;
    reaches_.push_back(face.bounds.padded(is_underfoot_only ? 1 : build.radius + 1));
  }
}

Crossings FootholdFinder::cross_faces(const Line& line, const Interval& range, const Interval& heights) {
  const std::array ends{line.at(range.from), line.at(range.to)};
  const auto [low, high] = Rectangle<double>::around(ends);
  std::size_t count = 0;
  for (std::uint32_t i = 0; const Rectangle<double>& reach : reaches_) {
    const double overlap =
        min(min(reach.high.x - low.x, reach.high.y - low.y), min(high.x - reach.low.x, high.y - reach.low.y));
    nearby_[count] = i++;
    count += overlap >= 0 ? 1 : 0;
  }
  crossings_.clear();
  for (const std::uint32_t i : std::span(nearby_).first(count)) {
    const Face& face = faces_[i];
    if (face.top < heights.from || face.bottom > heights.to) continue;
    if (crossings_.emplace_back(face, line, build_).near.within(range).empty()) crossings_.pop_back();
  }
  crossed_.clear();
  for (const Crossing& crossing : crossings_) crossed_.push_back(&crossing);
  return crossed_;
}

std::span<const Run> FootholdFinder::find_runs(Crossings crossed, const Interval& range) {
  sort_out(crossed, range);
  footholds_.clear();
  for (const Underfoot& under : underfoot_) add_footholds_on(*under.floor, under.on);
  for (const Crossing* floor : floors_) {
    if (!floor->face->is_inland()) add_footholds_beside(*floor, range);
  }
  join_footholds();
  runs_.clear();
  for (std::size_t first = 0, end = 0; first < footholds_.size(); first = end) {
    Interval along;
    for (; end < footholds_.size() && footholds_[end].run == footholds_[first].run; ++end)
      along = along.with(footholds_[end].along);
    runs_.push_back({std::span(footholds_).subspan(first, end - first), along});
  }
  return runs_;
}

void FootholdFinder::sort_out(Crossings crossed, const Interval& range) {
  floors_.clear();
  underfoot_.clear();
  double lowest = HUGE_VAL;
  for (const Crossing* crossing : crossed) {
    if (!crossing->face->is_floor) continue;
    floors_.push_back(crossing);
    if (const Interval on = crossing->on.within(range); !on.empty())
      underfoot_.push_back({on, crossing->plane_over(on), crossing});
    lowest = min(lowest, crossing->face->bottom);
  }
  obstacles_.clear();
  for (const Crossing* crossing : crossed) {
    const Face& face = *crossing->face;
    const double clears = face.top - (face.is_floor         ? build_.floor_rise
                                      : face.allows_step_up ? build_.step
                                                            : 0);
    if (clears > lowest) obstacles_.push_back({crossing->near, face.bottom, clears, crossing});
  }
}

// A floor is covered where the axis goes through another at one of these depths above it. The other then
// either takes its place or leaves it no room, so only the top of a pile of floors meets the obstacles.
void FootholdFinder::find_covered(const Crossing& floor, const Interval& stretch, const Interval& depths) {
  covered_.clear();
  const double top = floor.face->top;
  const Interval plane = floor.plane_over(stretch);
  const Interval band{min(plane.from, top) + depths.from, plane.to + depths.to};
  for (const auto& [on, heights, crossing] : underfoot_) {
    if (crossing->face->top <= band.from) break;
    const Interval both = on.within(stretch);
    if (min(both.to - both.from, min(heights.to - band.from, band.to - heights.from)) <= 0 ||
        crossing == &floor)
      continue;
    const auto depth_at = [&, cover = crossing](double t) {
      return cover->plane_at(t) - min(floor.plane_at(t), top);
    };
    const Interval part = where_within(both, depth_at(both.from), depth_at(both.to), depths);
    if (part.empty()) continue;
    covered_.push_back(part);
    if (part.holds(stretch)) break;
  }
}

void FootholdFinder::add_footholds_on(const Crossing& floor, const Interval& stretch) {
  constexpr double kFlush = 0.5;  // cm
  find_covered(floor, stretch, {kFlush, build_.height});
  for_each_gap(covered_, stretch, [&](const Interval& bare) { add_footholds_in_parts(floor, bare); });
}

// Beside a floor, its edge holds the capsule. That adds nothing where another floor is all but level with it.
void FootholdFinder::add_footholds_beside(const Crossing& floor, const Interval& range) {
  const Interval near = floor.near.within(range);
  const Interval on = floor.on.within(range).empty() ? Interval{HUGE_VAL, HUGE_VAL} : floor.on;
  // The edge may be lower than the floor's plane is under the axis.
  const double tilt = build_.radius * (abs(floor.slope.x) + abs(floor.slope.y));
  const Interval depths{-min(build_.crack_reach, build_.step + 1), max(build_.height - tilt, 0.0)};
  for (const Interval& side : {near.within({-HUGE_VAL, on.from}), near.within({on.to, HUGE_VAL})}) {
    if (side.empty()) continue;
    find_covered(floor, side, depths);
    for_each_gap(covered_, side, [&](const Interval& bare) {
      const Interval held = bare.within(interval_near(floor.corners, reach_of(floor, bare)));
      if (!held.empty()) add_footholds_in_parts(floor, held);
    });
  }
}

// Trim on a wall holds one who is already on it, but is no step from the floor below.
double FootholdFinder::reach_of(const Crossing& floor, const Interval& beside) const {
  if (floor.face->is_crest) return build_.crest_reach;
  const auto is_below = [&](const Underfoot& other) {
    const Interval both = other.on.within(beside);
    if (both.empty() || other.heights.to < floor.face->bottom - build_.same_storey ||
        other.heights.from >= floor.face->top)
      return false;
    return std::ranges::any_of(std::array{both.from, both.middle(), both.to}, [&](double t) {
      const double depth = floor.height_at(t) - other.floor->plane_at(t);
      return depth > build_.crack_reach && depth <= build_.same_storey;
    });
  };
  return std::ranges::any_of(underfoot_, is_below) ? build_.tread_reach : build_.hang_reach;
}

// Headroom changes along a slope, so it is taken a part at a time where anything is near.
void FootholdFinder::add_footholds_in_parts(const Crossing& floor, const Interval& stretch) {
  constexpr double kMostRise = 0.3;  // radii, in one part
  const Stand whole = floor.stand_over(stretch, build_);
  in_the_way_.clear();
  for (const auto& [near, bottom, clears, crossing] : obstacles_) {
    // One branch, which is seldom taken.
    const double margin =
        min(min(near.to - stretch.from, stretch.to - near.from),
            min(whole.high + build_.height + build_.step - bottom, clears - whole.low + whole.dip));
    if (margin > 0 && crossing != &floor) in_the_way_.push_back(crossing);
  }
  if (in_the_way_.empty()) return footholds_.push_back({stretch, &floor, 0});
  const double width = stretch.to - stretch.from;
  const int parts =
      static_cast<int>(min((whole.high - whole.low) / (kMostRise * build_.radius), 2 * width / cell_)) + 1;
  const auto cut = [&](int i) { return i == parts ? stretch.to : stretch.from + width * i / parts; };
  for (int i = 0; i < parts; ++i) add_footholds(floor, {cut(i), cut(i + 1)});
}

void FootholdFinder::add_footholds(const Crossing& floor, const Interval& stretch) {
  const Stand stand = floor.stand_over(stretch, build_);
  blocked_.clear();
  effort_ += in_the_way_.size();
  for (const Crossing* obstacle : in_the_way_) {
    add_pinches(*obstacle, stand, stretch);
    if (!obstacle->may_block(stand, build_)) continue;
    const Interval most = obstacle->near.within(stretch);
    const auto hides = [&](const Interval& known) { return known.holds(most); };
    if (most.empty() || std::ranges::any_of(blocked_, hides)) continue;
    const Interval blocked = obstacle->blocks(stand, build_).within(stretch);
    if (blocked.holds(stretch)) return;
    if (!blocked.empty()) blocked_.push_back(blocked);
  }
  for_each_gap(blocked_, stretch, [&](const Interval& clear) {
    if (clear.to - clear.from > kLeastSpan) footholds_.push_back({clear, &floor, 0});
  });
}

// Where a step beside the capsule would lift it into a ceiling that it otherwise clears.
void FootholdFinder::add_pinches(const Crossing& ceiling, const Stand& stand, const Interval& stretch) {
  const double room = max(ceiling.face->bottom - stand.high - build_.height, 0.0);
  if (ceiling.face->bottom < stand.low + build_.height - build_.radius || room >= build_.step) return;
  for (const Crossing* step : floors_) {
    const double rise = step->face->top - stand.high;
    if (rise <= room || rise > build_.step || !step->face->is_level() ||
        step->near.within(ceiling.near).within(stretch).empty())
      continue;
    for (const double share : {0.15, 0.5, 0.85}) {
      const double lift = room + (rise - room) * share;
      const double reach = sqrt(square(build_.radius) - square(max(build_.radius - rise + lift, 0.0)));
      const Interval lifted = interval_near(step->corners, reach).within(stretch);
      const Interval pinched =
          lifted.empty() ? lifted : lifted.within(ceiling.blocks(Stand::level_at(stand.high + lift), build_));
      if (!pinched.empty()) blocked_.push_back(pinched);
    }
  }
}

// Joins those that meet on one storey. It leaves them in order of run, and along each.
void FootholdFinder::join_footholds() {
  sort_nearly_sorted(footholds_, [](const Foothold& foothold) { return foothold.along.from; });
  const auto root_of = [&](std::uint32_t i) {
    while (footholds_[i].run != i) i = footholds_[i].run;
    return i;
  };
  live_.clear();
  for (std::uint32_t i = 0; i < footholds_.size(); live_.push_back(i++)) {
    footholds_[i].run = i;
    std::erase_if(live_, [&](std::uint32_t earlier) {
      return footholds_[earlier].along.to < footholds_[i].along.from;
    });
    for (const std::uint32_t earlier : live_) {
      const double t = footholds_[i].along.within(footholds_[earlier].along).middle();
      const auto [first, second] = std::minmax({root_of(i), root_of(earlier)});
      if (first != second && abs(footholds_[i].floor->height_at(t) -
                                 footholds_[earlier].floor->height_at(t)) <= build_.same_storey)
        footholds_[second].run = first;
    }
  }
  for (std::uint32_t i = 0; i < footholds_.size(); ++i) footholds_[i].run = root_of(i);
  sort_nearly_sorted(footholds_, [](const Foothold& foothold) { return foothold.run; });
}

}  // namespace throng::engine::baking
