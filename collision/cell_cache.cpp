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

// A full cache is emptied only seldom, in case the crowd needs more than fits.
constexpr std::uint32_t kStepsBetweenFlushes = 256;

// It overlaps and contains nothing.
constexpr Box kNowhere{{HUGE_VALF, HUGE_VALF, HUGE_VALF}, {-HUGE_VALF, -HUGE_VALF, -HUGE_VALF}};

bool is_forgotten(const Cell& cell) { return cell.reach.low == kNowhere.low; }

Vec3f index_of_cell_at(const Vec3f& point, float scale) {
  const float size = kCellSize * scale;
  return {std::floor(point.x / size), std::floor(point.y / size), std::floor(point.z / size)};
}

Box reach_of_cell(const Vec3f& index, float scale) {
  const Vec3f corner = index * (kCellSize * scale);
  return {corner - kReachBelow * scale,
          corner + (Vec3f{kCellSize, kCellSize, kCellSize} + kReachAbove) * scale};
}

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

Cell* build_cell(void* memory, const Box& reach, const std::vector<Candidate>& candidates,
                 const Level& level) {
  const std::size_t count = candidates.size();
  std::memset(memory, 0, Cell::bytes_for(count));
  const float notches_per_cm = Cell::kNotches / (reach.high.z - reach.low.z);  // it is taller than it is wide
  auto* cell = new (memory) Cell{reach, static_cast<std::uint32_t>(count), notches_per_cm, 0};
  auto* bounds = const_cast<std::int16_t*>(cell->bounds(0));
  auto* triangles = const_cast<const Triangle**>(cell->triangles());
  for (std::size_t i = 0; i < count; ++i) {
    const Box box = box_of(*candidates[i].triangle);
    const auto low = cell->notch_of(max(box.low, reach.low));
    const auto high = cell->notch_of(min(box.high, reach.high));
    cell->layers |= level[candidates[i].triangle->body].traits().layer_bit;
    std::size_t column = 0;
    for (const auto bound : {low.x, low.y, low.z, high.x, high.y, high.z})
      bounds[column++ * count + i] = bound;
    triangles[i] = candidates[i].triangle;
  }
  return cell;
}

}  // namespace

std::atomic<Cell*>& CellCache::Table::slot_for(const Box& reach) {
  std::uint64_t hash = 0;
  for (const float bound : {reach.low.x, reach.low.y, reach.low.z}) {
    hash = (hash ^ std::bit_cast<std::uint32_t>(bound)) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
  }
  for (;; ++hash) {
    std::atomic<Cell*>& slot = slots[hash & (slots.size() - 1)];
    const Cell* cell = slot.load(std::memory_order_acquire);
    if (cell == nullptr || (cell->reach.low == reach.low && cell->reach.high == reach.high)) return slot;
  }
}

CellCache::CellCache(const Level& level, std::size_t max_bytes) : level_(level), max_bytes_(max_bytes) {
  grow_table(kFirstTableSize);
}

const Cell* CellCache::find(const Vec3f& origin, const Box& box, Candidates& scratch) {
  for (int scale = 1; scale <= kLargestScale; scale *= 2) {
    const Box reach =
        reach_of_cell(index_of_cell_at(origin, static_cast<float>(scale)), static_cast<float>(scale));
    if (!reach.contains(box)) continue;
    // An empty slot may be filled, with any cell, between finding it and reading it.
    const Cell* cell =
        table_.load(std::memory_order_acquire)->slot_for(reach).load(std::memory_order_acquire);
    if (cell != nullptr && cell->reach.contains(box)) return cell;
    if (full_.load(std::memory_order_relaxed)) return nullptr;
    scratch.found.clear();
    level_.nominate(reach, {}, scratch);
    std::erase_if(scratch.found, [&](const Candidate& candidate) {
      return !box_of(*candidate.triangle).overlaps(reach) ||
             !plane_passes_through(*candidate.triangle, reach);
    });
    scratch.put_in_order();
    return insert(reach, scratch.found);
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
  Cell* cell = build_cell(memory_.allocate(cell_bytes), reach, candidates, level_);
  tables_.back()->slot_for(reach).store(cell, std::memory_order_release);
  bytes_ += cell_bytes;
  ++cells_;
  return cell;
}

void CellCache::grow_table(std::size_t size) {
  auto grown = std::make_unique<Table>(size);
  if (!tables_.empty()) {
    for (Cell* cell : tables_.back()->slots) {
      if (cell != nullptr && !is_forgotten(*cell)) grown->slot_for(cell->reach).store(cell);
    }
  }
  tables_.push_back(std::move(grown));
  table_.store(tables_.back().get(), std::memory_order_release);
  bytes_ += size * sizeof(std::uintptr_t);
}

// Looks up every cell that the box could touch, unless there are fewer in the whole table.
void CellCache::forget(const Box& box) {
  Table& table = *tables_.back();
  for (int doubled = 1; doubled <= kLargestScale; doubled *= 2) {
    const auto scale = static_cast<float>(doubled);
    const Box origins = Box{box.low - kReachAbove * scale, box.high + kReachBelow * scale}.padded(1);
    const Vec3f first = index_of_cell_at(origins.low, scale);
    const Vec3f across = index_of_cell_at(origins.high, scale) - first + Vec3f{1, 1, 1};
    if (across.x * across.y * across.z > static_cast<float>(cells_)) {
      for (Cell* cell : table.slots) forget_cell(cell, box);
      return;
    }
    const auto columns = static_cast<std::size_t>(across.x);
    const auto rows = static_cast<std::size_t>(across.y);
    for (std::size_t i = 0; i < columns * rows * static_cast<std::size_t>(across.z); ++i) {
      const Vec3<std::size_t> at{i % columns, i / columns % rows, i / columns / rows};
      const Vec3f offset{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
      forget_cell(table.slot_for(reach_of_cell(first + offset, scale)), box);
    }
  }
}

void CellCache::forget_cell(Cell* cell, const Box& box) {
  if (cell == nullptr || !cell->reach.overlaps(box)) return;
  cell->reach = kNowhere;
  forgotten_bytes_ += Cell::bytes_for(cell->count);
}

void CellCache::tidy() {
  if (2 * forgotten_bytes_ > bytes_) {
    start_afresh(true);
  } else if (full_ && ++steps_while_full_ >= kStepsBetweenFlushes) {
    start_afresh(false);
  }
}

void CellCache::start_afresh(bool keep_cells) {
  jobs::Arena memory;
  std::vector<Cell*> kept;
  std::size_t bytes = 0;
  for (const Cell* cell : tables_.back()->slots) {
    if (!keep_cells || cell == nullptr || is_forgotten(*cell)) continue;
    const std::size_t size = Cell::bytes_for(cell->count);
    kept.push_back(static_cast<Cell*>(std::memcpy(memory.allocate(size), cell, size)));
    bytes += size;
  }
  auto table = std::make_unique<Table>(std::max(std::bit_ceil(2 * kept.size() + 2), kFirstTableSize));
  for (Cell* cell : kept) table->slot_for(cell->reach).store(cell);

  bytes_ = bytes + table->slots.size() * sizeof(std::uintptr_t);
  table_ = table.get();
  tables_.resize(1);
  tables_[0] = std::move(table);
  memory_ = std::move(memory);
  cells_ = kept.size();
  forgotten_bytes_ = 0;
  full_ = false;
  steps_while_full_ = 0;
  ++epoch_;
}

}  // namespace throng::collision
