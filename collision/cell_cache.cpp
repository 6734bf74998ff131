#include "collision/cell_cache.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <new>

namespace throng::collision {
namespace {

// A cell serves the queries that start in it. Its reach holds a default capsule's stride, step and floor
// probe.
constexpr float kCellSize = 200;
constexpr Vec3f kReachBelow{56, 56, 140};
constexpr Vec3f kReachAbove{56, 56, 200};
// Larger queries use cells that are two or four times the size.
constexpr int kLargestScale = 4;

constexpr std::size_t kFirstTableSize = 256;

Box reach_of_cell_at(const Vec3f& point, float scale) {
  const float size = kCellSize * scale;
  const Vec3f corner =
      Vec3f{std::floor(point.x / size), std::floor(point.y / size), std::floor(point.z / size)} * size;
  return {corner - kReachBelow * scale, corner + Vec3f{size, size, size} + kReachAbove * scale};
}

// A sloping triangle's box holds mostly air, and a cell in that air has no need of it.
bool plane_passes_through(const Candidate& candidate, const Box& reach) {
  constexpr double kMargin = 1;
  const Triangle& triangle = *candidate.triangle;
  const Vec3d normal = widen(triangle.normal());
  const Vec3d half = (widen(reach.high) - widen(reach.low)) * 0.5;
  const double distance = dot(normal, widen(reach.low) + half - widen(triangle.anchor) - widen(triangle.a));
  const double rounding = 1e-6 * length(widen(triangle.b - triangle.a));
  return abs(distance) <= dot(max(normal, -normal), half) + kMargin + rounding;
}

const Cell* build_cell(void* memory, const Box& reach, const std::vector<Candidate>& candidates) {
  const std::size_t count = candidates.size();
  std::memset(memory, 0, Cell::bytes_for(count));
  const float notches_per_cm = Cell::kNotches / (reach.high.z - reach.low.z);  // it is taller than it is wide
  auto* cell = new (memory) Cell{reach, static_cast<std::uint32_t>(count), notches_per_cm};
  auto* bounds = const_cast<std::int16_t*>(cell->bounds(0));
  auto* triangles = const_cast<const Triangle**>(cell->triangles());
  for (std::size_t i = 0; i < count; ++i) {
    const auto low = cell->notch_of(max(candidates[i].box->low, reach.low));
    const auto high = cell->notch_of(min(candidates[i].box->high, reach.high));
    std::size_t column = 0;
    for (const auto bound : {low.x, low.y, low.z, high.x, high.y, high.z})
      bounds[column++ * count + i] = bound;
    triangles[i] = candidates[i].triangle;
  }
  return cell;
}

}  // namespace

std::atomic<const Cell*>& CellCache::Table::slot_for(const Box& reach) {
  std::uint64_t hash = 0;
  for (const float bound : {reach.low.x, reach.low.y, reach.low.z}) {
    hash = (hash ^ std::bit_cast<std::uint32_t>(bound)) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
  }
  for (;; ++hash) {
    std::atomic<const Cell*>& slot = slots[hash & (slots.size() - 1)];
    const Cell* cell = slot.load(std::memory_order_acquire);
    if (cell == nullptr || (cell->reach.low == reach.low && cell->reach.high == reach.high)) return slot;
  }
}

CellCache::CellCache(const Level& level, std::size_t max_bytes) : level_(level), max_bytes_(max_bytes) {
  clear();
}

const Cell* CellCache::find(const Vec3f& origin, const Box& box, std::vector<Candidate>& scratch) {
  for (int scale = 1; scale <= kLargestScale; scale *= 2) {
    const Box reach = reach_of_cell_at(origin, static_cast<float>(scale));
    if (!reach.contains(box)) continue;
    // An empty slot may be filled, with any cell, between finding it and reading it.
    const Cell* cell =
        table_.load(std::memory_order_acquire)->slot_for(reach).load(std::memory_order_acquire);
    if (cell != nullptr && cell->reach.contains(box)) return cell;
    if (is_full()) return nullptr;
    scratch.clear();
    level_.nominate(reach, scratch);
    std::erase_if(scratch,
                  [&](const Candidate& candidate) { return !plane_passes_through(candidate, reach); });
    put_in_order(scratch);
    return insert(reach, scratch);
  }
  return nullptr;
}

const Cell* CellCache::insert(const Box& reach, const std::vector<Candidate>& candidates) {
  const std::scoped_lock lock(filling_);
  if (const Cell* filled_meanwhile = tables_.back()->slot_for(reach).load()) return filled_meanwhile;

  const std::size_t slots = tables_.back()->slots.size();
  const bool must_grow = 2 * (cells_ + 1) > slots;
  const std::size_t cell_bytes = Cell::bytes_for(candidates.size());
  if (bytes_ + cell_bytes + (must_grow ? 2 * slots * sizeof(std::uintptr_t) : 0) > max_bytes_) {
    full_ = true;
    return nullptr;
  }
  if (must_grow) grow_table(2 * slots);
  const Cell* cell = build_cell(memory_.allocate(cell_bytes), reach, candidates);
  tables_.back()->slot_for(reach).store(cell, std::memory_order_release);
  bytes_ += cell_bytes;
  ++cells_;
  return cell;
}

void CellCache::grow_table(std::size_t size) {
  auto grown = std::make_unique<Table>(size);
  if (!tables_.empty()) {
    for (const std::atomic<const Cell*>& slot : tables_.back()->slots) {
      if (const Cell* cell = slot.load()) grown->slot_for(cell->reach).store(cell);
    }
  }
  tables_.push_back(std::move(grown));
  table_.store(tables_.back().get(), std::memory_order_release);
  bytes_ += size * sizeof(std::uintptr_t);
}

void CellCache::clear() {
  tables_.clear();
  memory_.reset();
  cells_ = 0;
  bytes_ = 0;
  full_ = false;
  grow_table(kFirstTableSize);
}

}  // namespace throng::collision
