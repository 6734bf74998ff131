// The fields of gait, foot IK and locomotion.
#include "engine/api/field_makers.h"
#include "engine/errors/refusal.h"

namespace throng::engine {
namespace {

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

Field gait_field(std::uint32_t number, const Field& stored) {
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
    case THRONG_AIMING: return rotation_input<&Block::aiming>(stored);
    case THRONG_FIRST_PERSON: return rotation_input<&Block::first_person>(stored);
    default: return stored;
  }
}

template <auto kFoot>
float foot_value(CharacterRef ref, Column<float> Foot::*column) {
  return ref.block->foot_ik ? ((*ref.block->foot_ik).*kFoot.*column)[ref.row] : 0;
}

template <auto kFoot, auto kColumn>
Field foot_output() {
  return readable([](CharacterRef ref) { return foot_value<kFoot>(ref, kColumn); });
}

template <auto kFoot>
Field foot_place() {
  return writable<Vec3f>(
      THRONG_MAX_SIZE,
      [](CharacterRef ref, Vec3f place) {
        Foot& foot = (*ref.block->foot_ik).*kFoot;
        foot.x[ref.row] = place.x;
        foot.y[ref.row] = place.y;
      },
      readable([](CharacterRef ref) {
        return Vec3f{foot_value<kFoot>(ref, &Foot::x), foot_value<kFoot>(ref, &Foot::y), 0};
      }));
}

Field foot_field(std::uint32_t number, const Field& stored) {
  switch (number) {
    case THRONG_IK_PAUSED: return button<&FootIk::is_paused>(stored);
    case THRONG_LEFT_FOOT: return foot_place<&FootIk::left>();
    case THRONG_RIGHT_FOOT: return foot_place<&FootIk::right>();
    case THRONG_LEFT_LIFT: return foot_output<&FootIk::left, &Foot::lift>();
    case THRONG_RIGHT_LIFT: return foot_output<&FootIk::right, &Foot::lift>();
    case THRONG_LEFT_PITCH: return foot_output<&FootIk::left, &Foot::pitch>();
    case THRONG_LEFT_ROLL: return foot_output<&FootIk::left, &Foot::roll>();
    case THRONG_RIGHT_PITCH: return foot_output<&FootIk::right, &Foot::pitch>();
    case THRONG_RIGHT_ROLL: return foot_output<&FootIk::right, &Foot::roll>();
    case THRONG_IK_HALF_HEIGHT:
      return readable([](CharacterRef ref) { return stance_half_height(ref) - ref.get(&FootIk::shrink); });
    default: return stored;
  }
}

float flail_rate(CharacterRef ref) {
  constexpr float kFullSpeed = 600;
  return ref[&Block::has_locomotion] != 0 ? clamp(length(ref[&Block::velocity]) / kFullSpeed, 0.25F, 1.5F)
                                          : 0;
}

Field locomotion_field(std::uint32_t number, const Field& stored) {
  switch (number) {
    case THRONG_CONTROL_PITCH: return angle<&Locomotion::control_pitch>(stored);
    case THRONG_RIGHT_FOOT_LEADS: return button<&Locomotion::right_leads>(stored);
    case THRONG_RAGDOLL: return button<&Locomotion::ragdoll_wanted>(stored);
    case THRONG_CHEST_IS_UP: return button<&Locomotion::chest_is_up>(stored);
    case THRONG_PELVIS:
      return writable<Vec3d>(THRONG_MAX_COORDINATE, [](CharacterRef ref, Vec3d place) {
        ref.block->locomotion->pelvis.set(ref.row, place);
        ref[&Locomotion::has_pelvis] = 1;
      });
    case THRONG_IDLE_TRANSITION:
      return readable([](CharacterRef ref) {
        return std::array{ref.get(&Locomotion::transition_clip), ref.get(&Locomotion::transition_rate)};
      });
    case THRONG_FLAIL_RATE: return readable([](CharacterRef ref) { return flail_rate(ref); });
    default: return stored;
  }
}

Field in_layer(Column<std::uint8_t> Block::*layer, const char* name, Field field) {
  field.layer = layer;
  field.layer_name = name;
  return field;
}

}  // namespace

Field animation_field(std::uint32_t number, Field stored) {
  if (number >= THRONG_CONTROL_PITCH)
    return in_layer(&Block::has_locomotion, "locomotion", locomotion_field(number, stored));
  if (number >= THRONG_IK_PAUSED) return in_layer(&Block::has_foot_ik, "foot_ik", foot_field(number, stored));
  return gait_field(number, stored);
}

}  // namespace throng::engine
