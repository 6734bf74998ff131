// Adding, moving and removing bodies.
#include <utility>

#include "collision/shapes/solids.h"
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/api/pieces.h"
#include "engine/level/body_limits.h"
#include "engine/level/fingerprints.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_body_def kDefaultBody{
    sizeof(throng_body_def), {}, {{0, 0, 0}, {0, 0, 0, 1}}, {1, 1, 1}, 0, 0, false, true, false, {}, 1};

collision::BodySurface body_surface_of(const HostSpace& space, const double* velocity, double friction) {
  require_within("friction", friction, 0, THRONG_MAX_FRICTION);
  // Adding zero clears the sign of one, which a fingerprint would see.
  return {narrow(space.vector("surface_velocity", velocity, THRONG_MAX_SPEED)) + Vec3f{},
          static_cast<float>(friction)};
}

void require_in_range(const HostSpace& space, const collision::Box& bounds) {
  const double reach = farthest_coordinate(bounds);
  if (!(reach <= kFarthestBound))
    refuse_value("the body's farthest coordinate", reach / space.unit(), 0,
                 THRONG_MAX_COORDINATE / space.unit());
}

std::shared_ptr<const collision::Shape> scaled_copy(World& world, const collision::Shape& shape,
                                                    const Vec3d& scale) {
  double pieces = 0;
  for (std::uint32_t i = 0; i < shape.triangle_count() && pieces <= THRONG_MAX_PIECES; ++i) {
    const auto [a, b, c] = shape.corners(i);
    if (!shape.is_hole(i))
      pieces += collision::pieces_of({times(a, scale), times(b, scale), times(c, scale)});
  }
  require_few_pieces("the shape at this scale", pieces);
  const std::shared_ptr<collision::Shape> copy = collision::make_scaled(shape, scale, world.trees());
  copy->fingerprint = scaled_fingerprint(shape, scale);
  return copy;
}

// With facets that are fine enough for its size at this scale.
std::shared_ptr<const collision::Shape> refined(World& world, std::shared_ptr<const collision::Shape> shape,
                                                const Vec3d& scale) {
  if (!shape->round) return shape;
  const int rings = collision::rings_for(shape->round->radius * largest_of(magnitudes(scale)));
  if (rings <= collision::rings_for(shape->round->radius)) return shape;
  const std::shared_ptr<collision::Shape> finer = collision::make_round(*shape->round, rings, world.trees());
  if (!finer) return shape;
  finer->fingerprint = shape->fingerprint;
  return finer;
}

std::uint32_t add_body(throng_world& world, const throng_body_def& def) {
  std::shared_ptr<const collision::Shape> shape = shape_named(world, def.shape);
  Vec3d scale = world.space.take_scale(def.scale);
  for (const double factor : def.scale)
    require_within("scale's size", throng::abs(factor), THRONG_MIN_SCALE, THRONG_MAX_SCALE);
  require_within("layer", def.layer, 0, THRONG_MAX_LAYER);
  const collision::Pose pose = world.space.pose("pose", def.pose);
  const collision::BodySurface surface = body_surface_of(world.space, def.surface_velocity, def.friction);
  shape = refined(world, std::move(shape), scale);
  require_in_range(world.space, collision::bounds_of(*shape, scale, pose));

  if (shape->longest_edge * largest_of(magnitudes(scale)) > 2 * collision::kLongestEdge)
    shape = scaled_copy(world, *shape, std::exchange(scale, {1, 1, 1}));
  world.characters().provide({.ride = is_set(def.moving)});
  return world.surroundings().add_body(
      std::move(shape), scale, pose,
      {1U << def.layer, def.material, is_set(def.allows_step_up), is_set(def.pushable), surface},
      is_set(def.moving));
}

const collision::Body& body_named(const World& world, throng_body body, const std::string& name) {
  const collision::Body* found = world.surroundings().find(body);
  if (found == nullptr) refuse_stale(name);
  return *found;
}

collision::Pose next_pose(const throng_world& world, throng_body handle, const throng_pose& host_pose,
                          std::size_t index) {
  const collision::Body& body = body_named(world, handle, element_name("bodies", index));
  if (!collision::is_moving_body(handle.index))
    throw Refusal(element_name("bodies", index) + " was not added as moving; use throng_place_body");
  const collision::Pose pose = world.space.pose(element_name("poses", index), host_pose);
  require_in_range(world.space, body.bounds_at(pose));
  MemberCheck{"bodies", index}("'s farthest travel",
                               farthest_travel(body, body.pose(), pose) / world.space.unit(), 0,
                               THRONG_MAX_SWEEP / world.space.unit());
  return pose;
}

}  // namespace

void throng_init_body_def(throng_body_def* def, size_t size) { give_struct(def, size, kDefaultBody); }

throng_status throng_add_body(throng_world* world, const throng_body_def* def, throng_body* body,
                              throng_error* error) {
  return guarded(error, [&] {
    const std::uint32_t id = add_body(required(world, "world"), take_struct(def, kDefaultBody, "def"));
    if (body != nullptr) *body = world->surroundings().handle_of(id);
  });
}

throng_status throng_remove_body(throng_world* world, throng_body body, throng_error* error) {
  return guarded(error, [&] {
    body_named(required(world, "world"), body, "body");
    world->surroundings().remove_body(body.index);
  });
}

throng_status throng_place_body(throng_world* world, throng_body body, const throng_pose* pose,
                                throng_error* error) {
  return guarded(error, [&] {
    const collision::Pose place = required(world, "world").space.pose("pose", required(pose, "pose"));
    require_in_range(world->space, body_named(*world, body, "body").bounds_at(place));
    world->surroundings().place_body(body.index, place);
  });
}

throng_status throng_move_bodies(throng_world* world, const throng_body* bodies, const throng_pose* poses,
                                 size_t count, throng_error* error) {
  return guarded(error, [&] {
    required(world, "world");
    require_array(bodies, count, "bodies");
    require_array(poses, count, "poses");
    std::vector<collision::Pose> next;
    for (std::size_t i = 0; i < count; ++i) next.push_back(next_pose(*world, bodies[i], poses[i], i));
    for (std::size_t i = 0; i < count; ++i) world->surroundings().moving().aim(bodies[i].index, next[i]);
  });
}

throng_status throng_set_surface(throng_world* world, throng_body body, const double surface_velocity[3],
                                 double friction, throng_error* error) {
  return guarded(error, [&] {
    body_named(required(world, "world"), body, "body");
    world->surroundings().set_surface(body.index, body_surface_of(world->space, surface_velocity, friction));
  });
}
