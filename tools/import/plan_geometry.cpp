#include "tools/import/plan_geometry.h"

#include <algorithm>
#include <cmath>

#include "tools/messages.h"

namespace throng::tools {

Geos::Geos(std::string place) : place_(std::move(place)) {
  const auto note = [](const char* message, void* fault) { *static_cast<std::string*>(fault) = message; };
  GEOSContext_setErrorMessageHandler_r(context(), note, &fault_);
}

const std::string& Geos::fault() const {
  if (fault_ == std::bad_alloc().what()) throw std::bad_alloc();
  return fault_;
}

Figure Geos::own(GEOSGeometry* made) const {
  Figure figure{made, [handle = context()](GEOSGeometry* geometry) { GEOSGeom_destroy_r(handle, geometry); }};
  const std::string& cause = fault();
  if (!figure) throw BadInput(place_, "cannot be made into a floor: " + printable(cause));
  return figure;
}

GEOSCoordSequence* Geos::sequence_of(const std::vector<Vec3d>& corners) const {
  std::vector<double> numbers;
  for (const Vec3d& corner : corners) numbers.insert(numbers.end(), {corner.x, corner.y});
  GEOSCoordSequence* sequence =
      GEOSCoordSeq_copyFromBuffer_r(context(), numbers.data(), static_cast<unsigned>(corners.size()), 0, 0);
  if (sequence == nullptr) throw std::bad_alloc();
  return sequence;
}

Figure Geos::line_of(const std::vector<Vec3d>& corners) const {
  return make(GEOSGeom_createLineString_r, sequence_of(corners));
}

Figure Geos::polygon_of(std::vector<Vec3d> corners) const {
  corners.push_back(corners.front());
  Figure shell = make(GEOSGeom_createLinearRing_r, sequence_of(corners));
  return own(GEOSGeom_createPolygon_r(context(), shell.release(), nullptr, 0));
}

Figure Geos::collection_of(std::vector<Figure> parts) const {
  std::vector<GEOSGeometry*> released(parts.size());
  std::ranges::transform(parts, released.begin(), &Figure::release);
  return own(GEOSGeom_createCollection_r(context(), GEOS_GEOMETRYCOLLECTION, released.data(),
                                         static_cast<unsigned>(released.size())));
}

Figure Geos::union_of(std::vector<Figure> parts) const {
  return make(GEOSUnaryUnion_r, collection_of(std::move(parts)));
}

std::vector<const GEOSGeometry*> Geos::parts_of(const GEOSGeometry* whole) const {
  if (GEOSisEmpty_r(context(), whole) != 0) return {};
  if (GEOSGeomTypeId_r(context(), whole) < GEOS_MULTIPOINT) return {whole};
  std::vector<const GEOSGeometry*> parts;
  for (int i = 0; i < GEOSGetNumGeometries_r(context(), whole); ++i)
    std::ranges::copy(parts_of(GEOSGetGeometryN_r(context(), whole, i)), std::back_inserter(parts));
  return parts;
}

std::vector<Vec3d> Geos::corners_of(const GEOSGeometry* line) const {
  const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(context(), line);
  unsigned count = 0;
  GEOSCoordSeq_getSize_r(context(), sequence, &count);
  std::vector<Vec3d> corners(count);
  for (unsigned i = 0; i < count; ++i) {
    GEOSCoordSeq_getXYZ_r(context(), sequence, i, &corners[i].x, &corners[i].y, &corners[i].z);
    if (std::isnan(corners[i].z)) corners[i].z = 0;
  }
  return corners;
}

std::vector<std::vector<Vec3d>> Geos::lines_of(const GEOSGeometry* whole) const {
  std::vector<std::vector<Vec3d>> lines;
  for (const GEOSGeometry* part : parts_of(whole)) {
    if (GEOSGeomTypeId_r(context(), part) != GEOS_POLYGON) {
      lines.push_back(corners_of(part));
      continue;
    }
    lines.push_back(corners_of(GEOSGetExteriorRing_r(context(), part)));
    for (int i = 0; i < GEOSGetNumInteriorRings_r(context(), part); ++i)
      lines.push_back(corners_of(GEOSGetInteriorRingN_r(context(), part, i)));
  }
  return lines;
}

double Geos::area_of(const GEOSGeometry* whole) const {
  double area = 0;
  GEOSArea_r(context(), whole, &area);
  return area;
}

}  // namespace throng::tools
