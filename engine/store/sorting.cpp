// Characters::sort_by_place. It goes a column at a time, so it needs little spare memory.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/store/characters.h"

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
    keys[place] = square_of(characters.seat_at(place)[&Block::feet]);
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
    if (std::ranges::count(tables_, nullptr) > 0) return;
    for_each_column(
        [&](auto& column) {
          shuffle_bytes<sizeof column / std::extent_v<std::remove_reference_t<decltype(column)>>>(
              reinterpret_cast<std::byte*>(column) - tables_[0]);
        },
        *table_of(characters_.block(0)));
  }

 private:
  static constexpr std::size_t kChunk = 32;

  template <std::size_t kStride, std::size_t kDone = 0>
  void shuffle_bytes(std::ptrdiff_t offset) {
    constexpr std::size_t kBytes = std::min(kStride - kDone, kChunk);
    const auto at = [&](std::size_t place) {
      return tables_[place / kBlockLanes] + offset + place % kBlockLanes * kStride + kDone;
    };
    for_each_place(
        [&](std::size_t place) { std::copy_n(at(order_[place]), kBytes, &spare_[place * kBytes]); });
    for_each_place([&](std::size_t place) { std::copy_n(&spare_[place * kBytes], kBytes, at(place)); });
    if constexpr (kDone + kBytes < kStride) shuffle_bytes<kStride, kDone + kBytes>(offset);
  }

  template <class Job>
  void for_each_place(const Job& job) {
    constexpr std::size_t kRun = 4096;
    scheduler_.for_each((order_.size() + kRun - 1) / kRun, [&](std::size_t run, std::size_t /*worker*/) {
      const std::size_t end = std::min((run + 1) * kRun, order_.size());
      for (std::size_t place = run * kRun; place < end; ++place) job(place);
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
    column_visitor(visit, block)(&Block::profile, &Block::asker, &Block::clearing, &Block::handle,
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
    for (std::size_t lane = 0; lane < block.count; ++lane)
      slots_[block.handle[lane].index].place = static_cast<std::uint32_t>(index * kBlockLanes + lane);
  });
}

}  // namespace throng::engine
