// Meshes, heightfields and solids.
#include "collision/shapes/heightfield.h"
#include "collision/shapes/hull.h"
#include "collision/shapes/solids.h"
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/api/pieces.h"
#include "engine/state/hash.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_mesh_def kDefaultMesh{sizeof(throng_mesh_def),
                                       {nullptr, 3 * sizeof(float), THRONG_FLOAT, THRONG_SPACE_NATIVE},
                                       0,
                                       nullptr,
                                       0,
                                       nullptr,
                                       false};
constexpr throng_heightfield_def kDefaultHeightfield{
    sizeof(throng_heightfield_def),
    0,
    0,
    {nullptr, sizeof(float), THRONG_FLOAT, THRONG_SPACE_NATIVE},
    {100, 100},
    nullptr,
    nullptr,
    1};

// A null array is an empty one.
template <class T>
std::uint64_t checksum_of(const T* values, std::size_t count) {
  return Hash::of(std::as_bytes(std::span(values, values == nullptr ? 0 : count)));
}

std::shared_ptr<collision::Shape> mesh_of(throng_world& world, const throng_mesh_def& def) {
  require_within("triangle_count", static_cast<double>(def.triangle_count), 1, THRONG_MAX_TRIANGLES);
  require_within("vertex_count", static_cast<double>(def.vertex_count), 3, 3.0 * THRONG_MAX_TRIANGLES);
  std::vector<Vec3d> vertices =
      checked_vectors(world.space, def.vertices, def.vertex_count, "vertices", THRONG_MAX_COORDINATE);
  const auto corner = [&](std::uint32_t i) {
    const std::uint32_t index = def.indices == nullptr ? i : def.indices[i];
    if (index >= def.vertex_count) {
      throw Refusal("triangle " + std::to_string(i / 3) + " uses vertex " + std::to_string(index) +
                    ", but vertex_count is " + std::to_string(def.vertex_count));
    }
    return index;
  };
  double pieces = 0;
  for (std::uint32_t i = 0; i < def.triangle_count && pieces <= THRONG_MAX_PIECES; ++i)
    pieces += collision::pieces_of(
        {vertices[corner(3 * i)], vertices[corner(3 * i + 1)], vertices[corner(3 * i + 2)]});
  require_few_pieces("the mesh", pieces);
  const std::uint64_t fingerprint = Hash::of_each(
      std::uint64_t{def.triangle_count}, checksum_of(vertices.data(), vertices.size()),
      checksum_of(def.indices, 3 * def.triangle_count), checksum_of(def.materials, def.triangle_count));

  collision::MeshBuilder mesh(std::move(vertices));
  for (std::uint32_t i = 0; i < def.triangle_count; ++i)
    mesh.add(collision::MeshBuilder::Indices{corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)}, i);
  std::shared_ptr<collision::Shape> shape = std::move(mesh).finish(world.trees());
  if (is_set(def.solid) && !collision::fill(*shape))
    throw Refusal("solid is set, but the triangles are not the whole surface of something convex");
  shape->fingerprint = fingerprint;
  if (def.materials != nullptr) shape->materials.assign(def.materials, def.materials + def.triangle_count);
  return shape;
}

// The host's two level axes, in order.
collision::Heightfield::Spacing grid_axes_in(const HostSpace& space) {
  const auto ours = [&](const Numbers<3>& axis) { return space.take_direction(axis.data()); };
  return {ours({1, 0, 0}), ours({0, 1, 0}).z == 0 ? ours({0, 1, 0}) : ours({0, 0, 1})};
}

