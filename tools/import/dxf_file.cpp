#include "tools/import/dxf_file.h"

#include <algorithm>
#include <cmath>

#include "tools/import/dxf_drawing.h"
#include "tools/limits.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

constexpr double kCurveTolerance = 0.5;  // cm
// Corners are rounded to this many a centimetre, so that ends which were meant to meet do.
constexpr double kStepsInCentimetre = 128;

// Gives each entity but the inserts, with the layer that it ends up on and its whole frame.
class BlockPlacer {
 public:
  using Visit = std::function<void(const DxfEntity&, std::size_t, const Transform&)>;

  BlockPlacer(const Drawing& drawing, Visit visit) : drawing_(drawing), visit_(std::move(visit)) {}

  void place(const std::vector<DxfEntity>& entities, const Transform& outer, std::size_t outer_layer,
             std::size_t depth) {
    for (const DxfEntity& entity : entities) {
      const std::size_t layer = entity.layer == 0 ? outer_layer : entity.layer;
      count(entity, 1);
      if (const auto* insert = std::get_if<DxfInsert>(&entity.form)) {
        place_grid(entity, *insert, outer, layer, depth + 1);
      } else {
        visit_(entity, layer, outer.of(entity.frame));
      }
    }
  }

 private:
  [[noreturn]] void refuse(const DxfEntity& entity, const std::string& cause) const {
    throw BadInput(drawing_.file + ": line " + std::to_string(entity.line), cause);
  }

  void count(const DxfEntity& entity, std::uint64_t more) {
    placed_ += more;
    if (placed_ > kDrawingEntityLimit.most) refuse(entity, "takes the drawing " + past(kDrawingEntityLimit));
  }

  void place_grid(const DxfEntity& entity, const DxfInsert& insert, const Transform& outer, std::size_t layer,
                  std::size_t depth) {
    const auto block = drawing_.blocks.find(insert.block);
    if (block == drawing_.blocks.end()) refuse(entity, "there is no block " + in_quotes(insert.block));
    if (depth > kBlockNestingLimit.most)
      refuse(entity, "the block " + in_quotes(insert.block) + " holds itself, or is nested " +
                         past(kBlockNestingLimit));
    count(entity, static_cast<std::uint64_t>(insert.columns) * static_cast<std::uint64_t>(insert.rows) - 1);
    for (int row = 0; row < insert.rows; ++row) {
      for (int column = 0; column < insert.columns; ++column) {
        Transform frame = entity.frame;
        frame.origin += insert.column_step * column + insert.row_step * row - frame.along(block->second.base);
        place(block->second.entities, outer.of(frame), layer, depth);
      }
    }
  }

  const Drawing& drawing_;
  Visit visit_;
  std::uint64_t placed_ = 0;
};

bool has_role(const DrawnLayer& layer) { return std::ranges::count(layer.roles, true) > 0; }

std::string list_of_layers(const std::vector<DrawnLayer>& layers) {
  std::string names;
  for (const DrawnLayer& layer : layers) {
    if (layer.entities > 0) names += (names.empty() ? "" : ", ") + layer.name;
  }
  return printable(names);
}

void give_roles(const LayerChoice& choice, const std::string& file, std::vector<DrawnLayer>& layers) {
  for (std::size_t role = 0; role < choice.size(); ++role) {
    for (const std::string& name : choice[role]) {
      const auto found = std::ranges::find_if(layers, [&](const DrawnLayer& layer) {
        return layer.entities > 0 && lower_case(layer.name) == lower_case(name);
      });
      if (found == layers.end()) {
        throw BadInput(file, "has nothing on a layer " + in_quotes(name) + " for the " +
                                 kLayerRoleNames[role] + "; its layers are " + list_of_layers(layers));
      }
      found->roles[role] = true;
    }
  }
}

// Puts the curves of the layers that have a role into them.
class LineCollector {
 public:
  // `are_walls_chosen` makes it a fault to have a wall that cannot be read.
  LineCollector(DrawnPlan& plan, bool are_walls_chosen) : plan_(plan), are_walls_chosen_(are_walls_chosen) {}

