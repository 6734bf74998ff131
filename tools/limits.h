// What the command takes at most, beside the limits of throng.h.
#pragma once

#include <throng/throng.h>

#include <cstdint>
#include <string>

#include "simd/vector.h"

namespace throng::tools {

struct Limit {
  std::uint64_t most;
  const char* of;  // completes "the limit of 64 ..."
};

inline constexpr Limit kCharacterLimit{THRONG_MAX_CHARACTERS, "characters"};
inline constexpr Limit kTravelLimit{static_cast<std::uint64_t>(THRONG_MAX_SWEEP), "cm in a tick"};
inline constexpr Limit kGoalLimit{THRONG_MAX_GOALS, "goals"};
inline constexpr Limit kPartyLimit{1U << 24, "parties"};
inline constexpr Limit kPartySizeLimit{100, "in a party"};
inline constexpr Limit kTriangleLimit{THRONG_MAX_TRIANGLES, "triangles"};
inline constexpr Limit kVertexLimit{3 * kTriangleLimit.most, "vertices"};
inline constexpr Limit kPixelLimit{kTriangleLimit.most / 2, "pixels"};
// GEOS takes more than linear time over a floor plan.
inline constexpr Limit kPlanCornerLimit{100'000, "corners in a floor plan"};
inline constexpr Limit kDrawingEntityLimit{10'000'000, "entities in a drawing"};
inline constexpr Limit kStoreyLimit{1000, "storeys"};

inline constexpr Limit kJsonNestingLimit{64, "levels"};
inline constexpr Limit kWktNestingLimit{32, "levels"};
inline constexpr Limit kBlockNestingLimit{32, "levels"};

inline constexpr Limit kScenarioFileLimit{64ULL << 20, "bytes in a scenario"};
inline constexpr Limit kLevelFileLimit{2ULL << 30, "bytes in a level file"};
inline constexpr Limit kPlanFileLimit{16ULL << 20, "bytes in a floor plan"};
inline constexpr Limit kSpawnFileLimit{1ULL << 30, "bytes in a spawn file"};
inline constexpr Limit kSavedRunLimit{128ULL << 30, "bytes in a saved run"};
inline constexpr Limit kSavedBakeLimit{16ULL << 30, "bytes in a saved bake"};
// Its size shows only as it is read.
inline constexpr Limit kPipeLimit{128ULL << 20, "bytes from a pipe or a device"};

// Such as "past the limit of 64 levels".
std::string past(const Limit& limit);

// Refuses what is at `place` for having `count` of them.
void require_within(const Limit& limit, std::uint64_t count, const std::string& place);

// Of a point in centimetres. NaN is not.
inline bool is_within_coordinates(const Vec3d& point) {
  constexpr double kMost = THRONG_MAX_COORDINATE;
  return abs(point.x) <= kMost && abs(point.y) <= kMost && abs(point.z) <= kMost;
}
inline constexpr Limit kCoordinateLimit{static_cast<std::uint64_t>(THRONG_MAX_COORDINATE),
                                        "cm from the origin"};

}  // namespace throng::tools