std::shared_ptr<collision::Shape> heightfield_of(const HostSpace& space, const throng_heightfield_def& def) {
  space.require_unit(def.unit, "heightfield");
  require_within("columns", def.columns, 2, THRONG_MAX_TRIANGLES);
  require_within("rows", def.rows, 2, THRONG_MAX_TRIANGLES);
  require_within("columns * rows", static_cast<double>(def.columns) * def.rows, 4,
                 THRONG_MAX_TRIANGLES / 2.0);
  const std::array steps{
      space.length("spacing[0]", def.spacing[0], THRONG_MIN_SPACING, THRONG_MAX_COORDINATE / def.columns),
      space.length("spacing[1]", def.spacing[1], THRONG_MIN_SPACING, THRONG_MAX_COORDINATE / def.rows)};
  const collision::Heightfield::Spacing axes = grid_axes_in(space);
  const std::size_t count = std::size_t{def.columns} * def.rows;
  check_elements<1>(space.of(def.heights), THRONG_QUANTITY_LENGTH, count, "heights", THRONG_MAX_COORDINATE);
  std::vector<float> heights(count);
  for_each_element<1>(
      space.of(def.heights), THRONG_QUANTITY_LENGTH, count, "heights",
      [&](std::size_t i, const Numbers<1>& height) { heights[i] = static_cast<float>(height[0]); });

  const std::size_t squares = std::size_t{def.columns - 1} * (def.rows - 1);
  std::uint64_t fingerprint =
      Hash::of_each(def.columns, steps, checksum_of(heights.data(), count), checksum_of(def.holes, squares),
                    checksum_of(def.materials, squares));
  if (axes.column.x != 1 || axes.row.y != 1) fingerprint = Hash::of_each(fingerprint, axes);
  std::vector<bool> holes;
  if (def.holes != nullptr) holes.assign(def.holes, def.holes + squares);
  auto shape = std::make_shared<collision::Heightfield>(
      def.columns, collision::Heightfield::Spacing{axes.column * steps[0], axes.row * steps[1]},
      std::move(heights), std::move(holes));
  shape->fingerprint = fingerprint;
  for (std::size_t i = 0; def.materials != nullptr && i < 2 * squares; ++i)
    shape->materials.push_back(def.materials[i / 2]);
  return shape;
}

std::shared_ptr<collision::Shape> round_of(throng_world& world, const Vec3d& from, const Vec3d& to,
                                           double radius) {
  constexpr double kLeastRadius = 0.01;  // cm
  const collision::Round round{from, to,
                               world.space.length("radius", radius, kLeastRadius, THRONG_MAX_SWEEP)};
  require_within("the distance between from and to", length(to - from) / world.space.unit(), 0,
                 min(THRONG_MAX_SWEEP, 1e4 * round.radius) / world.space.unit());
  std::shared_ptr<collision::Shape> shape =
      collision::make_round(round, collision::rings_for(round.radius), world.trees());
  if (!shape) throw Refusal("radius is too small for a shape so far from its origin");
  shape->fingerprint = Hash::of_each(round);
  return shape;
}

std::shared_ptr<collision::Shape> convex_of(throng_world& world, const throng_source& source,
                                            std::size_t count) {
  require_within("count", static_cast<double>(count), 4, THRONG_MAX_HULL_POINTS);
  const std::vector<Vec3d> points =
      checked_vectors(world.space, source, count, "points", THRONG_MAX_COORDINATE);
  double pieces = 0;
  for (const auto& [a, b, c] : collision::hull_of(points).faces)
    pieces += collision::pieces_of({points[a], points[b], points[c]});
  require_few_pieces("the hull", pieces);
  std::shared_ptr<collision::Shape> shape = collision::make_convex(points, world.trees());
  if (!shape) throw Refusal("the points lie in one plane, so they enclose nothing");
  shape->fingerprint = checksum_of(points.data(), count);
  return shape;
}

template <class Make>
throng_status add_shape(throng_world* world, throng_shape* shape, throng_error* error, Make make) {
  return guarded(error, [&] {
    auto& shapes = required(world, "world").surroundings().fixed().shapes;
    required(shape, "shape");
    const std::uint32_t index = shapes.add(std::make_unique<std::shared_ptr<const collision::Shape>>(make()));
    *shape = {index, shapes.generation(index)};
  });
}

}  // namespace

