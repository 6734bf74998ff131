#include "engine/crowd/grid.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

namespace throng::engine {
namespace {

constexpr std::uint32_t kLeastBuckets = 16;

// Each is four times the last. One holds radii from 16 to 64 cm.
std::uint8_t class_of(const PublishedRow& row) {
  constexpr float kHeightPerRadius = 8;
  const auto size =
      static_cast<std::uint32_t>(max(row.capsule.radius, row.standing_height / kHeightPerRadius));
  return static_cast<std::uint8_t>((std::bit_width(size) - 1) / 2);
}

void merge(SizeClass& into, const SizeClass& more) {
  into.members += more.members;
  into.radius = max(into.radius, more.radius);
  into.height = max(into.height, more.height);
  into.bounds = into.bounds.with(more.bounds);
}

}  // namespace

void Grid::make_room(std::size_t characters, std::size_t threads) {
  censuses_.resize(threads);
  starts_.resize(characters + GridView::kClasses * kLeastBuckets + 1);
  places_.resize(characters + simd::kMaxLanes);
  for (std::vector<float>* column : {&x_, &y_, &z_, &tags_}) column->resize(places_.size());
}

// Returns the number of buckets.
std::uint32_t Grid::lay_out(float reach) {
  constexpr double kStoreysPerCell = 3;
  constexpr double kNarrowestCell = 16;  // cm; no more cells than 32 bits can number
  std::uint32_t buckets = 0;
  for (std::size_t number = 0; number < GridView::kClasses; ++number) {
    SizeClass& grid = view_.classes[number] = {};
    for (const Classes& census : censuses_) merge(grid, census[number]);
    if (grid.members == 0) continue;
    grid.per_width = 1 / max(2.0 * grid.radius + reach, kNarrowestCell);
    grid.per_height = 1 / max(kStoreysPerCell * grid.height, kNarrowestCell);
    grid.first_bucket = buckets;
    grid.bucket_mask = std::max(std::bit_floor(grid.members), kLeastBuckets) - 1;
    buckets += grid.bucket_mask + 1;
  }
  view_.starts = starts_.data();
  view_.x = x_.data();
  view_.y = y_.data();
  view_.z = z_.data();
  view_.tag = tags_.data();
  view_.place = places_.data();
  return buckets;
}

// A counting sort. The order within a bucket depends on the threads, and decides nothing.
void Grid::build(std::span<const PublishedRow> rows, std::span<References> references, float reach,
                 jobs::Scheduler& scheduler) {
  std::ranges::fill(censuses_, Classes{});
  scheduler.for_each(references.size(), [&](std::size_t block, std::size_t worker) {
    Classes census = censuses_[worker];
    for (std::size_t row = 0; row < kBlockRows; ++row) {
      const PublishedRow& own = rows[block * kBlockRows + row];
      references[block].size_class[row] = own.role > 0 ? class_of(own) : References::kNoClass;
      if (own.role == 0) continue;
      const Vec3f feet = own.rough_feet();
      references[block].feet.set(row, feet);
      merge(census[class_of(own)], {1, own.capsule.radius, own.standing_height, {feet, feet}});
    }
    censuses_[worker] = census;
  });
  const std::span starts = std::span(starts_).first(lay_out(reach) + 1);

  // Adds `step` to the count of each member's bucket, and calls `take(place, feet, cell, count)`.
  const auto for_each_member = [&, is_shared = scheduler.threads() > 1](std::uint32_t step, auto take) {
    scheduler.for_each(references.size(), [&](std::size_t block, std::size_t /*worker*/) {
      for (std::size_t row = 0; row < kBlockRows; ++row) {
        if (references[block].size_class[row] == References::kNoClass) continue;
        const SizeClass& grid = view_.classes[references[block].size_class[row]];
        const Vec3f feet = references[block].feet[row];
        const Vec3<std::uint32_t> cell = grid.cell_of(feet);
        std::uint32_t& count = starts[grid.first_bucket + grid.bucket_of(cell)];
        take(block * kBlockRows + row, feet, cell,
             is_shared ? simd::add_atomically(count, step) : count += step);
      }
    });
  };
  std::ranges::fill(starts, 0);
  for_each_member(1, [](auto... /*unused*/) {});
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  for_each_member(
      -1U, [&](std::size_t place, const Vec3f& feet, const Vec3<std::uint32_t>& cell, std::uint32_t entry) {
        x_[entry] = feet.x;
        y_[entry] = feet.y;
        z_[entry] = feet.z;
        tags_[entry] = SizeClass::tag_of(cell);
        places_[entry] = static_cast<std::uint32_t>(place);
      });
}

}  // namespace throng::engine
