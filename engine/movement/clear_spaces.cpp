#include "engine/movement/clear_spaces.h"

#include <algorithm>
#include <array>
#include <span>

#include "engine/movement/stride_rules.h"

namespace throng::engine {

namespace {

constexpr std::uint32_t kSeveral = 0;

std::uint32_t with_body(std::uint32_t near, std::uint32_t id) {
  return near == collision::kNoBody ? id : kSeveral;
}

}  // namespace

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
  Column<std::uint32_t> near;
  find_bodies_near(count, moving, near);
  doubtful_ = rows_where(count, [&](std::size_t row) { return near[row] != collision::kNoBody; });
  doubtful_ |= rows_where(count, [&](std::size_t row) { return is_crushed(block, row); });
  for (std::size_t row = 0; row < count; ++row)
    clearings_[row] = {near[row] == kSeveral ? collision::kNowhere : columns_[row], near[row]};
  are_known_ = true;
}

// A block's characters are mostly close together, so few bodies come near any of them.
void ClearSpaces::find_bodies_near(std::size_t count, const collision::Level& moving,
                                   Column<std::uint32_t>& near) const {
  constexpr std::size_t kMostBodies = 128;
  collision::Box all = collision::kNowhere;
  for (std::size_t row = 0; row < count; ++row) all = all.with(columns_[row]);
  std::array<std::uint32_t, kMostBodies> bodies;
  std::size_t found = 0;
  moving.for_each_near(all, [&](std::uint32_t id) { bodies[found++ % kMostBodies] = id; });
  std::fill_n(near, count, collision::kNoBody);
  if (found > kMostBodies) {
    for (std::size_t row = 0; row < count; ++row)
      moving.for_each_near(columns_[row], [&](std::uint32_t id) { near[row] = with_body(near[row], id); });
    return;
  }

  for (const std::uint32_t id : std::span(bodies).first(found)) {
    const collision::Box body = moving.reach_of(id);
    for (std::size_t row = 0; row < count; ++row) {
      const float gap = largest_of(max(columns_[row].low - body.high, body.low - columns_[row].high));
      near[row] = gap <= 0 ? with_body(near[row], id) : near[row];
    }
  }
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
