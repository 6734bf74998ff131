#include "engine/api/field.h"

#include <cmath>

#include "engine/api/field_makers.h"
#include "engine/refusal.h"

namespace throng::engine {
namespace {

using WordPair = std::array<std::uint32_t, 2>;

// Walking and swimming depend on where it is, so it arrives there afresh.
void set_mode(Seat seat, Mode mode) {
  if (mode == seat[&Block::mode]) return;
  const bool depends_on_place = mode == Mode::kWalking || mode == Mode::kSwimming;
  leave_ground(seat, depends_on_place ? Mode::kFalling : mode);
  Placement& placement = seat[&Block::placement];
  if (placement == Placement::kPinned) return;
  placement = depends_on_place ? Placement::kArrived : Placement::kDisturbed;
}

Field arriving(Field field) {
  field.causes_arrival = true;
  return field;
}

Field mode_field() {
  Field field = arriving(writable<double>(
      UINT32_MAX, [](Seat seat, double mode) { set_mode(seat, static_cast<Mode>(static_cast<int>(mode))); },
      column<&Block::mode>()));
  field.choices = kModeCount;
  field.prepare = [](World& world, Seat seat, double mode) {
    if (mode == double{THRONG_MODE_NAV_WALKING}) world.provide_navigation(*seat[&Block::profile]);
  };
  return field;
}

Field profile_field() {
  Field field = writable<double>(
      UINT32_MAX,
      [](World& world, Seat seat, double number) {
        set_profile(seat, *world.find_profile(static_cast<std::uint32_t>(number)));
        disturb(seat);
      },
      readable([](Seat seat) { return seat[&Block::profile]->number; }));
  field.prepare = [](World& world, Seat seat, double number) {
    if (navigates(seat)) world.provide_navigation(*world.find_profile(static_cast<std::uint32_t>(number)));
  };
  field.check = [](const World& world, double number, std::size_t index) {
    if (number < 0 || number != std::floor(number) ||
        world.find_profile(static_cast<std::uint32_t>(number)) == nullptr) {
      throw Refusal(element_name("values", index) + " is not a profile of this world", THRONG_STALE_HANDLE);
    }
  };
  return field;
}

// Since the last step, the body may have gone and its number been given to another.
WordPair floor_body(const World& world, Seat seat) {
  const Floor& floor = seat[&Block::floor];
  const throng_body handle =
      seat[&Block::mode] == Mode::kWalking ? world.surroundings().handle_of(floor.body) : throng_body{};
  const collision::Body* body = world.surroundings().find(handle);
  if (body == nullptr || !body->bounds().padded(1).contains({narrow(floor.point), narrow(floor.point)}))
    return {};
  return {handle.index, handle.generation};
}

void set_yaw(Seat seat, double yaw) { seat[&Block::yaw] = seat[&Block::previous_yaw] = angle_of(yaw); }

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
  field.read = [](const World& /*world*/, std::span<const Seat> seats, double* out) {
    std::array<float, Field::kRun> yaws;
    for (std::size_t i = 0; i < seats.size(); ++i) yaws[i] = seats[i][kColumn];
    give_rotations({yaws.data(), seats.size()}, out);
  };
  return field;
}

// It faces where the rotation takes X, seen from above.
Field rotation_field() {
  return writable<Quaternion>(
      2,
      [](Seat seat, const Quaternion& turn) {
        const auto [x, y, z, w] = turn;
        set_yaw(seat, heading_of(Vec3d{w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 0}));
      },
      rotation<&Block::yaw>());
}

Field state_field(std::uint32_t number) {
  switch (number) {
    case THRONG_POSITION:
      return arriving(writable<Vec3d>(
          THRONG_MAX_COORDINATE, [](Seat seat, Vec3d feet) { teleport(seat, feet); },
          column<&Block::feet>()));
    case THRONG_VELOCITY:
      return writable<Vec3f>(
          THRONG_MAX_SPEED, [](Seat seat, Vec3f velocity) { seat.set(&Block::velocity, velocity); },
          column<&Block::velocity>());
    case THRONG_YAW:
      return writable<double>(
          THRONG_MAX_ANGLE, [](Seat seat, double yaw) { set_yaw(seat, yaw); }, column<&Block::yaw>());
    case THRONG_MODE: return mode_field();
    case THRONG_ACCELERATION: return column<&Block::acceleration>();
    case THRONG_FLOOR_NORMAL: return readable([](Seat seat) { return seat[&Block::floor].normal; });
    case THRONG_FLOOR_BODY:
      return readable([](const World& world, Seat seat) { return floor_body(world, seat); });
    case THRONG_VOLUME:
      return readable([](Seat seat) {
        return WordPair{seat[&Block::volume].index, seat[&Block::volume].generation};
      });
    case THRONG_HALF_HEIGHT: return column<&Block::half_height>();
    case THRONG_CROUCHED: return column<&Block::crouched>();
    case THRONG_STUCK:
      return readable([](Seat seat) { return seat[&Block::placement] == Placement::kStuck; });
    case THRONG_CRUSHED: return readable([](Seat seat) { return seat[&Block::ride].crusher != 0; });
    case THRONG_PROFILE: return profile_field();
    case THRONG_PREVIOUS_POSITION: return column<&Block::previous_feet>();
    case THRONG_PREVIOUS_YAW: return column<&Block::previous_yaw>();
    case THRONG_ROTATION: return rotation_field();
    case THRONG_PREVIOUS_ROTATION: return rotation<&Block::previous_yaw>();
    case THRONG_JUMP: return button<&Block::jump_down>();
    case THRONG_CROUCH: return button<&Block::crouch_down>();
    case THRONG_CONTROL_YAW:
      return writable<double>(
          THRONG_MAX_ANGLE, [](Seat seat, double yaw) { seat[&Block::control_yaw] = angle_of(yaw); },
          column<&Block::control_yaw>());
    default: return {};
  }
}

// `set(orders, value)` writes one of the orders for the next step.
template <class Value, class Set>
Field order(double most, Set /*set*/, Field field = {}) {
  field.needs_extras = true;
  return writable<Value>(
      most, [](Seat seat, Value value) { Set{}(extras_of(seat).orders, value); }, field);
}

Orders orders_of(Seat seat) { return seat[&Block::extras] ? seat[&Block::extras]->orders : Orders{}; }

template <Request kKind>
Field request() {
  return writable<Vec3f>(THRONG_MAX_SPEED, [](Seat seat, Vec3f velocity) {
    seat.set(&Block::request, velocity);
    seat[&Block::request_kind] = kKind;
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
      return writable<Vec3f>(THRONG_MAX_INPUT, [](Seat seat, Vec3f input) {
        seat.set(&Block::input, seat[&Block::input] + input);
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
      return root_translation<true>(readable([](Seat seat) {
        const Orders orders = orders_of(seat);
        return orders.root_is_in_world ? orders.root_translation
                                       : turned(orders.root_translation, direction_of(seat[&Block::yaw]));
      }));
    case THRONG_ROOT_YAW:
      return order<double>(
          THRONG_MAX_ANGLE,
          [](Orders& orders, double yaw) {
            orders.is_animated = true;
            orders.root_yaw = angle_of(yaw);
          },
          readable([](Seat seat) { return orders_of(seat).root_yaw; }));
    case THRONG_ACHIEVED_ROOT_TRANSLATION:
      return readable([](Seat seat) {
        return seat[&Block::extras] ? seat[&Block::extras]->achieved_root_translation : Vec3f{};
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
  for (const auto find : {state_field, command_field, root_motion_field, crowd_field, animation_field}) {
    Field field = find(number);
    if (field.width == 0) continue;
    field.quantity = quantity_of(number, field.width);
    return field;
  }
  return {};
}

}  // namespace throng::engine
