// How a character's journey is going.
#pragma once

#include <cstdint>
#include <string_view>

#include "tools/names.h"

namespace throng::tools {

// The engine's causes come after the last, in their own order.
enum class Progress : std::uint8_t {
  kNoGoal,
  kOnItsWay,
  kNotSetOff,
  kAtWaypoint,
  kFollowing,
  kArrived,
  // From here on it cannot arrive.
  kInsideLevel,
  kNoExitOpen,
};

inline constexpr auto kProgressNames =
    words("no goal", "on its way", "not yet set off", "waiting at a waypoint", "following", "arrived",
          "stuck inside the level", "none of its exits is open");

inline constexpr auto kFirstTrouble = static_cast<std::size_t>(Progress::kInsideLevel);
inline constexpr std::size_t kProgressCount = kProgressNames.size() + kCauseNames.size() - 1;

constexpr bool is_trouble(Progress progress) { return progress >= Progress::kInsideLevel; }

// `cause` is a throng_cause, and not none.
constexpr Progress progress_for(std::size_t cause) {
  return static_cast<Progress>(kProgressNames.size() - 1 + cause);
}

constexpr std::string_view progress_name(std::size_t number) {
  return number < kProgressNames.size() ? kProgressNames[number]
                                        : kCauseNames[number + 1 - kProgressNames.size()];
}

}  // namespace throng::tools
