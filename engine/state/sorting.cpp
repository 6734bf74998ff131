// Characters::sort_by_place. It goes a column at a time, so it needs little spare memory.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>

#include "engine/state/characters.h"
#include "engine/state/radix_sort.h"

namespace throng::engine {
namespace {

// Squares of 4 m along a Z-order curve, which repeats every 8 km.
constexpr std::uint32_t kAxisBits = 11;
constexpr double kSquare = 400;

std::uint32_t square_of(const Vec3d& feet) {
  const auto spread = [](double cm) {
    std::uint32_t bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(std::floor(cm / kSquare))) &
                         ((1U << kAxisBits) - 1);
    bits = (bits | bits << 8) & 0x00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0FU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
  };
  return spread(feet.x) | spread(feet.y) << 1;
}

// For each new place, the old one.
std::vector<std::uint32_t> sorted_places(const Characters& characters) {
  std::vector<std::uint32_t> keys(characters.size());
  for (std::size_t place = 0; place < keys.size(); ++place)
    keys[place] = square_of(characters.ref_at(place)[&Block::feet]);
  return radix_order(keys);
}

// Once made, it cannot run out of memory.
class Shuffler {
 public:
  Shuffler(const Characters& characters, jobs::Scheduler& scheduler)
      : characters_(characters),
        scheduler_(scheduler),
        order_(sorted_places(characters)),
        spare_(std::make_unique_for_overwrite<std::byte[]>(order_.size() * kChunk)),
        tables_(characters.block_count()) {}

  // `table_of(block)` is a table, or null for every block.
  template <class TableOf>
  void shuffle_table(TableOf table_of) {
    for (std::size_t i = 0; i < tables_.size(); ++i)
      tables_[i] = reinterpret_cast<std::byte*>(table_of(characters_.block(i)));
    if (tables_[0] == nullptr) return;
    for_each_column([&](const FieldFacts& /*facts*/, auto& column) { shuffle(column); }, {},
                    *table_of(characters_.block(0)));
  }

  // One of the first block's columns, in the table that was shuffled last.
  template <class T, std::size_t kRows>
  void shuffle(T (&column)[kRows]) {
    constexpr std::size_t kStride = sizeof column / kRows;
    const std::ptrdiff_t offset = reinterpret_cast<std::byte*>(column) - tables_[0];
    if (!is_uniform(offset, kStride)) shuffle_bytes<kStride>(offset);
  }

 private:
  static constexpr std::size_t kChunk = 8;

  // Most columns are, in most crowds.
  bool is_uniform(std::ptrdiff_t offset, std::size_t stride) {
    std::atomic<bool> differs = false;
    for_each_block([&](std::size_t block, std::size_t count) {
      if (differs.load(std::memory_order_relaxed)) return;
      const std::byte* values = tables_[block] + offset;
      if (std::memcmp(values, tables_[0] + offset, stride) != 0 ||
          std::memcmp(values, values + stride, (count - 1) * stride) != 0)
        differs.store(true, std::memory_order_relaxed);
    });
    return !differs;
  }

  template <std::size_t kStride, std::size_t kDone = 0>
  void shuffle_bytes(std::ptrdiff_t offset) {
    constexpr std::size_t kBytes = std::min(kStride - kDone, kChunk);
    for_each_block([this, offset](std::size_t block, std::size_t count) {
      const std::uint32_t* order = &order_[block * kBlockRows];
      std::byte* const* tables = tables_.data();
      std::byte* to = &spare_[block * kBlockRows * kBytes];
      for (std::size_t row = 0; row < count; ++row) {
        const std::byte* from = tables[order[row] / kBlockRows] + offset + order[row] % kBlockRows * kStride;
        std::memcpy(to + row * kBytes, from + kDone, kBytes);
      }
    });
    for_each_block([this, offset](std::size_t block, std::size_t count) {
      const std::byte* from = &spare_[block * kBlockRows * kBytes];
      std::byte* to = tables_[block] + offset + kDone;
      for (std::size_t row = 0; row < count; ++row)
        std::memcpy(to + row * kStride, from + row * kBytes, kBytes);
    });
    if constexpr (kDone + kBytes < kStride) shuffle_bytes<kStride, kDone + kBytes>(offset);
  }

  // Calls `job(block, count)`.
  template <class Job>
  void for_each_block(const Job& job) {
    scheduler_.for_each(tables_.size(), [&](std::size_t block, std::size_t /*worker*/) {
      job(block, std::min(kBlockRows, order_.size() - block * kBlockRows));
    });
  }

  const Characters& characters_;
  jobs::Scheduler& scheduler_;
  std::vector<std::uint32_t> order_;
  std::unique_ptr<std::byte[]> spare_;
  std::vector<std::byte*> tables_;
};

}  // namespace

void Characters::sort_by_place(jobs::Scheduler& scheduler) {
  Shuffler shuffler(*this, scheduler);
  // A permutation leaves each journey and each of the extras with one owner, so pointers may move as bytes.
  Block::for_each_optional_table([&]<class Table>(std::unique_ptr<Table> Block::*table) {
    shuffler.shuffle_table([&](Block& block) { return (block.*table).get(); });
    if constexpr (std::is_same_v<Table, Steering>) {
      if (block(0).steering) shuffler.shuffle(block(0).steering->journey);
    }
  });
  shuffler.shuffle_table([](Block& block) { return &block; });
  shuffler.shuffle(block(0).id);
  shuffler.shuffle(block(0).handle);

  Block::for_each_attachment([&](auto column) { shuffler.shuffle(block(0).*column); });
  mark_all_changed();

  const bool has_extras =
      std::ranges::any_of(blocks_, [](const auto& block) { return block->may_have_extras; });
  scheduler.for_each(block_count(), [&](std::size_t index, std::size_t /*worker*/) {
    Block& block = *blocks_[index];
    block.may_have_extras = has_extras;
    for (std::size_t row = 0; row < block.count; ++row)
      slots_[block.handle[row].index].place = static_cast<std::uint32_t>(index * kBlockRows + row);
  });
}

}  // namespace throng::engine
