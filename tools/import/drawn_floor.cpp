#include "tools/import/drawn_floor.h"

#include <algorithm>
#include <cmath>

#include "tools/import/plan_mesh.h"
#include "tools/import/plan_triangles.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

// All in centimetres.
constexpr double kApron = 200;         // of ground round a drawing that has no floor
constexpr double kExitLineReach = 10;  // to each side of an exit that is a line
constexpr double kExitLineCut = 30;    // the same, of the walls that it opens
constexpr double kExitLinePorch = 60;  // and of the floor that it adds, so that feet can get to it
constexpr double kOvershoot = 5;       // of a line past the corner of an outline
constexpr double kWidestSolid =
    150;                       // a sealed space that is narrower is a column, a duct or a wall's inside
constexpr double kHair = 0.1;  // by which a cut spares the walls along its sides
constexpr double kNodingGrid = 1.0 / 128;

class DrawnFloor {
 public:
  DrawnFloor(const DrawnPlan& plan, const PlanChanges& changes)
      : plan_(plan), changes_(changes), geos_(plan.file) {}

  ImportedMesh build(double wall_height) && {
    bool has_floor = false;
    for (const DrawnLayer& layer : plan_.layers) {
      if (layer.roles[kFloorRole]) floors_.push_back(closed_area_of(layer));
      if (layer.roles[kExitRole]) add_exits(layer);
      has_floor = has_floor || layer.roles[kFloorRole];
    }
    const auto [low, high] = apron();
    if (!has_floor) {
      floors_.clear();
      floors_.push_back(geos_.polygon_of({low, {high.x, low.y, 0}, high, {low.x, high.y, 0}}));
    }
    const Figure floor = floor_of(geos_, std::move(floors_), changes_);
    const Figure lines = wall_lines();
    add_starts(floor, lines);

    std::vector<Wall> walls = walls_along(geos_, floor, wall_height);
    std::erase_if(walls, [low = low, high = high](const Wall& wall) {
      const Vec3d middle = (wall.from + wall.to) * 0.5;
      return middle.x == low.x || middle.x == high.x || middle.y == low.y || middle.y == high.y;
    });
    std::ranges::copy(walls_along(geos_, lines, wall_height), std::back_inserter(walls));
    ImportedMesh mesh = mesh_of_plan(geos_, floor, std::move(walls), changes_, 1);
    mesh.dropped = plan_.dropped;
    mesh.regions = std::move(regions_);
    return mesh;
  }

 private:
  // With square corners, and no more at a line's ends.
  [[nodiscard]] Figure grown(const Figure& figure, double by) const {
    constexpr double kLongestMitre = 2;
    return geos_.make(GEOSBufferWithStyle_r, figure, by, 1, GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE,
                      kLongestMitre);
  }

  [[nodiscard]] bool is_empty(const Figure& figure) const {
    return GEOSisEmpty_r(geos_.context(), figure.get()) != 0;
  }

  [[nodiscard]] Figure without(Figure figure, const Figure& part) const {
    return is_empty(figure) || is_empty(part) ? std::move(figure)
                                              : geos_.make(GEOSDifference_r, figure, part);
  }

  // Broken wherever they cross or touch, as GEOS needs them to find what they enclose.
  [[nodiscard]] Figure noded(const std::vector<std::vector<Vec3d>>& lines) const {
    std::vector<Figure> parts;
    parts.reserve(lines.size());
    for (const std::vector<Vec3d>& line : lines) parts.push_back(geos_.line_of(line));
    return geos_.make(GEOSUnaryUnionPrec_r, geos_.collection_of(std::move(parts)), kNodingGrid);
  }

  struct Outlines {
    Figure area;   // that they enclose. One inside another is a hole.
    Figure loose;  // lines that are no part of that
  };

  [[nodiscard]] Outlines outlines_of(const DrawnLayer& layer) const {
    Figure lines = noded(layer.lines);
    Figure area = geos_.make(GEOSBuildArea_r, lines);
    Figure loose = without(std::move(lines), grown(area, kOvershoot));
    return {std::move(area), geos_.make(GEOSLineMerge_r, loose)};
  }

  [[nodiscard]] Figure closed_area_of(const DrawnLayer& layer) const {
    Outlines outlines = outlines_of(layer);
    if (is_empty(outlines.loose)) return std::move(outlines.area);
    const Vec3d end = geos_.lines_of(outlines.loose.get())[0][0] * (1 / plan_.axes.centimetres());
    throw BadInput(plan_.file, "the layer " + in_quotes(layer.name) +
                                   " has an outline that is not closed, near (" + number_text(end.x) + ", " +
                                   number_text(end.y) + ")");
  }

