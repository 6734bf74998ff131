#include "tools/scenario/level_reader.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "tools/limits.h"
#include "tools/messages.h"
#include "tools/scenario/building_reader.h"
#include "tools/scenario/solid_reader.h"

namespace throng::tools {
namespace {

Mesh read_triangles(const JsonNode& list) {
  Mesh mesh;
  for (const JsonNode& triangle : list.elements()) {
    const std::vector<JsonNode> corners = triangle.elements();
    if (corners.size() != 3)
      triangle.refuse("a triangle has three corners, but this has " + std::to_string(corners.size()));
    const auto corner = [&](std::size_t i) { return corners[i].vector(THRONG_MAX_COORDINATE); };
    mesh.add_triangle(corner(0), corner(1), corner(2));
  }
  if (mesh.indices.empty()) list.refuse("has no triangles");
  return mesh;
}

std::array<JsonNode, 2> pair_of(const JsonNode& node, const std::string& form) {
  const std::vector<JsonNode> both = node.elements();
  if (both.size() != 2) node.refuse("must be two numbers, " + form);
  return {both[0], both[1]};
}

Shape read_heightfield(const JsonNode& entry) {
  entry.allow_keys({"heights", "spacing", "holes"});
  Heightfield field;
  const std::vector<JsonNode> rows = entry.require("heights").elements();
  if (rows.size() < 2 || rows[0].elements().size() < 2)
    entry.require("heights").refuse("needs at least two rows of two heights");
  field.columns = static_cast<std::uint32_t>(rows[0].elements().size());
  for (const JsonNode& row : rows) {
    const std::vector<JsonNode> heights = row.elements();
    if (heights.size() != field.columns)
      row.refuse("has " + std::to_string(heights.size()) + " heights, but the first row has " +
                 std::to_string(field.columns));
    for (const JsonNode& height : heights)
      field.heights.push_back(
          static_cast<float>(height.number(-THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE)));
  }
  const JsonNode spacing = entry.require("spacing");
  const auto [x, y] = spacing.is_number() ? std::array{spacing, spacing} : pair_of(spacing, "[x, y]");
  field.spacing = {x.number(THRONG_MIN_SPACING, THRONG_MAX_COORDINATE),
                   y.number(THRONG_MIN_SPACING, THRONG_MAX_COORDINATE)};

  for (const JsonNode& hole : entry.elements_of("holes")) {
    const auto [column, row] = pair_of(hole, "[column, row]");
    field.holes.resize((rows.size() - 1) * (field.columns - 1));
    field.holes[row.whole_number(rows.size() - 2) * (field.columns - 1) +
                column.whole_number(field.columns - 2)] = 1;
  }
  return shape_of(std::move(field));
}

Vec3d read_scale(const JsonNode& node) {
  const Vec3d scale = node.is_number() ? Vec3d{1, 1, 1} * node.number(-THRONG_MAX_SCALE, THRONG_MAX_SCALE)
                                       : node.vector(THRONG_MAX_SCALE);
  if (scale.x * scale.y * scale.z == 0) node.refuse("must not be 0");
  return scale;
}

LayerChoice read_layers(const JsonNode& node) {
  node.allow_keys(std::vector<std::string_view>(kLayerRoleNames.begin(), kLayerRoleNames.end()));
  LayerChoice choice;
  for (std::size_t role = 0; role < choice.size(); ++role) {
    const auto names = node.find(kLayerRoleNames[role]);
    if (!names) continue;
    for (const JsonNode& name : names->is_list() ? names->elements() : std::vector{*names})
      choice[role].push_back(name.name());
  }
  return choice;
}

ImportOptions read_import_options(const JsonNode& entry) {
  ImportOptions options;
  options.prefix = entry.place() + ".";
  if (const auto units = entry.find("units")) options.units = units->text();
  if (const auto up = entry.find("up")) options.up = up->text();
  if (const auto spacing = entry.find("spacing"))
    options.spacing = spacing->number(kLeastLength, THRONG_MAX_COORDINATE);
  if (const auto height = entry.find("height"))
    options.height = height->number(kLeastLength, THRONG_MAX_COORDINATE);
  if (const auto layers = entry.find("layers")) options.layers = read_layers(*layers);
  return options;
}

void check_kind(const JsonNode& entry) {
  const ImportOptions options = read_import_options(entry);
  const auto has = [&](const char* key) { return entry.find(key).has_value(); };
  const auto kinds = {"mesh",      "box",         "sphere", "capsule", "convex",
                      "triangles", "heightfield", "plan",   "stairs",  "stairwell"};
  if (std::ranges::count_if(kinds, has) != 1) {
    entry.refuse(R"(needs exactly one of "mesh", "box", "sphere", "capsule", "convex", "triangles", )"
                 R"("heightfield", "plan", "stairs" and "stairwell")");
  }
  if (const auto place = options.any_given(); place && !has("mesh") && !has("plan"))
    throw BadInput(*place,
                   R"(describes a "mesh" file or a "plan"; everything else is in centimetres with Z up)");
  if (has("elevation") && !has("plan")) entry.require("elevation").refuse(R"(describes a "plan")");
  if (has("scale") && (has("stairs") || has("stairwell")))
    entry.require("scale").refuse("does not apply to stairs, whose steps have the size that they are given");
}

Shape read_inline_shape(const JsonNode& entry, const Vec3d& scale) {
  if (const auto heightfield = entry.find("heightfield")) return read_heightfield(*heightfield);
  if (std::optional<Shape> solid = read_solid(entry, scale)) return std::move(*solid);
  return {read_triangles(entry.require("triangles"))};
}

// Gives the bodies of a level their shapes.
class ShapeReader {
 public:
  explicit ShapeReader(std::vector<Body>& level) : level_(level), building_(level) {}

