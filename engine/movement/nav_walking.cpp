#include "engine/movement/nav_walking.h"

#include "engine/navigation/ray.h"

namespace throng::engine {
namespace {

// The mesh's edges may turn a stride toward a neighbour, and its slopes may lead to one. It then stops short.
NavPlace slide_among_others(const Mover& mover, const NavMesh& mesh, const NavPlace& here, Vec3f motion) {
  constexpr int kMostTries = 4;
  // It goes out on a rim only where its path does.
  const Passes passes = mover.ref().block->steering->has_goal(mover.row()) ? Passes::kAll : Passes::kFirm;
  for (int tries = 0; tries < kMostTries; ++tries) {
    const NavPlace there = slide(mesh, here, from_above(motion), passes);
    const bool was_turned = flat(there.point) != flat(here.point + widen(motion));
    const float climb = mover.allowed_climb(there.point.z);
    if (climb < 1)
      mover.await_climb(min(abs(there.point.z - here.point.z), double{mover.profile().stride.reach}));
    const bool is_fitted = !was_turned && !mover.is_outrunning();
    const float share =
        min(is_fitted ? 1 : mover.among_others({}, flat(narrow(there.point - here.point))).t, climb);
    if (share == 1) return there;
    motion = motion * (tries == 0 ? share : share / 2);
  }
  return here;
}

// It is put on the mesh only from nearby, since nothing sweeps it there.
std::optional<NavPlace> place_of(const Mover& mover, const NavMesh& mesh) {
  constexpr double kFarthest = 1.5;  // radii; the mesh beyond even the thinnest wall is 2 away
  const std::optional<NavPlace> place = mesh.locate(mover.feet(), mover.ref()[&Steering::polygon]);
  const Vec3d off = place ? place->point - mover.feet() : Vec3d{};
  return length(flat(off)) <= kFarthest * mover.radius() && abs(off.z) <= 2 * mesh.height_slack()
             ? place
             : std::nullopt;
}

// One who is off the mesh goes back to it only as far as the others allow. False if they let it all the way.
bool is_kept_off_mesh(const Mover& mover, const Vec3d& target) {
  mover.mind_strangers();
  const Vec3f way = flat(narrow(target - mover.feet()));
  const Contact hit = mover.among_others({}, way);
  if (!hit.blocked()) return false;
  mover.move_by(way * hit.t);
  const Vec3f rest = reject(way * (1 - hit.t), hit.normal);
  mover.move_by(rest * mover.among_others({}, rest).t);
  mover.await_climb(target.z - mover.feet().z);
  return true;
}

// Nobody looks out for one who is far above or below. So one that collides comes to the mesh a step at a
// time.
double longest_snap(const Profile& profile) {
  return profile.def.collide_characters ? max(profile.def.step_height, profile.radius / 2) : HUGE_VAL;
}

bool comes_a_step_nearer(const Mover& mover, double mesh_z) {
  const double step = longest_snap(mover.profile());
  const double rise = mesh_z - mover.feet().z;
  if (abs(rise) <= step) return false;
  mover.put_feet(mover.feet() + Vec3d{0, 0, clamp(rise, -step, step)});
  mover.await_climb(abs(rise) - step);
  return true;
}

struct Strider {
  std::size_t row;
  const NavMesh* mesh;
  const Tile* tile;
  const Tile::Polygon* polygon;  // null if it has none
  Vec2f start, motion;
};

bool holds_stride(const Tile& tile, const Tile::Polygon& polygon, const Vec2f& start, const Vec2f& motion) {
  if (polygon.fills_bounds) {
    const Vec2f low = start - polygon.bounds.low;
    const Vec2f high = polygon.bounds.high - start;
    return min(min(min(low.x, low.x + motion.x), min(low.y, low.y + motion.y)),
               min(min(high.x, high.x - motion.x), min(high.y, high.y - motion.y))) >= 0;
  }
  float least = 0;
  for_each_side(tile.outline_of(polygon), [&](const Vec2f& from, const Vec2f& to) {
    least = min(least, cross(to - from, start - from) + min(cross(to - from, motion), 0.0F));
  });
  return least >= 0;
}

}  // namespace

// Each loop starts to fetch what the next will read, so that the cache's misses overlap.
RowSet stride_within_polygons(Block& block, const RowSet& rows, const Navigator& navigator,
                              const TickState& tick, const OwnMoves& moves) {
  Column<Strider> all;
  std::size_t count = 0;
  rows.without(moves.outrunning).for_each([&](std::size_t row) {
    if (block.mode[row] != Mode::kNavWalking || block.placement[row] == Placement::kPinned) return;
    const NavMesh& mesh = navigator.mesh_for(*block.profile[row]);
    const Vec3d feet = block.feet[row];
    const NavTile& tile = mesh.baked(mesh.size().key_at(from_above(feet)));
    const Vec3f motion =
        moves.constraints != nullptr ? moves.clipped.stride[row] : block.velocity[row] * tick.slice[row];
    all[count++] = {row, &mesh, tile.baked.get(), nullptr, tile.to_local(feet), from_above(motion)};
    simd::prefetch(&tile.baked->polygons);
    simd::prefetch(&tile.baked->heights);
  });
  const std::span striders(all, count);
  for (Strider& strider : striders) {
    const std::uint32_t number = block.steering->polygon[strider.row];
    if (number >= strider.tile->polygons.size()) continue;
    strider.polygon = &strider.tile->polygons[number];
    simd::prefetch(strider.polygon);
    simd::prefetch(&strider.polygon->rows);
  }
  for (const auto& [row, mesh, tile, polygon, start, motion] : striders) {
    if (polygon == nullptr) continue;
    if (!polygon->fills_bounds) simd::prefetch(&tile->vertices[polygon->first_vertex]);
    if (polygon->is_planar()) continue;
    const float* south = tile->cell_at(*polygon, start + motion, mesh->size().cell).south;
    simd::prefetch(south);
    simd::prefetch(south + polygon->columns + 1);
  }
  RowSet rest = rows;
  for (const auto& [row, mesh, tile, polygon, start, motion] : striders) {
    if (polygon == nullptr || !holds_stride(*tile, *polygon, start, motion)) continue;
    const Vec3d feet = block.feet[row];
    const Vec3d end = at_height(from_above(feet) + widened(motion),
                                tile->base + tile->height_on(*polygon, start + motion, mesh->size().cell));
    if (abs(end.z - feet.z) > min(mesh->height_slack(), longest_snap(*block.profile[row])) ||
        !moves.is_sure_of(row, end.z))
      continue;
    block.feet.set(row, end);
    block.floor[row] = {end, kUp, Footing::kFirm, 0};
    rest.remove(row);
  }
  return rest;
}

void walk_on_mesh(const Mover& mover, const NavMesh& mesh, float seconds) {
  const std::optional<NavPlace> here = place_of(mover, mesh);
  if (!here) {
    mover.start_falling();
    mover.placement() = Placement::kArrived;
    mover.tick().time_left[mover.row()] = 0;
    return;
  }

  if (mover.allowed_climb(here->point.z) < 1) return mover.await_climb(here->point.z - mover.feet().z);
  if (comes_a_step_nearer(mover, here->point.z)) return;

  const Vec3f motion = mover.ground_motion(seconds);
  const NavPlace there = slide_among_others(mover, mesh, *here, motion);
  const bool is_off_mesh = length(flat(here->point - mover.feet())) > kHair;
  if (is_off_mesh && is_kept_off_mesh(mover, there.point)) return;
  if (flat(there.point) != flat(mover.feet() + widen(motion)) && !mover.awaits_climb())
    mover.keep_velocity_of(cap(flat(narrow(there.point - here->point)), length(motion)) * (1 / seconds));
  mover.put_feet(there.point);
  mover.floor() = {there.point, kUp, Footing::kFirm, 0};
  mover.ref()[&Steering::polygon] = there.polygon;
}

}  // namespace throng::engine
