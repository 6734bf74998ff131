// The units and up axis of a file.
#pragma once

#include <string>
#include <string_view>

#include "simd/vector.h"

namespace throng::tools {

// Metres with Y up, unless set otherwise.
class Axes {
 public:
  // `place` is where the name was written, for the message if it is unknown.
  void set_units(std::string_view name, const std::string& place);
  void set_centimetres(double in_a_unit) { centimetres_ = in_a_unit; }
  void set_up(std::string_view name, const std::string& place);

  // In centimetres with Z up.
  [[nodiscard]] Vec3d convert(const Vec3d& point) const {
    return (y_is_up_ ? Vec3d{point.x, 0 - point.z, point.y} : point) * centimetres_;
  }

  // In one of the file's units.
  [[nodiscard]] double centimetres() const { return centimetres_; }
  [[nodiscard]] std::string units() const;
  [[nodiscard]] bool y_is_up() const { return y_is_up_; }

 private:
  double centimetres_ = 100;
  bool y_is_up_ = true;
};

}  // namespace throng::tools
