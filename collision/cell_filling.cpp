#include "collision/cell_filling.h"

#include <algorithm>
#include <cstring>
#include <new>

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

std::array<std::int16_t, Cell::kBoundColumns> bounds_in(const Cell& cell, const Box& box) {
  const auto low = cell.notch_of(max(box.low, cell.reach.low));
  const auto high = cell.notch_of(min(box.high, cell.reach.high));
  return {low.x, low.y, low.z, high.x, high.y, high.z};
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
    entries_.push_back({bounds_in(header_, box), triangle});
  }
}

void CellDraft::gather(const Box& reach, const Cell& larger, std::uint16_t most) {
  header_ = {reach, 0, false, larger.layers};
  entries_.clear();
  const auto own = bounds_in(larger, reach);
  const std::size_t count = larger.count;
  gaps_.assign(count, 0);
  for (std::size_t axis = 0; axis < 3; ++axis) {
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
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::int16_t low = larger.bounds(axis)[i];
      const std::int16_t high = larger.bounds(axis + 3)[i];
      thinnest = std::min(thinnest, high - low);
      entry.bounds[axis] = static_cast<std::int16_t>(std::max(low, own[axis]) - own[axis]);
      entry.bounds[axis + 3] = static_cast<std::int16_t>(std::min(high, own[axis + 3]) - own[axis]);
    }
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
    for (std::size_t column = 0; column < Cell::kBoundColumns; ++column)
      bounds[column * count + i] = entries_[i].bounds[column];
    triangles[i] = entries_[i].triangle;
  }
  return cell;
}

}  // namespace throng::collision
