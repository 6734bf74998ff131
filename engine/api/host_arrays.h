// The host's strided arrays, of any number type.
#pragma once

#include <throng/throng.h>

#include <array>
#include <cstring>
#include <type_traits>
#include <vector>

#include "engine/api/boundary.h"

namespace throng::engine {

template <std::size_t kWidth>
using Numbers = std::array<double, kWidth>;

using throng::vector_of;
inline Vec3d vector_of(const Numbers<3>& xyz) { return {xyz[0], xyz[1], xyz[2]}; }

// Refuses any of three numbers that is NaN or beyond `most` either way.
template <class T>
Vec3<T> checked_vector(const std::string& name, const T* xyz, double most) {
  required(xyz, name.c_str());
  for (std::size_t k = 0; k < 3; ++k) require_within(name, xyz[k], -most, most);
  return {xyz[0], xyz[1], xyz[2]};
}

// Calls `use` with a value of the C++ type, so that the choice is made once for a whole array.
template <class Use>
void with_number_type(const throng_type& type, const char* name, Use use) {
  switch (number_of(type)) {
    case THRONG_FLOAT: return use(float{});
    case THRONG_DOUBLE: return use(double{});
    case THRONG_UINT8: return use(std::uint8_t{});
    case THRONG_UINT32: return use(std::uint32_t{});
    default: throw Refusal(std::string(name) + ".type is not a throng_type");
  }
}

// Calls `take(i, numbers)` for each element.
template <std::size_t kWidth, class Take>
void for_each_element(const throng_source& source, std::size_t count, const char* name, Take take) {
  require_array(source.data, count, name);
  with_number_type(source.type, name, [&]<class T>(T) {
    for (std::size_t i = 0; i < count; ++i) {
      std::array<T, kWidth> element;
      std::memcpy(&element, static_cast<const char*>(source.data) + i * source.stride, sizeof element);
      Numbers<kWidth> numbers;
      for (std::size_t k = 0; k < kWidth; ++k) numbers[k] = element[k];
      take(i, numbers);
    }
  });
}

// Refuses any number that is NaN or beyond `most` either way.
template <std::size_t kWidth>
void check_elements(const throng_source& source, std::size_t count, const char* name, double most) {
  for_each_element<kWidth>(source, count, name, [&](std::size_t i, const Numbers<kWidth>& numbers) {
    for (const double number : numbers) {
      if (!(abs(number) <= most)) refuse_value(element_name(name, i), number, -most, most);
    }
  });
}

inline std::vector<Vec3d> checked_vectors(const throng_source& source, std::size_t count, const char* name,
                                          double most) {
  check_elements<3>(source, count, name, most);
  std::vector<Vec3d> vectors(count);
  for_each_element<3>(source, count, name,
                      [&](std::size_t i, const Numbers<3>& xyz) { vectors[i] = vector_of(xyz); });
  return vectors;
}

}  // namespace throng::engine
