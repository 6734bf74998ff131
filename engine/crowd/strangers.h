// Those beyond a character's reach. They matter only when it changes height or outruns its reach, so it looks
// for them then, and not in every tick.
#pragma once

#include <optional>

#include "engine/crowd/neighbour_lists.h"

namespace throng::engine {

class Crowd;

// Of one block, in one tick.
struct Strangers {
  const Crowd* crowd;  // null if nobody collides
  const Reach* reach;
  const Neighbours* neighbours;

  // Whether a character that has gone so far (cm) over the ground could have met one.
  [[nodiscard]] bool may_be_met(std::size_t row, float travel) const {
    return crowd != nullptr && 2 * travel > reach->contact[row] && reach->contact[row] > 0 &&
           !neighbours->hemmed_in.has(row);
  }

  // Half the height (cm) to the nearest who is faster, and so could come to pass over or under it.
  [[nodiscard]] float most_climb(std::size_t row) const;

  // On steep stairs a walker climbs faster than it walks. Whether so much (cm) is over half the height to one
  // who could come to pass over or under it.
  [[nodiscard]] bool forbid_steep_climb(std::size_t row, float climb) const;

  struct Meeting {
    std::uint32_t other;  // a place
    Vec3f toward;
    float t;
  };
  // The first plane in a move by `delta` that follows one by `moved`. It is where it would be, were they
  // neighbours. One that the move nears by no more than `grazing` (cm) does not count.
  [[nodiscard]] std::optional<Meeting> first_met(std::size_t row, const Vec3f& moved, const Vec3f& delta,
                                                 float grazing) const;
};

}  // namespace throng::engine
