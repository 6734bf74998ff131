// The host's strided arrays, of any number type.
#pragma once

#include <throng/throng.h>

#include <array>
#include <cstring>
#include <type_traits>
#include <vector>

#include "engine/api/boundary.h"
#include "engine/api/space.h"

namespace throng::engine {

using throng::vector_of;
inline Vec3d vector_of(const Numbers<3>& xyz) { return {xyz[0], xyz[1], xyz[2]}; }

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

// Calls `use` with the width as a type, so that the loops over it unroll.
template <class Use>
void with_width(std::size_t width, Use use) {
  if (width == 1) return use(std::integral_constant<std::size_t, 1>{});
  if (width == 2) return use(std::integral_constant<std::size_t, 2>{});
  if (width == 3) return use(std::integral_constant<std::size_t, 3>{});
  return use(std::integral_constant<std::size_t, kWidest>{});
}

template <class T>
THRONG_INLINE T number_at(const throng_source& source, std::size_t i, std::size_t slot) {
  T number;
  std::memcpy(&number, static_cast<const char*>(source.data) + i * source.stride + slot * sizeof(T),
              sizeof(T));
  return number;
}

template <class T, std::size_t kWidth>
THRONG_INLINE void load_element(const throng_source& source, std::size_t i, const Conversion& conversion,
                                double* value) {
#pragma GCC unroll 4
  for (std::size_t k = 0; k < kWidth; ++k)
    value[k] = conversion.to_native(k, number_at<T>(source, i, conversion.slot(k)));
}

template <class T, std::size_t kWidth>
THRONG_INLINE void store_element(const throng_target& target, std::size_t i, const Conversion& conversion,
                                 const double* value) {
  char* element = static_cast<char*>(target.data) + i * target.stride;
#pragma GCC unroll 4
  for (std::size_t k = 0; k < kWidth; ++k) {
    const auto number = static_cast<T>(conversion.to_host(k, value[k]));
    std::memcpy(element + conversion.slot(k) * sizeof(T), &number, sizeof(T));
  }
}

inline void check_target(const throng_target& target, std::size_t count, std::size_t element_bytes,
                         const char* name) {
  require_array(target.data, count, name);
  if (count > 1 && target.stride < element_bytes)
    throw Refusal(std::string(name) + ".stride is less than an element");
}

// Calls `take(i, numbers)` for each element, in our axes and units.
template <std::size_t kWidth, class Take>
void for_each_element(const throng_source& source, throng_quantity quantity, std::size_t count,
                      const char* name, Take take) {
  require_array(source.data, count, name);
  const Conversion conversion(source.space, quantity, name);
  with_number_type(source.type, name, [&]<class T>(T) {
    for (std::size_t i = 0; i < count; ++i) {
      Numbers<kWidth> numbers;
      load_element<T, kWidth>(source, i, conversion, numbers.data());
      take(i, numbers);
    }
  });
}

// Refuses any number that is NaN or beyond `most` either way. The reason is in the host's units.
template <std::size_t kWidth>
void check_elements(const throng_source& source, throng_quantity quantity, std::size_t count,
                    const char* name, double most) {
  require_array(source.data, count, name);
  const double limit = most / Conversion(source.space, quantity, name).unit();
  with_number_type(source.type, name, [&]<class T>(T) {
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t k = 0; k < kWidth; ++k) {
        const double number = number_at<T>(source, i, k);
        if (!(abs(number) <= limit)) refuse_value(element_name(name, i), number, -limit, limit);
      }
    }
  });
}

inline std::vector<Vec3d> checked_vectors(const HostSpace& space, const throng_source& given,
                                          std::size_t count, const char* name, double most) {
  const throng_source source = space.of(given);
  check_elements<3>(source, THRONG_QUANTITY_VECTOR, count, name, most);
  std::vector<Vec3d> vectors(count);
  for_each_element<3>(source, THRONG_QUANTITY_VECTOR, count, name,
                      [&](std::size_t i, const Numbers<3>& xyz) { vectors[i] = vector_of(xyz); });
  return vectors;
}

inline std::span<const std::byte> bytes_at(const void* bytes, std::size_t size) {
  if (size > 0) required(static_cast<const std::byte*>(bytes), "bytes");
  return {static_cast<const std::byte*>(bytes), size};
}

}  // namespace throng::engine