  void add(const DxfEntity& entity, std::size_t index, const Transform& frame) {
    DrawnLayer& layer = plan_.layers[index];
    if (!has_role(layer)) return;
    if (const auto* other = std::get_if<DxfOther>(&entity.form)) return leave_out(entity, *other, layer);
    if (entity.has_width) ++plan_.dropped["widths of polylines"];
    std::vector<Vec3d> line;
    const TakePoint take = [&](const Vec3d& point) {
      const Vec3d exact = flat(frame.of(point)) * plan_.axes.centimetres();
      if (!is_within_coordinates(exact))
        throw BadInput(place_of(entity),
                       "has a corner that is not a number, or is " + past(kCoordinateLimit));
      if (++corners_ > kPlanCornerLimit.most) {
        throw BadInput(place_of(entity), "goes " + past(kPlanCornerLimit) +
                                             "; choose fewer of its layers: " + list_of_layers(plan_.layers));
      }
      const auto rounded = [](double part) {
        return std::round(part * kStepsInCentimetre) / kStepsInCentimetre + 0.0;
      };
      const Vec3d corner{rounded(exact.x), rounded(exact.y), 0};
      if (line.empty() || line.back() != corner) line.push_back(corner);
    };
    const double stretch = max(length(frame.axes[0]), length(frame.axes[1])) * plan_.axes.centimetres();
    if (const auto* spline = std::get_if<Spline>(&entity.form)) {
      flatten(*spline, kCurveTolerance / stretch, take);
    } else {
      flatten(std::get<BulgedLine>(entity.form), kCurveTolerance / stretch, take);
    }
    if (line.size() > 1) layer.lines.push_back(std::move(line));
  }

 private:
  [[nodiscard]] std::string place_of(const DxfEntity& entity) const {
    return plan_.file + ": line " + std::to_string(entity.line);
  }

  void leave_out(const DxfEntity& entity, const DxfOther& other, const DrawnLayer& layer) {
    ++plan_.dropped[other.kind + " entities"];
    if (other.is_annotation) return;
    const std::string cause = "the " + other.kind + " on the layer " + in_quotes(layer.name) +
                              " cannot be read; turn it into lines and arcs, or move it to another layer";
    if (are_walls_chosen_ || !layer.roles[kWallRole]) throw BadInput(place_of(entity), cause);
    if (!plan_.doubt) plan_.doubt = cause;
  }

  DrawnPlan& plan_;
  bool are_walls_chosen_;
  std::uint64_t corners_ = 0;
};

}  // namespace

DrawnPlan read_dxf_file(const std::filesystem::path& path, const LayerChoice& choice,
                        const std::optional<Axes>& units) {
  const Drawing drawing = read_drawing(path);
  DrawnPlan plan{drawing.file, {}, {}, {}, {}};
  for (const DxfLayer& layer : drawing.layers) plan.layers.push_back({layer.name});
  std::vector<bool> has_curves(plan.layers.size());
  BlockPlacer(drawing, [&](const DxfEntity& entity, std::size_t layer, const Transform&) {
    ++plan.layers[layer].entities;
    const auto* other = std::get_if<DxfOther>(&entity.form);
    if (other == nullptr || !other->is_annotation) has_curves[layer] = true;
  }).place(drawing.entities, {}, 0, 0);
  if (std::ranges::count(has_curves, true) == 0) throw BadInput(plan.file, "has no lines in model space");
  if (!units && !drawing.centimetres)
    throw BadInput(
        plan.file,
        R"(does not give its units in $INSUNITS; name them with --units, or "units" in a scenario)");
  plan.axes.set_centimetres(units ? units->centimetres() : drawing.centimetres.value_or(0));
  plan.axes.set_up("z", plan.file);

  give_roles(choice, plan.file, plan.layers);
  const bool is_chosen = !choice[kWallRole].empty() || !choice[kFloorRole].empty();
  std::size_t taken = 0;
  for (std::size_t i = 0; i < plan.layers.size() && !is_chosen; ++i) {
    if (!has_curves[i] || drawing.layers[i].is_hidden || has_role(plan.layers[i])) continue;
    plan.layers[i].roles[kWallRole] = true;
    if (++taken == 2) plan.doubt = "any of its layers may be walls: " + list_of_layers(plan.layers);
  }
  LineCollector collector(plan, is_chosen);
  BlockPlacer(drawing, std::bind_front(&LineCollector::add, &collector)).place(drawing.entities, {}, 0, 0);

  for (const DrawnLayer& layer : plan.layers) {
    if (has_role(layer) && layer.lines.empty() && (is_chosen || !layer.roles[kWallRole]))
      throw BadInput(plan.file,
                     "the layer " + in_quotes(layer.name) + " has no lines; text and hatches are not read");
  }
  if (std::ranges::all_of(plan.layers, [](const DrawnLayer& layer) { return layer.lines.empty(); }))
    throw BadInput(plan.file, plan.doubt.value_or("has no lines on a layer that is shown; its layers are " +
                                                  list_of_layers(plan.layers)));
  std::erase_if(plan.layers, [](const DrawnLayer& layer) { return layer.entities == 0; });
  std::ranges::sort(plan.layers, {}, &DrawnLayer::name);
  return plan;
}

}  // namespace throng::tools
