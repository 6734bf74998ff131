#include "engine/movement/step_up.h"

#include "engine/movement/floor.h"

namespace throng::engine {
namespace {

// The scout aims this share of the radius past where a contact would count, to be clear of rounding.
constexpr float kOvershoot = 0.02F;
// Up a steep face it advances at least this share of the radius, however small the triangles are.
constexpr float kLeastFaceAdvance = 0.25F;
constexpr int kMaxScoutMoves = 16;

// The scout follows a side wall that it meets at between 6 and 65 degrees from head on.
constexpr float kLeastSideSine = 0.1F;
constexpr float kSideWallCosine = 0.9F;

constexpr float kLevelFloorZ = 0.9999F;
// The ground at an obstacle's foot is sampled this far (cm) before it, and may be this far from where it is
// expected.
constexpr float kFootMargin = 1;

struct Top {
  Floor floor;
  double feet_z;  // that clear it
};

float height_over(const Floor& ground, const Vec3d& point) {
  return dot(narrow(point - ground.point), ground.normal) / ground.normal.z;
}

// On a slope, an obstacle is as high as it stands above the ground at its foot, which is not where the
// capsule's is.
Task<Floor> ground_at_foot(const Mover& mover, const Contact& hit, const Vec3d& contact) {
  const HeightOverFloor height(mover.floor(), contact);
  const Vec3d from =
      contact + widen(unit(flat(hit.normal)) * kFootMargin) + Vec3d{0, 0, 2 * kFootMargin - height.least};
  Query ray = mover.query(from, {0, 0}, {0, 0, height.least - height.most - 4 * kFootMargin});
  ray.min_face_z = mover.profile().walkable_z;
  const Contact foot = co_await mover.ask(ray);
  if (!foot.blocked()) co_return Floor{mover.floor().point, kUp, Footing::kFirm, mover.floor().body};
  co_return Floor{from + widen(foot.point), foot.normal, Footing::kFirm, foot.triangle->body};
}

// How much nearer to a contact the scout must come for it to be a tread, or failing that, a firm stand.
float advance_needed(const Mover& mover, const Contact& hit, float distance, float face_rise,
                     bool may_be_tread) {
  const float radius = mover.radius();
  const float firm = radius * mover.profile().walkable_sine;
  if (hit.on_face() && hit.normal.z > 0) {
    const float run = face_rise * hit.normal.z / length(flat(hit.normal));
    return max(run + distance - firm + kOvershoot * radius, kLeastFaceAdvance * radius);
  }
  return max(distance - (may_be_tread ? max(kTreadReach * radius, firm) : firm), 0.0F) + kOvershoot * radius;
}

// The way along a wall that stands beside the obstacle, if there is one and the walker is heading that way.
std::optional<Vec3f> way_past(const Vec3f& wall_normal, const Vec3f& toward, const Vec3f& wanted) {
  const Vec3f wall = unit(flat(wall_normal));
  const Vec3f along = reject(toward, wall);
  if (-dot(wall, toward) > kSideWallCosine || length(along) < kLeastSideSine || dot(along, wanted) <= 0)
    return std::nullopt;
  return unit(along);
}

// A sphere on its way over an obstacle, at step_height.
struct Scout {
  Floor ground;         // at the obstacle's foot
  double highest_feet;  // that step_height allows
  Vec3d centre;
  Contact last;   // where it last felt the obstacle...
  Vec3d contact;  // ...and that point
  bool may_be_tread = true;
  Vec3f toward = -unit(flat(last.normal));

  [[nodiscard]] Vec3f next_move(const Mover& mover, const Vec3f& way) const {
    const float face_rise = static_cast<float>(min(highest_feet, top_of(*last.triangle)) - contact.z);
    const float distance = dot(narrow(contact - centre), toward);
    return way * (advance_needed(mover, last, distance, face_rise, may_be_tread) /
                  max(dot(way, toward), kLeastSideSine));
  }

  // A wall kept it from getting over the last contact, so what lies below says nothing of the obstacle.
  [[nodiscard]] bool fell_short(const Mover& mover, const Vec3d& reached, const Contact& down) const {
    return dot(narrow(contact - reached), toward) > 0 &&
           (!down.blocked() || reached.z + down.point.z < contact.z - mover.hover());
  }