void throng_init_mesh_def(throng_mesh_def* def, size_t size) { give_struct(def, size, kDefaultMesh); }

throng_status throng_add_mesh(throng_world* world, const throng_mesh_def* def, throng_shape* shape,
                              throng_error* error) {
  return add_shape(world, shape, error,
                   [&] { return mesh_of(*world, take_struct(def, kDefaultMesh, "def")); });
}

void throng_init_heightfield_def(throng_heightfield_def* def, size_t size) {
  throng_init_heightfield_def_for(nullptr, def, size);
}

void throng_init_heightfield_def_for(const throng_world* world, throng_heightfield_def* def, size_t size) {
  give_defaults(world, def, size, kDefaultHeightfield,
                [](throng_heightfield_def& each) { return std::tie(each.spacing[0], each.spacing[1]); });
}

throng_status throng_add_heightfield(throng_world* world, const throng_heightfield_def* def,
                                     throng_shape* shape, throng_error* error) {
  return add_shape(world, shape, error, [&] {
    return heightfield_of(world->space, take_struct(def, kDefaultHeightfield, "def"));
  });
}

throng_status throng_add_box(throng_world* world, const double corner[3], const double opposite[3],
                             throng_shape* shape, throng_error* error) {
  return add_shape(world, shape, error, [&] {
    const Vec3d one = world->space.vector("corner", corner, THRONG_MAX_COORDINATE);
    const Vec3d other = world->space.vector("opposite", opposite, THRONG_MAX_COORDINATE);
    auto box = collision::make_box({min(one, other), max(one, other)}, world->trees());
    box->fingerprint = Hash::of_each(one, other);
    return box;
  });
}

throng_status throng_add_sphere(throng_world* world, const double centre[3], double radius,
                                throng_shape* shape, throng_error* error) {
  return add_shape(world, shape, error, [&] {
    const Vec3d middle = world->space.vector("centre", centre, THRONG_MAX_COORDINATE);
    return round_of(*world, middle, middle, radius);
  });
}

throng_status throng_add_capsule(throng_world* world, const double from[3], const double to[3], double radius,
                                 throng_shape* shape, throng_error* error) {
  return add_shape(world, shape, error, [&] {
    const Vec3d first = world->space.vector("from", from, THRONG_MAX_COORDINATE);
    return round_of(*world, first, world->space.vector("to", to, THRONG_MAX_COORDINATE), radius);
  });
}

throng_status throng_add_convex(throng_world* world, throng_source points, size_t count, throng_shape* shape,
                                throng_error* error) {
  return add_shape(world, shape, error, [&] { return convex_of(*world, points, count); });
}

throng_status throng_get_triangles(throng_world* world, throng_shape shape, const double** corners,
                                   size_t* triangle_count, throng_error* error) {
  return guarded(error, [&] {
    const collision::Shape& found = *shape_named(required(world, "world"), shape);
    required(corners, "corners");
    required(triangle_count, "triangle_count");
    std::vector<double> numbers;
    for (std::uint32_t i = 0; i < found.triangle_count(); ++i) {
      if (found.is_hole(i)) continue;
      for (const auto& [x, y, z] : found.corners(i)) {
        numbers.insert(numbers.end(), {x, y, z});
        world->space.give_vector(&numbers[numbers.size() - 3]);
      }
    }
    world->triangles = std::move(numbers);
    *corners = world->triangles.data();
    *triangle_count = world->triangles.size() / 9;
  });
}

throng_status throng_release_shape(throng_world* world, throng_shape shape, throng_error* error) {
  return guarded(error, [&] {
    shape_named(required(world, "world"), shape);
    auto& shapes = world->surroundings().fixed().shapes;
    shapes.remove(shape.index);
    shapes.recycle();
  });
}
