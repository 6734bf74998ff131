#include "tools/import/gltf_file.h"

#include <array>
#include <numeric>
#include <optional>
#include <span>

#include "tools/import/gltf_model.h"
#include "tools/import/transform.h"
#include "tools/limits.h"

namespace throng::tools {
namespace {

using Numbers = std::span<const double>;

Vec3d vector_at(Numbers numbers, std::size_t first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

// Any of the three may be empty. The rotation is a quaternion, x y z w.
Transform transform_of(Numbers translation, Numbers rotation, Numbers scale) {
  Transform transform;
  for (std::size_t i = 0; i < 3; ++i) {
    Vec3d& axis = transform.axes[i];
    if (!scale.empty()) axis = axis * scale[i];
    if (rotation.empty()) continue;
    const Vec3d pole = vector_at(rotation, 0);
    const double norm = length_squared(pole) + square(rotation[3]);
    axis += cross(pole, cross(pole, axis) + axis * rotation[3]) * (2 / norm);
  }
  if (!translation.empty()) transform.origin = vector_at(translation, 0);
  return transform;
}

Transform transform_of(const tinygltf::Node& node) {
  const Numbers m = node.matrix;
  if (m.empty()) return transform_of(node.translation, node.rotation, node.scale);
  return {{vector_at(m, 0), vector_at(m, 4), vector_at(m, 8)}, vector_at(m, 12)};
}

// The accessors of the translations, rotations and scales of EXT_mesh_gpu_instancing.
using Instancing = std::array<std::optional<int>, 3>;

Instancing instancing_of(const tinygltf::Node& node) {
  const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
  if (extension == node.extensions.end() || !extension->second.Has("attributes")) return {};
  const tinygltf::Value& attributes = extension->second.Get("attributes");
  const auto accessor = [&](const char* name) -> std::optional<int> {
    if (!attributes.Has(name)) return std::nullopt;
    return attributes.Get(name).IsInt() ? attributes.Get(name).GetNumberAsInt() : -1;
  };
  return {accessor("TRANSLATION"), accessor("ROTATION"), accessor("SCALE")};
}

std::size_t count_instances(const GltfModel& model, const Instancing& instancing, const std::string& place) {
  std::optional<std::size_t> count;
  for (const std::optional<int>& accessor : instancing) {
    if (!accessor) continue;
    if (count && *count != model.count_of(*accessor)) model.refuse(place, "its instances differ in number");
    count = model.count_of(*accessor);
  }
  return count.value_or(1);
}

// Within the node's frame.
std::vector<Transform> instances_of(const GltfModel& model, const Instancing& instancing, std::size_t count) {
  const auto read = [&](std::size_t part, std::size_t width) {
    return instancing[part] ? model.numbers(*instancing[part], width) : std::vector<double>{};
  };
  const std::array parts{read(0, 3), read(1, 4), read(2, 3)};
  std::vector<Transform> instances;
  for (std::size_t i = 0; i < count; ++i) {
    const auto slice = [&](Numbers all) { return all.subspan(i * (all.size() / count), all.size() / count); };
    instances.push_back(transform_of(slice(parts[0]), slice(parts[1]), slice(parts[2])));
  }
  return instances;
}

// With the morph targets at their default weights.
std::vector<double> positions_of(const GltfModel& model, const tinygltf::Primitive& primitive,
                                 Numbers weights, const std::string& place) {
  std::vector<double> positions = model.numbers(primitive.attributes.at("POSITION"), 3);
  for (std::size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); ++i) {
    if (weights[i] == 0 || !primitive.targets[i].contains("POSITION")) continue;
    const std::vector<double> shifts = model.numbers(primitive.targets[i].at("POSITION"), 3);
    if (shifts.size() != positions.size()) model.refuse(place, "a morph target has the wrong length");
    for (std::size_t k = 0; k < shifts.size(); ++k) positions[k] += weights[i] * shifts[k];
  }
  return positions;
}

// Three vertex numbers for each triangle of a list, a strip or a fan.
std::vector<std::uint32_t> triangles_of(const GltfModel& model, const tinygltf::Primitive& primitive,
                                        std::size_t vertex_count, const std::string& place) {
  std::vector<std::uint32_t> order;
  if (primitive.indices < 0) {
    order.resize(vertex_count);
    std::iota(order.begin(), order.end(), 0);
  } else {
    for (const double index : model.numbers(primitive.indices, 1)) {
      if (!(index >= 0 && index < static_cast<double>(vertex_count)))
        model.refuse(place, "there is no vertex " + number_text(index));
      order.push_back(static_cast<std::uint32_t>(index));
    }
  }
  if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
    if (order.size() % 3 != 0) model.refuse(place, "its corners do not make whole triangles");
    return order;
  }
  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0; i + 2 < order.size(); ++i) {
    if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      triangles.insert(triangles.end(), {order[0], order[i + 1], order[i + 2]});
    } else {
      triangles.insert(triangles.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
    }
  }
  return triangles;
}

bool has_triangles(const tinygltf::Primitive& primitive) {
  return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
         primitive.attributes.contains("POSITION");
}

// What is read and made, going by the accessors' counts alone.
struct Size {
  // Each is within its limit beforehand, so nothing overflows.
  void add(const Size& more, std::size_t times, const GltfModel& model, const std::string& place) {
    triangles += more.triangles * times;
    vertices += more.vertices * times;
    if (triangles > kTriangleLimit.most) model.refuse(place, "takes the level " + past(kTriangleLimit));
    if (vertices > kVertexLimit.most) model.refuse(place, "takes the level " + past(kVertexLimit));
  }

