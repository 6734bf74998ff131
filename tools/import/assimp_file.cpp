#include "tools/import/assimp_file.h"

#include <assimp/config.h>
#include <assimp/scene.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <functional>
#include <span>

#include "tools/import/polygon.h"
#include "tools/import/text_file.h"
#include "tools/import/transform.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

// What a file says of its own numbers.
struct Convention {
  double centimetres;
  Transform to_y_up;
};

Transform frame_of(const aiNode& node) {
  const aiMatrix4x4& m = node.mTransformation;
  return {{{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}}}, {m.a4, m.b4, m.c4}};
}

// The decimal that a float was read from, so that an inch is exactly 2.54 cm.
double as_written(double value) {
  constexpr int kFloatDigits = 6;
  std::array<char, 32> text{};
  const char* end =
      std::to_chars(text.begin(), text.end(), value, std::chars_format::general, kFloatDigits).ptr;
  std::from_chars(text.data(), end, value);
  return value;
}

// assimp puts Collada's unit and up axis in the root's transform.
Convention collada_convention(const aiScene& scene) {
  Transform frame = frame_of(*scene.mRootNode);
  const double metres = length(frame.axes[0]);
  for (Vec3d& axis : frame.axes) axis = {axis.x / metres, axis.y / metres, axis.z / metres};
  return {as_written(100 * metres), frame};
}

// Only some versions of assimp put FBX's there, but all give its settings.
Convention fbx_convention(const aiScene& scene, const std::string& file) {
  const auto setting = [&](const std::string& key, auto value) {
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, value);
    return value;
  };
  const double centimetres = setting("UnitScaleFactor", double{setting("UnitScaleFactor", 1.0F)});
  Transform frame{{}, {}};
  for (std::int32_t role = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const auto axis = static_cast<std::size_t>(setting(name, role));
    if (axis >= frame.axes.size() || frame.axes[axis] != Vec3d{})
      throw BadInput(file + ": GlobalSettings",
                     "its CoordAxis, UpAxis and FrontAxis must be 0, 1 and 2 in some order");
    frame.axes[axis] =
        Transform{}.axes[static_cast<std::size_t>(role++)] * (setting(name + "Sign", 1) < 0 ? -1 : 1);
  }
  return {as_written(centimetres), frame};
}

void add_placed_mesh(const aiMesh& mesh, const Transform& frame, const std::string& file,
                     Polygons& polygons) {
  const std::string place = file + ": mesh " + in_quotes(mesh.mName.C_Str());
  const auto first = static_cast<std::uint32_t>(polygons.vertices.size());
  if (mesh.mVertices == nullptr) throw BadInput(place, "has no positions");
  if (polygons.vertices.size() + mesh.mNumVertices > kVertexLimit.most)
    throw BadInput(place, "takes the level " + past(kVertexLimit));
  for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices))
    polygons.vertices.push_back(frame.of(Vec3d{vertex.x, vertex.y, vertex.z}));
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices > kMostCorners) throw BadInput(place, too_many_corners(face.mNumIndices));
    for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
      if (index >= mesh.mNumVertices) throw BadInput(place, "there is no vertex " + std::to_string(index));
      polygons.corners.push_back(first + index);
    }
    if (frame.mirrors()) std::reverse(polygons.corners.end() - face.mNumIndices, polygons.corners.end());
    polygons.end_face();
  }
  if (polygons.triangle_count() > kTriangleLimit.most)
    throw BadInput(place, "takes the level " + past(kTriangleLimit));
}

// `root_frame` takes the place of the root's own.
ImportedMesh mesh_of_scene(const aiScene& scene, const Transform& root_frame, const std::string& file) {
  Polygons polygons;
  Dropped dropped;
  for (std::vector<std::pair<const aiNode*, Transform>> waiting{{scene.mRootNode, root_frame}};
       !waiting.empty();) {
    const auto [node, frame] = waiting.back();
    waiting.pop_back();
    for (unsigned i = node->mNumChildren; i-- > 0;)
      waiting.emplace_back(node->mChildren[i], frame.of(frame_of(*node->mChildren[i])));
    for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
      if (index >= scene.mNumMeshes)
        throw BadInput(file, "the node " + in_quotes(node->mName.C_Str()) + " lacks its mesh");
      if (scene.mMeshes[index]->HasBones()) {
        ++dropped["skinned meshes"];
      } else {
        add_placed_mesh(*scene.mMeshes[index], frame, file, polygons);
      }
    }
  }
  if (polygons.ends.empty() && dropped.contains("skinned meshes")) throw BadInput(file, kOnlySkinned);
  return triangulate(std::move(polygons), std::move(dropped));
}

// Tries it in a copy of this process. assimp trusts some of a file's counts and references, and crashes on
// them.
bool is_fatal(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    close(STDERR_FILENO);
    try {
      work();
    } catch (...) {
      _exit(0);  // the real attempt reports it
    }
    _exit(0);
  }
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status != 0;
}

}  // namespace

DeclaredMesh read_assimp_file(const std::filesystem::path& path, bool keeps_axes) {
  const std::string file = path.string();
  const bool is_fbx = extension_of(path) == ".fbx";
  std::string bytes = read_bytes(path, kLevelFileLimit);
  if (!bytes.starts_with("Kaydara FBX Binary")) bytes = as_text(std::move(bytes), file);
  if (bytes.empty()) throw BadInput(file, "is empty");

  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  for (const char* unwanted : {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
                               AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
                               AI_CONFIG_IMPORT_FBX_READ_LIGHTS})
    importer.SetPropertyBool(unwanted, false);
  // From memory, so that it opens no other file.
  const auto parse = [&] {
    return importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, is_fbx ? "fbx" : "dae");
  };
  const std::string unreadable = is_fbx ? "cannot be read as FBX: " : "cannot be read as Collada: ";
  if (is_fatal(parse))
    throw BadInput(
        file, unreadable +
                  "assimp crashes on it, as on a wrong count or a node that holds itself; export it again");
  const aiScene* scene = parse();
  if (scene == nullptr || scene->mRootNode == nullptr) {
    const std::string fault = importer.GetErrorString();
    throw BadInput(
        file, unreadable + (fault == std::bad_alloc().what() ? "its counts ask for more memory than there is"
                                                             : printable(fault)));
  }

  const Convention convention = is_fbx ? fbx_convention(*scene, file) : collada_convention(*scene);
  if (!std::isfinite(convention.centimetres) || convention.centimetres <= 0)
    throw BadInput(file, "its unit must be a length above 0");
  const bool has_z_up = convention.to_y_up.axes[2].y > 0 && !convention.to_y_up.mirrors();
  const bool has_y_up = convention.to_y_up.axes[1].y > 0 && !convention.to_y_up.mirrors();
  DeclaredMesh declared{
      mesh_of_scene(*scene, keeps_axes || has_y_up || has_z_up ? Transform{} : convention.to_y_up, file), {}};
  declared.axes.set_centimetres(convention.centimetres);
  declared.axes.set_up(has_z_up ? "z" : "y", file);
  return declared;
}

}  // namespace throng::tools
