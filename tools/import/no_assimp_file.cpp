// Takes the place of assimp_file.cpp in a build without assimp.
#include "tools/import/assimp_file.h"
#include "tools/messages.h"

namespace throng::tools {

DeclaredMesh read_assimp_file(const std::filesystem::path& path, bool /*keeps_axes*/) {
  throw BadInput(path.string(),
                 "this build reads no FBX or Collada; install assimp (libassimp-dev) and build again, or "
                 "export the level as GLB or OBJ");
}

}  // namespace throng::tools