  // Shapes that touch are one exit. They are listed by X, then Y.
  void add_exits(const DrawnLayer& layer) {
    Outlines outlines = outlines_of(layer);
    std::vector<Figure> shapes;
    shapes.push_back(geos_.make(GEOSGeom_clone_r, outlines.area));
    shapes.push_back(grown(outlines.loose, kExitLineReach));
    const Figure all = geos_.union_of(std::move(shapes));
    std::vector<Region> exits;
    for (const GEOSGeometry* part : geos_.parts_of(all.get())) {
      if (geos_.area_of(part) > 0) exits.push_back({layer.name, true, triangles_within(geos_, part)});
    }
    std::ranges::stable_sort(exits, {}, [](const Region& exit) {
      Vec3d low{HUGE_VAL, HUGE_VAL, 0};
      for (const auto& [a, b, c] : exit.triangles) low = min(min(low, a), min(b, c));
      return std::pair(low.x, low.y);
    });
    std::ranges::move(exits, std::back_inserter(regions_));
    floors_.push_back(std::move(outlines.area));
    floors_.push_back(grown(outlines.loose, kExitLinePorch));
    cuts_.push_back(grown(outlines.loose, kExitLineCut + 2 * kHair));
  }

  [[nodiscard]] std::pair<Vec3d, Vec3d> apron() const {
    Vec3d low{HUGE_VAL, HUGE_VAL, 0};
    Vec3d high = -low;
    for (const DrawnLayer& layer : plan_.layers) {
      for (const std::vector<Vec3d>& line : layer.lines) {
        for (const Vec3d& corner : line) low = min(low, corner), high = max(high, corner);
      }
    }
    return {flat(low) - Vec3d{kApron, kApron, 0}, flat(high) + Vec3d{kApron, kApron, 0}};
  }

  // With gaps for exits and stairs.
  Figure wall_lines() {
    std::vector<Figure> lines;
    for (const DrawnLayer& layer : plan_.layers) {
      if (!layer.roles[kWallRole]) continue;
      for (const std::vector<Vec3d>& line : layer.lines) lines.push_back(geos_.line_of(line));
    }
    for (const auto* polygons : {&changes_.added, &changes_.removed}) {
      for (const std::vector<Vec3d>& corners : *polygons) cuts_.push_back(geos_.polygon_of(corners));
    }
    const Figure cut = grown(geos_.union_of(std::move(cuts_)), -kHair);
    for (Figure& line : lines) line = without(std::move(line), cut);
    return geos_.collection_of(std::move(lines));
  }

  [[nodiscard]] Figure solids_between(const Figure& walls) const {
    const Figure lines = noded(geos_.lines_of(walls.get()));
    const GEOSGeometry* all = lines.get();
    const Figure spaces = geos_.make(GEOSPolygonize_r, &all, 1U);
    std::vector<Figure> solids;
    for (const GEOSGeometry* part : geos_.parts_of(spaces.get())) {
      Figure space = geos_.make(GEOSGeom_clone_r, part);
      if (is_empty(grown(space, -kWidestSolid / 2))) solids.push_back(std::move(space));
    }
    return geos_.union_of(std::move(solids));
  }

  void add_starts(const Figure& floor, const Figure& walls) {
    Figure solids;
    for (const DrawnLayer& layer : plan_.layers) {
      if (!layer.roles[kStartRole]) continue;
      if (!solids) solids = solids_between(walls);
      // Growing by nothing leaves out the lines along which the two only touch.
      const Figure drawn = grown(geos_.make(GEOSIntersection_r, closed_area_of(layer), floor), 0);
      if (is_empty(drawn))
        throw BadInput(plan_.file,
                       "the starting areas on the layer " + in_quotes(layer.name) + " are off the floor");
      const Figure open = without(geos_.make(GEOSGeom_clone_r, drawn), solids);
      // An area that is mostly such a space, as a closed corridor is, was meant to be.
      const bool is_mostly_open = 2 * geos_.area_of(open.get()) > geos_.area_of(drawn.get());
      regions_.push_back({layer.name, false, triangles_within(geos_, (is_mostly_open ? open : drawn).get())});
    }
  }

  const DrawnPlan& plan_;
  const PlanChanges& changes_;
  Geos geos_;
  std::vector<Figure> floors_, cuts_;
  std::vector<Region> regions_;
};

}  // namespace

ImportedMesh build_drawn_floor(const DrawnPlan& plan, double wall_height, const PlanChanges& changes) {
  return DrawnFloor(plan, changes).build(wall_height);
}

}  // namespace throng::tools
