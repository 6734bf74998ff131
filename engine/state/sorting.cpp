// Characters::sort_by_place. It goes a column at a time, so it needs little spare memory.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <numeric>

#include "engine/state/characters.h"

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

// For each new place, the old one. A radix sort in two passes.
std::vector<std::uint32_t> sorted_places(const Characters& characters) {
  std::vector<std::uint32_t> keys(characters.size());
  for (std::size_t place = 0; place < keys.size(); ++place)
    keys[place] = square_of(characters.ref_at(place)[&Block::feet]);
  std::vector<std::uint32_t> order(keys.size());
  std::vector<std::uint32_t> next(keys.size());
  std::iota(order.begin(), order.end(), 0);
  for (const std::uint32_t shift : {0U, kAxisBits}) {
    const auto digit = [&](std::uint32_t key) { return key >> shift & ((1U << kAxisBits) - 1); };
    std::vector<std::uint32_t> starts(std::size_t{1} << kAxisBits);
    for (const std::uint32_t key : keys) ++starts[digit(key)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint32_t place : order) next[starts[digit(keys[place])]++] = place;
    order.swap(next);
  }
  return order;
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

  // `table_of(block)` is a table, and `for_each_column(visit, table)` visits the columns to move.
  template <class TableOf, class ForEachColumn>
  void shuffle(TableOf table_of, ForEachColumn for_each_column) {
    for (std::size_t i = 0; i < tables_.size(); ++i)
      tables_[i] = reinterpret_cast<std::byte*>(table_of(characters_.block(i)));
    if (tables_[0] == nullptr) return;
    for_each_column(
        [&](auto& column) {
          constexpr std::size_t kStride =
              sizeof column / std::extent_v<std::remove_reference_t<decltype(column)>>;
          const std::ptrdiff_t offset = reinterpret_cast<std::byte*>(column) - tables_[0];
          if (!is_uniform(offset, kStride)) shuffle_bytes<kStride>(offset);
        },
        *table_of(characters_.block(0)));
  }

 private:
  static constexpr std::size_t kChunk = 32;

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

constexpr auto kStateColumns = []<class Table>(auto visit, Table& table) {
  Table::for_each_state_column(visit, table);
};

}  // namespace

void Characters::sort_by_place(jobs::Scheduler& scheduler) {
  Shuffler shuffler(*this, scheduler);
  const auto whole = [](Block& block) { return &block; };
  shuffler.shuffle(whole, kStateColumns);
  // A permutation leaves each of the extras with one owner, so their pointers may move as bytes.
  shuffler.shuffle(whole, [](auto visit, Block& block) {
    column_visitor(visit, block)(&Block::profile, &Block::asker, &Block::free_region, &Block::handle,
                                 &Block::extras);
  });
  shuffler.shuffle([](Block& block) { return block.feet_ik.get(); }, kStateColumns);
  shuffler.shuffle([](Block& block) { return block.locomotion.get(); }, kStateColumns);
  shuffler.shuffle([](Block& block) { return block.steering.get(); }, kStateColumns);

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