  // For the bodies from `first`, below `end`. Only a plan has more than one.
  void read(const JsonNode& entry, std::size_t first, std::size_t end) {
    if (const auto flight = entry.find("stairs")) {
      building_.add_stairs(first, build_stairs(read_flight(*flight)));
    } else if (const auto well = entry.find("stairwell")) {
      building_.add_stairs(first, build_stairs(read_stairwell(*well, level_[first], building_)));
    } else {
      const Geometry geometry = read_geometry(entry, level_[first].scale);
      for (std::size_t body = first; body < end; ++body) {
        level_[body].shape = geometry.shape;
        if (geometry.plan) building_.add_storey(body, geometry.plan);
      }
    }
    triangles_ += level_[first].shape->mesh.triangle_count() * (end - first);
    if (triangles_ > kTriangleLimit.most) entry.refuse("takes the level " + past(kTriangleLimit));
  }

  void finish() { building_.join(); }

 private:
  struct Geometry {
    Geometry() = default;
    explicit Geometry(Shape own) : shape(std::make_shared<Shape>(std::move(own))) {}
    explicit Geometry(const Plan& from)
        : shape(std::make_shared<Shape>(from.shape())), plan(std::make_shared<Plan>(from)) {}

    std::shared_ptr<const Shape> shape;
    std::shared_ptr<const Plan> plan;  // if it is one
  };

  Geometry read_geometry(const JsonNode& entry, const Vec3d& scale) {
    const ImportOptions options = read_import_options(entry);
    if (const auto plan = entry.find("plan")) return Geometry(read_plan(*plan, options));
    if (!entry.find("mesh")) return Geometry(read_inline_shape(entry, scale));
    const std::filesystem::path file = entry.require("mesh").path();
    Geometry& known =
        files_[{file, options.units, options.up, options.spacing, options.height, options.layers}];
    if (!known.shape) {
      known =
          is_plan_file(file) ? Geometry(Plan(file, options)) : Geometry(read_level_file(file, options).shape);
    }
    return known;
  }

