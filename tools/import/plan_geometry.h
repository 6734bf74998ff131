// Flat geometry through GEOS, whose faults become refusals.
#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "simd/vector.h"

namespace throng::tools {

// It must not outlive the Geos that made it.
using Figure = std::unique_ptr<GEOSGeometry, std::function<void(GEOSGeometry*)>>;

class Geos {
 public:
  explicit Geos(std::string place);
  Geos(const Geos&) = delete;
  Geos& operator=(const Geos&) = delete;

  [[nodiscard]] GEOSContextHandle_t context() const { return context_.get(); }
  // What refusals name.
  [[nodiscard]] const std::string& place() const { return place_; }
  void set_place(std::string place) { place_ = std::move(place); }
  // The latest. GEOS turns every exception into a message, so this throws again if memory ran out.
  [[nodiscard]] const std::string& fault() const;

  // Refuses a null.
  [[nodiscard]] Figure own(GEOSGeometry* made) const;
  // Calls a function of GEOS that makes a geometry.
  template <class Function, class... Arguments>
  [[nodiscard]] Figure make(Function function, const Arguments&... arguments) const {
    return own(function(context(), raw(arguments)...));
  }

  [[nodiscard]] Figure line_of(const std::vector<Vec3d>& corners) const;
  // The last corner is joined to the first.
  [[nodiscard]] Figure polygon_of(std::vector<Vec3d> corners) const;
  [[nodiscard]] Figure collection_of(std::vector<Figure> parts) const;
  [[nodiscard]] Figure union_of(std::vector<Figure> parts) const;

  // Its single points, lines and polygons, which it still owns.
  [[nodiscard]] std::vector<const GEOSGeometry*> parts_of(const GEOSGeometry* whole) const;
  [[nodiscard]] std::vector<Vec3d> corners_of(const GEOSGeometry* line) const;
  // The corners of each line, and of each ring of a polygon.
  [[nodiscard]] std::vector<std::vector<Vec3d>> lines_of(const GEOSGeometry* whole) const;
  [[nodiscard]] double area_of(const GEOSGeometry* whole) const;

 private:
  static const GEOSGeometry* raw(const Figure& figure) { return figure.get(); }
  template <class Other>
  static Other raw(const Other& other) {
    return other;
  }
  [[nodiscard]] GEOSCoordSequence* sequence_of(const std::vector<Vec3d>& corners) const;

  std::string place_, fault_;
  std::unique_ptr<GEOSContextHandle_HS, void (*)(GEOSContextHandle_t)> context_{GEOS_init_r(), GEOS_finish_r};
};

}  // namespace throng::tools
