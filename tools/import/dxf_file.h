// The lines on a DXF drawing's layers, with its blocks in their places.
#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "tools/import/axes.h"
#include "tools/import/imported_mesh.h"

namespace throng::tools {

enum LayerRole : std::uint8_t { kWallRole, kFloorRole, kExitRole, kStartRole };
inline constexpr std::array<const char*, 4> kLayerRoleNames{"walls", "floor", "exits", "starts"};

// The names of the layers that have each role, in any letter case.
using LayerChoice = std::array<std::vector<std::string>, kLayerRoleNames.size()>;

struct DrawnLayer {
  std::string name;
  std::size_t entities = 0;
  std::array<bool, kLayerRoleNames.size()> roles{};
  std::vector<std::vector<Vec3d>> lines{};  // in centimetres, at Z = 0; none if it has no role
};

struct DrawnPlan {
  std::string file;
  Axes axes;                         // the file's own
  std::vector<DrawnLayer> layers;    // those with anything on them, by name
  Dropped dropped;                   // from those with a role
  std::optional<std::string> doubt;  // if walls were not chosen, and may be more or fewer than meant
};

// `units` take the place of the file's own. If no layer is chosen as walls or floor, each that is shown and
// has no other role is walls.
DrawnPlan read_dxf_file(const std::filesystem::path& path, const LayerChoice& choice,
                        const std::optional<Axes>& units);

}  // namespace throng::tools
