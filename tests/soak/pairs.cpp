#include "tests/soak/pairs.h"

#include <algorithm>

namespace throng::soak {
namespace {

constexpr double kDeepestShove = 0.15;   // of the smaller radius
constexpr double kFastestParting = 300;  // cm/s
// The engine may part an overlap that is too shallow to be a fault, but not one as shallow as this (cm).
constexpr double kLeastParted = 0.04;

using Moment = Sighting Passage::*;

// From the top of one's axis up to the bottom of the other's; negative if the other's starts lower.
double axis_rise(const Passage& lower, const Passage& upper, Moment when) {
  const double top = (lower.*when).feet.z + 2 * (lower.*when).half_height - lower.profile->radius;
  return (upper.*when).feet.z + upper.profile->radius - top;
}

double height_between_axes(const Passage& one, const Passage& other, Moment when) {
  return max(max(axis_rise(one, other, when), axis_rise(other, one, when)), 0.0);
}

// Negative for a gap.
double depth_between(const Passage& one, const Passage& other, Moment when) {
  const double across = length_squared(flat((one.*when).feet - (other.*when).feet));
  return double{one.profile->radius} + other.profile->radius -
         sqrt(across + square(height_between_axes(one, other, when)));
}

bool is_ragdoll(const Sighting& seen) {
  return seen.ragdoll == THRONG_RAGDOLL_FLAIL || seen.ragdoll == THRONG_RAGDOLL_TUCKED;
}

bool heeds(const throng_profile_def& one, const throng_profile_def& other) {
  return one.collide_characters && (one.ignored_layers >> other.layer & 1) == 0;
}

bool profiles_collide(const Passage& one, const Passage& other) {
  return heeds(*one.profile, *other.profile) && heeds(*other.profile, *one.profile);
}

bool was_off_the_ground(const Passage& passage) {
  const auto is_aloft = [](const Sighting& seen) {
    return seen.mode == THRONG_MODE_FALLING || seen.mode == THRONG_MODE_FLYING ||
           seen.mode == THRONG_MODE_SWIMMING;
  };
  return passage.is_stepped &&
         (is_aloft(passage.before) || is_aloft(passage.after) || passage.left_the_ground);
}

// Cap meets cap, and the ground between their feet rises as no step or walkable slope does.
bool is_at_edge_over(const Passage& lower, const Passage& upper) {
  const auto can_climb = [way = upper.after.feet - lower.after.feet](const throng_profile_def& def) {
    return way.z <= def.step_height || length(flat(way)) >= def.walkable_z * length(way);
  };
  return axis_rise(lower, upper, &Passage::after) > 0 &&
         !(can_climb(*lower.profile) && can_climb(*upper.profile));
}

// One began under the other's round end, and they came no closer as seen from above.
bool is_nested(const Passage& one, const Passage& other) {
  const double before = length(flat(one.before.feet - other.before.feet));
  return before < one.profile->radius + other.profile->radius - kDeepestAllowed &&
         length(flat(one.after.feet - other.after.feet)) > before - kDeepestAllowed;
}

// One began wholly above the other, and they closed in height by no more than one stride can. Over a longer
// way, that must have been a step and not a slope.
bool came_level_in_a_stride(const Passage& lower, const Passage& upper) {
  const double radii = lower.profile->radius + upper.profile->radius;
  const double before = axis_rise(lower, upper, &Passage::before);
  const double closed = before - axis_rise(lower, upper, &Passage::after);
  const double way =
      length(flat(lower.after.feet - lower.before.feet)) + length(flat(upper.after.feet - upper.before.feet));
  return before > radii &&
         closed <= max(lower.profile->step_height, upper.profile->step_height) + radii / 2 &&
         way <= max(radii / 2, closed);
}

Verdict of_coming_from_below(const Passage& lower, const Passage& upper) {
  if (axis_rise(lower, upper, &Passage::before) <= 0) return Verdict::kOverlap;
  if (was_off_the_ground(lower) || was_off_the_ground(upper)) return Verdict::kFromAboveOrBelow;
  if (lower.after.half_height > lower.before.half_height) return Verdict::kStoodUp;
  return is_at_edge_over(lower, upper) || is_nested(lower, upper) || came_level_in_a_stride(lower, upper)
             ? Verdict::kHeadToFoot
             : Verdict::kOverlap;
}

bool may_shove(const Passage& heavy, const Passage& light) {
  return heavy.is_stepped && heavy.profile->mass > light.profile->mass;
}

}  // namespace

Verdict PairJudge::of_outside_forces(const Passage& passage) const {
  const auto both_in = [&](throng_mode mode) {
    return passage.before.mode == mode && passage.after.mode == mode;
  };
  if (passage.before.feet == passage.after.feet) return Verdict::kOverlap;
  if (both_in(THRONG_MODE_NONE) || passage.before.mode == THRONG_MODE_CUSTOM) return Verdict::kMovedByHost;
  if (both_in(THRONG_MODE_NAV_WALKING))
    return passage.is_new_to_mesh ? Verdict::kPutOnMesh : Verdict::kOverlap;
  const Judge judge(level_, *passage.profile);
  if (judge.is_in_path_of_body(passage.before)) return Verdict::kMovedByBody;
  return passage.before.stuck != 0 || judge.depth_in_level(passage.before) > 0 ? Verdict::kPushedOutOfLevel
                                                                               : Verdict::kOverlap;
}

bool PairJudge::is_moved_aside(const Passage& passage, const Passage& partner) const {
  return passage.is_stepped && std::ranges::any_of(everyone_, [&](const Passage& third) {
           return &third != &passage && &third != &partner && profiles_collide(passage, third) &&
                  !(is_ragdoll(third.before) && is_ragdoll(third.after)) &&
                  depth_between(passage, third, &Passage::before) > kLeastParted;
         });
}

// The excuses that bound the depth come first.
Verdict PairJudge::of_new_overlap(const Passage& one, const Passage& other, double depth) const {
  double allowed = kDeepestAllowed;
  if (may_shove(one, other) || may_shove(other, one))
    allowed += kDeepestShove * min(one.profile->radius, other.profile->radius);
  if (depth <= allowed) return Verdict::kShoved;
  if (is_moved_aside(one, other)) allowed += kFastestParting * seconds_;
  if (is_moved_aside(other, one)) allowed += kFastestParting * seconds_;
  if (depth <= allowed) return Verdict::kMovedAside;
  for (const Verdict verdict : {of_coming_from_below(one, other), of_coming_from_below(other, one),
                                of_outside_forces(one), of_outside_forces(other)}) {
    if (!is_fault(verdict)) return verdict;
  }
  return Verdict::kOverlap;
}

// Sweeps along X, so it misses no pair whatever their sizes.
PairReport PairJudge::report() const {
  struct Span {
    double west, east;
    const Passage* passage;
  };
  std::vector<Span> spans;
  for (const Passage& passage : everyone_) {
    if (!passage.profile->collide_characters || passage.is_removed || is_ragdoll(passage.before) ||
        is_ragdoll(passage.after))
      continue;
    const double reach = passage.profile->radius + kNearGap / 2;
    spans.push_back({passage.after.feet.x - reach, passage.after.feet.x + reach, &passage});
  }
  std::ranges::stable_sort(spans, {}, &Span::west);

  PairReport report;
  for (std::size_t i = 0; i < spans.size(); ++i) {
    for (std::size_t j = i + 1; j < spans.size() && spans[j].west <= spans[i].east; ++j) {
      const Passage& one = *spans[i].passage;
      const Passage& other = *spans[j].passage;
      const double depth = depth_between(one, other, &Passage::after);
      if (depth < -kNearGap || !profiles_collide(one, other)) continue;
      const bool began_apart = depth_between(one, other, &Passage::before) <= kDeepestAllowed;
      report.near += began_apart ? 1 : 0;
      if (depth <= kDeepestAllowed) continue;
      report.overlaps.push_back(
          {&one, &other, began_apart ? of_new_overlap(one, other, depth) : Verdict::kStillParting, depth});
    }
  }
  return report;
}

}  // namespace throng::soak
