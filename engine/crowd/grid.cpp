#include "engine/crowd/grid.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>
#include <span>

namespace throng::engine {
namespace {

constexpr std::size_t kChunk = 1024;  // squares to a job
constexpr std::uint32_t kLeastBits = 10;
constexpr std::uint32_t kFewEntries = 16;

// Rounded down, modulo 2^32.
std::uint32_t square_at(double cm) {
  constexpr double kOffset = 0x1p40;
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(cm * (1.0 / GridView::kSquare) + kOffset));
}

bool is_in_grid(CharacterRef ref) {
  const bool is_limp = ref[&Block::has_locomotion] != 0 && ref[&LocomotionTable::ragdoll_wanted] != 0;
  return ref[&Block::profile]->is_in_crowd && !is_limp;
}

Neighbour neighbour_at(CharacterRef ref) {
  const Vec3d feet = ref[&Block::feet];
  const Vec3f velocity = ref[&Block::velocity];
  const Vec3f wish = ref.block->steering ? ref.steering().wish : Vec3f{};
  const float way_left = ref.block->steering ? ref.steering().way_left : 0;
  const Mode mode = ref[&Block::mode];
  const bool is_held = mode == Mode::kNone || ref[&Block::placement] == Placement::kStuck;
  return {feet.x,
          feet.y,
          static_cast<float>(feet.z + ref[&Block::half_height]),
          is_held ? 0 : velocity.x,
          is_held ? 0 : velocity.y,
          wish.x,
          wish.y,
          way_left,
          ref[&Block::profile],
          ref[&Block::handle],
          ref[&Block::half_height],
          !is_held && mode != Mode::kCustom};
}

}  // namespace

void CrowdGrid::admit(const Profile& profile) {
  if (!profile.is_in_crowd) return;
  largest_radius_ = max(largest_radius_, profile.radius);
  largest_half_height_ = max(largest_half_height_, profile.def.half_height);
}

void CrowdGrid::resize(std::size_t characters) {
  const std::uint32_t bits = std::max(static_cast<std::uint32_t>(std::bit_width(characters)), kLeastBits);
  starts_.resize((std::size_t{1} << bits) + 1);
  chunk_sizes_.resize(starts_.size() / kChunk);
  spots_.resize(characters);
  order_.resize(characters);
  neighbours_.resize(characters);
  for (std::vector<float>* column : {&x_, &y_, &z_}) column->resize(characters + simd::kMaxLanes);
  column_bits_ = (bits + 1) / 2;
  row_bits_ = bits / 2;
}

// A counting sort.
void CrowdGrid::build(const Characters& characters, jobs::Scheduler& scheduler) {
  size_ = 0;
  if (largest_radius_ == 0 || characters.size() == 0) return;
  resize(characters.size());
  is_shared_ = scheduler.threads() > 1;
  const auto for_each_chunk = [&](auto job) {
    scheduler.for_each(chunk_sizes_.size(), [&](std::size_t chunk, std::size_t /*worker*/) {
      job(chunk_sizes_[chunk], std::span(starts_).subspan(chunk * kChunk, kChunk));
    });
  };
  for_each_chunk(
      [](std::uint32_t& /*size*/, std::span<std::uint32_t> counts) { std::ranges::fill(counts, 0); });
  scheduler.for_each(characters.block_count(), [&](std::size_t block, std::size_t /*worker*/) {
    count_block(characters.block(block), block * kBlockRows);
  });
  for_each_chunk([](std::uint32_t& size, std::span<std::uint32_t> counts) {
    size = std::reduce(counts.begin(), counts.end());
  });
  starts_.back() = std::reduce(chunk_sizes_.begin(), chunk_sizes_.end());
  std::exclusive_scan(chunk_sizes_.begin(), chunk_sizes_.end(), chunk_sizes_.begin(), 0U);
  for_each_chunk([](std::uint32_t& start, std::span<std::uint32_t> counts) {
    std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), start);
  });

  scheduler.for_each(characters.block_count(), [&](std::size_t block, std::size_t /*worker*/) {
    for (std::size_t place = block * kBlockRows; place < block * kBlockRows + characters.block(block).count;
         ++place) {
      if (spots_[place].square != kAbsent)
        order_[starts_[spots_[place].square] + spots_[place].rank] = {
            std::uint64_t{spots_[place].square} << 32 | characters.ref_at(place)[&Block::handle].index,
            static_cast<std::uint32_t>(place)};
    }
  });
  scheduler.for_each(chunk_sizes_.size(), [&](std::size_t chunk, std::size_t /*worker*/) {
    fill_squares(characters, chunk * kChunk, (chunk + 1) * kChunk);
  });
  size_ = starts_.back();
}

void CrowdGrid::count_block(Block& block, std::size_t first_place) {
  for (std::size_t row = 0; row < block.count; ++row) {
    Spot& spot = spots_[first_place + row];
    spot.square = kAbsent;
    if (!is_in_grid({&block, row})) continue;
    const std::uint32_t line = square_at(block.feet.y[row]) & ((1U << row_bits_) - 1);
    spot.square = line << column_bits_ | (square_at(block.feet.x[row]) & ((1U << column_bits_) - 1));
    spot.rank = is_shared_ ? std::atomic_ref(starts_[spot.square]).fetch_add(1, std::memory_order_relaxed)
                           : starts_[spot.square]++;
  }
}

void CrowdGrid::fill_squares(const Characters& characters, std::size_t first, std::size_t end) {
  for (std::size_t square = first; square < end; ++square) {
    if (starts_[square + 1] - starts_[square] > kFewEntries)
      std::sort(&order_[starts_[square]], order_.data() + starts_[square + 1]);
  }
  // The rest are in short runs, so one insertion sort over them all moves little.
  for (std::uint32_t entry = starts_[first] + 1; entry < starts_[end]; ++entry) {
    for (std::uint32_t at = entry; at > starts_[first] && order_[at] < order_[at - 1]; --at)
      std::swap(order_[at], order_[at - 1]);
  }
  for (std::uint32_t entry = starts_[first]; entry < starts_[end]; ++entry) {
    const Neighbour& neighbour = neighbours_[entry] = neighbour_at(characters.ref_at(order_[entry].place));
    x_[entry] = static_cast<float>(neighbour.x);
    y_[entry] = static_cast<float>(neighbour.y);
    z_[entry] = neighbour.z;
  }
}

std::size_t CrowdGrid::search(const Vec3d& centre, float radius, float half_height, std::uint32_t salt,
                              Found& found) const {
  const float rounding = static_cast<float>(largest_of(magnitudes(centre))) * 0x1p-21F + 0.01F;
  const std::uint32_t column = square_at(centre.x - radius);
  const std::uint32_t row = square_at(centre.y - radius);
  const GridSearch search{narrow(centre),
                          radius + rounding,
                          half_height + largest_half_height_ + rounding,
                          column,
                          std::min(square_at(centre.x + radius) - column + 1, 1U << column_bits_),
                          row,
                          std::min(square_at(centre.y + radius) - row + 1, 1U << row_bits_),
                          salt};
  return kernels_->search({starts_.data(), x_.data(), y_.data(), z_.data(), column_bits_, row_bits_}, search,
                          found);
}

}  // namespace throng::engine
