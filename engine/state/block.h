// Characters as a structure of arrays. A block is the unit of work for a thread, and a row is one character
// in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <tuple>

#include "collision/free_region.h"
#include "collision/query.h"
#include "engine/state/animation_tables.h"
#include "engine/state/extras.h"
#include "engine/state/profile.h"
#include "engine/state/steering.h"

namespace throng::engine {

// What holds a walker up.
enum class Footing : std::uint8_t {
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
  std::uint32_t body;

  static auto members(auto& f) { return std::tie(f.point, f.normal, f.footing, f.body); }
};

// What a character has had to do with moving bodies. For either body, 0 is none.
struct Ride {
  std::uint32_t base;   // whose velocity is left out of the character's own
  float yaw_remainder;  // what rounding has dropped from the base's turning
  Vec3f inherited;      // from the base that it last left
  Vec3f head_start;     // the part of this tick's fall that a push has already made
  std::uint32_t crusher;
  std::uint32_t sees;  // while it is crushed, the bodies that still stop it, as in a Filter
  Vec3f outside;       // where its centre last was clear of the crusher, in that body's frame
  bool is_squeezed;    // a ceiling has kept it from its hover since it was last carried

  static auto members(auto& r) {
    return std::tie(r.base, r.yaw_remainder, r.inherited, r.head_start, r.crusher, r.sees, r.outside,
                    r.is_squeezed);
  }
};

enum class Placement : std::uint8_t {
  kSettled,    // clear of the level; every move is swept, so it stays that way
  kArrived,    // added or teleported
  kDisturbed,  // the level has changed
  kStuck,
  kPinned,  // crushed by the body that it stands on, so it can only crawl
};

enum class Request : std::uint8_t { kNone, kVelocity, kFullSpeed };

// Rows from `count` on are in mode None, with a valid profile, so that kernels need no special case for
// them.
struct alignas(64) Block {
  Column3<double> feet, previous_feet;
  Column3<float> velocity, acceleration, input, request;
  Column<float> yaw, previous_yaw, control_yaw;
  Column<float> half_height;
  Column<float> walk_speed;      // 0 for the profile's
  Column<float> jump_hold_left;  // s
  Column<Mode> mode;
  Column<Mode> reported_mode;  // as events last told it
  Column<Placement> placement;
  Column<Request> request_kind;
  Column<std::uint8_t> jump_down, jump_was_down, jumps_used, crouch_down, crouched, reported_stuck;
  Column<std::uint8_t> gait_wanted, gait, rotation_wanted, rotation;  // as the host asks, and as is in force
  Column<std::uint8_t> aiming, first_person;
  Column<std::uint8_t> has_foot_ik, has_locomotion;  // as the profile says
  Column<Floor> floor;

  Column<const Profile*> profile;
  Column<collision::Asker> asker;
  Column<collision::FreeRegion> free_region;  // only a hint, for the profile's capsule and layers
  Column<throng_character> handle;

  // A plain walker never touches these.
  Column<throng_volume> volume;
  Column<Ride> ride;
  Column<std::unique_ptr<Extras>> extras;
  // Null until the world needs them.
  std::unique_ptr<FootTable> feet_ik;
  std::unique_ptr<LocomotionTable> locomotion;
  std::unique_ptr<SteeringTable> steering;

  std::size_t count;
  bool may_have_extras;
  const Profile* only_profile;  // as of this step, if everyone has the same; otherwise null

  // Calls `visit` with each column that, with the profile, the extras and the tables, makes up a character.
  template <class Visit, class... Blocks>
  static void for_each_state_column(Visit visit, Blocks&... blocks) {
    column_visitor(visit, blocks...)(
        &Block::feet, &Block::previous_feet, &Block::velocity, &Block::acceleration, &Block::input,
        &Block::request, &Block::yaw, &Block::previous_yaw, &Block::control_yaw, &Block::half_height,
        &Block::walk_speed, &Block::jump_hold_left, &Block::mode, &Block::reported_mode, &Block::placement,
        &Block::request_kind, &Block::jump_down, &Block::jump_was_down, &Block::jumps_used,
        &Block::crouch_down, &Block::crouched, &Block::reported_stuck, &Block::gait_wanted, &Block::gait,
        &Block::rotation_wanted, &Block::rotation, &Block::aiming, &Block::first_person, &Block::has_foot_ik,
        &Block::has_locomotion, &Block::floor, &Block::volume, &Block::ride);
  }
};

// Where a character is stored, until the next removal.
struct CharacterRef {
  Block* block;
  std::size_t row;

  template <class T>
  T& operator[](Column<T> Block::*column) const {
    return (block->*column)[row];
  }
  template <class T>
  Vec3<T> operator[](Column3<T> Block::*column) const {
    return (block->*column)[row];
  }
  template <class T>
  T& operator[](Column<T> FootTable::*column) const {
    return ((*block->feet_ik).*column)[row];
  }
  template <class T>
  T& operator[](Column<T> LocomotionTable::*column) const {
    return ((*block->locomotion).*column)[row];
  }
  [[nodiscard]] Steering& steering() const { return block->steering->rows[row]; }
  template <class T>
  void set(Column3<T> Block::*column, const Vec3<T>& value) const {
    (block->*column).set(row, value);
  }
};

}  // namespace throng::engine