  // From what it felt below `reached`: a place to stand, the crest, or nothing while the obstacle still
  // rises.
  [[nodiscard]] std::optional<Top> top_at(const Mover& mover, const Vec3d& reached,
                                          const Contact& down) const {
    const Top crest{{contact, ground.normal, Footing::kStep, last.triangle->body},
                    highest_feet + mover.hover()};
    if (!down.blocked()) return crest;
    const Vec3d point = reached + widen(down.point);
    const bool is_level = mover.is_walkable(down.surface);
    const bool stands =
        (is_level && length(flat(down.normal)) <= kTreadReach) || mover.is_walkable(down.normal);
    if (stands && point.z >= contact.z - mover.hover()) {
      return Top{{point, is_level ? down.surface : ground.normal, Footing::kStep, down.triangle->body},
                 max(point.z, contact.z) + mover.hover()};
    }
    return stands || dot(down.normal, toward) >= 0 ? std::optional(crest) : std::nullopt;
  }
};

// Moves the scout on, feeling downward, until it finds a place to stand or passes the crest. It fails at
// anything higher than step_height.
Task<std::optional<Top>> find_top(const Mover& mover, const Contact& hit, const Vec3d& contact,
                                  const Vec3f& wanted) {
  const float limit = mover.profile().def.step_height + kSameHeight;
  Floor ground = mover.floor();
  if (ground.normal.z < kLevelFloorZ) ground = co_await ground_at_foot(mover, hit, contact);
  if (height_over(ground, contact) > limit) co_return std::nullopt;

  Scout scout{ground, contact.z - height_over(ground, contact) + limit, mover.origin(), hit, contact};
  const float slope_allowance =
      mover.radius() * (1 + length(flat(ground.normal))) / ground.normal.z - mover.radius();
  Vec3f rise{0, 0, static_cast<float>(scout.highest_feet - mover.feet().z) + slope_allowance};
  if (rise.z > mover.capsule().axis) {  // higher than the capsule has shown to be clear
    const Contact ceiling = co_await mover.ask(mover.sphere_query(scout.centre, rise).with_skin(kSkin));
    rise = rise * safe_fraction(ceiling, rise);
  }
  scout.centre += widen(rise);

  std::optional<Vec3f> beside_wall;
  for (int i = 0; i < kMaxScoutMoves; ++i) {
    const Vec3f toward = scout.toward;
    const Vec3f ahead = scout.next_move(mover, beside_wall.value_or(toward));
    const Contact wall = co_await mover.ask(mover.sphere_query(scout.centre, ahead).with_skin(kSkin));
    if (wall.overlapping()) break;
    const Vec3d reached = scout.centre + widen(ahead * safe_fraction(wall, ahead));

    Vec3f obstruction = wall.blocked() ? wall.normal : Vec3f{};
    if (!(reached == scout.centre)) {
      const Contact down =
          co_await mover.ask(mover.sphere_query(reached, {0, 0, -(rise.z + mover.most_hover())}));
      const bool felt_obstacle = !(wall.blocked() && scout.fell_short(mover, reached, down));
      const bool too_high =
          down.blocked() && (down.overlapping() || height_over(ground, reached + widen(down.point)) > limit);
      if (felt_obstacle && too_high) {
        obstruction = down.normal;
      } else if (felt_obstacle) {
        if (const std::optional<Top> top = scout.top_at(mover, reached, down)) co_return top;
        scout = {ground, scout.highest_feet,          reached,
                 down,   reached + widen(down.point), mover.is_walkable(down.surface)};
        if (!wall.blocked()) continue;
      }
    }
    if (beside_wall) break;
    beside_wall = way_past(obstruction, toward, wanted);
    if (!beside_wall) break;
  }
  co_return std::nullopt;
}

// A walker that is already on its way up this edge or step has no need to scout it again.
bool is_climbing(const Mover& mover, const Contact& hit, const Vec3d& contact) {
  const Floor& floor = mover.floor();
  const bool same_obstacle =
      floor.footing == Footing::kStep || (floor.footing == Footing::kEdge && !hit.on_face());
  return same_obstacle && contact.z <= floor.point.z + kSameHeight && mover.feet().z < floor.point.z;
}

}  // namespace

bool might_be_step(const Mover& mover, const Contact& hit, const Vec3d& contact) {
  return length(flat(hit.normal)) > kLeastSideSine && is_within_step_up(mover, mover.floor(), contact) &&
         mover.may_step_onto(hit);
}

Task<float> step_up(const Mover& mover, const Contact& hit, const Vec3d& contact, const Vec3f& wanted) {
  std::optional<Top> top = Top{mover.floor(), mover.floor().point.z + mover.hover()};
  if (!is_climbing(mover, hit, contact)) top = co_await find_top(mover, hit, contact, wanted);
  if (!top) co_return 0;

  const Vec3f rise{0, 0, static_cast<float>(top->feet_z - mover.feet().z)};
  if (rise.z < kSameHeight) co_return 0;
  const Contact ceiling = co_await mover.sweep(rise);
  const float gained = rise.z * safe_fraction(ceiling, rise);
  if (gained < kSameHeight) co_return 0;
  mover.move_by({0, 0, gained});
  mover.floor() = top->floor;
  co_return gained;
}

}  // namespace throng::engine
