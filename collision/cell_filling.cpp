#include "collision/cell_filling.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <span>

namespace throng::collision {
namespace {

// Only a triangle whose box is this thick every way (in notches) is worth fetching to test its plane.
constexpr int kLeastAir = 200 * static_cast<int>(Cell::kNotchesPerCm);

Box box_of(const Triangle& triangle) {
  const Box local{min(triangle.a, min(triangle.b, triangle.c)), max(triangle.a, max(triangle.b, triangle.c))};
  return Box{triangle.anchor + local.low, triangle.anchor + local.high}.padded(
      triangle_margin(length(triangle.b - triangle.a)));
}

// A sloping triangle's box holds mostly air, and a cell in that air has no need of it.
bool plane_passes_through(const Triangle& triangle, const Box& reach) {
  constexpr double kMargin = 1;
  const Vec3d normal = widen(triangle.normal());
  const Vec3d half = (widen(reach.high) - widen(reach.low)) * 0.5;
  const double distance = dot(normal, widen(reach.low) + half - widen(triangle.anchor) - widen(triangle.a));
  const double rounding = 1e-6 * length(widen(triangle.b - triangle.a));
  return abs(distance) <= dot(max(normal, -normal), half) + kMargin + rounding;
}

using Bounds = std::array<std::int16_t, Cell::kColumns>;

Bounds bounds_in(const Cell& cell, const Box& box) {
  const auto low = cell.notch_of(max(box.low, cell.reach.low));
  const auto high = cell.notch_of(min(box.high, cell.reach.high));
  return {0, 0, 0, 0, low.x, low.y, low.z, high.x, high.y, high.z};
}

Vec3d across_of(const Bounds& bounds) {
  return Vec3d{1.0 * bounds[Cell::kAcrossX], 1.0 * bounds[Cell::kAcrossY], 0} * 0x1p-15;
}

// In notches. A notch more on each side covers the rounding.
void set_strip(Bounds& bounds, double low, double high) {
  constexpr double kFarthest = Cell::kFarthestStrip;
  bounds[Cell::kStripLow] = static_cast<std::int16_t>(clamp(low - 1, -kFarthest, kFarthest));
  bounds[Cell::kStripHigh] = static_cast<std::int16_t>(clamp(high + 1, -kFarthest, kFarthest));
}

// It runs along the edge that is longest from above.
void fit_strip(Bounds& bounds, const Triangle& triangle, const Box& reach) {
  Vec3f along = flat(triangle.b - triangle.a);
  for (const Vec3f& edge : {flat(triangle.c - triangle.b), flat(triangle.a - triangle.c)})
    along = length_squared(edge) > length_squared(along) ? edge : along;
  along = unit(along) * float{INT16_MAX - 1};
  bounds[Cell::kAcrossX] = static_cast<std::int16_t>(-along.y);
  bounds[Cell::kAcrossY] = static_cast<std::int16_t>(along.x);
  const Vec3d across = across_of(bounds) * double{Cell::kNotchesPerCm};
  const double anchor = dot(across, widen(triangle.anchor) - widen(reach.low));
  const auto [low, high] = std::minmax(
      {dot(across, widen(triangle.a)), dot(across, widen(triangle.b)), dot(across, widen(triangle.c))});
  const double margin = triangle_margin(length(triangle.b - triangle.a)) * Cell::kNotchesPerCm;
  set_strip(bounds, anchor + low - margin, anchor + high + margin);
}

}  // namespace

void CellDraft::gather(const Box& reach, const Level& level, std::uint16_t most) {
  entries_.clear();
  candidates_.found.clear();
  header_ = {reach, 0, !level.nominate(reach, {}, candidates_, most), 0};
  if (header_.is_dense) return;
  candidates_.put_in_order();
  for (const auto& [order, triangle] : candidates_.found) {
    const Box box = box_of(*triangle);
    if (!box.overlaps(reach) || !plane_passes_through(*triangle, reach)) continue;
    header_.layers |= level[triangle->body].traits().layer_bit;
    fit_strip(entries_.emplace_back(Entry{bounds_in(header_, box), triangle}).bounds, *triangle, reach);
  }
}

void CellDraft::gather(const Box& reach, const Cell& larger, std::uint16_t most) {
  header_ = {reach, 0, false, larger.layers};
  entries_.clear();
  const Bounds own = bounds_in(larger, reach);
  const std::size_t count = larger.count;
  gaps_.assign(count, 0);
  for (std::size_t axis = Cell::kBox; axis < Cell::kBox + 3; ++axis) {
    const std::int16_t* lows = larger.bounds(axis);
    const std::int16_t* highs = larger.bounds(axis + 3);
    const std::int16_t low = own[axis];
    const std::int16_t high = own[axis + 3];
    std::int16_t* gaps = gaps_.data();  // negative if they are apart
    for (std::size_t i = 0; i < count; ++i)
      gaps[i] = static_cast<std::int16_t>(gaps[i] | (high - lows[i]) | (highs[i] - low));
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (gaps_[i] < 0) continue;
    Entry& entry = entries_.emplace_back();
    entry.triangle = larger.triangles()[i];
    int thinnest = INT16_MAX;
    for (std::size_t axis = Cell::kBox; axis < Cell::kBox + 3; ++axis) {
      const std::int16_t low = larger.bounds(axis)[i];
      const std::int16_t high = larger.bounds(axis + 3)[i];
      thinnest = std::min(thinnest, high - low);
      entry.bounds[axis] = static_cast<std::int16_t>(std::max(low, own[axis]) - own[axis]);
      entry.bounds[axis + 3] = static_cast<std::int16_t>(std::min(high, own[axis + 3]) - own[axis]);
    }
    for (const std::size_t column : {Cell::kAcrossX, Cell::kAcrossY})
      entry.bounds[column] = larger.bounds(column)[i];
    const double shift =
        dot(across_of(entry.bounds), Vec3d{1.0 * own[Cell::kBox], 1.0 * own[Cell::kBox + 1], 0});
    set_strip(entry.bounds, larger.bounds(Cell::kStripLow)[i] - shift,
              larger.bounds(Cell::kStripHigh)[i] - shift);
    if (thinnest > kLeastAir && !plane_passes_through(*entry.triangle, reach)) entries_.pop_back();
  }
  header_.is_dense = entries_.size() > most;
  if (header_.is_dense) entries_.clear();
}

Cell* CellDraft::build(void* memory) const {
  const std::size_t count = entries_.size();
  std::memset(memory, 0, bytes());
  auto* cell = new (static_cast<std::byte*>(memory) + Cell::bound_bytes(count))
      Cell{header_.reach, static_cast<std::uint16_t>(count), header_.is_dense, header_.layers};
  auto* bounds = const_cast<std::int16_t*>(cell->bounds(0));
  auto* triangles = const_cast<const Triangle**>(cell->triangles());
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t column = 0; column < Cell::kColumns; ++column)
      bounds[column * count + i] = entries_[i].bounds[column];
    triangles[i] = entries_[i].triangle;
  }
  const std::size_t groups = Cell::groups_of(count);
  auto* group_bound = const_cast<std::int16_t*>(cell->group_boxes());
  for (std::size_t side = 0; side < 6; ++side) {
    for (std::size_t first = 0; first < groups * Cell::kGroup; first += Cell::kGroup) {
      const std::span group(cell->bounds(Cell::kBox + side) + first, std::min(Cell::kGroup, count - first));
      *group_bound++ = side < 3 ? std::ranges::min(group) : std::ranges::max(group);
    }
  }
  return cell;
}

}  // namespace throng::collision
