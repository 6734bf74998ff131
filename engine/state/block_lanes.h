// A lane's worth of a block's characters.
#pragma once

#include <concepts>

#include "engine/state/block.h"
#include "engine/state/row_set.h"
#include "simd/doubles.h"
#include "simd/quads.h"

namespace throng::THRONG_ISA {

// Each lane's mode.
class Modes {
 public:
  THRONG_INLINE explicit Modes(Floats numbers) : numbers_(numbers) {}

  [[nodiscard]] THRONG_INLINE Mask is(engine::Mode mode) const {
    return numbers_ == Floats(static_cast<float>(mode));
  }
  [[nodiscard]] THRONG_INLINE Mask grounded() const {
    return is(engine::Mode::kWalking) || is(engine::Mode::kNavWalking);
  }
  [[nodiscard]] THRONG_INLINE Mask in_fluid() const {
    return is(engine::Mode::kSwimming) || is(engine::Mode::kFlying);
  }
  [[nodiscard]] THRONG_INLINE Mask unbound() const { return in_fluid() || is(engine::Mode::kCustom); }

 private:
  Floats numbers_;
};

class BlockLanes {
 public:
  THRONG_INLINE BlockLanes(const engine::Block& block, std::size_t first) : block_(block), first_(first) {}

  [[nodiscard]] THRONG_INLINE std::size_t first() const { return first_; }

  [[nodiscard]] THRONG_INLINE Floats get(const float* column) const { return load(column + first_); }
  template <std::integral Whole>
  [[nodiscard]] THRONG_INLINE Floats get(const Whole* column) const {
    return load_whole(column + first_);
  }
  [[nodiscard]] THRONG_INLINE Vec2s get(const engine::Column2& column) const {
    return {get(column.x), get(column.y)};
  }
  [[nodiscard]] THRONG_INLINE Vec3s get(const engine::Column3<float>& column) const {
    return {get(column.x), get(column.y), get(column.z)};
  }
  [[nodiscard]] THRONG_INLINE Vec3<Doubles> get(const engine::Column3<double>& column) const {
    return {load(column.x + first_), load(column.y + first_), load(column.z + first_)};
  }
  [[nodiscard]] THRONG_INLINE Mask are_in(const engine::RowSet& rows) const {
    return mask_of(rows.from(first_));
  }

  [[nodiscard]] THRONG_INLINE Modes modes() const { return Modes(load_whole(block_.mode + first_)); }

  template <class Enum>
  [[nodiscard]] THRONG_INLINE Mask is(const engine::Column<Enum>& column, Enum value) const {
    return load_whole(column + first_) == Floats(static_cast<float>(value));
  }

  THRONG_INLINE void set(engine::Column<float>& column, Floats value) const { store(column + first_, value); }
  THRONG_INLINE void set(engine::Column<std::uint8_t>& column, Floats value) const {
    store_bytes(column + first_, value);
  }
  THRONG_INLINE void set(engine::Column3<float>& column, const Vec3s& value) const {
    set(column.x, value.x);
    set(column.y, value.y);
    set(column.z, value.z);
  }

  THRONG_INLINE void set(engine::Column2& column, const Vec2s& value) const {
    set(column.x, value.x);
    set(column.y, value.y);
  }
  template <class Column, class Value>
  THRONG_INLINE void set_where(Mask mask, Column& column, const Value& value) const {
    set(column, select(mask, value, get(column)));
  }
  template <class Enum>
  THRONG_INLINE void choose_where(Mask mask, engine::Column<Enum>& column, Enum value) const {
    for_each_lane(bits(mask), [&](std::size_t lane) { column[first_ + lane] = value; });
  }

  // A quad of each character's own profile, with its four members in order.
  struct Parameters {
    Floats first, second, third, fourth;
  };
  template <class Member>
  [[nodiscard]] THRONG_INLINE Parameters parameters(Member engine::Profile::*quad) const {
    if (block_.only_profile != nullptr) return everywhere(block_.only_profile->*quad);
    return spread(load_quad([&](std::size_t lane) THRONG_INLINED { return &(profile(lane).*quad); }));
  }
  [[nodiscard]] THRONG_INLINE Parameters mode_parameters() const {
    const Mask falls = modes().is(engine::Mode::kFalling);
    if (kLanes > 1 && block_.only_profile != nullptr &&
        !any(get(block_.gait) + get(block_.crouched) > Floats(0) ||
             !(falls || modes().is(engine::Mode::kWalking)))) {
      const auto& quads = block_.only_profile->modes[0][0];
      const Parameters air = everywhere(quads[static_cast<std::size_t>(engine::Mode::kFalling)]);
      const Parameters ground = everywhere(quads[static_cast<std::size_t>(engine::Mode::kWalking)]);
      return {select(falls, air.first, ground.first), select(falls, air.second, ground.second),
              select(falls, air.third, ground.third), select(falls, air.fourth, ground.fourth)};
    }
    return spread(load_quad([&](std::size_t lane) THRONG_INLINED {
      return &profile(lane).modes[block_.gait[first_ + lane]][block_.crouched[first_ + lane]]
                                 [static_cast<std::size_t>(block_.mode[first_ + lane])];
    }));
  }
  [[nodiscard]] THRONG_INLINE Parameters
  volume_parameters(const engine::Column<const engine::VolumeQuad*>& volumes) const {
    return spread(load_quad([&](std::size_t lane) THRONG_INLINED {
      const engine::VolumeQuad* quad = volumes[first_ + lane];
      return quad != nullptr ? quad : &profile(lane).open_air;
    }));
  }

  // `of_mode` is the first of mode_parameters().
  [[nodiscard]] THRONG_INLINE Floats speed_limit(Floats of_mode) const {
    const Floats own = get(block_.walk_speed);
    if (!any(is_on(own))) return of_mode;
    return select(is_on(own) && !modes().unbound() && !is_on(get(block_.crouched) + get(block_.gait)), own,
                  of_mode);
  }
  [[nodiscard]] THRONG_INLINE Floats speed_limit() const { return speed_limit(mode_parameters().first); }

 private:
  template <class Member>
  THRONG_INLINE static Parameters everywhere(const Member& quad) {
    const auto* values = reinterpret_cast<const float*>(&quad);
    return {values[0], values[1], values[2], values[3]};
  }
  THRONG_INLINE static Parameters spread(const Quad& quad) {
    return {quad.xyz.x, quad.xyz.y, quad.xyz.z, quad.w};
  }
  [[nodiscard]] THRONG_INLINE const engine::Profile& profile(std::size_t lane) const {
    return *block_.profile[first_ + lane];
  }

  const engine::Block& block_;
  std::size_t first_;
};

THRONG_INLINE Mask is_zero(const Vec3s& v) { return abs(v.x) + abs(v.y) + abs(v.z) == Floats(0); }

template <class Vector>
THRONG_INLINE Mask is_nonzero(const Vector& v) {
  return length_squared(v) > Floats(kTiny);
}

// The way that input, or else a request, is driving it, at any length; zero for neither.
THRONG_INLINE Vec3s drive_way(const BlockLanes& lanes, const engine::Block& block) {
  const Vec3s acceleration = flat(lanes.get(block.acceleration));
  return select(is_nonzero(acceleration), acceleration, flat(lanes.get(block.request)));
}

}  // namespace throng::THRONG_ISA
