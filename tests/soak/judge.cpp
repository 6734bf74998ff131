#include "tests/soak/judge.h"

#include <algorithm>
#include <cmath>

namespace throng::soak {
namespace {

// A centre this near (cm) to a face is on neither side of it.
constexpr double kOnFace = 0.02;

bool is_unswept(const Sighting& seen) {
  return seen.mode == THRONG_MODE_NONE || seen.mode == THRONG_MODE_NAV_WALKING;
}

bool is_finite(const Sighting& seen) {
  return std::isfinite(length_squared(seen.feet) + length_squared(seen.velocity) + seen.yaw +
                       seen.half_height);
}

bool is_within(double span, const Vec3d& point, const Obstacle& obstacle) {
  const Vec3d offset = point - vector_of(obstacle.pose.position);
  return length_squared(offset) <= square(obstacle.solid.reach() + span) &&
         obstacle.solid.may_be_within(span, to_local(obstacle.pose, point));
}

// Whether the line goes through the solid even when it is moved `leeway` up, down, left or right.
bool is_well_through(const Segment& line, const Solid& solid, const Vec3d& up, double leeway) {
  const Vec3d side = unit(cross(line.to - line.from, up));
  return std::ranges::all_of(std::array{up, -up, side, -side}, [&](const Vec3d& way) {
    return solid.count_crossings({line.from + way * leeway, line.to + way * leeway}) > 0;
  });
}

}  // namespace

double Judge::depth_in(const Solid& solid, const throng_pose& pose, const Sighting& sighting) const {
  const double radius = profile_.radius;
  const Vec3d half_axis{0, 0, sighting.half_height - radius};
  const Segment axis{to_local(pose, sighting.centre() - half_axis),
                     to_local(pose, sighting.centre() + half_axis)};
  return radius - solid.distance_to(axis, radius);
}

bool Judge::is_clear_of_fixed_level(const Sighting& start) const {
  return std::ranges::none_of(level_, [&](const Obstacle& obstacle) {
    return !obstacle.is_moving && sees(obstacle) && depth_in(obstacle.solid, obstacle.pose, start) > 0;
  });
}

bool Judge::may_have_been_pushed(const Sighting& start) const {
  const auto is_near = [&](const Obstacle& obstacle) {
    const Vec3d place = vector_of(obstacle.pose.position);
    return obstacle.is_moving &&
           length(start.centre() - place) < obstacle.solid.reach() + 2 * start.half_height +
                                                length(place - vector_of(obstacle.last_pose.position));
  };
  return std::ranges::any_of(level_, is_near) || !is_clear_of_fixed_level(start);
}

bool Judge::is_in_path_of_body(const Sighting& start) const {
  return std::ranges::any_of(level_, [&](const Obstacle& obstacle) {
    const throng_pose& from = obstacle.last_pose;
    double turn = 0;
    for (std::size_t i = 0; i < 4; ++i) turn += square(obstacle.pose.rotation[i] - from.rotation[i]);
    // No point of it goes farther: a turn moves a unit vector by at most twice the change in its quaternion.
    const double travel = length(vector_of(obstacle.pose.position) - vector_of(from.position)) +
                          2 * sqrt(turn) * obstacle.solid.reach();
    if (travel == 0 || !sees(obstacle)) return false;
    const double reach = profile_.radius + travel + 2 * profile_.floor_gap + 1;
    const Vec3d half_axis{0, 0, start.half_height - profile_.radius};
    const Segment axis{to_local(from, start.centre() - half_axis),
                       to_local(from, start.centre() + half_axis)};
    return obstacle.solid.distance_to(axis, reach) < reach;
  });
}

// The engine's word is not enough: nothing may put one that starts clear of the fixed level into it.
bool Judge::may_be_stuck_in(const Journey& journey, const Obstacle& obstacle) const {
  if (is_unswept(journey.before) || is_unswept(journey.after)) return true;
  return obstacle.is_moving ? may_have_been_pushed(journey.before) : !is_clear_of_fixed_level(journey.before);
}

// How far from the straight line a character can stray with no event: over steps and hills, or along ledges.
// What it rose beyond its velocity, steps gave it, and a faller strays by no more.
double Judge::leeway(const Journey& journey) const {
  const Vec3d way = journey.after.feet - journey.before.feet;
  const double lifted = max(way.z - journey.after.velocity.z * journey.seconds, 0.0);
  if (journey.before.mode == THRONG_MODE_FALLING && journey.after.mode == THRONG_MODE_FALLING) return lifted;
  const bool walks = journey.before.mode == THRONG_MODE_WALKING || journey.after.mode == THRONG_MODE_WALKING;
  return walks ? profile_.step_height + length(way) : max(double{profile_.step_height}, lifted);
}

Finding Judge::of_overlap(const Journey& journey, const Obstacle& obstacle) const {
  const double depth = depth_in(obstacle.solid, obstacle.pose, journey.after);
  if (depth <= kDeepestAllowed) return {};
  if (journey.after.stuck != 0 && may_be_stuck_in(journey, obstacle)) return {Verdict::kStuck};
  if (is_unswept(journey.after)) return {Verdict::kUnswept};
  if (!journey.is_settled) return {Verdict::kNotYetStepped};
  if (obstacle.is_moving && journey.after.crushed != 0) return {Verdict::kCrushed};
  return {Verdict::kPenetration, std::to_string(depth) + " cm into"};
}

// The way between two sightings is unknown. But every way changes sides of a sealed body if the straight one
// does, and a character that met nothing took the straight one.
Finding Judge::of_crossing(const Journey& journey, const Obstacle& obstacle) const {
  const Segment line{to_local(obstacle.last_pose, journey.before.centre()),
                     to_local(obstacle.pose, journey.after.centre())};
  const std::size_t crossings = obstacle.solid.count_crossings(line);
  if (crossings == 0) return {};
  if (is_unswept(journey.before) || is_unswept(journey.after)) return {Verdict::kUnswept};
  // Moving bodies do not push the stuck.
  const bool is_stuck = journey.after.stuck != 0 || (obstacle.is_moving && journey.before.stuck != 0);
  if (is_stuck && may_be_stuck_in(journey, obstacle)) return {Verdict::kStuck};
  if (obstacle.is_moving && journey.was_crushed) return {Verdict::kCrushed};
  if (obstacle.solid.distance_to({line.from, line.from}, kOnFace) < kOnFace) return {Verdict::kPlacedOnFace};
  const bool is_sealed =
      obstacle.is_sealed && (!obstacle.ends_outside_room || is_within(0, journey.before.centre(), level_[0]));
  if (is_sealed && crossings % 2 == 1) return {Verdict::kTunnel, "to the other side of"};

  const bool went_straight = journey.is_straight && journey.before.half_height == journey.after.half_height &&
                             !may_have_been_pushed(journey.before);
  const Vec3d up = to_local(obstacle.pose, vector_of(obstacle.pose.position) + Vec3d{0, 0, 1});
  if (went_straight && is_well_through(line, obstacle.solid, up, leeway(journey)))
    return {Verdict::kTunnel, "straight through"};
  return {Verdict::kMayHaveGoneRound};
}

Finding Judge::of(const Journey& journey) const {
  if (!is_finite(journey.after)) return {Verdict::kNotFinite, "in its pose or velocity"};
  const double span = journey.after.half_height + length(journey.after.centre() - journey.before.centre());
  Finding worst;
  for (const Obstacle& obstacle : level_) {
    if (!sees(obstacle) || !(obstacle.is_moving || is_within(span, journey.after.centre(), obstacle)))
      continue;
    for (const Finding& finding : {of_overlap(journey, obstacle), of_crossing(journey, obstacle)}) {
      if (is_fault(finding.verdict)) {
        return {finding.verdict, finding.detail + (obstacle.is_moving ? " moving body " : " fixed body ") +
                                     std::to_string(&obstacle - level_.data())};
      }
      if (worst.verdict == Verdict::kSound) worst.verdict = finding.verdict;
    }
  }
  return worst;
}

double Judge::slope() const { return sqrt(1 - square(double{profile_.walkable_z})) / profile_.walkable_z; }

double Judge::depth_in_level(const Sighting& sighting) const {
  double deepest = 0;
  for (const Obstacle& obstacle : level_) {
    if (sees(obstacle)) deepest = max(deepest, depth_in(obstacle.solid, obstacle.pose, sighting));
  }
  return deepest;
}

// Draws the capsule along the ground, to the end of the way and on to the top of any steep rise that it is
// then on. Such a rise is a step only while the capsule touches it no higher than step_height.
bool Judge::meets_bank(const Sighting& now, const Vec3d& way) const {
  constexpr int kSamples = 16;
  constexpr double kFine = 0.01;  // cm
  constexpr double kSureShare =
      0.9;  // of the walkable slope; these samples cannot tell a steeper one from it
  const Vec3d stride = flat(way) * (1.0 / kSamples);
  const double highest = now.feet.z + profile_.step_height;
  Sighting there = now;
  const auto depth_lower_by = [&](double drop) {
    Sighting lowered = there;
    lowered.feet.z -= drop;
    return depth_in_level(lowered);
  };
  for (int i = 1;; ++i) {
    there.feet += stride;
    const bool is_steep = depth_lower_by(0) > 0 && depth_lower_by(-kSureShare * slope() * length(stride)) > 0;
    if (!is_steep && i >= kSamples) return false;
    while (depth_lower_by(kFine) == 0 && there.feet.z > now.feet.z - profile_.step_height)
      there.feet.z -= kFine;
    while (depth_lower_by(0) > 0 && there.feet.z < highest) there.feet.z += kFine;
    if (!is_steep) continue;
    // Lowering a sphere deepens its contact by the Z of the normal.
    const double normal_z = (depth_lower_by(2 * kFine) - depth_lower_by(kFine)) / kFine;
    if (there.feet.z + profile_.radius * (1 - normal_z) > highest) return true;
  }
}

bool Judge::could_walk_back(const Sighting& now, const Vec3d& feet) const {
  constexpr int kSamples = 64;
  constexpr double kBand = 0.5;  // cm; the width of the band in which a walker hovers
  const Vec3d way = feet - now.feet;
  // Its hover may be all that keeps the line clear of a slope that is too steep.
  const double walkable_rise = max(slope() * length(flat(way)) - profile_.floor_gap, 0.0);
  if (way.z > min(double{profile_.step_height}, walkable_rise) + kBand) return false;
  // A sweep stops a skin short of everything, so a gap that the bare capsule only just fits is shut.
  constexpr float kHalfSkin = 0.05F;
  throng_profile_def with_skin = profile_;
  with_skin.radius += kHalfSkin;
  const Judge fattened(level_, with_skin);
  for (int i = 0; i <= kSamples; ++i) {
    Sighting there = now;
    there.feet += way * (static_cast<double>(i) / kSamples);
    const auto blocks = [&](const Obstacle& obstacle) {
      // On a climb, what may not be stepped onto is in the way of the hover too.
      const double room = obstacle.allows_step_up || way.z <= kBand ? 0 : profile_.floor_gap + kBand;
      Sighting lowered = there;
      lowered.feet.z -= room + kHalfSkin;
      lowered.half_height += room / 2 + kHalfSkin;
      return sees(obstacle) && fattened.depth_in(obstacle.solid, obstacle.pose, lowered) > 0;
    };
    if (std::ranges::any_of(level_, blocks)) return false;
  }
  return !meets_bank(now, way);
}

}  // namespace throng::soak
