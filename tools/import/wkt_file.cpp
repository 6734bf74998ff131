#include "tools/import/wkt_file.h"

#include "tools/import/plan_mesh.h"
#include "tools/import/text_file.h"
#include "tools/import/word_lines.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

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

Figure parse_wkt(const Geos& geos, const Piece& piece) {
  const std::string text = without_srid(piece);
  GEOSWKTReader* reader = GEOSWKTReader_create_r(geos.context());
  GEOSGeometry* read = GEOSWKTReader_read_r(geos.context(), reader, text.c_str());
  GEOSWKTReader_destroy_r(geos.context(), reader);
  if (read != nullptr) return geos.own(read);
  const std::string& fault = geos.fault();
  const bool lacks_number = fault.find("Expected number") != std::string::npos;
  throw BadInput(piece.place, "is not valid WKT: " + printable(fault.substr(fault.find(' ') + 1)) +
                                  (lacks_number ? R"(; write corners as "x y", with decimal points)" : ""));
}

void check_polygon(const Geos& geos, const GEOSGeometry* part, const Axes& axes) {
  const std::string& place = geos.place();
  if (GEOSGeomTypeId_r(geos.context(), part) != GEOS_POLYGON)
    throw BadInput(place, "holds a line; give the walkable area as polygons, with obstacles as their holes");
  // First, because GEOS overflows on huge numbers.
  for (const std::vector<Vec3d>& ring : geos.lines_of(part)) {
    for (const Vec3d& corner : ring) {
      if (corner.z != 0)
        throw BadInput(place,
                       "has corners with a height; a floor plan is flat, so save it in two dimensions");
      if (!is_within_coordinates(axes.convert(corner)))
        throw BadInput(place, "has a corner that is not a number, or is " + past(kCoordinateLimit));
    }
  }
  if (GEOSisValid_r(geos.context(), part) == 1) return;
  char* reason = GEOSisValidReason_r(geos.context(), part);
  const std::string cause = reason != nullptr ? reason : geos.fault();
  GEOSFree_r(geos.context(), reason);
  throw BadInput(place, "the polygon is not valid: " + cause);
}

}  // namespace

ImportedMesh read_wkt(const std::string& text, const std::string& place, double wall_height, const Axes& axes,
                      const PlanChanges& changes) {
  Geos geos(place);
  std::vector<Figure> polygons;
  Dropped dropped;
  for (const Piece& piece : split_geometries(text, place)) {
    geos.set_place(piece.place);
    const Figure whole = parse_wkt(geos, piece);
    for (const GEOSGeometry* part : geos.parts_of(whole.get())) {
      if (GEOSGeomTypeId_r(geos.context(), part) == GEOS_POINT) {
        ++dropped["points"];
        continue;
      }
      check_polygon(geos, part, axes);
      polygons.push_back(geos.make(GEOSGeom_clone_r, part));
    }
  }
  if (polygons.empty()) throw BadInput(place, "has no polygon, so there is no floor to walk on");
  geos.set_place(place);
  const Figure floor = floor_of(geos, std::move(polygons), changes);
  ImportedMesh mesh = mesh_of_plan(geos, floor, walls_along(geos, floor, wall_height / axes.centimetres()),
                                   changes, axes.centimetres());
  mesh.dropped = std::move(dropped);
  return mesh;
}

ImportedMesh read_wkt_file(const std::filesystem::path& path, double wall_height, const Axes& axes) {
  return read_wkt(read_text_file(path, kPlanFileLimit), path.string(), wall_height, axes);
}

}  // namespace throng::tools
