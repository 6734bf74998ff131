#include "tools/scenario/level_reader.h"

#include "tools/import/obj_file.h"
#include "tools/import/text_file.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

constexpr double kMaxScale = 1e6;

Mesh read_triangles(const JsonNode& list) {
  Mesh mesh;
  for (const JsonNode& triangle : list.elements()) {
    const std::vector<JsonNode> corners = triangle.elements();
    if (corners.size() != 3)
      triangle.refuse("a triangle has three corners, but this has " + std::to_string(corners.size()));
    const auto corner = [&](std::size_t i) { return corners[i].vector(THRONG_MAX_COORDINATE); };
    mesh.add_triangle(corner(0), corner(1), corner(2));
  }
  if (mesh.indices.empty()) list.refuse("has no triangles");
  return mesh;
}

Vec3d read_scale(const JsonNode& node) {
  const Vec3d scale =
      node.is_number() ? Vec3d{1, 1, 1} * node.number(-kMaxScale, kMaxScale) : node.vector(kMaxScale);
  if (scale.x * scale.y * scale.z == 0) node.refuse("must not be 0");
  return scale;
}

}  // namespace

Body read_body(const JsonNode& entry) {
  entry.allow_keys({"mesh", "box", "triangles", "units", "up", "scale", "yaw", "position"});
  const auto file = entry.find("mesh");
  const auto box = entry.find("box");
  const auto triangles = entry.find("triangles");
  if ((file ? 1 : 0) + (box ? 1 : 0) + (triangles ? 1 : 0) != 1)
    entry.refuse(R"(needs exactly one of "mesh", "box" and "triangles")");
  if (!file && (entry.find("units") || entry.find("up"))) {
    entry.refuse(
        R"("units" and "up" describe a "mesh" file; a box or triangles are in centimetres with Z up)");
  }

  Body body{{}, entry.place(), box.has_value()};
  if (file) body.mesh = read_mesh_file(file->path(), entry.axes());
  if (box) body.mesh.add_box(box->box());
  if (triangles) body.mesh = read_triangles(*triangles);

  const auto scale = entry.find("scale");
  const auto yaw = entry.find("yaw");
  const auto position = entry.find("position");
  body.mesh.place(scale ? read_scale(*scale) : Vec3d{1, 1, 1}, yaw ? yaw->degrees() : 0,
                  position ? position->vector(THRONG_MAX_COORDINATE) : Vec3d{});
  return body;
}

Mesh read_mesh_file(const std::filesystem::path& path, const Axes& axes) {
  if (extension_of(path) != ".obj")
    throw BadInput(path.string(), "only .obj meshes can be read; export the level as OBJ");
  auto [vertices, indices] = read_obj_file(path, axes);
  Mesh mesh{std::move(vertices), std::move(indices)};
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    if (mesh.area_normal(i) != Vec3d{}) return mesh;
  }
  throw BadInput(path.string(), "has no triangles with any area");
}

}  // namespace throng::tools
