#include "tools/replay/scenery.h"

#include <meshoptimizer.h>

#include <bit>
#include <map>

#include "tools/replay/json_vectors.h"

namespace throng::tools {
namespace {

static_assert(std::endian::native == std::endian::little, "the page reads meshes as they lie in memory");

constexpr double kMeshBytes = 12e6;
// A triangle's indices, and its share of the vertices in a joined-up surface.
constexpr double kBytesPerTriangle = 18;

struct DrawnMesh {
  [[nodiscard]] double bytes() const {
    return static_cast<double>(vertices.size() * sizeof(Vec3f) + indices.size() * sizeof(std::uint32_t));
  }

  std::vector<Vec3f> vertices;
  std::vector<std::uint32_t> indices;
};

// Joins equal vertices, and drops unused ones.
void weld(DrawnMesh& mesh) {
  auto& [vertices, indices] = mesh;
  std::vector<std::uint32_t> remap(vertices.size());
  const std::size_t kept = meshopt_generateVertexRemap(remap.data(), indices.data(), indices.size(),
                                                       vertices.data(), vertices.size(), sizeof(Vec3f));
  meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
  meshopt_remapVertexBuffer(vertices.data(), vertices.data(), vertices.size(), sizeof(Vec3f), remap.data());
  vertices.resize(kept);
}

DrawnMesh drawn_from(const Mesh& mesh, const Vec3d& origin) {
  DrawnMesh drawn{{}, mesh.indices};
  for (const Vec3d& vertex : mesh.vertices) drawn.vertices.push_back(narrow(vertex - origin));
  if (!drawn.indices.empty()) weld(drawn);
  return drawn;
}

void simplify(DrawnMesh& mesh, double most_bytes) {
  auto triangles = static_cast<std::size_t>(most_bytes / kBytesPerTriangle);
  for (; mesh.bytes() > most_bytes; triangles = triangles * 3 / 4) {
    if (3 * triangles >= mesh.indices.size()) continue;
    std::vector<std::uint32_t> fewer(mesh.indices.size());
    fewer.resize(meshopt_simplifySloppy(fewer.data(), mesh.indices.data(), mesh.indices.size(),
                                        &mesh.vertices[0].x, mesh.vertices.size(), sizeof(Vec3f),
                                        3 * triangles, /*target_error=*/1, nullptr));
    mesh.indices = std::move(fewer);
    weld(mesh);
  }
}

template <class Item>
void append(const std::vector<Item>& items, std::string& data) {
  data.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
}

nlohmann::json entry_for(const Body& body, std::size_t mesh, const Vec3d& origin) {
  return {{"mesh", mesh},
          {"scale", body.scale},
          {"position", body.position - origin},
          {"yaw", body.yaw},
          {"velocity", body.velocity},
          {"yaw_rate", body.yaw_rate},
          {"reverse_every", body.reverse_every},
          {"from", body.from},
          {"until", ending(body.until)}};
}

}  // namespace

nlohmann::json pack_scenery(const Scenario& scenario, const Vec3d& origin, std::string& data) {
  nlohmann::json scenery{{"bodies", nlohmann::json::array()}};
  Mesh still;
  std::vector<DrawnMesh> meshes(1);
  std::map<const Shape*, std::size_t> numbers;
  std::size_t triangles = 0;
  for (const Body& body : scenario.level) {
    triangles += body.shape->mesh.triangle_count();
    if (!body.moves() && body.from == 0 && body.until == HUGE_VAL) {
      still.add(body.placed_mesh());
      continue;
    }
    const auto [number, is_new] = numbers.try_emplace(body.shape.get(), meshes.size());
    if (is_new) meshes.push_back(drawn_from(body.shape->mesh, {}));
    scenery["bodies"].push_back(entry_for(body, number->second, origin));
  }
  meshes[0] = drawn_from(still, origin);

  // Small meshes are left whole, since a lift of twelve triangles has none to spare.
  constexpr double kSmallMesh = 4096;
  double bytes = 0;
  for (const DrawnMesh& mesh : meshes) bytes += mesh.bytes();
  for (DrawnMesh& mesh : meshes) {
    if (bytes > kMeshBytes) simplify(mesh, max(mesh.bytes() * kMeshBytes / bytes, kSmallMesh));
    scenery["meshes"].push_back(
        {{"at", data.size()}, {"vertices", mesh.vertices.size()}, {"triangles", mesh.indices.size() / 3}});
    append(mesh.vertices, data);
    append(mesh.indices, data);
  }
  scenery["triangles"] = triangles;
  scenery["simplified"] = bytes > kMeshBytes;
  return scenery;
}

}  // namespace throng::tools
