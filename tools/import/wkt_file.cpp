#include "tools/import/wkt_file.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>

#include "tools/import/text_file.h"
#include "tools/import/word_lines.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

constexpr double kDoorwayTolerance = 0.1;  // cm

struct Piece {
  std::string text, place;
};

// A file may hold several geometries, and GEOS before 3.12 silently stops after the first.
std::vector<Piece> split_geometries(const std::string& text, const std::string& file) {
  std::vector<Piece> pieces;
  bool is_open = false;
  std::uint64_t depth = 0;
  std::uint64_t corners = 0;
  for (WordLines lines(text, file); lines.next();) {
    for (const std::string_view word : lines.words()) {
      for (const char letter : word) {
        if (!is_open && (letter == ';' || letter == ',' || letter == '"')) continue;
        if (!is_open) pieces.push_back({"", lines.place()});
        pieces.back().text += letter;
        if (letter == ')' && depth-- == 0) throw BadInput(lines.place(), "the brackets do not match");
        if (letter == '(' && ++depth > kWktNestingLimit.most)
          throw BadInput(lines.place(), "is nested " + past(kWktNestingLimit));
        // A comma follows each corner but the last of a ring, which repeats the first.
        if (letter == ',' && ++corners > kPlanCornerLimit.most)
          throw BadInput(lines.place(), "goes " + past(kPlanCornerLimit));
        is_open = letter != ')' || depth > 0;
      }
      if (depth == 0 && lower_case(word) == "empty") is_open = false;
      if (is_open) pieces.back().text += ' ';
    }
  }
  if (depth > 0) throw BadInput(pieces.back().place, "a bracket is never closed");
  return pieces;
}

// PostGIS puts "SRID=n;" first.
std::string without_srid(const Piece& piece) {
  const std::string text = lower_case(piece.text);
  if (text.starts_with("srid=4326;"))
    throw BadInput(piece.place, "is in degrees of longitude and latitude; project it to metres");
  return text.starts_with("srid=") ? piece.text.substr(text.find(';') + 1) : piece.text;
}

class FloorPlan {
 public:
  explicit FloorPlan(const Axes& axes) : axes_(axes) {
    GEOSContext_setErrorMessageHandler_r(geos(), note_fault, &fault_);
  }

  void add(const Piece& piece) {
    const std::string text = without_srid(piece);
    GEOSWKTReader* reader = GEOSWKTReader_create_r(geos());
    GEOSGeometry* read = GEOSWKTReader_read_r(geos(), reader, text.c_str());
    GEOSWKTReader_destroy_r(geos(), reader);
    if (read == nullptr) {
      rethrow_lack_of_memory();
      const bool lacks_number = fault_.find("Expected number") != std::string::npos;
      throw BadInput(piece.place,
                     "is not valid WKT: " + printable(fault_.substr(fault_.find(' ') + 1)) +
                         (lacks_number ? R"(; write corners as "x y", with decimal points)" : ""));
    }
    for_each_part(own(read, piece.place).get(),
                  [&](const GEOSGeometry* part) { add_part(part, piece.place); });
  }

  ImportedMesh extrude(double wall_height, const PlanChanges& changes, const std::string& file) && {
    if (polygons_.empty()) throw BadInput(file, "has no polygon, so there is no floor to walk on");
    for (const std::vector<Vec3d>& corners : changes.added) polygons_.push_back(polygon_of(corners, file));
    Geometry area = union_of(std::move(polygons_), file);
    std::vector<Geometry> removed;
    for (const std::vector<Vec3d>& corners : changes.removed) removed.push_back(polygon_of(corners, file));
    if (!removed.empty())
      area = own(GEOSDifference_r(geos(), area.get(), union_of(std::move(removed), file).get()), file);
    // Polygons that cross make corners of their own. Each ring has at least three, and repeats one.
    const auto corners = static_cast<std::uint64_t>(GEOSGetNumCoordinates_r(geos(), area.get())) * 3 / 4;
    if (corners > kPlanCornerLimit.most)
      throw BadInput(file, "the union of its polygons goes " + past(kPlanCornerLimit));
    const Geometry floor = own(GEOSConstrainedDelaunayTriangulation_r(geos(), area.get()), file);
    for_each_part(floor.get(), [&](const GEOSGeometry* triangle) {
      std::vector<Vec3d> at = corners_of(GEOSGetExteriorRing_r(geos(), triangle));
      if (cross(at[1] - at[0], at[2] - at[0]).z < 0) std::swap(at[1], at[2]);
      add_triangle(at[0], at[1], at[2]);
    });
    std::vector<Wall> walls;
    for_each_part(own(GEOSBoundary_r(geos(), area.get()), file).get(), [&](const GEOSGeometry* ring) {
      const std::vector<Vec3d> at = corners_of(ring);
      for (std::size_t i = 1; i < at.size(); ++i) walls.push_back({at[i - 1], at[i], wall_height});
    });
    const double tolerance = kDoorwayTolerance / axes_.centimetres();
    for (const auto& [from, to, height] : open_doorways(std::move(walls), changes.doorways, tolerance)) {
      const Vec3d up{0, 0, height};
      add_triangle(from, to, to + up);
      add_triangle(from, to + up, from + up);
    }
    return std::move(mesh_);
  }

 private:
  using Geometry = std::unique_ptr<GEOSGeometry, std::function<void(GEOSGeometry*)>>;

