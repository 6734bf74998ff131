#include "engine/movement/clear_spaces.h"

#include <algorithm>
#include <array>
#include <span>

#include "engine/movement/stride_rules.h"

namespace throng::engine {

// Each holds surroundings_box, with room to rise to a hover, and a radius to spare on every side.
void ClearSpaces::find(const Block& block, const collision::Level& moving) {
  const std::size_t count = block.count;
  Column<float> reach, height;
  for (std::size_t row = 0; row < count; ++row) {
    const Profile& profile = *block.profile[row];
    leeway_[row] = profile.radius;
    reach[row] = profile.stride.reach + profile.def.perch_extra;
    height[row] = 2 * block.half_height[row] + profile.band.most_hover;
  }
  feet_ = block.feet;
  for (std::size_t row = 0; row < count; ++row) {
    const Vec3f feet = narrow(feet_[row]);
    const float radius = leeway_[row];
    columns_.set(row, collision::Box{feet - Vec3f{radius, radius, reach[row]},
                                     feet + Vec3f{radius, radius, height[row]}}
                          .padded(radius + 4 * kSkin));
  }
  std::copy_n(block.half_height, count, half_height_);
  doubtful_ = rows_where(count, [&](std::size_t row) { return is_crushed(block, row); });
  mark_those_near_bodies(count, moving);
  for (std::size_t row = 0; row < count; ++row) boxes_[row] = columns_[row];
  doubtful_.for_each([&](std::size_t row) { boxes_[row] = collision::kNowhere; });
  are_known_ = true;
}

// A block's characters are mostly close together, so few bodies come near any of them.
void ClearSpaces::mark_those_near_bodies(std::size_t count, const collision::Level& moving) {
  constexpr std::size_t kMostBodies = 128;
  collision::Box all = collision::kNowhere;
  for (std::size_t row = 0; row < count; ++row) all = all.with(columns_[row]);
  std::array<std::uint32_t, kMostBodies> bodies;
  std::size_t found = 0;
  moving.for_each_near(all, [&](std::uint32_t id) { bodies[found++ % kMostBodies] = id; });
  if (found > kMostBodies) {
    for (std::size_t row = 0; row < count; ++row)
      moving.for_each_near(columns_[row], [&](std::uint32_t /*id*/) { doubtful_.add(row); });
    return;
  }
  Column<float> gaps;
  std::fill_n(gaps, count, 1);
  for (const std::uint32_t id : std::span(bodies).first(found)) {
    const collision::Box body = moving.reach_of(id);
    for (std::size_t row = 0; row < count; ++row)
      gaps[row] =
          min(gaps[row], largest_of(max(columns_[row].low - body.high, body.low - columns_[row].high)));
  }
  doubtful_ |= rows_where(count, [&](std::size_t row) { return gaps[row] <= 0; });
}

RowSet ClearSpaces::leavers(const Block& block, const Column3<float>& delta) const {
  if (!are_known_) return rows_where(block.count, [](std::size_t /*row*/) { return true; });
  RowSet rows = rows_where(block.count, [&](std::size_t row) {
    const Vec3f farthest = magnitudes(narrow(block.feet[row] - feet_[row])) + magnitudes(delta[row]);
    return largest_of(farthest) + 2 * abs(block.half_height[row] - half_height_[row]) > leeway_[row];
  });
  return rows |= doubtful_;
}

}  // namespace throng::engine
