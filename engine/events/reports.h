// What the stages tell the host about the characters of one block.
#pragma once

#include "engine/state/block.h"
#include "jobs/list.h"
#include "simd/vector2.h"

namespace throng::engine {

// A walker's impact on another character. Crowds are full of them, so each becomes an event only on demand.
struct Jostle {
  throng_character character, other;
  Vec3d feet;
  Vec2<float> toward, velocity;
  float radius, half_height;
  float seconds;                // of the move
  std::uint32_t events_before;  // in its block
};

struct alignas(64) Reports {
  jobs::List<throng_event> events;
  jobs::List<Jostle> jostles;
  std::uint32_t muted_events = 0;  // of the world

  [[nodiscard]] bool mutes(const Profile& profile, throng_event_kind kind) const {
    constexpr std::uint32_t kAlwaysHeard = 1U << THRONG_EVENT_EMITTED | 1U << THRONG_EVENT_REMOVED;
    return (((muted_events | profile.def.muted_events) & ~kAlwaysHeard) >> kind & 1U) != 0;
  }
};

// Null if `reports` is, or if the kind is muted and not `is_forced`. The event may be added to until the
// next.
throng_event* report(Reports* reports, const Block& block, std::size_t row, throng_event_kind kind,
                     bool is_forced = false);

}  // namespace throng::engine
