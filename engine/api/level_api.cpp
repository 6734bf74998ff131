// Bodies, and queries against them.
#include <vector>

#include "engine/api/host_arrays.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_body_def kDefaultBody{
    sizeof(throng_body_def), {nullptr, 3 * sizeof(float), THRONG_FLOAT}, 0, nullptr, 0};

constexpr double kMaxTriangles = 1e8;
constexpr double kMaxShapeSize = 1e4;

collision::Mesh mesh_of(const throng_body_def& def) {
  require_within("triangle_count", static_cast<double>(def.triangle_count), 1, kMaxTriangles);
  require_within("vertex_count", static_cast<double>(def.vertex_count), 3, 3 * kMaxTriangles);
  check_elements<3>(def.vertices, def.vertex_count, "vertices", THRONG_MAX_COORDINATE);
  std::vector<Vec3d> vertices(def.vertex_count);
  for_each_element<3>(def.vertices, def.vertex_count, "vertices",
                      [&](std::size_t i, const Numbers<3>& xyz) { vertices[i] = vector_of(xyz); });

  const auto corner = [&](std::size_t i) {
    const std::size_t index = def.indices == nullptr ? i : def.indices[i];
    if (index >= vertices.size()) {
      throw Refusal("triangle " + std::to_string(i / 3) + " uses vertex " + std::to_string(index) +
                    ", but vertex_count is " + std::to_string(vertices.size()));
    }
    return vertices[index];
  };
  collision::Mesh mesh;
  for (std::size_t i = 0; i < def.triangle_count; ++i) {
    mesh.add({corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)}, static_cast<std::uint32_t>(i));
  }
  return mesh;
}

void check_query(const throng_query& query, std::size_t index) {
  const auto check = [&](const char* member, double value, double least, double most) {
    if (!(value >= least && value <= most))
      refuse_value(element_name("queries", index) + member, value, least, most);
  };
  double length_squared = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    check(".start", query.start[k], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    check(".end", query.end[k], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    length_squared += square(query.end[k] - query.start[k]);
  }
  check("'s length", throng::sqrt(length_squared), 0, THRONG_MAX_SWEEP);
  check(".radius", query.radius, 0, kMaxShapeSize);
  check(".half_height", query.half_height, 0, kMaxShapeSize);
}

}  // namespace

void throng_init_body_def(throng_body_def* def, size_t size) { give_struct(def, size, kDefaultBody); }

throng_status throng_add_body(throng_world* world, const throng_body_def* def, throng_body* body,
                              throng_error* error) {
  return guarded(error, [&] {
    const std::uint32_t index =
        required(world, "world").add_body(mesh_of(take_struct(def, kDefaultBody, "def")));
    if (body != nullptr) *body = {index, 1};
  });
}

throng_status throng_sweep(throng_world* world, const throng_query* queries, size_t count, throng_hit* hits,
                           throng_error* error) {
  return guarded(error, [&] {
    require_array(queries, count, "queries");
    require_array(hits, count, "hits");
    for (std::size_t i = 0; i < count; ++i) check_query(queries[i], i);
    required(world, "world").sweep({queries, count}, hits);
  });
}
