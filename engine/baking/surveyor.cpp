// Each floor is grown by the reach of a tread, and each obstacle by the radius, which leaves the capsule a
// point (Lozano-Perez, 1983). A floor's footholds are what the obstacles that are too high for it leave.
// Footholds that overlap are joined: whatever lies between their floors is a step, or it would have parted
// them.
#include "engine/baking/surveyor.h"

#include <algorithm>

namespace throng::engine::baking {
namespace {

constexpr double kLeastSpan = 1e-3;  // cm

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

// The floor of a run at `t`: the highest under the axis, or else the nearest.
template <class Foothold>
const Crossing& floor_at(std::span<const Foothold> run, double t) {
  const Crossing* best = run[0].floor;
  if (run.size() == 1) return *best;
  double highest = -HUGE_VAL;
  for (const auto& foothold : run) {
    if (foothold.along.from > t + kLeastSpan) break;
    if (t > foothold.along.to + kLeastSpan || !foothold.floor->on.holds(t) ||
        foothold.floor->plane_at(t) <= highest)
      continue;
    best = foothold.floor;
    highest = best->plane_at(t);
  }
  if (highest > -HUGE_VAL) return *best;
  std::pair least{HUGE_VAL, 0.0};
  for (const auto& foothold : run) {
    if (t < foothold.along.from - kLeastSpan || t > foothold.along.to + kLeastSpan) continue;
    const auto [z, distance] = foothold.floor->contact_at(t);
    if (std::pair(distance, -z) >= least) continue;
    least = {distance, -z};
    best = foothold.floor;
  }
  return *best;
}

}  // namespace

Surveyor::Surveyor(std::span<const Face> faces, std::span<const AreaBox> areas, const NavSize& size)
    : faces_(faces), areas_(areas), size_(size), build_(size) {
  for (const Face& face : faces) lowest_ = face.is_floor ? min(lowest_, face.bottom) : lowest_;
}

void Surveyor::cross_faces(const Line& line, double length, const Interval& heights, const Build& build) {
  const std::array ends{line.origin, line.at(length)};
  const auto along = Rectangle<double>::around(ends).padded(1);
  const auto reach = along.padded(build.radius);
  // An inland floor matters only under the axis, unless it is over another.
  const auto may_hang_over = [&](const Face& face) { return face.top > lowest_ + build.floor_rise; };
  line_ = line;
  crossings_.clear();
  for (const Face& face : faces_) {
    if (!face.bounds.overlaps(face.is_inland && !may_hang_over(face) ? along : reach) ||
        face.top < heights.from || face.bottom > heights.to)
      continue;
    if (crossings_.emplace_back(face, line, build).near.within({0, length}).empty()) crossings_.pop_back();
  }
  active_.clear();
  for (const Crossing& crossing : crossings_) active_.push_back(&crossing);
  std::ranges::sort(active_, [](const Crossing* a, const Crossing* b) {
    return a->on.from < b->on.from || (a->on.from == b->on.from && a < b);
  });
}

// Where a step beside the capsule would lift it into a ceiling that it otherwise clears.
void Surveyor::add_pinches(const Crossing& ceiling, const Stand& stand, const Interval& stretch,
                           const Build& build) {
  const double room = max(ceiling.face->bottom - stand.high - build.height, 0.0);
  if (ceiling.face->bottom < stand.low + build.height - build.radius || room >= build.step) return;
  for (const Crossing* step : crossed_) {
    const double rise = step->face->top - stand.high;
    if (!step->face->is_floor || !step->face->is_level() || rise <= room || rise > build.step ||
        step->near.within(ceiling.near).within(stretch).empty())
      continue;
    for (const double share : {0.15, 0.5, 0.85}) {
      const double lift = room + (rise - room) * share;
      const double reach = sqrt(square(build.radius) - square(max(build.radius - rise + lift, 0.0)));
      const Interval lifted = interval_near(step->corners, reach).within(stretch);
      const Interval pinched =
          lifted.empty() ? lifted : lifted.within(ceiling.blocks(Stand::level_at(stand.high + lift), build));
      if (!pinched.empty()) intervals_.push_back(pinched);
    }
  }
}

void Surveyor::add_footholds(const Crossing& floor, const Interval& stretch, const Build& build) {
  const Stand stand = floor.stand_over(stretch, build);
  intervals_.clear();
  for (const Crossing* obstacle : in_the_way_) {
    add_pinches(*obstacle, stand, stretch, build);
    if (!obstacle->may_block(stand, build)) continue;
    const Interval most = obstacle->near.within(stretch);
    const auto hides = [&](const Interval& known) { return known.from <= most.from && most.to <= known.to; };
    if (most.empty() || std::ranges::any_of(intervals_, hides)) continue;
    const Interval blocked = obstacle->blocks(stand, build).within(stretch);
    if (!blocked.empty()) intervals_.push_back(blocked);
    if (blocked.from == stretch.from && blocked.to == stretch.to) break;
  }
  for (const Interval& blocked : intervals_) {
    if (floor.on.holds(stretch.middle())) cramped_.push_back({blocked, &floor, 0});
  }
  std::ranges::sort(intervals_, {}, &Interval::from);
  intervals_.push_back({stretch.to, stretch.to});
  double from = stretch.from;
  for (const Interval& blocked : intervals_) {
    if (blocked.from - from > kLeastSpan) footholds_.push_back({{from, blocked.from}, &floor, 0});
    from = max(from, blocked.to);
  }
}

// Headroom changes along a slope, so it is taken a part at a time where anything is near.
void Surveyor::add_footholds_in_parts(const Crossing& floor, const Interval& stretch, const Build& build) {
  constexpr double kMostRise = 0.3;  // radii, in one part
  const Stand whole = floor.stand_over(stretch, build);
  in_the_way_.clear();
  for (const auto& [near, bottom, clears, crossing] : obstacles_) {
    // One branch, which is seldom taken.
    const double margin =
        min(min(near.to - stretch.from, stretch.to - near.from),
            min(whole.high + build.height + build.step - bottom, clears - whole.low + whole.dip));
    if (margin > 0 && crossing != &floor) in_the_way_.push_back(crossing);
  }
  if (in_the_way_.empty()) return footholds_.push_back({stretch, &floor, 0});
  const double width = stretch.to - stretch.from;
  const int parts =
      static_cast<int>(min((whole.high - whole.low) / (kMostRise * build.radius), 2 * width / size_.cell)) +
      1;
  const auto cut = [&](int i) { return i == parts ? stretch.to : stretch.from + width * i / parts; };
  for (int i = 0; i < parts; ++i) add_footholds(floor, {cut(i), cut(i + 1)}, build);
}

// Calls `visit(run, along)`.
template <class Visit>
void Surveyor::for_each_run(std::span<const Foothold> footholds, Visit visit) {
  for (std::size_t first = 0, end = 0; first < footholds.size(); first = end) {
    Interval along;
    for (; end < footholds.size() && footholds[end].run == footholds[first].run; ++end)
      along = along.with(footholds[end].along);
    visit(footholds.subspan(first, end - first), along);
  }
}

void Surveyor::find_sheets(std::span<const Crossing* const> active, const Interval& range) {
  constexpr double kFlush = 0.5;  // cm
  sheets_.clear();
  for (const Crossing* floor : active) {
    if (const Interval stretch = floor->on.within(range); !stretch.empty())
      sheets_.push_back({stretch, floor, 0});
  }
  join(sheets_, kFlush);
  sheet_runs_.clear();
  for_each_run(sheets_, [&](Run run, const Interval& along) { sheet_runs_.emplace_back(run, along); });
}

Interval Surveyor::beyond_sheets(const Crossing& floor, Interval stretch) const {
  for (const auto& [sheet, along] : sheet_runs_) {
    const Interval both = stretch.within(along);
    const auto is_level_at = [&, run = sheet](double t) {
      return abs(floor_at(run, t).plane_at(t) - floor.plane_at(t)) <=
                 min(build_.crack_reach, build_.step + 1) ||
             std::ranges::find(run, &floor, &Foothold::floor) != run.end();
    };
    if (both.empty() || (along.from > stretch.from && along.to < stretch.to) || !is_level_at(both.from) ||
        !is_level_at(both.to))
      continue;
    stretch =
        along.from <= stretch.from ? Interval{along.to, stretch.to} : Interval{stretch.from, along.from};
  }
  return stretch;
}

// Trim on a wall holds one who is already on it, but is no step from the floor below.
double Surveyor::reach_of(const Crossing& floor, const Build& build) const {
  if (floor.face->is_crest) return build.crest_reach;
  const auto is_below = [&](const Crossing* other) {
    const Interval both = other->near.within(floor.near);
    if (!other->face->is_floor || both.empty() || other->face->top < floor.face->bottom - build.same_storey ||
        other->face->bottom >= floor.face->top)
      return false;
    return std::ranges::any_of(std::array{both.from, both.middle(), both.to}, [&](double t) {
      const double depth = floor.height_at(t) - other->height_at(t);
      return depth > build.crack_reach && depth <= build.same_storey;
    });
  };
  return std::ranges::any_of(crossed_, is_below) ? build.tread_reach : build.hang_reach;
}

void Surveyor::find_footholds(std::size_t first_active, const Interval& range, const Build& build) {
  const auto active = crossed_ = std::span(active_).subspan(first_active);
  double lowest = HUGE_VAL;
  for (const Crossing* crossing : active) {
    if (crossing->face->is_floor) lowest = min(lowest, crossing->face->bottom);
  }
  obstacles_.clear();
  for (const Crossing* crossing : active) {
    const Face& face = *crossing->face;
    const double clears = face.top - (face.is_floor         ? build.floor_rise
                                      : face.allows_step_up ? build.step
                                                            : 0);
    if (clears > lowest) obstacles_.push_back({crossing->near, face.bottom, clears, crossing});
  }
  footholds_.clear();
  cramped_.clear();
  for (const Crossing* floor : active) {
    if (const Interval stretch = floor->on.within(range); !stretch.empty())
      add_footholds_in_parts(*floor, stretch, build);
  }
  const auto has_rim = [](const Crossing* floor) { return floor->face->is_floor && !floor->face->is_inland; };
  Interval rims;
  for (const Crossing* floor : active) rims = has_rim(floor) ? rims.with(floor->near) : rims;
  find_sheets(active, range.within(rims));
  // Beside a floor, its edge holds the capsule. On open ground that adds nothing.
  for (const Crossing* floor : active) {
    if (!has_rim(floor)) continue;
    const Interval near = floor->near.within(range);
    const bool is_crossed = !floor->on.within(range).empty();
    std::optional<Interval> support;
    for (Interval side : {near.within({-HUGE_VAL, is_crossed ? floor->on.from : HUGE_VAL}),
                          near.within({is_crossed ? floor->on.to : HUGE_VAL, HUGE_VAL})}) {
      if (side.empty() || (side = beyond_sheets(*floor, side)).empty()) continue;
      if (!support) support = interval_near(floor->corners, reach_of(*floor, build));
      if (!(side = side.within(*support)).empty()) add_footholds_in_parts(*floor, side, build);
    }
  }
  remove_buried();
  join(footholds_, build_.same_storey);
}

// A floor just under another, such as a slab's underside, would seem to give the room that the upper one
// lacks.
void Surveyor::remove_buried() {
  constexpr double kLeastDepth = 0.5;  // cm
  for (const Foothold& cover : cramped_) {
    for (std::size_t i = 0; i < footholds_.size(); ++i) {
      const Foothold under = footholds_[i];
      const Interval both = under.along.within(cover.along);
      if (both.to - both.from < 8 * kLeastSpan) continue;
      const double depth = cover.floor->plane_at(both.middle()) - under.floor->height_at(both.middle());
      if (depth < kLeastDepth || depth > build_.floor_rise) continue;
      footholds_[i].along.to = both.from;
      if (both.to < under.along.to) footholds_.push_back({{both.to, under.along.to}, under.floor, 0});
    }
  }
  std::erase_if(footholds_, [](const Foothold& foothold) { return foothold.along.empty(); });
}

// Joins those that meet at heights no more than `most_apart`. It leaves them in order of run, and along each.
void Surveyor::join(jobs::List<Foothold>& footholds, double most_apart) {
  sort_nearly_sorted(footholds, [](const Foothold& foothold) { return foothold.along.from; });
  const auto root_of = [&](std::uint32_t i) {
    while (footholds[i].run != i) i = footholds[i].run;
    return i;
  };
  live_.clear();
  for (std::uint32_t i = 0; i < footholds.size(); live_.push_back(i++)) {
    footholds[i].run = i;
    std::erase_if(
        live_, [&](std::uint32_t earlier) { return footholds[earlier].along.to < footholds[i].along.from; });
    for (const std::uint32_t earlier : live_) {
      const double t = footholds[i].along.within(footholds[earlier].along).middle();
      const auto [first, second] = std::minmax({root_of(i), root_of(earlier)});
      if (first != second &&
          abs(footholds[i].floor->height_at(t) - footholds[earlier].floor->height_at(t)) <= most_apart)
        footholds[second].run = first;
    }
  }
  for (std::uint32_t i = 0; i < footholds.size(); ++i) footholds[i].run = root_of(i);
  sort_nearly_sorted(footholds, [](const Foothold& foothold) { return foothold.run; });
}

void Surveyor::add_spans(Run run, const Interval& along, Kind kind) {
  const double cell = size_.cell;
  const int first = static_cast<int>(along.from / cell);
  // The highest floor under each node, as floor_at would find it.
  std::array<const Crossing*, NavSize::kCells + 2> floors{};
  for (const Foothold& foothold : run) {
    const Interval part = foothold.floor->on.within(foothold.along).within(along);
    if (part.empty()) continue;
    for (int i = static_cast<int>(part.from / cell) + 1; i * cell <= part.to; ++i) {
      const Crossing*& floor = floors[static_cast<std::size_t>(i)];
      if (floor == nullptr || foothold.floor->plane_at(i * cell) > floor->plane_at(i * cell))
        floor = foothold.floor;
    }
  }
  double z = floor_at(run, along.from).height_at(along.from);
  for (int i = first; i < NavSize::kCells && i * cell < along.to; ++i) {
    const Interval part = along.within({i * cell, (i + 1) * cell});
    if (part.empty()) continue;
    const Crossing* under = floors[static_cast<std::size_t>(i) + 1];
    const Crossing& floor = under != nullptr ? *under : floor_at(run, part.to);
    const double start =
        std::exchange(z, under != nullptr ? floor.plane_at(part.to) : floor.height_at(part.to));
    spans_.push_back({part, {start, z}, floor.face->slope, kind, runs_, i});
  }
}

// Where a floor is under the axis, or all but.
void Surveyor::find_firm_parts(Run run, const Interval& along, std::size_t first_active) {
  intervals_.clear();
  for (const Foothold& foothold : run) {
    const Interval part = foothold.floor->on.within(foothold.along);
    if (part.empty()) continue;
    if (intervals_.empty() || part.from > intervals_.back().to || part.to < intervals_.back().from)
      intervals_.push_back(part);
    intervals_.back() = intervals_.back().with(part);
  }
  const std::size_t sure = intervals_.size();
  for (const Crossing* floor : std::span(active_).subspan(first_active)) {
    const Interval most = floor->near.within(along);
    const auto holds_it = [&](const Interval& firm) { return firm.from <= most.from && most.to <= firm.to; };
    if (!floor->face->is_floor || floor->face->is_inland || most.empty() ||
        std::ranges::any_of(std::span(intervals_).first(sure), holds_it))
      continue;
    const Interval part = interval_near(floor->corners, build_.crack_reach).within(along);
    if (!part.empty() && abs(floor_at(run, part.middle()).height_at(part.middle()) -
                             floor->height_at(part.middle())) <= build_.floor_rise)
      intervals_.push_back(part);
  }
}

void Surveyor::cut_into_spans(Run run, const Interval& along, std::size_t first_active) {
  find_firm_parts(run, along, first_active);
  cuts_ = {along.from, along.to};
  for (const Interval& firm : intervals_) cuts_.insert(cuts_.end(), {firm.from, firm.to});
  in_areas_.clear();
  for (const AreaBox& area : areas_) {
    std::array<Vec3d, 4> corners{};
    std::ranges::transform(area.outline, corners.begin(),
                           [&](const Vec2d& v) { return line_.seen(v.level()); });
    const Interval part = interval_near(corners, build_.radius).within(along);
    if (part.empty()) continue;
    const double z = floor_at(run, part.middle()).height_at(part.middle());
    if (z < area.bottom - build_.height || z > area.top) continue;
    in_areas_.emplace_back(part, area.number);
    cuts_.insert(cuts_.end(), {part.from, part.to});
  }
  std::ranges::sort(cuts_);

  const auto kind_at = [&](double t) {
    Kind kind{0, std::ranges::none_of(intervals_, [&](const Interval& under) { return under.holds(t); })};
    for (const auto& [inside, number] : in_areas_) kind.area = inside.holds(t) ? number : kind.area;
    return kind;
  };
  std::optional<Kind> kind;
  double from = along.from;
  for (std::size_t i = 1; i < cuts_.size(); ++i) {
    if (cuts_[i] - cuts_[i - 1] < kLeastSpan) continue;
    const Kind next = kind_at((cuts_[i - 1] + cuts_[i]) / 2);
    if (kind && *kind != next) add_spans(run, {std::exchange(from, cuts_[i - 1]), cuts_[i - 1]}, *kind);
    kind = next;
  }
  if (kind) add_spans(run, {from, along.to}, *kind);
  ++runs_;
}

// The work grows with the square of the number of faces, so a busy line is halved.
void Surveyor::survey_cells(std::size_t first_active, int from, int to) {
  constexpr std::size_t kMostAtOnce = 48;
  const double cell = size_.cell;
  const std::size_t end = active_.size();
  if (end - first_active <= kMostAtOnce || to - from == 1) {
    find_footholds(first_active, {from * cell, to * cell}, build_);
    return for_each_run(footholds_,
                        [&](Run run, const Interval& along) { cut_into_spans(run, along, first_active); });
  }
  for (const auto& [first, last] : {std::pair(from, (from + to) / 2), std::pair((from + to) / 2, to)}) {
    for (std::size_t i = first_active; i < end; ++i) {
      if (const Crossing* crossing = active_[i]; !crossing->near.within({first * cell, last * cell}).empty())
        active_.push_back(crossing);
    }
    survey_cells(end, first, last);
    active_.resize(end);
  }
}

std::span<const Span> Surveyor::survey(const Line& line) {
  cross_faces(line, size_.tile_width(), {-HUGE_VAL, HUGE_VAL}, build_);
  spans_.clear();
  survey_cells(0, 0, NavSize::kCells);
  return spans_;
}

bool Surveyor::joins(const Vec3d& from, const Vec3d& to) {
  constexpr double kBrush = 0.012;  // radii
  const double distance = length(from_above(to - from));
  if (distance < 2 * kLeastSpan) return abs(to.z - from.z) <= build_.step;
  Build slimmer = build_;
  slimmer.radius -= kBrush * build_.radius;
  for (double* reach : {&slimmer.hang_reach, &slimmer.tread_reach, &slimmer.crest_reach})
    *reach += kBrush * build_.radius;
  const double room = build_.height + build_.same_storey;
  cross_faces({from_above(from), from_above(to - from) * (1 / distance)}, distance,
              {min(from.z, to.z) - room, max(from.z, to.z) + room}, slimmer);
  find_footholds(0, {0, distance}, slimmer);
  bool is_joined = false;
  for_each_run(footholds_, [&](Run run, const Interval& along) {
    const auto is_near = [&](double t, double z) {
      return abs(floor_at(run, t).height_at(t) - z) <= build_.floor_rise;
    };
    is_joined = is_joined ||
                (along.from <= 0 && along.to >= distance && is_near(0, from.z) && is_near(distance, to.z));
  });
  return is_joined;
}

std::optional<std::pair<double, double>> Surveyor::drop_from(const Vec3d& brink, const Vec2d& toward) {
  const Vec2d direction = unit(toward - from_above(brink));
  // An outline may bulge past its floor.
  const double start = build_.radius / 8;
  const double distance = start + length(toward - from_above(brink));
  const Interval end{0.99 * distance, distance};
  const double slack = build_.same_storey;
  cross_faces({from_above(brink) - direction * start, direction}, distance,
              {brink.z - slack - size_.max_drop, brink.z + slack + build_.height}, build_);
  find_footholds(0, {0, distance}, build_);
  double top = HUGE_VAL;
  bool is_walked = false;
  for_each_run(footholds_, [&](Run run, const Interval& along) {
    const double t = min(along.to, distance);
    const double height = floor_at(run, t).height_at(t);
    if (along.from > start || abs(height - brink.z) > min(slack, abs(top - brink.z))) return;
    top = height;
    is_walked = along.to >= distance;
  });
  double bottom = -HUGE_VAL;
  for_each_run(footholds_, [&](Run run, const Interval& along) {
    const double height = floor_at(run, distance).height_at(distance);
    if (along.holds(end.from) && along.holds(end.to) && height < top) bottom = max(bottom, height);
  });
  if (is_walked || top - bottom > size_.max_drop) return std::nullopt;
  Build falling = build_;
  falling.height += top - bottom;
  const auto is_in_the_way = [&](const Crossing& crossing) {
    return !crossing.blocks(Stand::level_at(top), build_)
                .within({start + end.to - end.from, distance})
                .empty() ||
           !crossing.blocks(Stand::level_at(bottom), falling).within(end).empty();
  };
  return std::ranges::any_of(crossings_, is_in_the_way) ? std::nullopt
                                                        : std::optional(std::pair(top, bottom));
}

}  // namespace throng::engine::baking
