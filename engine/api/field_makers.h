// Makes a Field from lambdas that get and set one character's value. They capture nothing, and take a Seat,
// after the World if they need it.
#pragma once

#include <limits>

#include "engine/api/field.h"
#include "engine/store/seat.h"
#include "simd/angles.h"

namespace throng::engine {

using Quaternion = std::array<double, 4>;

template <class Value>
inline constexpr std::size_t kWidthOf = std::is_scalar_v<Value> ? 1 : 3;
template <class Number, std::size_t kCount>
inline constexpr std::size_t kWidthOf<std::array<Number, kCount>> = kCount;

template <class Function, class AnyWorld, class... Rest>
auto call_on(AnyWorld& world, Seat seat, const Rest&... rest) {
  if constexpr (std::is_invocable_v<Function, Seat, Rest...>) {
    return Function{}(seat, rest...);
  } else {
    return Function{}(world, seat, rest...);
  }
}

template <class Value>
constexpr throng_type type_holding() {
  if constexpr (std::is_floating_point_v<Value>) {
    return sizeof(Value) == sizeof(float) ? THRONG_FLOAT : THRONG_DOUBLE;
  } else if constexpr (std::is_scalar_v<Value>) {
    return sizeof(Value) == 1 ? THRONG_UINT8 : THRONG_UINT32;
  } else if constexpr (requires { typename Value::value_type; }) {
    return type_holding<typename Value::value_type>();
  } else {
    return type_holding<decltype(Value::x)>();
  }
}

template <class Get>
Field readable(Get /*get*/, Field field = {}) {
  using Value = decltype(call_on<Get>(std::declval<const World&>(), Seat{}));
  field.width = kWidthOf<Value>;
  field.type = type_holding<Value>();
  field.read = [](const World& world, std::span<const Seat> seats, double* out) {
    for (const Seat& seat : seats) {
      const Value value = call_on<Get>(world, seat);
      if constexpr (std::is_scalar_v<Value>) {
        *out++ = static_cast<double>(value);
      } else if constexpr (requires { value.x; }) {
        *out++ = value.x;
        *out++ = value.y;
        *out++ = value.z;
      } else {
        for (const double number : value) *out++ = number;
      }
    }
  };
  return field;
}

// `Value` is double, Vec3f, Vec3d or Quaternion.
template <class Value, class Set>
Field writable(double most, Set /*set*/, Field field = {}) {
  field.width = kWidthOf<Value>;
  field.most = most;
  field.write = [](World& world, std::span<const Seat> seats, const double* in) {
    for (const Seat& seat : seats) {
      if constexpr (std::is_scalar_v<Value>) {
        call_on<Set>(world, seat, in[0]);
      } else if constexpr (std::is_same_v<Value, Quaternion>) {
        call_on<Set>(world, seat, Quaternion{in[0], in[1], in[2], in[3]});
      } else {
        using Number = decltype(Value::x);
        call_on<Set>(
            world, seat,
            Value{static_cast<Number>(in[0]), static_cast<Number>(in[1]), static_cast<Number>(in[2])});
      }
      in += kWidthOf<Value>;
    }
  };
  return field;
}

template <auto kColumn>
Field column() {
  return readable([](Seat seat) { return seat[kColumn]; });
}

template <auto kColumn>
Field button() {
  return writable<double>(
      UINT32_MAX, [](Seat seat, double down) { seat[kColumn] = down != 0 ? 1 : 0; }, column<kColumn>());
}

}  // namespace throng::engine
