// The fields of gait, foot IK and locomotion.
#include "engine/api/field_makers.h"
#include "engine/errors/refusal.h"

namespace throng::engine {
namespace {

using Loco = LocomotionTable;
using Pair = std::array<float, 2>;

Field with_choices(std::size_t choices, Field field) {
  field.choices = choices;
  return field;
}

// Aiming and the first-person view outrank what the host asks for.
template <auto kColumn, bool kIsSwitch = true>
Field rotation_input(Field field) {
  return writable<double>(
      UINT32_MAX,
      [](CharacterRef ref, double value) {
        ref[kColumn] = static_cast<std::uint8_t>(kIsSwitch ? static_cast<double>(value != 0) : value);
        const bool looks = (ref[&Block::aiming] | ref[&Block::first_person]) != 0;
        ref[&Block::rotation] = looks ? std::uint8_t{THRONG_ROTATE_TO_LOOK} : ref[&Block::rotation_wanted];
      },
      field);
}

std::uint8_t rotation_in_force(CharacterRef ref) {
  const throng_profile_def& def = ref[&Block::profile]->def;
  if (ref[&Block::rotation] != THRONG_ROTATE_AS_PROFILE) return ref[&Block::rotation];
  return def.face_control && !def.face_movement ? THRONG_ROTATE_TO_LOOK : THRONG_ROTATE_TO_VELOCITY;
}

Field gait_field(std::uint32_t number) {
  switch (number) {
    case THRONG_GAIT:
      return with_choices(
          kGaitCount, writable<double>(
                          UINT32_MAX,
                          [](CharacterRef ref, double gait) {
                            ref[&Block::gait] = ref[&Block::gait_wanted] = static_cast<std::uint8_t>(gait);
                          },
                          readable([](CharacterRef ref) {
                            return ref[&Block::gait] == THRONG_GAIT_NONE ? std::uint8_t{THRONG_GAIT_RUNNING}
                                                                         : ref[&Block::gait];
                          })));
    case THRONG_ROTATION_MODE:
      return with_choices(THRONG_ROTATE_TO_LOOK + 1,
                          rotation_input<&Block::rotation_wanted, false>(
                              readable([](CharacterRef ref) { return rotation_in_force(ref); })));
    case THRONG_AIMING: return rotation_input<&Block::aiming>(column<&Block::aiming>());
    case THRONG_FIRST_PERSON: return rotation_input<&Block::first_person>(column<&Block::first_person>());
    default: return {};
  }
}

// A world with no use for a table has none.
template <class Table>
float value_in(CharacterRef ref, Column<float> Table::*column) {
  return (std::is_same_v<Table, FootTable> ? ref[&Block::has_foot_ik] : ref[&Block::has_locomotion]) != 0
             ? ref[column]
             : 0;
}

template <auto kColumn, class As = float>
Field output() {
  return readable([](CharacterRef ref) { return static_cast<As>(value_in(ref, kColumn)); });
}

template <auto kColumn>
Field layer_switch() {
  return writable<double>(
      UINT32_MAX, [](CharacterRef ref, double on) { ref[kColumn] = on != 0 ? 1 : 0; },
      output<kColumn, bool>());
}

template <std::size_t kSide>
float foot_value(CharacterRef ref, Column<float> FootTable::Foot::*column) {
  return ref[&Block::has_foot_ik] != 0 ? (ref.block->feet_ik->feet[kSide].*column)[ref.row] : 0;
}

template <std::size_t kSide, auto kColumn>
Field foot_output() {
  return readable([](CharacterRef ref) { return foot_value<kSide>(ref, kColumn); });
}

template <std::size_t kSide>
Field foot_place() {
  return writable<Vec3f>(
      THRONG_MAX_SIZE,
      [](CharacterRef ref, Vec3f place) {
        ref.block->feet_ik->feet[kSide].x[ref.row] = place.x;
        ref.block->feet_ik->feet[kSide].y[ref.row] = place.y;
      },
      readable([](CharacterRef ref) {
        return Vec3f{foot_value<kSide>(ref, &FootTable::Foot::x), foot_value<kSide>(ref, &FootTable::Foot::y),
                     0};
      }));
}

Field foot_field(std::uint32_t number) {
  using Foot = FootTable::Foot;
  switch (number) {
    case THRONG_IK_PAUSED: return layer_switch<&FootTable::is_paused>();
    case THRONG_LEFT_FOOT: return foot_place<0>();
    case THRONG_RIGHT_FOOT: return foot_place<1>();
    case THRONG_HIP_OFFSET: return output<&FootTable::hip>();
    case THRONG_LEFT_LIFT: return foot_output<0, &Foot::lift>();
    case THRONG_RIGHT_LIFT: return foot_output<1, &Foot::lift>();
    case THRONG_LEFT_PITCH: return foot_output<0, &Foot::pitch>();
    case THRONG_LEFT_ROLL: return foot_output<0, &Foot::roll>();
    case THRONG_RIGHT_PITCH: return foot_output<1, &Foot::pitch>();
    case THRONG_RIGHT_ROLL: return foot_output<1, &Foot::roll>();
    case THRONG_IK_HALF_HEIGHT:
      return readable(
          [](CharacterRef ref) { return stance_half_height(ref) - value_in(ref, &FootTable::shrink); });
    default: return {};
  }
}

template <std::size_t kQuantity>
Field quantity() {
  return readable([](CharacterRef ref) {
    const Loco* table = ref.block->locomotion.get();
    return table == nullptr ? Pair{} : Pair{table->raw[kQuantity][ref.row], table->eased[kQuantity][ref.row]};
  });
}

float flail_rate(CharacterRef ref) {
  constexpr float kFullSpeed = 600;
  return ref[&Block::has_locomotion] != 0 ? clamp(length(ref[&Block::velocity]) / kFullSpeed, 0.25F, 1.5F)
                                          : 0;
}

Field locomotion_field(std::uint32_t number) {
  switch (number) {
    case THRONG_CONTROL_PITCH:
      return writable<double>(
          THRONG_MAX_ANGLE,
          [](CharacterRef ref, double pitch) { ref[&Loco::control_pitch] = angle_of(pitch); },
          output<&Loco::control_pitch>());
    case THRONG_RIGHT_FOOT_LEADS: return layer_switch<&Loco::right_leads>();
    case THRONG_RAGDOLL: return layer_switch<&Loco::ragdoll_wanted>();
    case THRONG_CHEST_IS_UP: return layer_switch<&Loco::chest_is_up>();
    case THRONG_PELVIS:
      return writable<Vec3d>(THRONG_MAX_COORDINATE, [](CharacterRef ref, Vec3d place) {
        ref.block->locomotion->pelvis.set(ref.row, place);
        ref[&Loco::has_pelvis] = 1;
      });
    case THRONG_LOCOMOTION_MODE: return output<&Loco::mode, std::uint8_t>();
    case THRONG_PREVIOUS_LOCOMOTION_MODE: return output<&Loco::previous_mode, std::uint8_t>();
    case THRONG_LOCOMOTION_STATE: return output<&Loco::state, std::uint8_t>();
    case THRONG_STATE_TIME: return output<&Loco::state_time>();
    case THRONG_MOVING_BACKWARDS: return output<&Loco::backwards, bool>();
    case THRONG_DIRECTION: return output<&Loco::direction>();
    case THRONG_PIVOT: return output<&Loco::pivot, std::uint8_t>();
    case THRONG_IDLE_POSE: return output<&Loco::idle_pose, std::uint8_t>();
    case THRONG_IDLE_TRANSITION:
      return readable([](CharacterRef ref) {
        return Pair{value_in(ref, &Loco::transition_clip), value_in(ref, &Loco::transition_rate)};
      });
    case THRONG_RAGDOLL_STATE: return output<&Loco::ragdoll, std::uint8_t>();
    case THRONG_RAGDOLL_WEIGHT: return output<&Loco::ragdoll_weight>();
    case THRONG_TAKE_POSE_SNAPSHOT: return output<&Loco::takes_snapshot, bool>();
    case THRONG_FLAIL_RATE: return readable([](CharacterRef ref) { return flail_rate(ref); });
    case THRONG_FLAIL_WEIGHT: return quantity<Loco::kFlail>();
    case THRONG_LAND_PREDICTION: return quantity<Loco::kLandPrediction>();
    case THRONG_AIR_LEAN: return quantity<Loco::kAirLean>();
    case THRONG_SIDE_LEAN: return quantity<Loco::kSideLean>();
    case THRONG_FORWARD_LEAN: return quantity<Loco::kForwardLean>();
    case THRONG_AIM_YAW: return quantity<Loco::kAimYaw>();
    case THRONG_AIM_PITCH: return quantity<Loco::kAimPitch>();
    default: return {};
  }
}

Field in_layer(Column<std::uint8_t> Block::*layer, const char* name, Field field) {
  field.layer = layer;
  field.layer_name = name;
  return field;
}

}  // namespace

Field animation_field(std::uint32_t number) {
  if (number >= THRONG_CONTROL_PITCH)
    return in_layer(&Block::has_locomotion, "locomotion", locomotion_field(number));
  if (number >= THRONG_IK_PAUSED) return in_layer(&Block::has_foot_ik, "foot_ik", foot_field(number));
  return gait_field(number);
}

}  // namespace throng::engine
