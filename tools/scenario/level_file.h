// A level in any of the formats that can be imported. docs/importing.md describes them.
#pragma once

#include <filesystem>
#include <optional>

#include "tools/import/axes.h"
#include "tools/import/dxf_file.h"
#include "tools/import/wkt_file.h"
#include "tools/scenario/scenario.h"

namespace throng::tools {

inline constexpr double kLeastLength = 0.01;  // cm; of a spacing or a height

// What a file does not say about itself. One that does not apply to its format is refused.
struct ImportOptions {
  std::optional<std::string> units, up;
  std::optional<double> spacing;  // cm between an image's pixels
  std::optional<double> height;   // cm; of white in an image, or of a floor plan's walls
  LayerChoice layers{};           // of a drawing
  std::string prefix = "--";      // put before an option's name, it says where that was written

  // The first that is set, with its prefix.
  [[nodiscard]] std::optional<std::string> any_given() const;
};

inline constexpr const char* kHolesDropped = "squares at transparent pixels";

enum class LevelKind { kMesh, kImage, kFloorPlan };

struct LevelFile {
  LevelKind kind = LevelKind::kMesh;
  Shape shape;  // in centimetres with Z up
  Axes axes;    // as it was read
  Dropped dropped;
  std::shared_ptr<const DrawnPlan> drawing;  // if it is one
};

bool is_plan_file(const std::filesystem::path& path);

// Goes by the extension.
LevelFile read_level_file(const std::filesystem::path& path, const ImportOptions& options = {});

// A floor plan that is kept as text or as lines, so that stairs can be let into it.
struct Plan {
  Plan(std::string wkt, std::string where, const ImportOptions& options);
  Plan(const std::filesystem::path& file, const ImportOptions& options);

  [[nodiscard]] Shape shape(const PlanChanges& changes = {}) const;

  std::string text, place;
  std::shared_ptr<const DrawnPlan> drawing;  // in place of the text
  Axes axes;                                 // of the text or the lines
  double wall_height;                        // cm
};

}  // namespace throng::tools
