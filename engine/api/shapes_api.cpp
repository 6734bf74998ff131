// Meshes, heightfields and boxes.
#include "collision/shapes/heightfield.h"
#include "collision/shapes/mesh.h"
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
                                       nullptr};
constexpr throng_heightfield_def kDefaultHeightfield{
    sizeof(throng_heightfield_def),
    0,
    0,
    {nullptr, sizeof(float), THRONG_FLOAT, THRONG_SPACE_NATIVE},
    {100, 100},
    nullptr,
    nullptr};

// A null array is an empty one.
template <class T>
std::uint64_t checksum_of(const T* values, std::size_t count) {
  return Hash::of(std::as_bytes(std::span(values, values == nullptr ? 0 : count)));
}

template <class... Values>
std::uint64_t fingerprint_of(const Values&... values) {
  Hash hash;
  hash.add_each(values...);
  return hash.bits();
}

std::shared_ptr<collision::Shape> mesh_of(const throng_mesh_def& def, collision::TreeBuilder& trees) {
  require_within("triangle_count", static_cast<double>(def.triangle_count), 1, THRONG_MAX_TRIANGLES);
  require_within("vertex_count", static_cast<double>(def.vertex_count), 3, 3.0 * THRONG_MAX_TRIANGLES);
  std::vector<Vec3d> vertices =
      checked_vectors(def.vertices, def.vertex_count, "vertices", THRONG_MAX_COORDINATE);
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
  const std::uint64_t fingerprint = fingerprint_of(
      std::uint64_t{def.triangle_count}, checksum_of(vertices.data(), vertices.size()),
      checksum_of(def.indices, 3 * def.triangle_count), checksum_of(def.materials, def.triangle_count));

  collision::MeshBuilder mesh(std::move(vertices));
  for (std::uint32_t i = 0; i < def.triangle_count; ++i)
    mesh.add(collision::MeshBuilder::Indices{corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)}, i);
  std::shared_ptr<collision::Shape> shape = std::move(mesh).finish(trees);
  shape->fingerprint = fingerprint;
  if (def.materials != nullptr) shape->materials.assign(def.materials, def.materials + def.triangle_count);
  return shape;
}

std::shared_ptr<collision::Shape> heightfield_of(const throng_heightfield_def& def) {
  require_within("columns", def.columns, 2, THRONG_MAX_TRIANGLES);
  require_within("rows", def.rows, 2, THRONG_MAX_TRIANGLES);
  require_within("columns * rows", static_cast<double>(def.columns) * def.rows, 4,
                 THRONG_MAX_TRIANGLES / 2.0);
  require_within("spacing[0]", def.spacing[0], THRONG_MIN_SPACING, THRONG_MAX_COORDINATE / def.columns);
  require_within("spacing[1]", def.spacing[1], THRONG_MIN_SPACING, THRONG_MAX_COORDINATE / def.rows);
  const std::size_t count = std::size_t{def.columns} * def.rows;
  check_elements<1>(def.heights, THRONG_QUANTITY_LENGTH, count, "heights", THRONG_MAX_COORDINATE);
  std::vector<float> heights(count);
  for_each_element<1>(
      def.heights, THRONG_QUANTITY_LENGTH, count, "heights",
      [&](std::size_t i, const Numbers<1>& height) { heights[i] = static_cast<float>(height[0]); });

  const std::size_t squares = std::size_t{def.columns - 1} * (def.rows - 1);
  const std::uint64_t fingerprint =
      fingerprint_of(def.columns, def.spacing, checksum_of(heights.data(), count),
                     checksum_of(def.holes, squares), checksum_of(def.materials, squares));
  std::vector<bool> holes;
  if (def.holes != nullptr) holes.assign(def.holes, def.holes + squares);
  auto shape = std::make_shared<collision::Heightfield>(def.columns, Vec3d{def.spacing[0], def.spacing[1], 0},
                                                        std::move(heights), std::move(holes));
  shape->fingerprint = fingerprint;
  for (std::size_t i = 0; def.materials != nullptr && i < 2 * squares; ++i)
    shape->materials.push_back(def.materials[i / 2]);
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
                   [&] { return mesh_of(take_struct(def, kDefaultMesh, "def"), world->trees()); });
}

void throng_init_heightfield_def(throng_heightfield_def* def, size_t size) {
  give_struct(def, size, kDefaultHeightfield);
}

throng_status throng_add_heightfield(throng_world* world, const throng_heightfield_def* def,
                                     throng_shape* shape, throng_error* error) {
  return add_shape(world, shape, error,
                   [&] { return heightfield_of(take_struct(def, kDefaultHeightfield, "def")); });
}

throng_status throng_add_box(throng_world* world, const double corner[3], const double opposite[3],
                             throng_shape* shape, throng_error* error) {
  return add_shape(world, shape, error, [&] {
    const Vec3d one = checked_vector("corner", corner, THRONG_MAX_COORDINATE);
    const Vec3d other = checked_vector("opposite", opposite, THRONG_MAX_COORDINATE);
    auto box = collision::make_box({min(one, other), max(one, other)}, world->trees());
    box->fingerprint = fingerprint_of(one, other);
    return box;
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