  static void note_fault(const char* message, void* fault) { *static_cast<std::string*>(fault) = message; }
  [[nodiscard]] GEOSContextHandle_t geos() const { return context_.get(); }

  // GEOS turns every exception into a message.
  void rethrow_lack_of_memory() const {
    if (fault_ == std::bad_alloc().what()) throw std::bad_alloc();
  }

  Geometry own(GEOSGeometry* made, const std::string& place) const {
    rethrow_lack_of_memory();
    if (made == nullptr) throw BadInput(place, "cannot be made into a floor: " + printable(fault_));
    return {made, [context = geos()](GEOSGeometry* geometry) { GEOSGeom_destroy_r(context, geometry); }};
  }

  [[nodiscard]] Geometry polygon_of(const std::vector<Vec3d>& corners, const std::string& place) const {
    std::vector<double> ring;
    for (std::size_t i = 0; i <= corners.size(); ++i)
      ring.insert(ring.end(), {corners[i % corners.size()].x, corners[i % corners.size()].y});
    GEOSCoordSequence* sequence =
        GEOSCoordSeq_copyFromBuffer_r(geos(), ring.data(), static_cast<unsigned>(corners.size() + 1), 0, 0);
    if (sequence == nullptr) throw std::bad_alloc();
    Geometry shell = own(GEOSGeom_createLinearRing_r(geos(), sequence), place);
    return own(GEOSGeom_createPolygon_r(geos(), shell.release(), nullptr, 0), place);
  }

  [[nodiscard]] Geometry union_of(std::vector<Geometry> polygons, const std::string& place) const {
    std::vector<GEOSGeometry*> parts(polygons.size());
    std::ranges::transform(polygons, parts.begin(), &Geometry::release);
    const Geometry all = own(GEOSGeom_createCollection_r(geos(), GEOS_GEOMETRYCOLLECTION, parts.data(),
                                                         static_cast<unsigned>(parts.size())),
                             place);
    return own(GEOSUnaryUnion_r(geos(), all.get()), place);
  }

  void for_each_part(const GEOSGeometry* whole, const std::function<void(const GEOSGeometry*)>& visit) const {
    if (GEOSisEmpty_r(geos(), whole) != 0) return;
    if (GEOSGeomTypeId_r(geos(), whole) < GEOS_MULTIPOINT) return visit(whole);
    for (int i = 0; i < GEOSGetNumGeometries_r(geos(), whole); ++i)
      for_each_part(GEOSGetGeometryN_r(geos(), whole, i), visit);
  }

  std::vector<Vec3d> corners_of(const GEOSGeometry* line) const {
    const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(geos(), line);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(geos(), sequence, &count);
    std::vector<Vec3d> corners(count);
    for (unsigned i = 0; i < count; ++i) {
      GEOSCoordSeq_getXYZ_r(geos(), sequence, i, &corners[i].x, &corners[i].y, &corners[i].z);
      if (std::isnan(corners[i].z)) corners[i].z = 0;
    }
    return corners;
  }

  void check_corner(const Vec3d& corner, const std::string& place) const {
    if (corner.z != 0)
      throw BadInput(place, "has corners with a height; a floor plan is flat, so save it in two dimensions");
    if (!is_within_coordinates(axes_.convert(corner)))
      throw BadInput(place, "has a corner that is not a number, or is " + past(kCoordinateLimit));
  }

  void add_part(const GEOSGeometry* part, const std::string& place) {
    const int kind = GEOSGeomTypeId_r(geos(), part);
    if (kind == GEOS_POINT) {
      ++mesh_.dropped["points"];
      return;
    }
    if (kind != GEOS_POLYGON)
      throw BadInput(place,
                     "holds a line; give the walkable area as polygons, with obstacles as their holes");
    // First, because GEOS overflows on huge numbers.
    for_each_part(own(GEOSBoundary_r(geos(), part), place).get(), [&](const GEOSGeometry* ring) {
      for (const Vec3d& corner : corners_of(ring)) check_corner(corner, place);
    });
    if (GEOSisValid_r(geos(), part) != 1) {
      char* reason = GEOSisValidReason_r(geos(), part);
      rethrow_lack_of_memory();
      const std::string cause = reason != nullptr ? reason : fault_;
      GEOSFree_r(geos(), reason);
      throw BadInput(place, "the polygon is not valid: " + cause);
    }
    polygons_.push_back(own(GEOSGeom_clone_r(geos(), part), place));
  }

  void add_triangle(const Vec3d& a, const Vec3d& b, const Vec3d& c) {
    for (const Vec3d& corner : {a, b, c}) {
      mesh_.indices.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
      mesh_.vertices.push_back(corner);
    }
  }

  Axes axes_;
  std::string fault_;
  std::unique_ptr<GEOSContextHandle_HS, void (*)(GEOSContextHandle_t)> context_{GEOS_init_r(), GEOS_finish_r};
  std::vector<Geometry> polygons_;
  ImportedMesh mesh_;
};

}  // namespace

ImportedMesh read_wkt(const std::string& text, const std::string& place, double wall_height, const Axes& axes,
                      const PlanChanges& changes) {
  FloorPlan plan(axes);
  for (const Piece& piece : split_geometries(text, place)) plan.add(piece);
  return std::move(plan).extrude(wall_height / axes.centimetres(), changes, place);
}

ImportedMesh read_wkt_file(const std::filesystem::path& path, double wall_height, const Axes& axes) {
  return read_wkt(read_text_file(path, kPlanFileLimit), path.string(), wall_height, axes);
}

}  // namespace throng::tools
