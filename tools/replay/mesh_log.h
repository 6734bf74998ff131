// The navigation meshes that a replay shows: one for each size of character, and again as the level changes.
#pragma once

#include <nlohmann/json.hpp>

#include "tools/replay/empty_world.h"
#include "tools/replay/table.h"

namespace throng::tools {

class MeshLog {
 public:
  static constexpr std::size_t kMostVertices = 250'000;  // over all meshes
  static constexpr std::size_t kMostMeshes = 200;
  // A polygon has at least three vertices, and takes at most six bytes.
  static constexpr std::size_t kMostBytes = kMostVertices * (12 + 2) + kMostMeshes * 500;

  // A mesh that does not fit is kept only around `centre`. Places are packed relative to `origin`.
  MeshLog(const Scenario& scenario, const Vec3d& centre, const Vec3d& origin);

  // Appends the meshes as they are now to `data`. They hold from this frame on.
  void add(EmptyWorld& level, std::size_t frame, std::string& data);

  // Of the largest so far, or if one was too large to bake, a great many.
  [[nodiscard]] std::size_t most_polygons() const { return most_polygons_; }
  [[nodiscard]] const nlohmann::json& entries() const { return entries_; }

 private:
  // Profiles that have the same mesh.
  struct Size {
    std::vector<std::size_t> profiles;
    bool is_given_up = false;
  };

  bool bake(EmptyWorld& level, throng_profile profile);
  nlohmann::json pack(EmptyWorld& level, throng_profile profile, std::string& data);

  Vec3d centre_, origin_;
  std::vector<Size> sizes_;
  std::size_t vertices_left_ = kMostVertices;
  std::uint64_t tiles_left_;
  std::size_t most_polygons_ = 0;
  nlohmann::json entries_ = nlohmann::json::array();
};

}  // namespace throng::tools
