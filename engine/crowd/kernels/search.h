// Searching the grid, with a candidate in each lane.
#pragma once

#include "engine/crowd/kernels.h"
#include "simd/quads.h"

namespace throng::THRONG_ISA {

class GridScan {
 public:
  THRONG_INLINE GridScan(const engine::GridView& view, const engine::SizeClass& grid,
                         const engine::Cylinder& cylinder, engine::Found& found)
      : view_(view),
        grid_(grid),
        cylinder_(cylinder),
        found_(found),
        radius_(throng::max(cylinder.radius + grid.radius, cylinder.sight)) {}

  // False if the search was ended.
  THRONG_INLINE bool run() {
    const Vec2<float>& centre = cylinder_.centre;
    const collision::Box box{{centre.x - radius_, centre.y - radius_, cylinder_.bottom - grid_.height},
                             {centre.x + radius_, centre.y + radius_, cylinder_.top}};
    if (!box.overlaps(grid_.bounds)) return true;
    found_.radius = throng::max(found_.radius, grid_.radius);
    const Vec3<std::uint32_t> low = grid_.cell_of(box.low);
    const Vec3<std::uint32_t> high = grid_.cell_of(box.high);
    const Vec3<std::uint32_t> cells = high - low + Vec3<std::uint32_t>{1, 1, 1};
    const std::uint32_t buckets = grid_.bucket_mask + 1;
    const std::uint64_t lines = std::uint64_t{cells.y} * cells.z;
    if (lines > engine::SizeClass::kTags || lines * cells.x > buckets) return scan(0, buckets, kAnyTag);

    for (Vec3<std::uint32_t> cell = low; cell.z <= high.z; ++cell.z) {
      for (cell.y = low.y; cell.y <= high.y; ++cell.y) {
        const std::uint32_t first = grid_.bucket_of(cell);
        const std::uint32_t end = first + cells.x;
        const float tag = engine::SizeClass::tag_of(cell);
        if (!scan(first, end < buckets ? end : buckets, tag) ||
            (end > buckets && !scan(0, end - buckets, tag)))
          return false;
      }
    }
    return true;
  }

 private:
  static constexpr float kAnyTag = -1;

  THRONG_INLINE bool scan(std::uint32_t first_bucket, std::uint32_t end_bucket, float tag) {
    const std::uint32_t* starts = view_.starts + grid_.first_bucket;
    const std::uint32_t end = starts[end_bucket];
    const Floats tag_within(tag == kAnyTag ? HUGE_VALF : 0);
    std::size_t count = found_.count;
    for (std::size_t at = starts[first_bucket]; at < end; at += kLanes) {
      const Vec2s offset{load(view_.x + at) - Floats(cylinder_.centre.x),
                         load(view_.y + at) - Floats(cylinder_.centre.y)};
      const Floats z = load(view_.z + at);
      const Mask is_near = length_squared(offset) <= Floats(square(radius_)) &&
                           z >= Floats(cylinder_.bottom - grid_.height) && z <= Floats(cylinder_.top) &&
                           abs(load(view_.tag + at) - Floats(tag)) <= tag_within;
      count += append_chosen(found_.places + count, view_.place + at, bits(is_near) & first_lanes(end - at));
      if (count <= engine::Found::kRoom) [[likely]]
        continue;
      found_.count = std::exchange(count, 0);
      if (!found_.drain(found_)) return false;
    }
    found_.count = count;
    return true;
  }

  const engine::GridView& view_;
  const engine::SizeClass& grid_;
  const engine::Cylinder cylinder_;
  engine::Found& found_;
  float radius_;
};

inline bool search(const engine::GridView& view, const engine::Cylinder& cylinder, engine::Found& found) {
  for (const engine::SizeClass& grid : view.classes) {
    if (grid.members > 0 && !GridScan(view, grid, cylinder, found).run()) return false;
  }
  return true;
}

// Each goes to its rank, which takes no branch that depends on the ids. No two share a rank, even
// if a forged snapshot has given them one id.
inline void put_in_order(const engine::PublishedRow* rows, const std::uint32_t* places, std::size_t count,
                         std::uint32_t* list) {
  constexpr std::size_t kAtOnce = 8;
  alignas(64) std::int64_t ids[engine::KeptLists::kMost + kAtOnce];
  for (std::size_t i = 0; i < kAtOnce; ++i) ids[count / kAtOnce * kAtOnce + i] = 0;
  for (std::size_t i = 0; i < count; ++i)
    ids[i] = static_cast<std::int64_t>(rows[places[i]].id * engine::KeptLists::kMost + i);
  alignas(64) std::int64_t ranks[engine::KeptLists::kMost];
  for (std::size_t first = 0; first < count; first += kAtOnce) {
    std::int64_t before[kAtOnce] = {};
    for (std::size_t i = 0; i < count; ++i) {
#pragma GCC unroll 2
      for (std::size_t k = 0; k < kAtOnce; ++k) before[k] += ids[first + k] > ids[i] ? 1 : 0;
    }
    std::memcpy(ranks + first, before, sizeof before);
  }
  for (std::size_t i = 0; i < count; ++i)
    list[static_cast<std::size_t>(ranks[i]) * engine::kBlockRows] = places[i];
}

}  // namespace throng::THRONG_ISA
