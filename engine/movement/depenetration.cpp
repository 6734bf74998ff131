#include "engine/movement/depenetration.h"

#include <array>

#include "engine/movement/ejection.h"
#include "engine/movement/planes.h"
#include "simd/angles.h"

namespace throng::engine {
namespace {

constexpr float kPushMargin = 0.125F;  // cm of clearance that a push aims for

constexpr std::size_t kMaxContacts = 12;

// The search for room, when pushing fails: distances in radii, each in eight headings at three climbs, and
// straight up.
constexpr std::array kSearchDistances{0.25F, 0.5F, 1.0F, 1.5F, 2.0F, 3.0F, 4.5F, 7.0F};
constexpr std::array kSearchClimbs{0.0F, 0.25F, 1.0F};
constexpr int kSearchHeadings = 8;

Query overlap_at(const Mover& mover, const Vec3f& push) {
  return mover.query(mover.origin() + widen(push), mover.capsule(), {});
}

// It starts a little way along, so that a triangle through the centre itself does not count as crossed.
Query path_of_centre(const Mover& mover, const Vec3f& push) {
  const Vec3f lead = cap(push, collision::kOverlapDepth);
  return mover.query(mover.origin() + widen(kUp * (mover.capsule().axis / 2) + lead), {0, 0}, push - lead);
}

Task<bool> is_reachable_room(const Mover& mover, Vec3f push) {
  const Contact overlap = co_await mover.ask(overlap_at(mover, push));
  if (overlap.blocked()) co_return false;
  const Contact crossing = co_await mover.ask(path_of_centre(mover, push));
  co_return !crossing.blocked();
}

// Headings count from the contact's own, so that turning the scene turns the answer.
Task<std::optional<Vec3f>> search_for_room(const Mover& mover, Vec3f way_out) {
  const float first_heading = heading_of(way_out);
  constexpr int kWays = kSearchHeadings * static_cast<int>(kSearchClimbs.size());
  for (const float radii : kSearchDistances) {
    for (int way = 0; way <= kWays; ++way) {
      Vec3f direction = kUp;
      if (way < kWays) {
        const float heading =
            first_heading + static_cast<float>(way % kSearchHeadings) * (360.0F / kSearchHeadings);
        direction = unit(direction_of(heading) +
                         kUp * kSearchClimbs[static_cast<std::size_t>(way / kSearchHeadings)]);
      }
      const Vec3f push = direction * min(radii * mover.radius(), mover.profile().def.max_depenetration);
      const bool found = co_await is_reachable_room(mover, push);
      if (found) co_return push;
    }
  }
  co_return std::nullopt;
}

}  // namespace

Task<std::optional<Vec3f>> push_out(const Mover& mover, Contact overlap) {
  Overlaps overlaps;
  Vec3f push{};
  for (std::size_t count = 1; count <= kMaxContacts; ++count) {
    overlaps.add(overlap.normal, overlap.depth + dot(push, overlap.normal));
    collision::Solution<Vec3, float> found = overlaps.push(kPushMargin);
    // A tight gap has no room for the full margin.
    if (!found.is_feasible || count > kMaxContacts / 2) found = overlaps.push(collision::kOverlapDepth);

    push = found.point;
    if (!found.is_feasible || length(push) > mover.profile().def.max_depenetration) break;
    overlap = co_await mover.ask(overlap_at(mover, push));
    if (overlap.blocked()) continue;
    const Contact crossing = co_await mover.ask(path_of_centre(mover, push));
    if (crossing.blocked()) break;
    co_return push;
  }
  co_return std::nullopt;
}

Task<bool> depenetrate(const Mover& mover) {
  bool is_free = true;
  if (is_in_solid(mover)) {
    is_free = co_await eject(mover);
  } else {
    const Contact overlap = co_await mover.ask(overlap_at(mover, {}));
    if (!overlap.blocked()) co_return true;
    std::optional<Vec3f> push = co_await push_out(mover, overlap);
    if (!push) push = co_await search_for_room(mover, overlap.normal);
    if (push) mover.move_by(*push);
    is_free = push.has_value();
  }
  if (!is_free) {
    mover.placement() = Placement::kStuck;
    mover.set_velocity({});
  }
  co_return is_free;
}

}  // namespace throng::engine
