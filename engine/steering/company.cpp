#include "engine/steering/company.h"

#include "engine/navigation/path.h"

namespace throng::engine {
namespace {

// In radii.
constexpr float kCompany = 6;      // as far apart as they walk at ease
constexpr float kStraggling = 16;  // a lead at which it would stop for the last
constexpr double kOutOfTouch = 80;

// It never quite stops, so one who is stuck cannot keep the rest in a doorway.
float lingering_of(const Traveller& traveller, const Parties::Party& party) {
  constexpr float kLeastShare = 0.2F;
  const Steering& steering = traveller.steering;
  // A way may be long for its crowds, or out of date.
  const float lead = min(party.last.way - steering.way_left[traveller.row] - steering.handicap[traveller.row],
                         length(narrow(party.last.feet - traveller.feet()))) /
                     traveller.profile.radius;
  const float speed = party.least_speed * max((kStraggling - lead) / (kStraggling - kCompany), kLeastShare);
  return clamp(1 - speed / max(free_speed_of(traveller.block, traveller.row), kTiny), 0.0F, 1.0F);
}

}  // namespace

void keep_company(const Traveller& traveller, const Parties::Party& party) {
  Steering& steering = traveller.steering;
  const std::size_t row = traveller.row;
  if (steering.leg[row] == Vec3f{} || steering.travel[row] != THRONG_TRAVEL_WALK) return;
  steering.lingering[row] = lingering_of(traveller, party);

  const double radius = traveller.profile.radius;
  const Vec3d leg = widen(party.leader.leg);
  const Vec3d to_leader = party.leader.feet - traveller.feet();
  const bool strays =
      length(reject(flat(to_leader), leg)) > kCompany / 2 * radius || dot(leg, widen(steering.leg[row])) < 0;
  if (!strays || party.leader.route != steering.route[row] || steering.way_left[row] < kStraggling * radius ||
      length(to_leader) < kCompany * radius || length(to_leader) > kOutOfTouch * radius)
    return;
  const std::optional<NavPlace> here = traveller.locate();
  for (const double ahead : {2.0 * kCompany, 0.0}) {
    const Vec3d aim = party.leader.feet + leg * (ahead * radius);
    if (!here || !is_plain_walk(traveller.mesh, *here, aim)) continue;
    traveller.head_for(aim, false);
    steering.hindrance[row] |= kMetSomeone;
    if (!traveller.journey().is_on_field) traveller.want_path(false);
    return;
  }
}

}  // namespace throng::engine
