// Finds who is near a place. Each class of size has a grid of its own, hashed in three dimensions, so neither
// a giant nor a tall building crowds the others' cells.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "collision/geometry.h"
#include "engine/crowd/published.h"
#include "jobs/scheduler.h"

namespace throng::engine {

// Where the grid has the characters of one block.
struct References {
  static constexpr std::uint8_t kNoClass = UINT8_MAX;

  Column3<float> feet;
  Column<std::uint8_t> size_class;
};

// Well over the error (cm) of a float's distance between places that are within `span` of this one.
inline float rounding_near(const Vec3f& place, float span) {
  return (largest_of(magnitudes(place)) + span) * 0x1p-20F + 0.02F;
}

// A search finds at least everyone whose standing capsule, at its reference, reaches into this, or is
// as high and has its axis within `sight`.
struct Cylinder {
  Vec2<float> centre;
  float radius, sight, bottom, top;
};

// One class's grid. The cells of a line along X have consecutive buckets.
struct SizeClass {
  std::uint32_t members = 0;
  float radius = 0, height = 0;                 // the largest
  collision::Box bounds = collision::kNowhere;  // of the feet

  double per_width = 0, per_height = 0;  // of a cell
  std::uint32_t first_bucket = 0, bucket_mask = 0;

  // Counted from the low corner of the bounds, and kept within them.
  [[nodiscard]] THRONG_INLINE Vec3<std::uint32_t> cell_of(const Vec3f& point) const {
    const Vec3d offset = widen(min(max(point, bounds.low), bounds.high)) - widen(bounds.low);
    return {static_cast<std::uint32_t>(offset.x * per_width),
            static_cast<std::uint32_t>(offset.y * per_width),
            static_cast<std::uint32_t>(offset.z * per_height)};
  }
  [[nodiscard]] THRONG_INLINE std::uint32_t bucket_of(const Vec3<std::uint32_t>& cell) const {
    return (cell.x + ((cell.y * 0x9E3779B1U + cell.z * 0x85EBCA77U) >> std::countl_zero(bucket_mask))) &
           bucket_mask;
  }

  // Lines that share a bucket are told apart by this, if they are fewer than kTags cells apart.
  static constexpr std::uint32_t kTags = 4096;
  THRONG_INLINE static float tag_of(const Vec3<std::uint32_t>& cell) {
    return static_cast<float>(cell.y % kTags + cell.z % kTags * kTags);
  }
};

// Entries are in order of bucket, and padded by simd::kMaxLanes.
struct GridView {
  static constexpr std::size_t kClasses = 7;

  SizeClass classes[kClasses];
  const std::uint32_t* starts;  // of each bucket, and then the end
  const float *x, *y, *z, *tag;
  const std::uint32_t* place;
};

class Grid {
 public:
  // After this, build() cannot fail for so many.
  void make_room(std::size_t characters, std::size_t threads);
  // Files everyone where it is now. Cells suit searches that reach about `reach` cm beyond a capsule.
  void build(std::span<const PublishedRow> rows, std::span<References> references, float reach,
             jobs::Scheduler& scheduler);

  [[nodiscard]] const GridView& view() const { return view_; }

 private:
  using Classes = std::array<SizeClass, GridView::kClasses>;

  std::uint32_t lay_out(float reach);

  GridView view_{};
  std::vector<Classes> censuses_;  // by worker
  std::vector<std::uint32_t> starts_, places_;
  std::vector<float> x_, y_, z_, tags_;
};

}  // namespace throng::engine