  std::vector<Body>& level_;
  Building building_;
  // By file and import options.
  std::map<std::tuple<std::filesystem::path, std::optional<std::string>, std::optional<std::string>,
                      std::optional<double>, std::optional<double>, LayerChoice>,
           Geometry>
      files_;
  std::uint64_t triangles_ = 0;
};

// All but its shape.
Body read_body(const JsonNode& entry) {
  constexpr double kShortestSwing = 1e-3;
  entry.allow_keys({"mesh",        "box",      "triangles",
                    "heightfield", "plan",     "stairs",
                    "stairwell",   "units",    "up",
                    "spacing",     "height",   "elevation",
                    "scale",       "yaw",      "position",
                    "velocity",    "yaw_rate", "reverse_every",
                    "from",        "until",    "layer",
                    "material",    "step_up",  "sphere",
                    "capsule",     "convex",   "surface_velocity",
                    "friction",    "layers"});
  Body body(nullptr, entry.place());
  if (const auto scale = entry.find("scale")) body.scale = read_scale(*scale);
  if (const auto yaw = entry.find("yaw")) body.yaw = yaw->degrees();
  if (const auto position = entry.find("position")) body.position = position->vector(THRONG_MAX_COORDINATE);
  if (const auto velocity = entry.find("velocity")) body.velocity = velocity->vector(THRONG_MAX_SPEED);
  if (const auto rate = entry.find("yaw_rate"))
    body.yaw_rate = rate->number(-THRONG_MAX_RATE, THRONG_MAX_RATE);
  if (const auto every = entry.find("reverse_every"))
    body.reverse_every = every->number(kShortestSwing, kMaxDuration);
  if (const auto from = entry.find("from")) body.from = from->number(0, kMaxDuration);
  if (const auto until = entry.find("until")) body.until = until->number(body.from, kMaxDuration);
  if (const auto layer = entry.find("layer"))
    body.layer = static_cast<std::uint32_t>(layer->whole_number(THRONG_MAX_LAYER));
  if (const auto material = entry.find("material"))
    body.material = static_cast<std::uint32_t>(material->whole_number(UINT32_MAX));
  if (const auto step_up = entry.find("step_up")) body.allows_step_up = step_up->boolean();
  if (const auto belt = entry.find("surface_velocity"))
    body.surface_velocity = belt->vector(THRONG_MAX_SPEED);
  if (const auto friction = entry.find("friction")) body.friction = friction->number(0, THRONG_MAX_FRICTION);
  return body;
}

}  // namespace

std::vector<Body> read_level(const JsonNode& list) {
  const std::vector<JsonNode> entries = list.elements();
  // Shapes come last, so that a slip in a key is refused before any file is read.
  std::vector<Body> level;
  std::vector<std::size_t> firsts{0};  // of each entry's bodies
  for (const JsonNode& entry : entries) {
    const Body body = read_body(entry);
    const auto elevations = entry.find("elevation");
    for (const double elevation : elevations ? read_elevations(*elevations) : std::vector{0.0}) {
      level.push_back(body);
      if (elevations) level.back().position.z += elevation;
    }
    firsts.push_back(level.size());
  }
  std::ranges::for_each(entries, check_kind);
  ShapeReader shapes(level);
  // A stairwell needs to know the storeys.
  for (const bool stairwells : {false, true}) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (entries[i].find("stairwell").has_value() == stairwells)
        shapes.read(entries[i], firsts[i], firsts[i + 1]);
    }
  }
  shapes.finish();
  return level;
}

Volume read_volume(const JsonNode& entry) {
  entry.allow_keys(
      {"box", "position", "yaw", "water", "fluid_friction", "terminal_speed", "gravity_z", "priority"});
  throng_volume_def def = throng_default_volume_def();
  read_upright_box(entry, def);
  if (const auto water = entry.find("water")) def.water = water->boolean();
  if (const auto priority = entry.find("priority")) def.priority = priority->integer();
  entry.read_float("fluid_friction", def.fluid_friction, 0, THRONG_MAX_RATE);
  entry.read_float("terminal_speed", def.terminal_speed, 0, THRONG_MAX_SPEED);
  entry.read_float("gravity_z", def.gravity_z, -THRONG_MAX_RATE, THRONG_MAX_RATE);
  def.sets_gravity = entry.find("gravity_z").has_value();
  return {def, entry.place()};
}

}  // namespace throng::tools
