// Each floor is grown by the reach of a tread, and each obstacle by the radius, which leaves the capsule a
// point (Lozano-Perez, 1983). A floor's footholds are what the obstacles that are too high for it leave.
// Footholds that overlap are joined: whatever lies between their floors is a step, or it would have parted
// them.
#include "engine/baking/surveyor.h"

#include <algorithm>

namespace throng::engine::baking {
namespace {

constexpr double kLeastSpan = 1e-3;  // cm

// The floor of a run at `t`: the highest under the axis, or else the nearest.
const Crossing& floor_at(std::span<const auto> run, double t) {
  const Crossing* best = run[0].floor;
  if (run.size() == 1) return *best;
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

void Surveyor::cross_faces(const Line& line, double length, const Interval& heights, const Build& build) {
  const std::array ends{line.origin, line.at(length)};
  const auto reach = Rectangle<double>::around(ends).padded(build.radius + 1);
  line_ = line;
  crossings_.clear();
  for (const Face& face : faces_) {
    if (!face.bounds.overlaps(reach) || face.top < heights.from || face.bottom > heights.to) continue;
    if (crossings_.emplace_back(face, line, build).near.within({0, length}).empty()) crossings_.pop_back();
  }
  active_.clear();
  for (const Crossing& crossing : crossings_) active_.push_back(&crossing);
}

void Surveyor::add_footholds(const Crossing& floor, const Interval& stretch, const Build& build) {
  const Stand stand = floor.stand_over(stretch);
  intervals_.clear();
  for (const Crossing* obstacle : obstacles_) {
    if (!obstacle->may_block(stand, build) || obstacle == &floor) continue;
    const Interval most = obstacle->near.within(stretch);
    const auto hides = [&](const Interval& known) { return known.from <= most.from && most.to <= known.to; };
    if (most.empty() || std::ranges::any_of(intervals_, hides)) continue;
    if (const Interval blocked = obstacle->blocks(stand, build).within(stretch); !blocked.empty())
      intervals_.push_back(blocked);
  }
  std::ranges::sort(intervals_, {}, &Interval::from);
  intervals_.push_back({stretch.to, stretch.to});
  double from = stretch.from;
  for (const Interval& blocked : intervals_) {
    if (blocked.from - from > kLeastSpan) footholds_.push_back({{from, blocked.from}, &floor, 0});
    from = max(from, blocked.to);
  }
}

void Surveyor::find_footholds(std::size_t first_active, const Interval& range, const Build& build) {
  const auto active = std::span(active_).subspan(first_active);
  double lowest = HUGE_VAL;
  for (const Crossing* crossing : active) {
    if (crossing->face->is_floor) lowest = min(lowest, crossing->face->bottom);
  }
  obstacles_.clear();
  for (const Crossing* crossing : active) {
    const Face& face = *crossing->face;
    if (face.top > lowest + (face.is_floor ? build.floor_rise : face.allows_step_up ? build.step : 0))
      obstacles_.push_back(crossing);
  }
  footholds_.clear();
  // Those under the axis come first. They leave most of the rest nothing to add.
  for (const bool is_under : {true, false}) {
    for (const Crossing* floor : active) {
      const Interval stretch = floor->support.within(range);
      if (stretch.empty() || floor->under.within(range).empty() == is_under) continue;
      const auto covers = [&](const Foothold& other) {
        return other.along.from <= stretch.from && stretch.to <= other.along.to &&
               abs(other.floor->height_at(stretch.middle()) - floor->height_at(stretch.middle())) <=
                   build.step;
      };
      if (!is_under && std::ranges::any_of(footholds_, covers)) continue;
      // Headroom changes along a slope, so one that has anything near it is taken a cell at a time.
      const bool is_whole = floor->face->is_level() || obstacles_.empty();
      const double parts = is_whole ? 1 : std::ceil((stretch.to - stretch.from) / size_.cell);
      const double part = (stretch.to - stretch.from) / parts;
      for (int i = 0; i < parts; ++i) {
        const double to = i + 1 == parts ? stretch.to : stretch.from + (i + 1) * part;
        add_footholds(*floor, {stretch.from + i * part, to}, build);
      }
    }
  }
  join_footholds();
}

// It leaves them in order of run, and along each.
void Surveyor::join_footholds() {
  const auto order = [](const Foothold& foothold) {
    return std::tuple(foothold.run, foothold.along.from, foothold.floor);
  };
  std::ranges::sort(footholds_, {}, order);
  const auto root_of = [&](std::uint32_t i) {
    while (footholds_[i].run != i) i = footholds_[i].run;
    return i;
  };
  for (std::uint32_t i = 0; i < footholds_.size(); ++i) {
    footholds_[i].run = i;
    for (std::uint32_t earlier = 0; earlier < i; ++earlier) {
      const Interval both = footholds_[i].along.within(footholds_[earlier].along);
      if (both.from > both.to) continue;
      const auto [first, second] = std::minmax({root_of(i), root_of(earlier)});
      if (first != second && abs(footholds_[i].floor->height_at(both.middle()) -
                                 footholds_[earlier].floor->height_at(both.middle())) <= build_.same_storey)
        footholds_[second].run = first;
    }
  }
  for (std::uint32_t i = 0; i < footholds_.size(); ++i) footholds_[i].run = root_of(i);
  std::ranges::sort(footholds_, {}, order);
}

// Calls `visit(run, along)`.
template <class Visit>
void Surveyor::for_each_run(Visit visit) const {
  for (std::size_t first = 0, end = 0; first < footholds_.size(); first = end) {
    Interval along;
    for (; end < footholds_.size() && footholds_[end].run == footholds_[first].run; ++end)
      along = along.with(footholds_[end].along);
    visit(Run(footholds_).subspan(first, end - first), along);
  }
}

void Surveyor::add_spans(Run run, const Interval& along, Kind kind) {
  const bool is_level = std::ranges::all_of(run, [&](const Foothold& foothold) {
    return foothold.floor->face->is_level() && foothold.floor->face->top == run[0].floor->face->top;
  });
  const Run floors = is_level ? run.first(1) : run;
  double z = floor_at(floors, along.from).height_at(along.from);
  const double cell = size_.cell;
  for (int i = static_cast<int>(along.from / cell); i < NavSize::kCells && i * cell < along.to; ++i) {
    const Interval part = along.within({i * cell, (i + 1) * cell});
    if (part.empty()) continue;
    const Crossing& floor = floor_at(floors, part.to);
    const double start = std::exchange(z, floor.height_at(part.to));
    spans_.push_back({part, {start, z}, floor.face->slope, kind, runs_, i});
  }
}

void Surveyor::cut_into_spans(Run run, const Interval& along, std::size_t first_active) {
  cuts_ = {along.from, along.to};
  const auto is_at_height = [&](const Interval& part, double bottom, double top) {
    if (part.empty()) return false;
    const double z = floor_at(run, part.middle()).height_at(part.middle());
    if (z < bottom || z > top) return false;
    cuts_.insert(cuts_.end(), {part.from, part.to});
    return true;
  };
  intervals_.clear();
  for (const Crossing* floor : std::span(active_).subspan(first_active)) {
    const Interval part = floor->under.within(along);
    if (part.empty()) continue;
    const double z = floor->height_at(part.middle());
    if (is_at_height(part, z - build_.floor_rise, z + build_.floor_rise)) intervals_.push_back(part);
  }
  in_areas_.clear();
  for (const AreaBox& area : areas_) {
    std::array<Vec3d, 4> corners{};
    std::ranges::transform(area.outline, corners.begin(),
                           [&](const Vec2d& v) { return line_.seen(v.level()); });
    const Interval part = interval_near(corners, build_.radius).within(along);
    if (is_at_height(part, area.bottom - build_.height, area.top)) in_areas_.emplace_back(part, area.number);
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
  constexpr std::size_t kMostAtOnce = 24;
  const double cell = size_.cell;
  const std::size_t end = active_.size();
  if (end - first_active <= kMostAtOnce || to - from == 1) {
    find_footholds(first_active, {from * cell, to * cell}, build_);
    return for_each_run([&](Run run, const Interval& along) { cut_into_spans(run, along, first_active); });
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
  slimmer.tread_reach += kBrush * build_.radius;
  const double room = build_.height + build_.same_storey;
  cross_faces({from_above(from), from_above(to - from) * (1 / distance)}, distance,
              {min(from.z, to.z) - room, max(from.z, to.z) + room}, slimmer);
  find_footholds(0, {0, distance}, slimmer);
  bool is_joined = false;
  for_each_run([&](Run run, const Interval& along) {
    const auto is_near = [&](double t, double z) {
      return abs(floor_at(run, t).height_at(t) - z) <= build_.floor_rise;
    };
    is_joined = is_joined ||
                (along.from <= 0 && along.to >= distance && is_near(0, from.z) && is_near(distance, to.z));
  });
  return is_joined;
}

std::optional<double> Surveyor::landing(const Vec3d& brink, const Vec2d& toward) {
  const double distance = length(toward - from_above(brink));
  const Interval end{0.99 * distance, distance};
  const Interval depths{brink.z - size_.max_drop, brink.z + build_.step};
  cross_faces({from_above(brink), (toward - from_above(brink)) * (1 / distance)}, distance,
              {depths.from, brink.z + build_.height}, build_);
  find_footholds(0, {0, distance}, build_);
  double z = -HUGE_VAL;
  bool is_walked = false;
  for_each_run([&](Run run, const Interval& along) {
    const double height = floor_at(run, distance).height_at(distance);
    if (!along.holds(end.from) || !along.holds(end.to) || !depths.holds(height) || height < z) return;
    z = height;
    is_walked = along.from <= 0 && abs(floor_at(run, 0).height_at(0) - brink.z) <= build_.step;
  });
  if (is_walked || z == -HUGE_VAL || z >= brink.z) return std::nullopt;
  Build falling = build_;
  falling.height += brink.z - z;
  const auto is_in_the_way = [&](const Crossing& crossing) {
    return !crossing.blocks(Stand::level_at(brink.z), build_).within({0.1 * distance, distance}).empty() ||
           !crossing.blocks(Stand::level_at(z), falling).within(end).empty();
  };
  return std::ranges::any_of(crossings_, is_in_the_way) ? std::nullopt : std::optional(z);
}

}  // namespace throng::engine::baking
