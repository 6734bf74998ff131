// Characters as a structure of arrays. A block is the unit of work for a thread, and a lane is one character
// in it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/store/profile.h"
#include "simd/backend.h"

namespace throng::engine {

inline constexpr std::size_t kBlockLanes = 256;
static_assert(kBlockLanes % simd::kMaxLanes == 0);

template <class T>
using Column = T[kBlockLanes];

template <class T>
struct Column3 {
  Column<T> x, y, z;

  THRONG_INLINE Vec3<T> operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
  THRONG_INLINE void set(std::size_t lane, const Vec3<T>& v) {
    x[lane] = v.x;
    y[lane] = v.y;
    z[lane] = v.z;
  }
};

// What holds a walker up.
enum class Footing : std::uint32_t {
  kNone,
  kFirm,    // a contact whose own normal is walkable: a floor, or the top of an edge or a point
  kEdge,    // it hangs on the edge of a walkable face
  kStep,    // it is climbing something low, whose top is the floor
  kLean,    // it rests on something steep, with the floor a short way below
  kCradle,  // steep surfaces hold it between them
};

// Steps are measured from `point`, and moves follow the plane with this `normal`.
struct Floor {
  Vec3d point;
  Vec3f normal;
  Footing footing;
};

enum class Placement : std::uint8_t {
  kSettled,    // clear of the level; every move is swept, so it stays that way
  kArrived,    // added or teleported
  kDisturbed,  // the level has changed
  kStuck,
};

enum class Request : std::uint8_t { kNone, kVelocity, kFullSpeed };

// Lanes from `count` on are in mode None, with a valid profile, so that kernels need no special case for
// them.
struct alignas(64) Block {
  Column3<double> feet;
  Column3<float> velocity, acceleration, input, request;
  Column<float> yaw, control_yaw;
  Column<float> jump_hold_left;  // s
  Column<Mode> mode;
  Column<Placement> placement;
  Column<Request> request_kind;
  Column<std::uint8_t> jump_down, jump_was_down, jumps_used;
  Column<Floor> floor;

  Column<const Profile*> profile;
  Column<std::uint32_t> slot;           // in the handle table
  Column<const collision::Cell*> cell;  // only a hint, which changes no result
  std::size_t count;

  // Calls `visit` with each column that, with the profile, makes up a character. None has padding bytes.
  template <class Visit, class... Blocks>
  static void for_each_state_column(Visit visit, Blocks&... blocks) {
    const auto visit3 = [&](auto&... columns) {
      visit(columns.x...);
      visit(columns.y...);
      visit(columns.z...);
    };
    visit3(blocks.feet...);
    visit3(blocks.velocity...);
    visit3(blocks.acceleration...);
    visit3(blocks.input...);
    visit3(blocks.request...);
    visit(blocks.yaw...);
    visit(blocks.control_yaw...);
    visit(blocks.jump_hold_left...);
    visit(blocks.mode...);
    visit(blocks.placement...);
    visit(blocks.request_kind...);
    visit(blocks.jump_down...);
    visit(blocks.jump_was_down...);
    visit(blocks.jumps_used...);
    visit(blocks.floor...);
  }
};

// Where a character is stored, until the next removal.
struct Seat {
  Block* block;
  std::size_t lane;
};

}  // namespace throng::engine
