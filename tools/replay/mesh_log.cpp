#include "tools/replay/mesh_log.h"

#include <algorithm>
#include <numeric>

#include "tools/navigation/baked_level.h"
#include "tools/navigation/island_mesh.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// Over all meshes. It is some seconds of baking, and 1 km^2 for a pedestrian.
constexpr std::uint64_t kMostTilesBaked = 30'000;

auto mesh_size_of(const throng_profile_def& def) {
  return std::tuple(def.radius, def.half_height, def.step_height, def.walkable_z, def.max_drop, def.nav_cell,
                    def.ignored_layers);
}

}  // namespace

MeshLog::MeshLog(const Scenario& scenario, const Vec3d& centre, const Vec3d& origin)
    : centre_(centre), origin_(origin), tiles_left_(kMostTilesBaked) {
  for (const std::size_t profile : navigating_profiles(scenario)) {
    const auto same = std::ranges::find(
        sizes_, mesh_size_of(scenario.profiles[profile]),
        [&](const Size& size) { return mesh_size_of(scenario.profiles[size.profiles[0]]); });
    (same != sizes_.end() ? *same : sizes_.emplace_back()).profiles.push_back(profile);
  }
}

void MeshLog::add(EmptyWorld& level, std::size_t frame, std::string& data) {
  for (Size& size : sizes_) {
    if (size.is_given_up) continue;
    const throng_profile profile = level.profile(size.profiles[0]);
    // An entry with no mesh ends the one before it, which would now mislead.
    size.is_given_up =
        entries_.size() >= kMostMeshes || vertices_left_ < kMostVertices / 100 || !bake(level, profile);
    entries_.push_back({{"frame", frame},
                        {"profiles", size.profiles},
                        {"mesh", size.is_given_up ? nullptr : pack(level, profile, data)}});
  }
}

bool MeshLog::bake(EmptyWorld& level, throng_profile profile) {
  struct Tiles {
    std::uint64_t allowed, lacking;
  } tiles{tiles_left_, 0};
  const auto fits = [](void* context, std::uint64_t /*done*/, std::uint64_t lacking) {
    Tiles& counted = *static_cast<Tiles*>(context);
    counted.lacking = lacking;
    return lacking <= counted.allowed;
  };
  const Status baked = level.world().bake_navigation(profile, fits, &tiles);
  if (baked.code() == THRONG_CANCELLED || baked.code() == THRONG_INVALID_ARGUMENT) {
    most_polygons_ = std::max(most_polygons_, kMostVertices);
    return false;
  }
  must(baked);
  tiles_left_ -= tiles.lacking;
  return true;
}

nlohmann::json MeshLog::pack(EmptyWorld& level, throng_profile profile, std::string& data) {
  const IslandMesh mesh(level.world(), profile);
  most_polygons_ = std::max(most_polygons_, mesh.polygons.size());
  std::vector<std::size_t> order(mesh.polygons.size());
  std::iota(order.begin(), order.end(), 0);
  if (mesh.vertices.size() > vertices_left_)
    std::ranges::stable_sort(order, {},
                             [&](std::size_t i) { return length_squared(mesh.corners(i)[0] - centre_); });

  Table polygons({{"corners"}, {"island"}, {"is_rim"}});
  Table vertices({{"x"}, {"y"}, {"z"}});
  for (const std::size_t i : order) {
    const throng_nav_polygon& polygon = mesh.polygons[i];
    if (polygon.vertex_count > vertices_left_) break;
    vertices_left_ -= polygon.vertex_count;
    polygons.add({static_cast<double>(polygon.vertex_count), static_cast<double>(polygon.island),
                  polygon.is_rim ? 1.0 : 0.0});
    for (const Vec3d& corner : mesh.corners(i))
      vertices.add({corner.x - origin_.x, corner.y - origin_.y, corner.z - origin_.z});
  }
  return {{"polygons", polygons.pack(data)},
          {"vertices", vertices.pack(data)},
          {"islands", mesh.islands.size()},
          {"is_whole", polygons.rows() == mesh.polygons.size()}};
}

}  // namespace throng::tools
