#include "collision/cell_cache.h"

#include "jobs/reserve.h"

#include <bit>
#include <cmath>
#include <cstring>

namespace throng::collision {
namespace {

// A cell serves the queries that start in it. Its reach holds a default capsule's stride, step and floor
// probe.
constexpr Vec3f kReachBelow{56, 56, 140};
constexpr Vec3f kReachAbove{56, 56, 200};

struct Lattice {
  float size;   // cm
  float reach;  // times the above

  [[nodiscard]] Vec3f index_at(const Vec3f& point) const {
    return {std::floor(point.x / size), std::floor(point.y / size), std::floor(point.z / size)};
  }
  [[nodiscard]] Box reach_of(const Vec3f& index) const {
    const Vec3f corner = index * size;
    return {corner - kReachBelow * reach, corner + (Vec3f{size, size, size} + kReachAbove * reach)};
  }
  [[nodiscard]] Box reach_at(const Vec3f& point) const { return reach_of(index_at(point)); }
};

// The shapes' trees fill a district, and the district fills its cells. Larger queries use larger cells.
constexpr Lattice kCells{200, 1};
constexpr Lattice kDistricts{800, 1};
constexpr Lattice kLargerCells[] = {{400, 2}, {800, 4}};

// Among more triangles than this, a tree finds a query's own sooner than a list does.
constexpr std::uint16_t kMostInCell = 2048;
constexpr std::uint16_t kMostInDistrict = 8 * kMostInCell;

// A district with so few is as quick to sift as a cell, and is left far less often.
constexpr std::uint16_t kMostUndivided = 32;

constexpr std::size_t kFirstTableSize = 256;

// A full cache is emptied only seldom, in case the crowd needs more than fits.
constexpr std::uint32_t kStepsBetweenFlushes = 256;

bool is_forgotten(const Cell& cell) { return cell.reach.low == kNowhere.low; }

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

const Cell& CellCache::find(const Vec3f& origin, const Box& box, CellDraft& scratch) {
  try {
    const Cell& cell = find_or_fill(origin, box, scratch);
    return cell.is_dense ? kNoCell : cell;
  } catch (const std::bad_alloc&) {
    full_ = true;
    return kNoCell;
  }
}

const Cell& CellCache::find_or_fill(const Vec3f& origin, const Box& box, CellDraft& scratch) {
  if (const Box reach = kCells.reach_at(origin); reach.contains(box)) {
    const Cell& district = fill(kDistricts.reach_at(origin), scratch, kMostInDistrict);
    if (!district.is_dense && district.count <= kMostUndivided && district.reach.contains(box))
      return district;
    if (const Cell* cell = filled(reach)) return *cell;
    if (full_.load(std::memory_order_relaxed)) return district.reach.contains(box) ? district : kNoCell;
    // Far out, rounding may leave it outside its district.
    if (district.is_dense || !district.reach.contains(reach)) return fill(reach, scratch, kMostInCell);
    scratch.gather(reach, district, kMostInCell);
    return insert(scratch);
  }
  for (const Lattice& lattice : kLargerCells) {
    if (const Box reach = lattice.reach_at(origin); reach.contains(box))
      return fill(reach, scratch, kMostInCell);
  }
  return kNoCell;
}

const Cell* CellCache::filled(const Box& reach) const {
  // An empty slot may be filled, with any cell, between finding it and reading it.
  const Cell* cell = table_.load(std::memory_order_acquire)->slot_for(reach).load(std::memory_order_acquire);
  return cell != nullptr && cell->reach.contains(reach) ? cell : nullptr;
}

const Cell& CellCache::fill(const Box& reach, CellDraft& scratch, std::uint16_t most) {
  if (const Cell* cell = filled(reach)) return *cell;
  if (full_.load(std::memory_order_relaxed)) return kNoCell;
  const jobs::Reserve::Use no_reserve(nullptr);  // a step can do without a cell
  scratch.gather(reach, level_, most);
  return insert(scratch);
}

const Cell& CellCache::insert(const CellDraft& draft) {
  const Box& reach = draft.reach();
  const std::scoped_lock lock(filling_);
  if (const Cell* filled_meanwhile = tables_.back()->slot_for(reach).load()) return *filled_meanwhile;

  const std::size_t slots = tables_.back()->slots.size();
  const bool must_grow = 2 * (cells_ + 1) > slots;
  const std::size_t cell_bytes = draft.bytes();
  if (bytes_ + cell_bytes + (must_grow ? 2 * slots * sizeof(std::uintptr_t) : 0) > max_bytes_) {
    full_ = true;
    return kNoCell;
  }
  if (must_grow) grow_table(2 * slots);
  Cell* cell = draft.build(memory_.allocate(cell_bytes));
  tables_.back()->slot_for(reach).store(cell, std::memory_order_release);
  bytes_ += cell_bytes;
  ++cells_;
  return *cell;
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
  for (const Lattice& lattice : {kCells, kDistricts, kLargerCells[0], kLargerCells[1]}) {
    const Box origins =
        Box{box.low - kReachAbove * lattice.reach, box.high + kReachBelow * lattice.reach}.padded(1);
    const Vec3f first = lattice.index_at(origins.low);
    const Vec3f across = lattice.index_at(origins.high) - first + Vec3f{1, 1, 1};
    if (across.x * across.y * across.z > static_cast<float>(cells_)) {
      for (Cell* cell : table.slots) forget_cell(cell, box);
      return;
    }
    const auto columns = static_cast<std::size_t>(across.x);
    const auto rows = static_cast<std::size_t>(across.y);
    for (std::size_t i = 0; i < columns * rows * static_cast<std::size_t>(across.z); ++i) {
      const Vec3<std::size_t> at{i % columns, i / columns % rows, i / columns / rows};
      const Vec3f offset{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
      forget_cell(table.slot_for(lattice.reach_of(first + offset)), box);
    }
  }
}

void CellCache::forget_cell(Cell* cell, const Box& box) {
  if (cell == nullptr || !cell->reach.overlaps(box)) return;
  cell->reach = kNowhere;
  forgotten_bytes_ += Cell::bytes_for(cell->count);
}

void CellCache::tidy() {
  for (; tables_.size() > 1; tables_.erase(tables_.begin()))
    bytes_ -= tables_[0]->slots.size() * sizeof(std::uintptr_t);
  if (2 * forgotten_bytes_ > bytes_) {
    try {
      start_afresh(true);
    } catch (const std::bad_alloc&) {
      start_afresh(false);
    }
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
    auto* copy = static_cast<std::byte*>(std::memcpy(memory.allocate(size), cell->bounds(0), size));
    kept.push_back(reinterpret_cast<Cell*>(copy + Cell::bound_bytes(cell->count)));
    bytes += size;
  }
  auto table = std::make_unique<Table>(std::max(std::bit_ceil(2 * kept.size() + 2), kFirstTableSize));
  for (Cell* cell : kept) table->slot_for(cell->reach).store(cell);

  bytes_ = bytes + table->slots.size() * sizeof(std::uintptr_t);
  table_ = table.get();
  tables_[0] = std::move(table);
  memory_ = std::move(memory);
  cells_ = kept.size();
  forgotten_bytes_ = 0;
  full_ = false;
  steps_while_full_ = 0;
  ++epoch_;
}

}  // namespace throng::collision
