// A world's space, for the members of structs. What it takes, it also checks, and a refusal is in the host's
// units.
#pragma once

#include <cstring>
#include <string>

#include "collision/pose.h"
#include "engine/api/space.h"
#include "engine/errors/refusal.h"
#include "engine/state/units.h"

namespace throng::engine {

class HostSpace {
 public:
  explicit HostSpace(const throng_space& space = THRONG_SPACE_NATIVE);

  [[nodiscard]] bool is_ours() const {
    return space_ == THRONG_SPACE_NATIVE || space_ == THRONG_SPACE_CENTIMETRES;
  }
  // cm in one of the host's.
  [[nodiscard]] double unit() const { return vectors_.unit(); }

  // A throng_source or throng_target, with this space unless it names another.
  template <class Array>
  [[nodiscard]] Array of(Array array) const {
    if (std::memcmp(&array.space, &kNative, sizeof kNative) == 0) array.space = space_;
    return array;
  }

  // Of a definition that has lengths among its defaults.
  void require_unit(double defaults_unit, const char* kind) const;

  // Limits are in our units.
  template <class T>
  [[nodiscard]] T length(std::string_view name, T value, double least, double most) const {
    const T ours = in_centimetres(value, unit());
    if (!(ours >= least && ours <= most)) refuse_value(name, value, least / unit(), most / unit());
    return ours;
  }
  template <class T>
  [[nodiscard]] Vec3<T> vector(const std::string& name, const T* xyz, double most) const {
    required(xyz, name.c_str());
    for (std::size_t k = 0; k < 3; ++k) require_within(name, xyz[k], -most / unit(), most / unit());
    return take_vector(xyz);
  }
  [[nodiscard]] float yaw(std::string_view name, float degrees, double most = THRONG_MAX_ANGLE) const {
    require_within(name, degrees, -most, most);
    return static_cast<float>(yaws_.to_native(0, degrees));
  }
  [[nodiscard]] collision::Pose pose(const std::string& name, const throng_pose& given) const;

  // These three check nothing.
  template <class T>
  [[nodiscard]] Vec3<T> take_vector(const T* xyz) const {
    return take(vectors_, xyz);
  }
  template <class T>
  [[nodiscard]] Vec3<T> take_direction(const T* xyz) const {
    return take(directions_, xyz);
  }
  [[nodiscard]] Vec3d take_scale(const double* xyz) const { return take(scales_, xyz); }

  // These turn ours into the host's, in place.
  template <class T>
  void give_length(T& value) const {
    value = static_cast<T>(value / unit());
  }
  template <class T>
  void give_vector(T* xyz) const {
    give(vectors_, xyz);
  }
  void give_direction(float* xyz) const { give(directions_, xyz); }
  void give(throng_hit& hit) const;
  void give(throng_event& event) const;

 private:
  static constexpr throng_space kNative = THRONG_SPACE_NATIVE;

  template <class T>
  static Vec3<T> take(const Conversion& conversion, const T* xyz) {
    const auto part = [&](std::size_t k) {
      return static_cast<T>(conversion.to_native(k, xyz[conversion.slot(k)]));
    };
    return {part(0), part(1), part(2)};
  }
  template <class T>
  static void give(const Conversion& conversion, T* xyz) {
    const std::array ours{xyz[0], xyz[1], xyz[2]};
    for (std::size_t k = 0; k < 3; ++k)
      xyz[conversion.slot(k)] = static_cast<T>(conversion.to_host(k, ours[k]));
  }

  Conversion vectors_, directions_, scales_, yaws_, rotations_;
  throng_space space_;
};

}  // namespace throng::engine
