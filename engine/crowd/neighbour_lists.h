// The inputs and outputs of the Neighbours stage. A character's place is the number of its published row.
#pragma once

#include <bitset>
#include <utility>
#include <vector>

#include "engine/state/row_set.h"

namespace throng::engine {

// A gap within which there is nobody.
inline constexpr float kNoReach = -1e9F;

// A speed may pass its limit by this factor.
inline constexpr float kOverLimit = 1.01F;

// How far (cm) each character of a block must know of others in this tick.
struct alignas(64) Reach {
  Column<std::uint32_t> place;  // its own
  Column<float> contact;        // from its capsule: twice the most that it can travel
  Column<float> rise;           // how far it may rise or fall through the air
  Column<float> sight;          // from its axis, on its own storey, to steer by
  RowSet wants_nearest, wants_all_seen;
  RowSet active, airborne;  // of those who take part in the tick
  bool is_idle;             // nobody has a velocity, or is asked for one

  // By place, how fast (cm/s) the others expect each to walk at most; and no less than the greatest of those.
  const float* paces;
  float fastest_pace;
  float seconds;

  template <class T>
  [[nodiscard]] THRONG_INLINE T at(T pace) const {
    return pace * T(kOverLimit) * T(2 * seconds);
  }
};

// For each character, in order of id. A column holds everyone's first neighbour, the next everyone's second.
// Past its count, a list repeats some valid place for as long as any other in its group of lanes goes on.
struct alignas(64) NeighbourList {
  static constexpr std::size_t kMost = 256;

  Column<std::uint16_t> count;
  Column<std::uint32_t> places[kMost];
};

// Those in sight, nearest first.
struct alignas(64) Nearest {
  static constexpr std::size_t kCount = 6;
  static constexpr float kNobody = 0x1p100F;

  Column<float> distance_squared[kCount];  // or kNobody
  Column<std::uint32_t> places[kCount];
};

struct Neighbours {
  NeighbourList close;  // everyone within `contact`, and a few more whom the exact test drops
  NeighbourList seen;
  Nearest nearest;

  // Those with too many in reach, and the smaller gap (cm) within which they know of everyone.
  RowSet hemmed_in;
  Column<float> range;
  // Deep in a heap. Their range is 0, and they know of nobody.
  RowSet buried;
};

// For each character, at least everyone in reach, in order of id.
struct Nominations {
  const std::uint32_t* places;  // kBlockRows for each column
  const std::uint16_t* count;
  const float* radii;  // no less than its own radius and any nominee's, with room for rounding
};

// A block's lists of everyone who could come within reach before the grid next loses track of anybody, as in
// molecular dynamics (Verlet, 1967). They only nominate, so when they were made changes no result.
struct KeptLists {
  static constexpr std::size_t kMost = 64;
  static constexpr float kLongestReach = 1000;  // cm

  Column<float> contact, sight;  // the reach for which each is whole
  float widest_contact, widest_sight;
  // As in Nominations.
  std::vector<std::uint32_t> places;
  Column<std::uint16_t> count;
  Column<float> radii;

  // Blocks, by their numbers' last bits.
  using Blocks = std::bitset<1024>;
  // Those that the lists name, and the block's own. Only a block that rests needs them.
  const Blocks& adjacent_blocks(std::size_t own) {
    if (std::exchange(has_adjacent, true)) return adjacent;
    adjacent.reset().set(own % adjacent.size());
    for (const std::uint32_t place : places) adjacent.set(place / kBlockRows % adjacent.size());
    return adjacent;
  }
  Blocks adjacent;
  bool has_adjacent;

  // In its last tick these were active, and the crowd had no effect on them.
  bool rests;
  RowSet resting;
  std::uint64_t mesh_revision;
  // In so many ticks running it also ended motionless and as it began. After two, its rows are as they were.
  std::uint32_t still_ticks;

  void outdate(std::size_t row) { contact[row] = sight[row] = kNoReach; }
  void outdate_all() {
    for (std::size_t row = 0; row < std::size(contact); ++row) outdate(row);
    widest_contact = widest_sight = 0;
    places.clear();
    has_adjacent = rests = false;
  }
};

}  // namespace throng::engine
