#include "engine/api/field.h"

#include <cmath>

#include "engine/api/field_makers.h"
#include "engine/errors/refusal.h"

namespace throng::engine {
namespace {

using WordPair = std::array<std::uint32_t, 2>;

// Walking and swimming depend on where it is, so it arrives there afresh.
void set_mode(CharacterRef ref, Mode mode) {
  if (mode == ref[&Block::mode]) return;
  const bool depends_on_place = mode == Mode::kWalking || mode == Mode::kSwimming;
  leave_ground(ref, depends_on_place ? Mode::kFalling : mode);
  Placement& placement = ref[&Block::placement];
  if (placement == Placement::kPinned) return;
  placement = depends_on_place ? Placement::kArrived : Placement::kDisturbed;
}

Field arriving(Field field) {
  field.causes_arrival = true;
  return field;
}

Field mode_field(const Field& stored) {
  Field field = arriving(writable<double>(
      UINT32_MAX,
      [](CharacterRef ref, double mode) { set_mode(ref, static_cast<Mode>(static_cast<int>(mode))); },
      stored));
  field.choices = kModeCount;
  field.prepare = [](World& world, CharacterRef /*ref*/, double mode) {
    if (mode == double{THRONG_MODE_NAV_WALKING}) world.provide_navigation();
  };
  return field;
}

Field profile_field() {
  Field field = writable<double>(
      UINT32_MAX,
      [](World& world, CharacterRef ref, double number) {
        const Profile& profile = *world.find_profile(static_cast<std::uint32_t>(number));
        const bool has_other_mesh =
            world.navigator().mesh_number(profile) != world.navigator().mesh_number(*ref[&Block::profile]);
        if (has_other_mesh && ref.block->steering && ref.block->steering->has_goal(ref.row)) {
          ref.block->steering->drop_path(ref.row);
          ref[&Steering::planning] = kWantsPath | kIsUrgent;
        }
        set_profile(ref, profile);
        disturb(ref);
      },
      readable([](CharacterRef ref) { return ref[&Block::profile]->number; }));
  field.check = [](const World& world, double number, std::size_t index) {
    if (number < 0 || number != std::floor(number) ||
        world.find_profile(static_cast<std::uint32_t>(number)) == nullptr) {
      throw Refusal(element_name("values", index) + " is not a profile of this world", THRONG_STALE_HANDLE);
    }
  };
  return field;
}

// Since the last step, the body may have gone and its number been given to another.
WordPair floor_body(const World& world, CharacterRef ref) {
  const Floor& floor = ref[&Block::floor];
  const throng_body handle =
      ref[&Block::mode] == Mode::kWalking ? world.surroundings().handle_of(floor.body) : throng_body{};
  const collision::Body* body = world.surroundings().find(handle);
  if (body == nullptr || !body->bounds().padded(1).contains({narrow(floor.point), narrow(floor.point)}))
    return {};
  return {handle.index, handle.generation};
}

void set_yaw(CharacterRef ref, double yaw) { ref[&Block::yaw] = ref[&Block::previous_yaw] = angle_of(yaw); }

// Half a yaw is within 90 degrees, where Taylor's series needs no reduction and so no branch. The yaws are
// gathered first, so that the compiler can run it in lanes.
void give_rotations(std::span<const float> yaws, double* out) {
  constexpr int kLastPower = 12;
  for (const float yaw : yaws) {
    const float x = yaw * static_cast<float>(kPi / 360);
    float sine = 1;
    float cosine = 1;
#pragma GCC unroll 6
    for (int n = kLastPower; n > 0; n -= 2) {
      sine = 1 - sine * (x * x) * (1 / static_cast<float>(n * (n + 1)));
      cosine = 1 - cosine * (x * x) * (1 / static_cast<float>(n * (n - 1)));
    }
    *out++ = 0;
    *out++ = 0;
    *out++ = sine * x;
    *out++ = cosine;
  }
}

template <auto kColumn>
Field rotation() {
  Field field{.width = 4, .type = THRONG_FLOAT};
  field.read = [](const World& /*world*/, std::span<const CharacterRef> refs, double* out) {
    std::array<float, Field::kRun> yaws;
    for (std::size_t i = 0; i < refs.size(); ++i) yaws[i] = refs[i][kColumn];
    give_rotations({yaws.data(), refs.size()}, out);
  };
  return field;
}

// It faces where the rotation takes X, seen from above.
Field rotation_field() {
  return writable<Quaternion>(
      2,
      [](CharacterRef ref, const Quaternion& turn) {
        const auto [x, y, z, w] = turn;
        set_yaw(ref, heading_of(Vec3d{w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 0}));
      },
      rotation<&Block::yaw>());
}

template <class Member>
constexpr bool kHoldsNumbers = false;
template <class T, std::size_t kRows, class Table>
constexpr bool kHoldsNumbers<T (Table::*const)[kRows]> = std::is_scalar_v<T>;
template <class T, class Table>
constexpr bool kHoldsNumbers<Column3<T> Table::*const> = true;
template <class Table>
constexpr bool kHoldsNumbers<Eased Table::*const> = true;

// What the tables say that the host may read as it is.
Field stored_field(std::uint32_t number) {
  Field field;
  const auto consider = [&](auto member, const FieldFacts& facts) {
    if (facts.host_field == FieldFacts::kUnexposed || static_cast<std::uint32_t>(facts.host_field) != number)
      return;
    using Member = decltype(member);
    if constexpr (kHoldsNumbers<decltype(Member::value)>) {
      field = readable([](CharacterRef ref) { return ref.get(Member::value); });
      if (facts.range.is_whole) field.type = facts.range.most <= UINT8_MAX ? THRONG_UINT8 : THRONG_UINT32;
    }
  };
  Block::for_each_field(consider);
  Steering::for_each_field(consider);
  FootIk::for_each_field(consider);
  Locomotion::for_each_field(consider);
  return field;
}

Field state_field(std::uint32_t number, Field stored) {
  switch (number) {
    case THRONG_POSITION:
      return arriving(writable<Vec3d>(
          THRONG_MAX_COORDINATE, [](CharacterRef ref, Vec3d feet) { teleport(ref, feet); }, stored));
    case THRONG_VELOCITY:
      return writable<Vec3f>(
          THRONG_MAX_SPEED, [](CharacterRef ref, Vec3f velocity) { ref.set(&Block::velocity, velocity); },
          stored);
    case THRONG_YAW:
      return writable<double>(
          THRONG_MAX_ANGLE, [](CharacterRef ref, double yaw) { set_yaw(ref, yaw); }, stored);
    case THRONG_MODE: return mode_field(stored);
    case THRONG_FLOOR_NORMAL: return readable([](CharacterRef ref) { return ref[&Block::floor].normal; });
    case THRONG_FLOOR_BODY:
      return readable([](const World& world, CharacterRef ref) { return floor_body(world, ref); });
    case THRONG_VOLUME:
      return readable([](CharacterRef ref) {
        return WordPair{ref[&Block::volume].index, ref[&Block::volume].generation};
      });
    case THRONG_STUCK:
      return readable([](CharacterRef ref) { return ref[&Block::placement] == Placement::kStuck; });
    case THRONG_CRUSHED: return readable([](CharacterRef ref) { return ref.get(&Ride::crusher) != 0; });
    case THRONG_PROFILE: return profile_field();
    case THRONG_ROTATION: return rotation_field();
    case THRONG_PREVIOUS_ROTATION: return rotation<&Block::previous_yaw>();
    case THRONG_JUMP: return button<&Block::jump_down>(stored);
    case THRONG_CROUCH: return button<&Block::crouch_down>(stored);
    case THRONG_CONTROL_YAW: return angle<&Block::control_yaw>(stored);
    default: return stored;
  }
}

// `set(orders, value)` writes one of the orders for the next step.
template <class Value, class Set>
Field order(double most, Set /*set*/, Field field = {}) {
  field.needs_extras = true;
  return writable<Value>(
      most, [](CharacterRef ref, Value value) { Set{}(extras_of(ref).orders, value); }, field);
}

Orders orders_of(CharacterRef ref) { return ref[&Block::extras] ? ref[&Block::extras]->orders : Orders{}; }

template <Request kKind>
Field request() {
  return writable<Vec3f>(THRONG_MAX_SPEED, [](CharacterRef ref, Vec3f velocity) {
    ref.set(&Block::request, velocity);
    ref[&Block::request_kind] = kKind;
  });
}

template <bool kSetsHorizontal, bool kSetsVertical>
Field launch() {
  return order<Vec3f>(THRONG_MAX_SPEED, [](Orders& orders, Vec3f velocity) {
    orders.launch = velocity + (kSetsHorizontal ? Vec3f{} : flat(orders.launch)) +
                    (kSetsVertical ? Vec3f{} : kUp * orders.launch.z);
    orders.launches = true;
    orders.launch_sets_horizontal |= kSetsHorizontal;
    orders.launch_sets_vertical |= kSetsVertical;
  });
}

Field command_field(std::uint32_t number) {
  switch (number) {
    case THRONG_MOVE_INPUT:
      return writable<Vec3f>(THRONG_MAX_INPUT, [](CharacterRef ref, Vec3f input) {
        ref.set(&Block::input, ref[&Block::input] + input);
      });
    case THRONG_FORCE:
      return order<Vec3f>(THRONG_MAX_FORCE, [](Orders& orders, Vec3f force) { orders.force += force; });
    case THRONG_IMPULSE:
      return order<Vec3f>(THRONG_MAX_FORCE, [](Orders& orders, Vec3f impulse) { orders.impulse += impulse; });
    case THRONG_VELOCITY_CHANGE:
      return order<Vec3f>(THRONG_MAX_SPEED,
                          [](Orders& orders, Vec3f change) { orders.velocity_change += change; });
    case THRONG_LAUNCH: return launch<false, false>();
    case THRONG_LAUNCH_SET_HORIZONTAL: return launch<true, false>();
    case THRONG_LAUNCH_SET_VERTICAL: return launch<false, true>();
    case THRONG_LAUNCH_SET_BOTH: return launch<true, true>();
    case THRONG_REQUEST_VELOCITY: return request<Request::kVelocity>();
    case THRONG_REQUEST_FULL_SPEED: return request<Request::kFullSpeed>();
    case THRONG_OVERRIDE_VELOCITY:
      return order<Vec3f>(THRONG_MAX_SPEED, [](Orders& orders, Vec3f velocity) {
        orders.overrides_velocity = true;
        orders.velocity = velocity;
      });
    default: return {};
  }
}

template <bool kInWorld>
Field root_translation(Field field) {
  return order<Vec3f>(
      THRONG_MAX_SWEEP,
      [](Orders& orders, Vec3f translation) {
        orders.is_animated = true;
        orders.root_is_in_world = kInWorld;
        orders.root_translation = translation;
      },
      field);
}

Field root_motion_field(std::uint32_t number) {
  switch (number) {
    case THRONG_ROOT_TRANSLATION: return root_translation<false>({});
    case THRONG_WORLD_ROOT_TRANSLATION:
      return root_translation<true>(readable([](CharacterRef ref) {
        const Orders orders = orders_of(ref);
        return orders.root_is_in_world ? orders.root_translation
                                       : turned(orders.root_translation, direction_of(ref[&Block::yaw]));
      }));
    case THRONG_ROOT_YAW:
      return order<double>(
          THRONG_MAX_ANGLE,
          [](Orders& orders, double yaw) {
            orders.is_animated = true;
            orders.root_yaw = angle_of(yaw);
          },
          readable([](CharacterRef ref) { return orders_of(ref).root_yaw; }));
    case THRONG_ACHIEVED_ROOT_TRANSLATION:
      return readable([](CharacterRef ref) {
        return ref[&Block::extras] ? ref[&Block::extras]->achieved_root_translation : Vec3f{};
      });
    default: return {};
  }
}

throng_quantity quantity_of(std::uint32_t number, std::size_t width) {
  switch (number) {
    case THRONG_FLOOR_NORMAL:
    case THRONG_MOVE_INPUT: return THRONG_QUANTITY_DIRECTION;
    case THRONG_HALF_HEIGHT:
    case THRONG_WALK_SPEED:
    case THRONG_HIP_OFFSET:
    case THRONG_LEFT_LIFT:
    case THRONG_RIGHT_LIFT:
    case THRONG_IK_HALF_HEIGHT: return THRONG_QUANTITY_LENGTH;
    case THRONG_YAW:
    case THRONG_PREVIOUS_YAW:
    case THRONG_CONTROL_YAW:
    case THRONG_ROOT_YAW:
    case THRONG_DIRECTION:
    case THRONG_AIM_YAW: return THRONG_QUANTITY_YAW;
    case THRONG_ROTATION:
    case THRONG_PREVIOUS_ROTATION: return THRONG_QUANTITY_ROTATION;
    default: return width == 3 ? THRONG_QUANTITY_VECTOR : THRONG_QUANTITY_PLAIN;
  }
}

}  // namespace

Field field_numbered(std::uint32_t number) {
  const bool is_command = number >= THRONG_MOVE_INPUT && number < THRONG_IK_PAUSED;
  Field field = stored_field(number);
  if (is_command) {
    field = number < THRONG_ROOT_TRANSLATION ? command_field(number) : root_motion_field(number);
  } else {
    field = animation_field(number, crowd_field(number, state_field(number, field)));
  }
  field.is_command = is_command;
  field.quantity = quantity_of(number, field.width);
  return field;
}

}  // namespace throng::engine
