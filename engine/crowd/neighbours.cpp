#include "engine/crowd/neighbours.h"

#include <algorithm>

namespace throng::engine {
namespace {

// Whoever overlaps more than this many, not counting the much smaller, is buried. A kept list is too short to
// show that, or to be cut, so those who have one need neither test.
constexpr std::size_t kMostOverlaps = KeptLists::kMost;
static_assert(KeptLists::kMost <= NeighbourList::kMost);

// Everyone within two gaps of a character, by the exact test. Whether there are too many, or it is buried,
// does not depend on the order in which they are found.
struct Census {
  std::uint32_t places[NeighbourList::kMost];
  std::size_t count = 0, overlaps = 0;

  // With `counts_all`, too many is no reason to stop.
  void take(const Crowd& crowd, std::uint32_t place, float across, float up, bool counts_all) {
    const PublishedRow& own = crowd.rows()[place];
    count = overlaps = 0;
    crowd.search(crowd.surroundings_of(place, across, up), [&](std::span<const std::uint32_t> found) {
      for (const std::uint32_t candidate : found) {
        const PublishedRow& other = crowd.rows()[candidate];
        const Separation separation(own.capsule, other.capsule);
        if (!separation.is_within(across, up) || candidate == place || !own.notices(other)) continue;
        if (count < NeighbourList::kMost) places[count] = candidate;
        ++count;
        if (separation.is_within(0, 0) && min(own.role, other.role) >= kCollides &&
            2 * other.capsule.radius >= own.capsule.radius)
          ++overlaps;
      }
      return !is_buried() && (counts_all || !has_too_many());
    });
  }

  [[nodiscard]] bool is_buried() const { return overlaps > kMostOverlaps; }
  [[nodiscard]] bool has_too_many() const { return count > NeighbourList::kMost; }
};

void pad_lists(const Reach& reach, std::size_t first, std::size_t end, NeighbourList& list) {
  const auto longest = static_cast<std::size_t>(*std::max_element(list.count + first, list.count + end));
  for (std::size_t row = first; row < first + simd::kMaxLanes; ++row) {
    for (auto slot = row < end ? static_cast<std::size_t>(list.count[row]) : 0; slot < longest; ++slot)
      list.places[slot][row] = reach.place[row];
  }
}

}  // namespace

bool NeighbourSearch::renew(const Reach& reach, std::size_t count, KeptLists& kept) {
  const RowSet outdated = crowd_.kernels().find_outdated(reach, kept, count);
  unlisted_ = {};
  outdated.for_each([&](std::size_t row) {
    if (crowd_.has_shortcuts() && renew_list(reach, row, kept)) return;
    unlisted_.add(row);
    kept.outdate(row);
    kept.count[row] = 0;
  });
  return !outdated.empty();
}

// False if it would be too long to keep.
bool NeighbourSearch::renew_list(const Reach& reach, std::size_t row, KeptLists& kept) const {
  constexpr float kHeadroom = 1.125F;  // a reach changes a little from tick to tick
  const float up = max(reach.contact[row], 0.0F) * kHeadroom;
  const float across = max(reach.sight[row] * kHeadroom, up);
  if (across > KeptLists::kLongestReach) return false;

  const std::uint32_t place = reach.place[row];
  const PublishedRow* rows = crowd_.rows();
  std::uint32_t nominees[KeptLists::kMost + Found::kRoom + 2 * simd::kMaxLanes];
  std::size_t count = 0;
  const bool has_layers = crowd_.has_layers();
  float largest = 0;
  const Cylinder around = crowd_.surroundings_of(place, across, up);
  const bool fits = crowd_.search(
      around,
      [&](std::span<const std::uint32_t> found) {
        for (const std::uint32_t other : found) {
          nominees[count] = other;
          count += static_cast<std::size_t>(other != place) &
                   static_cast<std::size_t>(!has_layers || rows[place].notices(rows[other]));
        }
        return count <= KeptLists::kMost;
      },
      &largest);
  if (!fits) return false;
  try {
    if (count * kBlockRows > kept.places.size()) {
      kept.places.reserve((count + 1) * kBlockRows);
      kept.places.resize((count + 1) * kBlockRows, place);
    }
  } catch (const std::bad_alloc&) {
    return false;
  }

  if (count > 0) crowd_.kernels().put_in_order(rows, nominees, count, &kept.places[row]);
  for (const std::uint32_t other : std::span(nominees, count))
    kept.adjacent.set(other / kBlockRows % kept.adjacent.size());
  kept.count[row] = static_cast<float>(count);
  kept.radii[row] =
      rows[place].capsule.radius + largest + rounding_near(around.centre.level(), around.radius + largest);
  kept.widest_across = max(kept.widest_across, kept.across[row] = across);
  kept.widest_up = max(kept.widest_up, kept.up[row] = up);
  return true;
}

void NeighbourSearch::find(const Reach& reach, std::size_t count, const KeptLists& kept,
                           Neighbours& neighbours) const {
  neighbours.hemmed_in = neighbours.buried = {};
  crowd_.kernels().sift_nominees(crowd_.axes(), reach, kept, kept.places.data(), count, neighbours);
  if (unlisted_.empty()) return;
  unlisted_.for_each([&](std::size_t row) { find_without_list(reach, row, neighbours); });
  for (std::size_t first = 0; first < count; first += simd::kMaxLanes) {
    for (NeighbourList* list : {&neighbours.close, &neighbours.seen})
      pad_lists(reach, first, std::min(first + simd::kMaxLanes, count), *list);
  }
}

// No list is ever cut. With too many in reach, the reach is halved until they fit, and the character is kept
// to what it then knows.
void NeighbourSearch::find_without_list(const Reach& reach, std::size_t row, Neighbours& neighbours) const {
  constexpr float kLeastRange = 0.1F;  // cm
  const std::uint32_t place = reach.place[row];
  const PublishedRow* rows = crowd_.rows();
  const float up = max(reach.contact[row], 0.0F);
  float range = max(reach.sight[row], up);
  Census census;
  for (;; range = range > kLeastRange ? range / 2 : 0) {
    census.take(crowd_, place, range, min(up, range), range == 0);
    if (census.is_buried() || !census.has_too_many() || range == 0) break;
  }
  if (census.is_buried()) neighbours.buried.add(row);
  if (census.is_buried() || census.has_too_many()) {
    range = 0;
    census.count = 0;
  }
  if (range < reach.contact[row]) neighbours.hemmed_in.add(row);
  neighbours.range[row] = range;

  const std::span places(census.places, census.count);
  std::ranges::sort(places, {}, [&](std::uint32_t other) { return rows[other].id; });
  const auto fill = [&](NeighbourList& list, float across, float above) {
    std::size_t count = 0;
    for (const std::uint32_t other : places) {
      if (Separation(rows[place].capsule, rows[other].capsule).is_within(across, above))
        list.places[count++][row] = other;
    }
    list.count[row] = static_cast<float>(count);
  };
  fill(neighbours.close, reach.contact[row], reach.contact[row]);
  fill(neighbours.seen, reach.sight[row], 0);
}

}  // namespace throng::engine
