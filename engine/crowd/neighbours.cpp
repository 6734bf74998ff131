#include "engine/crowd/neighbours.h"

#include <algorithm>

namespace throng::engine {
namespace {

// Whoever overlaps more than this many, not counting the much smaller, is buried. A kept list is too short to
// show that, or to need cutting, so those who have one need neither test.
constexpr std::size_t kMostOverlaps = KeptLists::kMost;
static_assert(KeptLists::kMost <= NeighbourList::kMost);

// Everyone in reach of a character, by the exact test. Whether there are too many, or it is buried, does not
// depend on the order in which they are found.
struct Census {
  std::size_t count = 0, overlaps = 0;

  // With no reach at all, too many is no reason to stop.
  Census(const Crowd& crowd, std::uint32_t place, float contact, float sight, std::uint32_t* places) {
    const PublishedRow& own = crowd.rows()[place];
    const float rounding = rounding_near(own.rough_feet(), sight + own.standing_height);
    const float padded_sight = sight > 0 ? sight + rounding : 0;
    const bool counts_all = max(contact, sight) <= 0;
    crowd.search(crowd.surroundings_of(place, contact, sight), [&](std::span<const std::uint32_t> found) {
      for (const std::uint32_t candidate : found) {
        const PublishedRow& other = crowd.rows()[candidate];
        const Separation separation(own.capsule, other.capsule);
        const bool may_be_seen =
            length_squared(separation.offset) < square(padded_sight) && separation.vertical_gap < rounding;
        const bool collides = min(own.role, other.role) >= kCollides;
        if (!(may_be_seen || (collides && separation.is_within(contact))) || candidate == place ||
            !own.notices(other))
          continue;
        if (count < NeighbourList::kMost) places[count] = candidate;
        ++count;
        if (collides && separation.is_within(0) && 2 * other.capsule.radius >= own.capsule.radius) ++overlaps;
      }
      return !is_buried() && (counts_all || !has_too_many());
    });
  }

  [[nodiscard]] bool is_buried() const { return overlaps > kMostOverlaps; }
  [[nodiscard]] bool has_too_many() const { return count > NeighbourList::kMost; }
};

}  // namespace

bool NeighbourSearch::renew(const Reach& reach, std::size_t count, KeptLists& kept) {
  const RowSet outdated = crowd_.kernels().find_outdated(reach, kept, count);
  unlisted_ = {};
  outdated.for_each([&](std::size_t row) {
    if (crowd_.has_shortcuts() && renew_list(reach, row, kept)) return;
    unlisted_.add(row);
    kept.outdate(row);
  });
  return !outdated.empty();
}

// False if it would be too long to keep.
bool NeighbourSearch::renew_list(const Reach& reach, std::size_t row, KeptLists& kept) const {
  constexpr float kHeadroom = 1.0625F;  // a reach changes a little from tick to tick
  const float contact = max(reach.contact[row], 0.0F) * kHeadroom;
  const float sight = max(reach.sight[row], 0.0F) * kHeadroom;
  if (max(contact, sight) > KeptLists::kLongestReach) return false;

  const std::uint32_t place = reach.place[row];
  const PublishedRow* rows = crowd_.rows();
  const Cylinder around = crowd_.surroundings_of(place, contact, sight);
  std::uint32_t nominees[KeptLists::kMost + Found::kRoom + 2 * simd::kMaxLanes];
  std::size_t count = 0;
  float largest = 0;
  const auto nominate = [&](std::span<const std::uint32_t> found) {
    std::size_t end = count;
    const auto take_if = [&](auto is_wanted) {
      for (const std::uint32_t other : found) {
        nominees[end] = other;
        end += is_wanted(other) ? 1 : 0;
      }
    };
    if (crowd_.has_layers()) {
      take_if([&](std::uint32_t other) { return other != place && rows[place].notices(rows[other]); });
    } else {
      take_if([place](std::uint32_t other) { return other != place; });
    }
    return (count = end) <= KeptLists::kMost;
  };
  if (!crowd_.search(around, nominate, &largest)) return false;
  try {
    if (count * kBlockRows > kept.places.size()) {
      kept.places.reserve(count * kBlockRows);
      kept.places.resize(count * kBlockRows, place);
    }
  } catch (const std::bad_alloc&) {
    return false;
  }

  if (count > 0) crowd_.kernels().put_in_order(rows, nominees, count, &kept.places[row]);
  kept.has_adjacent = false;
  kept.count[row] = static_cast<std::uint16_t>(count);
  kept.radii[row] =
      rows[place].capsule.radius + largest + rounding_near(around.centre.level(), around.radius + largest);
  kept.widest_contact = max(kept.widest_contact, kept.contact[row] = contact);
  kept.widest_sight = max(kept.widest_sight, kept.sight[row] = sight);
  return true;
}

void NeighbourSearch::find(const Reach& reach, std::size_t count, const KeptLists& kept,
                           Neighbours& neighbours, simd::Prefetcher& prefetcher) {
  neighbours.hemmed_in = neighbours.buried = {};
  if (unlisted_.empty())
    return crowd_.kernels().sift_nominees(crowd_.outlines(), reach,
                                          {kept.places.data(), kept.count, kept.radii}, count, neighbours,
                                          prefetcher);

  std::ranges::copy(kept.count, counts_);
  std::ranges::copy(kept.radii, radii_);
  std::uint32_t* end = std::ranges::copy(kept.places, places_).out;
  unlisted_.for_each([&](std::size_t row) {
    std::uint32_t found[NeighbourList::kMost];
    const std::size_t nominees = nominate_afresh(reach, row, found, neighbours);
    while (end < places_ + nominees * kBlockRows) end = std::fill_n(end, kBlockRows, reach.place[row]);
    for (std::size_t slot = 0; slot < nominees; ++slot) places_[slot * kBlockRows + row] = found[slot];
    counts_[row] = static_cast<std::uint16_t>(nominees);
    radii_[row] = 4 * THRONG_MAX_SIZE;
  });
  crowd_.kernels().sift_nominees(crowd_.outlines(), reach, {places_, counts_, radii_}, count, neighbours,
                                 prefetcher);
}

// No list is ever cut. With too many in reach, the reach is halved until they fit, and the character is kept
// to what it then knows.
std::size_t NeighbourSearch::nominate_afresh(const Reach& reach, std::size_t row, std::uint32_t* places,
                                             Neighbours& neighbours) const {
  constexpr float kLeastRange = 0.1F;  // cm
  const float contact = max(reach.contact[row], 0.0F);
  float range = max(reach.sight[row], contact);
  std::size_t count = 0;
  for (;; range = range > kLeastRange ? range / 2 : 0) {
    const Census census(crowd_, reach.place[row], min(contact, range), clamp(reach.sight[row], 0.0F, range),
                        places);
    if (census.is_buried()) {
      neighbours.buried.add(row);
      range = 0;
    } else if (!census.has_too_many()) {
      count = census.count;
      break;
    }
    if (range == 0) break;
  }
  if (range < reach.contact[row]) neighbours.hemmed_in.add(row);
  neighbours.range[row] = range;
  std::ranges::sort(places, places + count, {}, [&](std::uint32_t other) { return crowd_.rows()[other].id; });
  return count;
}

}  // namespace throng::engine
