#include "tools/scenario/level_file.h"

#include <algorithm>

#include "tools/import/assimp_file.h"
#include "tools/import/drawn_floor.h"
#include "tools/import/gltf_file.h"
#include "tools/import/input_file.h"
#include "tools/import/obj_file.h"
#include "tools/import/ply_file.h"
#include "tools/import/png_file.h"
#include "tools/import/stl_file.h"
#include "tools/import/text_file.h"
#include "tools/messages.h"
#include "tools/names.h"

namespace throng::tools {
namespace {

constexpr double kPixelSpacing = 100;
constexpr double kHeightOfWhite = 1000;
constexpr double kWallHeight = 250;

[[noreturn]] void refuse_format(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  const auto is_among = [&](const auto& list) { return std::ranges::count(list, extension) > 0; };
  std::string way_out = "export the level as GLB or OBJ";
  if (is_among(words(".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".exr", ".raw", ".r16")))
    way_out = "save the heights as a greyscale PNG";
  if (extension == ".dwg") way_out = "save the drawing as ASCII DXF";
  if (is_among(words(".shp", ".geojson", ".svg"))) way_out = "export the walkable area as WKT";
  if (is_among(words(".zip", ".gz", ".7z"))) way_out = "unpack it first";
  throw BadInput(path.string(),
                 "is not a .obj, .gltf, .glb, .fbx, .dae, .stl, .ply, .png, .wkt or .dxf file; " + way_out);
}

void refuse_pointer(const std::filesystem::path& path) {
  constexpr std::string_view kStart = "version https://git-lfs";
  if (peek_at(path, kStart.size()) == kStart)
    throw BadInput(path.string(), "is only a Git LFS pointer; fetch it with git lfs pull");
}

// The flag, or the key in a scenario, of the first role that has any layer.
std::optional<std::string> layers_given(const ImportOptions& options) {
  for (std::size_t role = 0; role < options.layers.size(); ++role) {
    if (!options.layers[role].empty())
      return options.prefix + (options.prefix == "--" ? kLayerRoleNames[role] : "layers");
  }
  return std::nullopt;
}

void refuse_layers(const ImportOptions& options) {
  if (const auto place = layers_given(options)) throw BadInput(*place, "applies only to a .dxf drawing");
}

void check_options(LevelKind kind, const ImportOptions& options) {
  const auto refuse_if = [&](bool is_wrong, const char* name, const char* cause) {
    if (is_wrong) throw BadInput(options.prefix + name, cause);
  };
  refuse_if(options.spacing && kind != LevelKind::kImage, "spacing", "applies only to a .png heightfield");
  refuse_if(options.height && kind == LevelKind::kMesh, "height",
            "applies only to a .png heightfield or a floor plan");
  refuse_if(options.units && kind == LevelKind::kImage, "units",
            "does not apply to an image; give its spacing and height, in centimetres");
  refuse_if(options.up && *options.up != "z" && kind != LevelKind::kMesh, "up",
            "is always z for an image or a floor plan");
}

// The image's top is toward +Y, as on a map.
Shape heightfield_of(const std::filesystem::path& path, const ImportOptions& options, Dropped& dropped) {
  const GreyImage image = read_png_file(path);
  if (image.columns < 2 || image.rows < 2) throw BadInput(path.string(), "needs at least 2 by 2 pixels");
  const double spacing = options.spacing.value_or(kPixelSpacing);
  Heightfield field{image.columns, {spacing, spacing}, {}, {}};
  for (std::size_t row = image.rows; row-- > 0;) {
    for (std::size_t column = 0; column < image.columns; ++column) {
      const std::size_t pixel = row * image.columns + column;
      field.heights.push_back(
          static_cast<float>(image.greys[pixel] * options.height.value_or(kHeightOfWhite)));
      if (row == 0 || column + 1 == image.columns) continue;
      const std::size_t above = pixel - image.columns;
      field.holes.push_back(std::ranges::any_of(std::array{pixel, pixel + 1, above, above + 1},
                                                [&](std::size_t i) { return image.is_transparent[i]; }));
    }
  }
  if (const auto holes = static_cast<std::size_t>(std::ranges::count(field.holes, 1)); holes > 0)
    dropped[kHolesDropped] = holes;
  return shape_of(std::move(field));
}

// `axes` are those of the options.
std::shared_ptr<const DrawnPlan> read_drawn_plan(const std::filesystem::path& path,
                                                 const ImportOptions& options, const Axes& axes) {
  return std::make_shared<DrawnPlan>(
      read_dxf_file(path, options.layers, options.units ? std::optional(axes) : std::nullopt));
}

// What the file declares takes the place of `axes`, but for what the options give.
ImportedMesh import_declared_mesh(const std::filesystem::path& path, const ImportOptions& options,
                                  Axes& axes) {
  DeclaredMesh declared = read_assimp_file(path, options.up.has_value());
  if (!options.units) axes.set_centimetres(declared.axes.centimetres());
  if (!options.up) axes.set_up(declared.axes.y_is_up() ? "y" : "z", path.string());
  return std::move(declared.mesh);
}

ImportedMesh import_mesh(const std::filesystem::path& path, const ImportOptions& options, Axes& axes) {
  const std::string extension = extension_of(path);
  if (extension == ".obj") return read_obj_file(path);
  if (extension == ".gltf" || extension == ".glb") return read_gltf_file(path);
  if (extension == ".fbx" || extension == ".dae") return import_declared_mesh(path, options, axes);
  if (extension == ".stl") return read_stl_file(path);
  if (extension == ".ply") return read_ply_file(path);
  if (extension == ".wkt") return read_wkt_file(path, options.height.value_or(kWallHeight), axes);
  refuse_format(path);
}

void check_triangles(const Mesh& mesh, const std::string& file) {
  bool has_area = false;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    for (const Vec3d& corner : mesh.triangle(i)) {
      if (is_within_coordinates(corner)) continue;
      throw BadInput(file + ": triangle " + std::to_string(i + 1),
                     "has a corner that is not a number, or is " + past(kCoordinateLimit));
    }
    has_area = has_area || mesh.area_normal(i) != Vec3d{};
  }
  if (!has_area) throw BadInput(file, "has no triangles with any area");
}

Axes axes_for(LevelKind kind, const ImportOptions& options) {
  Axes axes;
  if (options.units) axes.set_units(*options.units, options.prefix + "units");
  axes.set_up(options.up.value_or(kind == LevelKind::kMesh ? "y" : "z"), options.prefix + "up");
  check_options(kind, options);
  return axes;
}

}  // namespace

std::optional<std::string> ImportOptions::any_given() const {
  if (!units && !up && !spacing && !height) return layers_given(*this);
  return prefix + (units ? "units" : up ? "up" : spacing ? "spacing" : "height");
}

bool is_plan_file(const std::filesystem::path& path) {
  return extension_of(path) == ".wkt" || extension_of(path) == ".dxf";
}

LevelFile read_level_file(const std::filesystem::path& path, const ImportOptions& options) {
  LevelFile level;
  if (extension_of(path) == ".png") level.kind = LevelKind::kImage;
  if (is_plan_file(path)) level.kind = LevelKind::kFloorPlan;
  level.axes = axes_for(level.kind, options);
  if (extension_of(path) != ".dxf") refuse_layers(options);
  refuse_pointer(path);

  if (level.kind == LevelKind::kImage) {
    level.shape = heightfield_of(path, options, level.dropped);
  } else if (extension_of(path) == ".dxf") {
    level.drawing = read_drawn_plan(path, options, level.axes);
    ImportedMesh mesh = build_drawn_floor(*level.drawing, options.height.value_or(kWallHeight), {});
    level.shape = {{std::move(mesh.vertices), std::move(mesh.indices)}, {}, false, std::move(mesh.regions)};
    level.axes = level.drawing->axes;
    level.dropped = std::move(mesh.dropped);
  } else {
    ImportedMesh mesh = import_mesh(path, options, level.axes);
    for (Vec3d& vertex : mesh.vertices) vertex = level.axes.convert(vertex);
    // An unused vertex may hold anything, which the engine would refuse.
    std::vector<bool> is_used(mesh.vertices.size());
    for (const std::uint32_t index : mesh.indices) is_used[index] = true;
    for (std::size_t i = 0; i < is_used.size() && !mesh.indices.empty(); ++i) {
      if (is_used[i]) continue;
      mesh.vertices[i] = mesh.vertices[mesh.indices[0]];
      ++mesh.dropped["unused vertices"];
    }
    level.shape.mesh = {std::move(mesh.vertices), std::move(mesh.indices)};
    level.dropped = std::move(mesh.dropped);
  }
  check_triangles(level.shape.mesh, path.string());
  return level;
}

Plan::Plan(std::string wkt, std::string where, const ImportOptions& options)
    : text(std::move(wkt)),
      place(std::move(where)),
      axes(axes_for(LevelKind::kFloorPlan, options)),
      wall_height(options.height.value_or(kWallHeight)) {
  refuse_layers(options);
}

Plan::Plan(const std::filesystem::path& file, const ImportOptions& options)
    : place(file.string()),
      axes(axes_for(LevelKind::kFloorPlan, options)),
      wall_height(options.height.value_or(kWallHeight)) {
  refuse_pointer(file);
  if (extension_of(file) != ".dxf") {
    refuse_layers(options);
    text = read_text_file(file, kPlanFileLimit);
    return;
  }
  drawing = read_drawn_plan(file, options, axes);
  // A scenario prints no warnings.
  if (const auto doubt = drawing->doubt)
    throw BadInput(options.prefix + "layers",
                   R"(needs "walls", since in )" + printable(place) + " " + *doubt);
  axes.set_units("cm", place);
}

Shape Plan::shape(const PlanChanges& changes) const {
  ImportedMesh imported = drawing ? build_drawn_floor(*drawing, wall_height, changes)
                                  : read_wkt(text, place, wall_height, axes, changes);
  for (Vec3d& vertex : imported.vertices) vertex = axes.convert(vertex);
  if (imported.indices.empty()) throw BadInput(place, "has no floor left beside its stairs");
  Mesh mesh{std::move(imported.vertices), std::move(imported.indices)};
  check_triangles(mesh, place);
  return {std::move(mesh), {}, false, std::move(imported.regions)};
}

}  // namespace throng::tools
