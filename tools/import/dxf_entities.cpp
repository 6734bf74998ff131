#include "tools/import/dxf_entities.h"

#include <dxflib/dl_creationadapter.h>
#include <dxflib/dl_dxf.h>

#include <algorithm>
#include <sstream>

#include "simd/angles.h"
#include "tools/messages.h"
#include "tools/names.h"

namespace throng::tools {
namespace {

constexpr auto kDrawnKinds = words("LINE", "LWPOLYLINE", "POLYLINE", "VERTEX", "ARC", "CIRCLE", "ELLIPSE",
                                   "SPLINE", "SOLID", "TRACE", "INSERT");
constexpr auto kAnnotationKinds =
    words("TEXT", "MTEXT", "RTEXT", "ARCALIGNEDTEXT", "ATTRIB", "ATTDEF", "DIMENSION", "ARC_DIMENSION",
          "LARGE_RADIAL_DIMENSION", "LEADER", "MLEADER", "MULTILEADER", "TOLERANCE", "ACAD_TABLE", "HATCH",
          "POINT", "XLINE", "RAY", "IMAGE", "WIPEOUT", "OLE2FRAME", "PDFUNDERLAY", "VIEWPORT", "LIGHT");

// Of a POLYLINE.
constexpr int kClosedFlag = 1;
constexpr int kInSpaceFlag = 8;
constexpr int kMeshFlags = 16 | 64;

// Anticlockwise on the unit circle, in degrees. Equal ends give all of it.
BulgedLine unit_arc(double from, double to) {
  constexpr double kRounding = 1e-7;  // degrees; of a whole turn that is given in radians
  double sweep = std::fmod(to - from, 360);
  if (sweep < kRounding) sweep = min(sweep + 360, 360.0);
  const Vec3d quarter = direction_of(sweep / 8);
  const double bulge = quarter.y / quarter.x;
  return {{{direction_of(from), bulge},
           {direction_of(from + sweep / 2), bulge},
           {direction_of(from + sweep), 0}}};
}

class EntityBuilder : public DL_CreationAdapter {
 public:
  explicit EntityBuilder(DxfEntity& entity) : entity_(entity) {}

  void addLine(const DL_LineData& line) override {
    entity_.form = BulgedLine{{{{line.x1, line.y1, line.z1}, 0}, {{line.x2, line.y2, line.z2}, 0}}};
  }

  void addPolyline(const DL_PolylineData& line) override {
    entity_.form = BulgedLine{{}, (line.flags & kClosedFlag) != 0};
    if ((line.flags & kInSpaceFlag) == 0) entity_.frame = own_plane({0, 0, getExtrusion()->getElevation()});
    if ((line.flags & kMeshFlags) != 0) entity_.form = DxfOther{"POLYLINE mesh", false};
  }

  void addVertex(const DL_VertexData& vertex) override {
    if (auto* line = std::get_if<BulgedLine>(&entity_.form))
      line->corners.push_back({{vertex.x, vertex.y, vertex.z}, vertex.bulge});
  }

  void addArc(const DL_ArcData& arc) override {
    entity_.form = unit_arc(arc.angle1, arc.angle2);
    entity_.frame = own_plane({arc.cx, arc.cy, arc.cz});
    for (Vec3d& axis : entity_.frame.axes) axis = axis * arc.radius;
  }

  void addCircle(const DL_CircleData& circle) override {
    addArc({circle.cx, circle.cy, circle.cz, circle.radius, 0, 0});
  }

  void addEllipse(const DL_EllipseData& ellipse) override {
    entity_.form = unit_arc(ellipse.angle1 * 180 / kPi, ellipse.angle2 * 180 / kPi);
    const Vec3d major{ellipse.mx, ellipse.my, ellipse.mz};
    entity_.frame = {{major, cross(normal(), major) * ellipse.ratio, Vec3d{}},
                     {ellipse.cx, ellipse.cy, ellipse.cz}};
  }

  void addSpline(const DL_SplineData& spline) override { entity_.form = Spline{spline.degree, {}, {}}; }
  void addControlPoint(const DL_ControlPointData& point) override {
    std::get<Spline>(entity_.form).controls.push_back({{point.x, point.y, point.z}, point.w});
  }
  void addKnot(const DL_KnotData& knot) override { std::get<Spline>(entity_.form).knots.push_back(knot.k); }

  // Its corners come in a zigzag.
  void addTrace(const DL_TraceData& quad) override {
    BulgedLine outline{{}, true};
    for (const int i : {0, 1, 3, 2}) outline.corners.push_back({{quad.x[i], quad.y[i], quad.z[i]}, 0});
    entity_.form = std::move(outline);
    entity_.frame = own_plane({});
  }
  void addSolid(const DL_SolidData& quad) override { addTrace(quad); }

  // The grid turns with the block, but is not scaled with it.
  void addInsert(const DL_InsertData& insert) override {
    const Transform plane = own_plane({insert.ipx, insert.ipy, insert.ipz});
    const Vec3d right = plane.along(direction_of(insert.angle));
    const Vec3d ahead = cross(plane.axes[2], right);
    entity_.form = DxfInsert{"", std::max(insert.cols, 1), std::max(insert.rows, 1), right * insert.colSp,
                             ahead * insert.rowSp};
    entity_.frame = {{right * insert.sx, ahead * insert.sy, plane.axes[2] * insert.sz}, plane.origin};
  }

 private:
  Vec3d normal() {
    const double* direction = getExtrusion()->getDirection();
    const Vec3d given{direction[0], direction[1], direction[2]};
    return given == Vec3d{} ? Vec3d{0, 0, 1} : given * (1 / length(given));
  }

  // DXF's object coordinate system, by its arbitrary axis algorithm, moved to a point within it.
  Transform own_plane(const Vec3d& origin) {
    constexpr double kNearlyUpright = 1.0 / 64;
    const Vec3d z = normal();
    const Vec3d x =
        unit(cross(max(abs(z.x), abs(z.y)) < kNearlyUpright ? Vec3d{0, 1, 0} : Vec3d{0, 0, 1}, z));
    Transform plane{{x, cross(z, x), z}, {}};
    plane.origin = plane.along(origin);
    return plane;
  }

  DxfEntity& entity_;
};

}  // namespace

DxfEntity read_dxf_entity(const DxfRecords& records) {
  const DxfRecord& record = records.record();
  DxfEntity entity{
      DxfOther{printable(record.kind, 40), std::ranges::count(kAnnotationKinds, record.kind) > 0}};
  entity.line = record.line;
  if (std::ranges::count(kDrawnKinds, record.kind) == 0) return entity;
  if (record.kind == "VERTEX") entity.form = BulgedLine{};

  std::istringstream text(records.checked_geometry());
  EntityBuilder builder(entity);
  DL_Dxf().in(text, &builder);
  if (auto* insert = std::get_if<DxfInsert>(&entity.form)) insert->block = lower_case(record.text(2));
  if (const auto* spline = std::get_if<Spline>(&entity.form); spline != nullptr && !spline->is_sound())
    entity.form = DxfOther{"SPLINE with no valid control points", false};
  if (record.kind == "SOLID" && record.count(13) == 0) {
    auto& corners = std::get<BulgedLine>(entity.form).corners;
    corners.erase(corners.begin() + 2);
  }
  entity.has_width = record.kind.ends_with("POLYLINE") && (record.number(40) > 0 || record.number(43) > 0);
  return entity;
}

}  // namespace throng::tools
