// It does what move_along_ground would, operation for operation, and leaves any other case to that.
#include "engine/movement/wall_sliding.h"

#include "engine/movement/escape.h"
#include "engine/movement/floor.h"
#include "engine/movement/planes.h"
#include "engine/movement/reports.h"

namespace throng::engine {
namespace {

using collision::FreeRegion;

// `point` is in the wall's plane and frame. Its first edge is the longest.
bool is_well_inside(const collision::Triangle& wall, const Vec3f& point) {
  const auto inset = [&](const Vec3f& from, const Vec3f& to) {
    return dot(cross(to - from, point - from), wall.normal());
  };
  const float least = min(inset(wall.a, wall.b), min(inset(wall.b, wall.c), inset(wall.c, wall.a)));
  return least > 0 && square(least) > square(FreeRegion::kLeastInset) * length_squared(wall.b - wall.a);
}

// The hit that collision/kernels/face.h finds on an upright face, or a miss if that is not sure to be first.
// `depth` is how far the capsule starts through its plane.
Contact meet_face(const collision::Triangle& wall, const Query& query, float& depth) {
  const Vec3f origin = (query.anchor - wall.anchor) + query.offset;
  const float lower = dot(wall.normal(), origin - wall.a);
  const float upper = lower + query.axis * wall.normal_z;
  const float side = lower + upper >= 0 ? 1.0F : -1.0F;
  const Vec3f normal = wall.normal() * side;
  depth = query.radius - upper * side;
  const float approach = -dot(normal, query.delta);
  const float t = clamp(-depth * (1 / max(approach, kTiny)), 0.0F, 1.0F);
  const Vec3f on_axis = query.delta * t + Vec3f{0, 0, query.axis};
  const Vec3f point = on_axis - normal * (query.radius - max(depth, 0.0F));
  const bool is_square = approach > query.min_approach &&
                         square(approach) > square(FreeRegion::kLeastSine) * length_squared(query.delta);
  if (!is_square || t == 1 || !is_well_inside(wall, origin + point)) return {};
  return collision::Hit{&wall, t, 0, point, normal, normal};
}

// A capsule whose lower cap's centre is at `point`, from the region's anchor.
bool is_by_wall(const FreeRegion& region, const Vec3f& away, const Vec3f& point, const Query& capsule) {
  const Vec3f offset = flat(point) - Vec3f{region.centre_x, region.centre_y, 0};
  const float gap = dot(region.normal(), point - region.corner) - capsule.radius;
  return abs(dot(offset, away)) <= FreeRegion::kTolerance &&
         abs(cross(away, offset).z) <= region.half_wall_length() + FreeRegion::kTolerance &&
         gap > FreeRegion::kLeastGap && gap <= (region.top - capsule.axis) * region.normal_z;
}

}  // namespace

// It moves the walker up to the wall, unless it yields false.
bool WallSliding::plan(const Mover& mover, Slide& slide, Vec3f& along_wall) {
  constexpr float kShortest = 1e-3F;  // cm; it is sure to move the feet
  const FreeRegion& region = mover.ref()[&Block::free_region];
  const Query query = mover.capsule_query(slide.delta);
  float depth = 0;
  const Contact& hit = slide.hit = meet_face(*region.wall, query, depth);
  if (!hit.blocked()) return false;
  slide.contact = mover.origin() + widen(hit.point);
  if (!is_sheer(mover, hit) || mover.is_walkable(hit.normal) ||
      is_within_step_up(mover, mover.floor(), slide.contact))
    return false;

  const Vec3f stride = mover.ground_motion(mover.tick().slice[mover.row()]);
  const float fraction = safe_fraction(hit, slide.delta);
  const Vec3f wanted = stride * (1 - fraction);
  Planes upright;
  upright.add(as_wall_on(mover.floor().normal, hit.normal));
  const Vec3f allowed = upright.allow(wanted);
  along_wall = along_ramp(mover, allowed, mover.floor().normal);
  slide.progress = (Vec3f{} + stride * fraction) + allowed;

  const float closing = abs(dot(hit.normal, along_wall));
  const float way = length(along_wall);
  const Vec3f start = narrow(mover.origin() - widen(region.anchor));
  const Vec3f met = start + slide.delta * fraction;
  const float probe = walking_reach(mover) + probe_lead(mover);
  const bool misses_wall = depth + closing + abs(hit.normal.z) * region.top <= FreeRegion::kDeepest &&
                           2 * (closing + FreeRegion::kMostTurn * way) < Query::grazing_over(way) &&
                           2 * FreeRegion::kMostLean * probe < Query::grazing_over(probe);
  const bool is_clear =
      allowed != wanted && way > kShortest && misses_wall && is_by_wall(region, hit.normal, start, query) &&
      is_by_wall(region, hit.normal, met, query) && is_by_wall(region, hit.normal, met + along_wall, query) &&
      !would_slide_back(stride, slide.progress, hit.normal, region.normal());
  if (!is_clear) return false;
  slide.start = mover.feet();
  mover.move_by(slide.delta * fraction);
  return true;
}

void WallSliding::begin(Block& block, Workspace& workspace, OwnMoves& moves, Strides& strides) {
  rows_ = {};
  strides.by_walls.for_each([&](std::size_t row) { simd::prefetch(block.free_region[row].wall); });
  strides.by_walls.for_each([&](std::size_t row) {
    const Mover mover = Mover({&block, row}, workspace).making(moves);
    slides_[row].delta = strides.delta[row];
    Vec3f along_wall{};
    if (mover.has_neighbours() || !plan(mover, slides_[row], along_wall)) return;
    strides.delta.set(row, along_wall);
    rows_.add(row);
  });
  strides.clear |= rows_;
}

void WallSliding::take_back(Block& block, const RowSet& unfinished) {
  const RowSet taken = rows_.without(unfinished);
  rows_.without(taken).for_each([&](std::size_t row) { block.feet.set(row, slides_[row].start); });
  rows_ = taken;
}

void WallSliding::finish(Block& block, Workspace& workspace, OwnMoves& moves) const {
  rows_.for_each([&](std::size_t row) {
    const Mover mover = Mover({&block, row}, workspace).making(moves);
    const Slide& slide = slides_[row];
    mover.note_wall(slide.hit.normal);
    report_impact(mover, slide.hit, slide.contact, slide.delta);
    mover.keep_velocity_of(slide.progress * (1 / workspace.tick.slice[row]));
  });
}

}  // namespace throng::engine
