// The animation layers' state for one block. A character without the layer is all zeros. Switches and
// enumerations are floats, as the kernels use them.
#pragma once

#include "engine/state/column.h"

namespace throng::engine {

struct alignas(64) FootTable {
  struct Foot {
    Column<float> x, y;  // where it is traced, in the character's frame
    Column<float> lift, pitch, roll;
    Column<float> ground;  // the offset that the last trace gave
  };
  Foot feet[2];  // left, then right
  Column<float> hip;
  Column<float> blend;   // the part of `hip` that is still easing in from neutral, or out to it
  Column<float> shrink;  // taken off the half-height
  Column<float> moving_time, was_tracing, is_paused;

  template <class Visit, class... Tables>
  static void for_each_state_column(Visit visit, Tables&... tables) {
    for (std::size_t side = 0; side < 2; ++side)
      column_visitor(visit, tables.feet[side]...)(&Foot::x, &Foot::y, &Foot::lift, &Foot::pitch, &Foot::roll,
                                                  &Foot::ground);
    column_visitor(visit, tables...)(&FootTable::hip, &FootTable::blend, &FootTable::shrink,
                                     &FootTable::moving_time, &FootTable::was_tracing, &FootTable::is_paused);
  }
};

struct alignas(64) LocomotionTable {
  enum Quantity : std::size_t {
    kFlail,
    kLandPrediction,
    kAirLean,
    kSideLean,
    kForwardLean,
    kAimYaw,
    kAimPitch,
    kQuantities
  };

  // From the host.
  Column<float> control_pitch, right_leads, ragdoll_wanted, chest_is_up, has_pelvis;
  Column3<double> pelvis;

  Column<float> mode, previous_mode, state, state_time, backwards, direction, pivot;
  Column<float> idle_pose, idle_basis;  // the basis is the stance and aim that the pose was chosen for
  Column<float> transition_clip, transition_rate;
  Column<float> ragdoll, ragdoll_weight, takes_snapshot;
  Column<float> last_speed, last_heading;
  Column<float> raw[kQuantities], eased[kQuantities];

  template <class Visit, class... Tables>
  static void for_each_state_column(Visit visit, Tables&... tables) {
    using T = LocomotionTable;
    column_visitor(visit, tables...)(
        &T::control_pitch, &T::right_leads, &T::ragdoll_wanted, &T::chest_is_up, &T::has_pelvis, &T::pelvis,
        &T::mode, &T::previous_mode, &T::state, &T::state_time, &T::backwards, &T::direction, &T::pivot,
        &T::idle_pose, &T::idle_basis, &T::transition_clip, &T::transition_rate, &T::ragdoll,
        &T::ragdoll_weight, &T::takes_snapshot, &T::last_speed, &T::last_heading);
    for (std::size_t i = 0; i < kQuantities; ++i) {
      visit(tables.raw[i]...);
      visit(tables.eased[i]...);
    }
  }
};

}  // namespace throng::engine
