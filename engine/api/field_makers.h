// Makes a Field from lambdas that get and set one character's value. They capture nothing, and take a
// CharacterRef, after the World if they need it.
#pragma once

#include <limits>

#include "engine/api/field.h"
#include "engine/state/character.h"
#include "simd/angles.h"

namespace throng::engine {

using Quaternion = std::array<double, 4>;

template <class Value>
inline constexpr std::size_t kWidthOf = std::is_scalar_v<Value> ? 1 : 3;
template <class Number, std::size_t kCount>
inline constexpr std::size_t kWidthOf<std::array<Number, kCount>> = kCount;

template <class Function, class AnyWorld, class... Rest>
auto call_on(AnyWorld& world, CharacterRef ref, const Rest&... rest) {
  if constexpr (std::is_invocable_v<Function, CharacterRef, Rest...>) {
    return Function{}(ref, rest...);
  } else {
    return Function{}(world, ref, rest...);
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
  using Value = decltype(call_on<Get>(std::declval<const World&>(), CharacterRef{}));
  field.width = kWidthOf<Value>;
  field.type = type_holding<Value>();
  field.read = [](const World& world, std::span<const CharacterRef> refs, double* out) {
    for (const CharacterRef& ref : refs) {
      const Value value = call_on<Get>(world, ref);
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
  field.write = [](World& world, std::span<const CharacterRef> refs, const double* in) {
    for (const CharacterRef& ref : refs) {
      if constexpr (std::is_scalar_v<Value>) {
        call_on<Set>(world, ref, in[0]);
      } else if constexpr (std::is_same_v<Value, Quaternion>) {
        call_on<Set>(world, ref, Quaternion{in[0], in[1], in[2], in[3]});
      } else {
        using Number = decltype(Value::x);
        call_on<Set>(
            world, ref,
            Value{static_cast<Number>(in[0]), static_cast<Number>(in[1]), static_cast<Number>(in[2])});
      }
      in += kWidthOf<Value>;
    }
  };
  return field;
}

template <auto kColumn>
Field button(Field stored) {
  return writable<double>(
      UINT32_MAX, [](CharacterRef ref, double down) { ref[kColumn] = down != 0 ? 1 : 0; }, stored);
}

template <auto kColumn>
Field angle(Field stored) {
  return writable<double>(
      THRONG_MAX_ANGLE, [](CharacterRef ref, double degrees) { ref[kColumn] = angle_of(degrees); }, stored);
}

}  // namespace throng::engine
