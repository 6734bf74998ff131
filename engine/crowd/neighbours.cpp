#include "engine/crowd/neighbours.h"

#include <algorithm>
#include <array>
#include <bit>

namespace throng::engine {
namespace {

// Overlaps (cm) up to this are left alone, so that a packed crowd comes to rest.
constexpr float kTolerableOverlap = 0.05F;
constexpr float kFastestNudge = 300;  // cm/s
// Someone far heavier presses into another at up to this (cm/s), and so shoves them along.
constexpr float kShoveSpeed = 150;

constexpr float kSameSpot = 1e-3F;  // cm

// Two characters on one spot part along a line that depends on who they are.
Vec3f way_between(std::uint32_t own_index, std::uint32_t other_index) {
  const auto way_of = [](std::uint32_t index) {
    return direction_of(static_cast<float>(index * 0x9E3779B1U >> 12) * (360.0F / 0x100000));
  };
  const Vec3f way = unit(way_of(other_index) - way_of(own_index));
  return way != Vec3f{} ? way : Vec3f{own_index < other_index ? 1.0F : -1.0F, 0, 0};
}

bool ignores(const Profile& one, const Profile& other) {
  return (one.def.ignored_layers >> other.def.layer & 1U) != 0;
}

// Of the giving way between two characters.
float share_of(const Profile& own, const Neighbour& other) {
  if (!other.yields) return 1;
  return other.profile == &own ? 0.5F : other.profile->def.mass / (other.profile->def.mass + own.def.mass);
}

bool is_held_up(const Neighbour& other) {
  constexpr float kHeldUpShare = 0.3F;
  return other.velocity_x * other.wish_x + other.velocity_y * other.wish_y <
         kHeldUpShare * (square(other.wish_x) + square(other.wish_y));
}

// Someone to go round, not to follow: one going another way, or for those who do not queue, one who is held
// up.
bool is_in_the_way(const Neighbour& other, const Vec3f& wish, bool queues) {
  constexpr float kSameWayCosine = 0.1F;

  const float their_wish = square(other.wish_x) + square(other.wish_y);
  const float agreement = wish.x * other.wish_x + wish.y * other.wish_y;
  const bool parts_ways =
      agreement * abs(agreement) <= square(kSameWayCosine) * length_squared(wish) * their_wish;
  return (static_cast<int>(parts_ways) | (static_cast<int>(is_held_up(other)) & static_cast<int>(!queues))) !=
         0;
}

}  // namespace

void Neighbours::find(const CrowdGrid& grid, const Mover& mover, float radius, float rise) {
  const CharacterRef ref = mover.ref();
  const Profile& profile = mover.profile();
  const Vec3d centre = ref[&Block::previous_feet] + Vec3d{0, 0, mover.half_height()};
  const std::uint32_t index = ref[&Block::handle].index;
  CrowdGrid::Found found;
  const std::size_t candidates =
      grid.empty() ? 0 : grid.search(centre, radius, mover.half_height() + rise, index, found);
  count_ = 0;
  for (std::size_t i = 0; i < candidates; ++i) {
    const Neighbour& other = grid[found[i]];
    const Vec3f offset{static_cast<float>(other.x - centre.x), static_cast<float>(other.y - centre.y), 0};
    const float distance = sqrt(square(offset.x) + square(offset.y));
    const float radii = profile.radius + other.profile->radius;
    const float between_axes = abs(static_cast<float>(other.z - centre.z)) -
                               (mover.half_height() + other.half_height - radii) - rise;
    others_[count_] = {&other, offset, distance,
                       between_axes > 0 ? sqrt(max(square(radii) - square(between_axes), 0.0F)) : radii};
    const bool is_hidden = other.profile != &profile
                               ? ignores(profile, *other.profile) || ignores(*other.profile, profile)
                               : ignores(profile, profile);
    count_ += static_cast<std::size_t>(other.character.index != index) &
              static_cast<std::size_t>(distance <= radius) &
              static_cast<std::size_t>(between_axes < radii && !is_hidden);
  }
}

void Neighbours::raise_fence(const Mover& mover, float travel, Fence& fence) const {
  const float seconds = mover.workspace().seconds;
  Vec3f push{};
  for (const auto& [who, offset, distance, clearance] : all()) {
    if (distance - clearance >= 2 * travel || !who->profile->def.collide_characters) continue;
    const Vec3f toward = distance > kSameSpot
                             ? offset * (1 / distance)
                             : way_between(mover.ref()[&Block::handle].index, who->character.index);
    const float share = share_of(mover.profile(), *who);
    const float gap = distance - clearance;
    const float shove = max(1 - 2 * share, 0.0F) * kShoveSpeed * seconds;
    fence.add({toward, max(gap > 0 && who->yields ? gap / 2 + shove : gap + shove, 0.0F), who->character});
    if (gap < -kTolerableOverlap) push += toward * (gap * share);
  }
  if (push == Vec3f{}) return;
  // With overlaps on several sides, each one's full push would overshoot.
  constexpr float kRelaxation = 0.9F;
  push = cap(push * kRelaxation, min(kFastestNudge * seconds, mover.radius() / 2));
  fence.nudge = push * (1 / seconds);
  fence.start += widen(push);
  fence.guards_ledges = true;
}

Vec3f Neighbours::room_asked_for() const {
  constexpr float kPressingGap = 30;  // cm
  constexpr float kPassedOn = 0.6F;
  constexpr float kLeastAsked = 10;  // cm/s
  Vec3f asked{};
  float strongest = 0;
  for (const auto& [who, offset, distance, clearance] : all()) {
    if (distance - clearance > kPressingGap || !is_held_up(*who)) continue;
    const float pressing = -dot(unit(offset), Vec3f{who->wish_x, who->wish_y, 0});
    if (pressing > kLeastAsked) asked -= unit(offset) * pressing;
    strongest = max(strongest, pressing);
  }
  return cap(asked, strongest) * kPassedOn;
}

float Neighbours::brief(const Mover& mover, const Vec3f& wish, float sight, Avoiders& avoiders,
                        std::size_t slot) const {
  constexpr float kPersonalSpace = 1;  // cm
  const bool queues = mover.profile().def.time_gap > 0;
  // A key is a distance with its last eight bits given up to say whose it is. It takes its place among the
  // least with no branch.
  constexpr std::uint32_t kNoKey = 0x7F000000;
  std::array<float, Avoiders::kNeighbours> least{};
  least.fill(std::bit_cast<float>(kNoKey));
  for (std::uint32_t i = 0; i < count_; ++i) {
    const auto key = std::bit_cast<float>(
        others_[i].distance <= sight ? (std::bit_cast<std::uint32_t>(others_[i].distance) & ~0xFFU) | i
                                     : kNoKey);
    for (std::size_t k = least.size() - 1; k > 0; --k) least[k] = max(least[k - 1], min(least[k], key));
    least[0] = min(least[0], key);
  }
  const auto nearest = std::bit_cast<std::array<std::uint32_t, Avoiders::kNeighbours>>(least);

  for (std::size_t k = 0; k < Avoiders::kNeighbours; ++k) {
    Avoiders::Neighbour& to = avoiders.neighbours[k];
    static constexpr Neighbour kNobody{};
    const bool exists = nearest[k] != kNoKey;
    const auto [who, offset, distance, clearance] =
        exists ? others_[nearest[k] & 0xFFU] : Other{&kNobody, {1, 0, 0}, 1, 0};
    to.offset.x[slot] = offset.x;
    to.offset.y[slot] = offset.y;
    to.velocity.x[slot] = who->velocity_x;
    to.velocity.y[slot] = who->velocity_y;
    to.clearance[slot] = clearance + kPersonalSpace;
    to.share[slot] = !exists ? 0 : who->profile->def.avoidance ? share_of(mover.profile(), *who) : 1;
    to.opposes[slot] = static_cast<float>(is_in_the_way(*who, wish, queues));
  }
  const std::uint32_t last = nearest[Avoiders::kNeighbours - 1];
  return last == kNoKey ? 1.15F * sight : 1.05F * others_[last & 0xFFU].distance;
}

}  // namespace throng::engine
