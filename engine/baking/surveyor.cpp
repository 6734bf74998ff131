#include "engine/baking/surveyor.h"

#include <algorithm>
#include <optional>

namespace throng::engine::baking {

void Surveyor::add_spans(const Run& run, const Interval& along, Kind kind) {
  const int first = static_cast<int>(along.from / cell_);
  // The highest floor under each node, as floor_at would find it.
  std::array<const Crossing*, NavSize::kCells + 2> floors{};
  for (const Foothold& foothold : run.footholds) {
    const Interval part = foothold.floor->on.within(foothold.along).within(along);
    if (part.empty()) continue;
    for (int i = static_cast<int>(part.from / cell_) + 1; i * cell_ <= part.to; ++i) {
      const Crossing*& floor = floors[static_cast<std::size_t>(i)];
      if (floor == nullptr || foothold.floor->plane_at(i * cell_) > floor->plane_at(i * cell_))
        floor = foothold.floor;
    }
  }
  double z = run.height_at(along.from);
  for (int i = first; i < NavSize::kCells && i * cell_ < along.to; ++i) {
    const Interval part = along.within({i * cell_, (i + 1) * cell_});
    if (part.empty()) continue;
    const Crossing* under = floors[static_cast<std::size_t>(i) + 1];
    const Crossing& floor = under != nullptr ? *under : run.floor_at(part.to);
    const double start =
        std::exchange(z, under != nullptr ? floor.plane_at(part.to) : floor.height_at(part.to));
    spans_.push_back({part, {start, z}, floor.face->slope, kind, runs_, i});
  }
}

// Where a floor is under the axis, or all but.
void Surveyor::find_firm_parts(const Run& run, Crossings crossed) {
  const Interval& along = run.along;
  firm_.clear();
  for (const Foothold& foothold : run.footholds) {
    const Interval part = foothold.floor->on.within(foothold.along);
    if (part.empty()) continue;
    if (firm_.empty() || part.from > firm_.back().to || part.to < firm_.back().from) firm_.push_back(part);
    firm_.back() = firm_.back().with(part);
  }
  const std::size_t sure = firm_.size();
  for (const Crossing* floor : crossed) {
    const Interval most = floor->near.within(along);
    const auto holds_it = [&](const Interval& firm) { return firm.holds(most); };
    if (!floor->face->is_floor || floor->face->is_inland() || most.empty() ||
        std::ranges::any_of(std::span(firm_).first(sure), holds_it))
      continue;
    const Interval part = interval_near(floor->corners, build().crack_reach).within(along);
    if (!part.empty() &&
        abs(run.height_at(part.middle()) - floor->height_at(part.middle())) <= build().floor_rise)
      firm_.push_back(part);
  }
}

void Surveyor::cut_into_spans(const Run& run, Crossings crossed) {
  const Interval& along = run.along;
  find_firm_parts(run, crossed);
  cuts_ = {along.from, along.to};
  for (const Interval& firm : firm_) cuts_.insert(cuts_.end(), {firm.from, firm.to});
  in_areas_.clear();
  for (const AreaBox& area : areas_) {
    std::array<Vec3d, 4> corners{};
    std::ranges::transform(area.outline, corners.begin(),
                           [&](const Vec2d& v) { return line_.seen(v.level()); });
    const Interval part = interval_near(corners, build().radius).within(along);
    if (part.empty()) continue;
    const double z = run.height_at(part.middle());
    if (z < area.bottom - build().height || z > area.top) continue;
    in_areas_.emplace_back(part, area.number);
    cuts_.insert(cuts_.end(), {part.from, part.to});
  }
  std::ranges::sort(cuts_);

  const auto kind_at = [&](double t) {
    Kind kind{0, std::ranges::none_of(firm_, [&](const Interval& under) { return under.holds(t); })};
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
  constexpr std::size_t kMostAtOnce = 64;
  const std::size_t end = active_.size();
  if (end - first_active <= kMostAtOnce || to - from == 1) {
    const Crossings crossed = std::span(active_).subspan(first_active);
    for (const Run& run : finder_.find_runs(crossed, {from * cell_, to * cell_}))
      cut_into_spans(run, crossed);
    return;
  }
  for (const auto& [first, last] : {std::pair(from, (from + to) / 2), std::pair((from + to) / 2, to)}) {
    for (std::size_t i = first_active; i < end; ++i) {
      if (const Crossing* crossing = active_[i];
          !crossing->near.within({first * cell_, last * cell_}).empty())
        active_.push_back(crossing);
    }
    survey_cells(end, first, last);
    active_.resize(end);
  }
}

std::span<const Span> Surveyor::survey(const Line& line, int from, int to) {
  const Crossings crossed = finder_.cross_faces(line, {from * cell_, to * cell_}, {-HUGE_VAL, HUGE_VAL});
  line_ = line;
  active_.assign(crossed.begin(), crossed.end());
  spans_.clear();
  survey_cells(0, from, to);
  return spans_;
}

}  // namespace throng::engine::baking
