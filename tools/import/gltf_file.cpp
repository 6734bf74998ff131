#include "tools/import/gltf_file.h"

#include <throng/throng.h>

#include <array>
#include <numeric>
#include <span>

#include "tools/import/gltf_model.h"

namespace throng::tools {
namespace {

using Numbers = std::span<const double>;

Vec3d vector_at(Numbers numbers, std::size_t first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

struct Transform {
  std::array<Vec3d, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec3d origin{};

  [[nodiscard]] Vec3d along(const Vec3d& v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
  [[nodiscard]] Vec3d of(const Vec3d& point) const { return along(point) + origin; }
  [[nodiscard]] Transform of(const Transform& inner) const {
    return {{along(inner.axes[0]), along(inner.axes[1]), along(inner.axes[2])}, of(inner.origin)};
  }
  [[nodiscard]] bool mirrors() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }
};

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

// Within the node's frame: one, unless it uses EXT_mesh_gpu_instancing.
std::vector<Transform> instances_of(const GltfModel& model, const tinygltf::Node& node,
                                    const std::string& place) {
  const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
  if (extension == node.extensions.end() || !extension->second.Has("attributes")) return {Transform{}};
  const tinygltf::Value& attributes = extension->second.Get("attributes");
  std::size_t count = 0;
  const auto read = [&](const char* name, std::size_t width) {
    if (!attributes.Has(name)) return std::vector<double>{};
    std::vector<double> numbers = model.numbers(attributes.Get(name).GetNumberAsInt(), width);
    if (count != 0 && numbers.size() != count * width) model.refuse(place, "its instances differ in number");
    count = numbers.size() / width;
    return numbers;
  };
  const std::array parts{read("TRANSLATION", 3), read("ROTATION", 4), read("SCALE", 3)};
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

void add_mesh(const GltfModel& model, const tinygltf::Node& node, const std::vector<Transform>& places,
              ImportedMesh& level) {
  const tinygltf::Mesh& mesh = model.item(model->meshes, "meshes", node.mesh);
  const std::string place = "meshes[" + std::to_string(node.mesh) + "]";
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN ||
        !primitive.attributes.contains("POSITION")) {
      ++level.dropped["sets of points or lines"];
      continue;
    }
    const std::vector<double> positions =
        positions_of(model, primitive, node.weights.empty() ? mesh.weights : node.weights, place);
    const std::vector<std::uint32_t> corners = triangles_of(model, primitive, positions.size() / 3, place);
    const std::size_t most = std::max(level.indices.size() + places.size() * corners.size(),
                                      level.vertices.size() + places.size() * positions.size() / 3);
    if (most / 3 > THRONG_MAX_TRIANGLES)
      model.refuse(place, "takes the level past " + count_text(THRONG_MAX_TRIANGLES) + " triangles");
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

}  // namespace

ImportedMesh read_gltf_file(const std::filesystem::path& path) {
  const GltfModel model(path);
  ImportedMesh level;
  if (model->scenes.size() > 1) level.dropped["scenes other than the default"] = model->scenes.size() - 1;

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
      ++level.dropped["skinned meshes"];
      continue;
    }
    std::vector<Transform> places = instances_of(model, node, place);
    for (Transform& instance : places) instance = frame.of(instance);
    add_mesh(model, node, places, level);
  }
  return level;
}

}  // namespace throng::tools
