// Values to and from bytes: little-endian, with no padding. One function describes a layout to both sides.
#pragma once

#include <bit>
#include <cmath>
#include <cstring>
#include <span>
#include <tuple>
#include <vector>

#include "engine/errors/refusal.h"
#include "engine/state/hash.h"
#include "simd/vector.h"

namespace throng::engine {

static_assert(std::endian::native == std::endian::little);

[[noreturn]] inline void refuse_snapshot(const std::string& why) {
  throw Refusal("the snapshot " + why, THRONG_BAD_SNAPSHOT);
}

// Breaks values down into numbers, which `Derived::number` takes.
template <class Derived>
class Archive {
 public:
  template <class... Values>
  THRONG_INLINE void operator()(Values&&... values) {
    (one(values), ...);
  }

 private:
  template <class T>
  THRONG_INLINE void one(T& value) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_scalar_v<Plain>) {
      static_assert(kHasOneWidth<T>);
      static_cast<Derived*>(this)->number(value);
    } else if constexpr (requires { Plain::members(value); }) {
      std::apply([&](auto&... members) THRONG_INLINED { (*this)(members...); }, Plain::members(value));
    } else if constexpr (requires { value.generation; }) {
      (*this)(value.index, value.generation);
    } else if constexpr (requires { value.z; }) {
      (*this)(value.x, value.y, value.z);
    } else if constexpr (requires { value.y; }) {
      (*this)(value.x, value.y);
    } else {
      if constexpr (requires(Plain list) { list.resize(0); }) static_cast<Derived*>(this)->length_of(value);
      for (auto& element : value) one(element);
    }
  }
};

class Sizer : public Archive<Sizer> {
 public:
  template <class T>
  void number(const T& /*value*/) {
    bytes += sizeof(T);
  }
  template <class List>
  void length_of(const List& /*list*/) {
    bytes += sizeof(std::uint32_t);
  }

  std::size_t bytes = 0;
};

// There must be room.
class Writer : public Archive<Writer> {
 public:
  explicit Writer(std::byte* to) : next_(to) {}

  template <class T>
  THRONG_INLINE void number(const T& value) {
    std::memcpy(next_, &value, sizeof value);
    next_ += sizeof value;
  }
  template <class List>
  void length_of(const List& list) {
    number(static_cast<std::uint32_t>(list.size()));
  }

 private:
  std::byte* next_;
};

// It refuses what runs past the end, and a number that no state holds.
class Reader : public Archive<Reader> {
 public:
  explicit Reader(std::span<const std::byte> bytes)
      : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  template <class T>
  THRONG_INLINE void number(T& value) {
    constexpr float kLargest = 1e30F;
    const std::byte* from = take(sizeof value).data();
    if constexpr (std::is_same_v<T, bool>) {
      value = *from != std::byte{0};
    } else {
      std::memcpy(&value, from, sizeof value);
    }
    if constexpr (std::is_floating_point_v<T>) require(abs(value) < kLargest);
  }
  template <class List>
  void length_of(List& list) {
    std::uint32_t length = 0;
    number(length);
    Sizer least;
    least(typename List::value_type{});
    require(length <= left() / least.bytes);
    list.resize(length);
  }

  THRONG_INLINE std::span<const std::byte> take(std::uint64_t bytes) {
    require(bytes <= left());
    const std::byte* first = next_;
    next_ += bytes;
    return {first, next_};
  }
  [[nodiscard]] std::size_t left() const { return static_cast<std::size_t>(end_ - next_); }

  THRONG_INLINE static void require(bool holds) {
    if (!holds) refuse_as_malformed();
  }

 private:
  [[noreturn]] THRONG_NOINLINE static void refuse_as_malformed() { refuse_snapshot("is malformed"); }

  const std::byte *next_, *end_;
};

}  // namespace throng::engine
