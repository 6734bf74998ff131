#include "engine/baking/open_ground.h"

#include <algorithm>

namespace throng::engine::baking {
namespace {

constexpr double kSlack = 0.5;  // cm; more than a sweep's skin

std::uint64_t bits_between(std::size_t first, std::size_t end) {
  return first < end ? (std::uint64_t{1} << end) - (std::uint64_t{1} << first) : 0;
}

}  // namespace

OpenGround::OpenGround(std::span<const Face> faces, std::span<const AreaBox> areas, const NavSize& size)
    : cell_(size.cell),
      per_cell_(1 / cell_),
      height_(size.height),
      reach_(length(Vec2d{size.radius, cell_ / 2}) + kSlack) {
  for (const Face& face : faces) {
    if (!face.is_floor) close_near(face.ring());
    for (std::size_t side = 0; side < 3; ++side) {
      if (face.is_rim[side]) close_near(std::array{face.corners[side], face.corners[(side + 1) % 3]});
    }
  }
  for (const AreaBox& area : areas) {
    std::array<Vec3d, 4> corners{};
    std::ranges::transform(area.outline, corners.begin(), [](const Vec2d& corner) { return corner.level(); });
    close_near(corners);
  }
  jobs::List<const Face*> floors;
  for (const Face& face : faces) {
    if (face.is_floor) floors.push_back(&face);
  }
  first_storey_.reserve(kNodes * kNodes + 1);
  first_storey_.push_back(0);
  Piles piles{};
  for (std::size_t row = 0; row < kNodes; ++row) add_row(floors, row, piles);
  find_open_sides();
}

std::pair<std::size_t, std::size_t> OpenGround::nodes_in(const Interval& interval) const {
  const auto node_after = [&](double cm) {
    return static_cast<std::size_t>(static_cast<int>(clamp(cm * per_cell_ + 1, 0.0, double{kNodes})));
  };
  return {node_after(interval.from), node_after(interval.to)};
}

void OpenGround::close_near(std::span<const Vec3d> polygon) {
  Interval xs;
  Interval ys;
  for (const Vec3d& corner : polygon) {
    xs = xs.with({corner.x - reach_, corner.x + reach_});
    ys = ys.with({corner.y - reach_, corner.y + reach_});
  }
  const std::uint64_t most = std::apply(bits_between, nodes_in(xs));
  std::array<Vec3d, 4> seen{};
  for (auto [row, end] = nodes_in(ys); row < end; ++row) {
    if ((most & ~closed_[row]) == 0) continue;
    const Vec3d origin{0, static_cast<double>(row) * cell_, 0};
    std::ranges::transform(polygon, seen.begin(), [&](const Vec3d& corner) { return corner - origin; });
    closed_[row] |= std::apply(bits_between, nodes_in(interval_near({seen.data(), polygon.size()}, reach_)));
  }
}

// Floors come nearly in order.
void OpenGround::Pile::add(const Storey& floor) {
  std::size_t at = count++;
  if (at >= floors.size()) return;
  for (; at > 0 && floors[at - 1].z < floor.z; --at) floors[at] = floors[at - 1];
  floors[at] = floor;
}

void OpenGround::pile_up(const Face& floor, double y, Piles& piles) const {
  Interval under;
  for_each_side(std::span(floor.corners).first<3>(), [&](const Vec3d& from, const Vec3d& to) {
    if ((from.y > y) == (to.y > y)) return;
    const double x = from.x + (to.x - from.x) / (to.y - from.y) * (y - from.y);
    under = under.with({x - kOverlap, x + kOverlap});
  });
  const double z = floor.corners[0].z + dot(floor.slope, Vec2d{0, y} - from_above(floor.corners[0]));
  for (auto [i, end] = nodes_in(under); i < end; ++i)
    piles[i].add({z + floor.slope.x * (static_cast<int>(i) * cell_), &floor});
}

void OpenGround::add_row(std::span<const Face* const> floors, std::size_t row, Piles& piles) {
  const double y = static_cast<double>(row) * cell_;
  double steepest = 0;
  for (const Face* floor : floors) {
    const double inside = min(floor->bounds.high.y - y, y - floor->bounds.low.y);
    if (inside < -reach_) continue;
    steepest = max(steepest, abs(floor->slope.x) + abs(floor->slope.y));
    if (inside >= 0) pile_up(*floor, y, piles);
  }
  for (std::uint64_t node = 1; Pile & pile : piles) {
    if ((closed_[row] & node) == 0 && !add_storeys(pile, steepest)) closed_[row] |= node;
    first_storey_.push_back(static_cast<std::uint32_t>(storeys_.size()));
    pile.count = 0;
    node <<= 1U;
  }
}

// Fails if a floor may have headroom at one place near the node, and not at another.
bool OpenGround::add_storeys(const Pile& pile, double steepest) {
  if (pile.count > pile.floors.size()) return false;
  const double doubt = 2 * reach_ * steepest + kSlack;
  double ceiling = HUGE_VAL;
  for (const Storey& floor : std::span(pile.floors).first(pile.count)) {
    const double to_spare = std::exchange(ceiling, floor.z) - floor.z - height_;
    if (abs(to_spare) < doubt) return false;
    if (to_spare > 0) storeys_.push_back(floor);
  }
  return true;
}

void OpenGround::find_open_sides() {
  // Of storeys, or less than none at a node that is closed.
  const auto count_at = [&](std::size_t column, std::size_t row) {
    const std::size_t node = row * kNodes + column;
    return (closed_[row] >> column & 1U) != 0
               ? -1
               : static_cast<int>(first_storey_[node + 1] - first_storey_[node]);
  };
  auto& [eastward, northward] = open_sides_;
  for (std::size_t row = 0; row < kNodes; ++row) {
    for (std::size_t column = 0; column < kNodes; ++column) {
      const int count = count_at(column, row);
      if (count < 0) continue;
      const bool is_west_open = column > 0 && count_at(column - 1, row) == count;
      const bool is_south_open = row > 0 && count_at(column, row - 1) == count;
      if (is_west_open) eastward[row] |= 1U << (column - 1);
      if (is_south_open) northward[column] |= 1U << (row - 1);
      if (!is_west_open || !is_south_open || count_at(column - 1, row - 1) != count) continue;
      open_cells_[0][row - 1] |= 1U << (column - 1);
      open_cells_[1][column - 1] |= 1U << (row - 1);
    }
  }
}

}  // namespace throng::engine::baking
