// The host's strided arrays, of any number type.
#pragma once

#include <throng/throng.h>

#include <array>
#include <cstring>
#include <limits>
#include <type_traits>

#include "engine/api/boundary.h"

namespace throng::engine {

template <std::size_t kWidth>
using Numbers = std::array<double, kWidth>;

inline Vec3d vector_of(const Numbers<3>& xyz) { return {xyz[0], xyz[1], xyz[2]}; }

template <class T>
Numbers<3> numbers_of(const Vec3<T>& v) {
  return {v.x, v.y, v.z};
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

// Sets each element to `give(i)`, which returns a number or an array of them. Only whole numbers go to
// integers.
template <class Give>
void fill_elements(const throng_target& target, std::size_t count, const char* name, Give give) {
  using Value = typename decltype(give(0))::value_type;
  constexpr std::size_t kWidth = std::tuple_size_v<decltype(give(0))>;
  require_array(target.data, count, name);
  with_number_type(target.type, name, [&]<class T>(T) {
    if (std::is_integral_v<T> && !(std::is_integral_v<Value> && sizeof(T) >= sizeof(Value))) {
      throw Refusal(std::string(name) + ".type cannot hold this field");
    }
    if (count > 1 && target.stride < kWidth * sizeof(T))
      throw Refusal(std::string(name) + ".stride is less than an element");
    for (std::size_t i = 0; i < count; ++i) {
      const auto values = give(i);
      std::array<T, kWidth> element;
      for (std::size_t k = 0; k < kWidth; ++k) element[k] = static_cast<T>(values[k]);
      std::memcpy(static_cast<char*>(target.data) + i * target.stride, &element, sizeof element);
    }
  });
}

}  // namespace throng::engine