  std::uint64_t triangles = 0;
  std::uint64_t vertices = 0;  // with those of morph targets. What is empty counts as one, for its time.
};

Size size_of(const GltfModel& model, const tinygltf::Mesh& mesh, const std::string& place) {
  Size size;
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    const std::size_t vertices =
        has_triangles(primitive) ? model.count_of(primitive.attributes.at("POSITION")) : 0;
    size.add({0, std::max<std::size_t>(vertices, 1)}, 1 + primitive.targets.size(), model, place);
    if (!has_triangles(primitive)) continue;
    const std::size_t corners = primitive.indices < 0 ? vertices : model.count_of(primitive.indices);
    const bool is_list = primitive.mode == TINYGLTF_MODE_TRIANGLES;
    size.add({is_list ? corners / 3 : std::max<std::size_t>(corners, 2) - 2, 0}, 1, model, place);
  }
  size.vertices = std::max<std::uint64_t>(size.vertices, 1);
  return size;
}

void add_mesh(const GltfModel& model, const tinygltf::Node& node, const std::vector<Transform>& places,
              ImportedMesh& level) {
  const tinygltf::Mesh& mesh = model.item(model->meshes, "meshes", node.mesh);
  const std::string place = "meshes[" + std::to_string(node.mesh) + "]";
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    if (!has_triangles(primitive)) {
      ++level.dropped["sets of points or lines"];
      continue;
    }
    const std::vector<double> positions =
        positions_of(model, primitive, node.weights.empty() ? mesh.weights : node.weights, place);
    const std::vector<std::uint32_t> corners = triangles_of(model, primitive, positions.size() / 3, place);
    for (const Transform& transform : places) {
      const auto first = static_cast<std::uint32_t>(level.vertices.size());
      for (std::size_t i = 0; i < positions.size(); i += 3)
        level.vertices.push_back(transform.of(vector_at(positions, i)));
      const std::size_t second = transform.mirrors() ? 2 : 1;
      for (std::size_t i = 0; i < corners.size(); i += 3) {
        level.indices.insert(level.indices.end(), {first + corners[i], first + corners[i + second],
                                                   first + corners[i + 3 - second]});
      }
    }
  }
}

// Of the default scene; in a file with no scene, the nodes that have no parent.
std::vector<int> roots_of(const GltfModel& model) {
  if (!model->scenes.empty())
    return model.item(model->scenes, "scenes", std::max(model->defaultScene, 0)).nodes;
  std::vector<int> roots(model->nodes.size());
  std::iota(roots.begin(), roots.end(), 0);
  for (const tinygltf::Node& node : model->nodes) {
    for (const int child : node.children) {
      if (child >= 0 && child < std::ssize(roots)) roots[static_cast<std::size_t>(child)] = -1;
    }
  }
  std::erase(roots, -1);
  return roots;
}

// A node that has a mesh.
struct Placement {
  const tinygltf::Node& node;
  std::string place;
  Transform frame;
  std::size_t instances;
};

std::vector<Placement> placements_of(const GltfModel& model, Dropped& dropped) {
  std::vector<Placement> placements;
  std::vector<std::pair<int, Transform>> waiting;  // each node, and its parent's frame
  const auto wait_for = [&](const std::vector<int>& nodes, const Transform& parent) {
    for (std::size_t i = nodes.size(); i-- > 0;) waiting.emplace_back(nodes[i], parent);
  };
  std::vector<bool> is_placed(model->nodes.size());
  for (wait_for(roots_of(model), {}); !waiting.empty();) {
    const auto [index, parent] = waiting.back();
    waiting.pop_back();
    const tinygltf::Node& node = model.item(model->nodes, "nodes", index);
    const std::string place = "nodes[" + std::to_string(index) + "]";
    if (is_placed[static_cast<std::size_t>(index)]) model.refuse(place, "has two parents, or is its own");
    is_placed[static_cast<std::size_t>(index)] = true;
    const Transform frame = parent.of(transform_of(node));
    wait_for(node.children, frame);
    if (node.mesh < 0) continue;
    if (node.skin >= 0) {
      ++dropped["skinned meshes"];
      continue;
    }
    placements.push_back({node, place, frame, count_instances(model, instancing_of(node), place)});
  }
  return placements;
}

// Shared meshes and instances multiply, so a small file may be past the limits.
Size size_of(const GltfModel& model, const std::vector<Placement>& placements) {
  Size size;
  std::vector<std::optional<Size>> meshes(model->meshes.size());
  for (const Placement& each : placements) {
    const tinygltf::Mesh& mesh = model.item(model->meshes, "meshes", each.node.mesh);
    std::optional<Size>& known = meshes[static_cast<std::size_t>(each.node.mesh)];
    if (!known) known = size_of(model, mesh, "meshes[" + std::to_string(each.node.mesh) + "]");
    size.add(*known, std::max<std::size_t>(each.instances, 1), model, each.place);
  }
  return size;
}

}  // namespace

ImportedMesh read_gltf_file(const std::filesystem::path& path) {
  const GltfModel model(path);
  ImportedMesh level;
  if (model->scenes.size() > 1) level.dropped["scenes other than the default"] = model->scenes.size() - 1;
  const std::vector<Placement> placements = placements_of(model, level.dropped);
  level.indices.reserve(3 * size_of(model, placements).triangles);
  for (const Placement& each : placements) {
    std::vector<Transform> places = instances_of(model, instancing_of(each.node), each.instances);
    for (Transform& instance : places) instance = each.frame.of(instance);
    add_mesh(model, each.node, places, level);
  }
  if (level.indices.empty() && level.dropped.contains("skinned meshes"))
    throw BadInput(path.string(), kOnlySkinned);
  return level;
}

}  // namespace throng::tools
