#include "engine/movement/ground_move.h"

#include "engine/movement/depenetration.h"
#include "engine/movement/escape.h"
#include "engine/movement/floor.h"
#include "engine/movement/planes.h"
#include "engine/movement/reports.h"
#include "engine/movement/scrambling.h"
#include "engine/movement/step_up.h"

namespace throng::engine {
namespace {

// A walker ducks or climbs where going along the ground would give it less than this share of that progress.
constexpr float kCorneredShare = 0.5F;

// A walkable slope, or an edge so low that the capsule rolls over it.
bool is_ramp(const Mover& mover, const Contact& hit, const Vec3d& contact) {
  return mover.is_walkable(hit.normal) &&
         (hit.on_face() || may_roll_onto(mover, mover.floor(), hit, contact));
}

// A surface on which a cornered walker may rise or duck. Any other is an upright wall to it.
bool is_guide(const Mover& mover, const Contact& hit, const Vec3d& contact) {
  const Footing footing = mover.floor().footing;
  if (footing == Footing::kLean || footing == Footing::kCradle) return is_guide_when_propped(mover, hit);
  return !hit.is_with_character() &&
         (hit.normal.z <= 0 || hit.on_face() || may_roll_onto(mover, mover.floor(), hit, contact));
}

// What one move has met, and the way on that this leaves.
class Course {
 public:
  Course(const Walker& walker, const Vec3f& wanted)
      : progress(wanted),
        delta(along_ramp(walker, wanted, walker.floor().normal)),
        ramp_(walker.floor().normal) {}

  void note(const Walker& walker, const Contact& hit) {
    met_character_ = met_character_ || hit.is_with_character();
    met_only_sheer_ =
        met_only_sheer_ && !met_character_ && is_sheer(walker, hit) && !is_gap(walker.wall, hit.normal);
  }
  [[nodiscard]] bool has_met_only_sheer() const { return met_only_sheer_; }
  [[nodiscard]] bool may_have_way_out() const { return !met_character_ && !met_only_sheer_; }

  void go_up(const Vec3f& ramp) {
    guides_.add(ramp_ = ramp);
    holds_.add(ramp);
  }
  void step() { ramp_ = kUp; }
  void meet_wall(const Walker& walker, const Contact& hit, const Vec3d& contact) {
    walls_.add(hit.normal);
    guides_.add(is_guide(walker, hit, contact) ? hit.normal : unit(flat(hit.normal)));
    holds_.add(scrambling_plane(walker, hit, contact));
    met_only_faces_ = met_only_faces_ && hit.on_face() && !hit.is_with_character();
  }

  // Yields false if there is no way on.
  bool plan(const Walker& walker, const Vec3f& wanted) {
    const float walkable_sine = walker.profile().walkable_sine;
    is_guided = false;
    Planes upright = walls_.as_walls_on(ramp_);
    progress = upright.allow(wanted);
    if (progress == Vec3f{} && (met_only_faces_ || walker.floor().footing == Footing::kCradle)) {
      // A trough that it could walk down may rise ahead. Edges start none, or they would beat step_height.
      ramp_ = walls_.cradle(walkable_sine).value_or(ramp_);
      upright = walls_.as_walls_on(ramp_);
      progress = upright.allow(wanted);
    }
    // Hovering, stepping and leaning change a walker's height, so the way that it came may not be level.
    const float enough = length_squared(progress) / square(kCorneredShare);
    if (walls_.size() >= 2 && enough < length_squared(wanted)) {
      delta = guides_.allow_on_foot(wanted, walkable_sine);
      is_guided = length_squared(flat(delta)) > enough;
      if (is_guided) {
        progress = flat(delta);
        return true;
      }
    }
    delta = along_ramp(walker, upright.nudged(wanted, progress), ramp_);
    return progress != Vec3f{};
  }

  // Where `plan` finds no way on. Yields false if there is none up or down either.
  bool plan_scramble(const Vec3f& wanted) {
    delta = holds_.allow(wanted);
    progress = flat(delta);
    return delta.z != 0;
  }

  Vec3f progress;  // the horizontal motion that `delta` stands for
  Vec3f delta;
  bool is_guided = false;  // it is cornered, so `delta` rises or ducks

 private:
  Vec3f ramp_;
  Planes walls_;
  Planes guides_;
  Planes holds_;  // as a scrambler has them
  bool met_only_faces_ = true;
  bool met_only_sheer_ = true;
  bool met_character_ = false;
};

}  // namespace

Task<> move_along_ground(Walker& walker, Vec3f wanted, Contact hit) {
  Course course(walker, wanted);
  for (std::size_t hits = 1; hit.blocked(); ++hits) {
    if (hit.overlapping()) {
      const bool is_free = co_await depenetrate(walker);
      if (!is_free) co_return;
    } else {
      const Vec3d contact = walker.origin() + widen(hit.point);
      const float fraction = safe_fraction(hit, course.delta);
      walker.move_by(course.delta * fraction);
      walker.progress += course.progress * fraction;
      wanted = wanted * (1 - fraction);
      course.note(walker, hit);

      if (is_ramp(walker, hit, contact)) {
        course.go_up(hit.normal);
        walker.floor() = floor_at(walker, hit, contact);
      } else {
        float lift = 0;
        if (might_be_step(walker, hit, contact)) lift = co_await step_up(walker, hit, contact, wanted);
        if (lift == 0) {
          course.meet_wall(walker, hit, contact);
          walker.wall = hit.normal;
          const bool is_tall =
              course.has_met_only_sheer() && hit.point.z >= walker.capsule().axis - kSameHeight;
          walker.sheer_wall = is_tall ? hit.triangle : nullptr;
          if (!hit.is_with_character()) walker.note_wall(hit.normal);
          report_impact(walker, hit, contact, course.delta);
        } else {
          course.step();
          walker.lift += lift;
        }
      }
    }
    if (hits == kMaxHitsPerMove) break;
    if (!course.plan(walker, wanted)) {
      bool scrambles = course.plan_scramble(wanted);
      if (scrambles) scrambles = co_await can_scramble(walker, wanted);
      if (!scrambles) break;
      walker.wall = flat(walker.wall);  // it is not sliding along the foot of a slope
    } else if (course.is_guided && walker.wall.z < 0 && course.delta.z < 0) {
      walker.wall = flat(walker.wall);  // nor is one that ducks
    }
    hit = co_await walker.sweep(course.delta);
    walker.meet_others(hit, course.delta);
  }
  if (!hit.blocked()) {
    walker.move_by(course.delta);
    walker.progress += course.progress;
  }
  walker.hindered = walker.hindered || hit.blocked() || !(course.progress == wanted);
  if (course.may_have_way_out() && is_held_back(walker)) co_await try_escape(walker);
}

}  // namespace throng::engine
