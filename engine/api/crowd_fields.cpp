// The fields of navigation and of a character's own speed.
#include <cmath>

#include "engine/api/field_makers.h"
#include "engine/refusal.h"

namespace throng::engine {
namespace {

Steering steering_of(Seat seat) { return seat.block->steering ? seat.steering() : Steering{}; }

Field navigating(Field field) {
  field.prepare = [](World& world, Seat seat, double /*value*/) {
    world.provide_navigation(*seat[&Block::profile]);
  };
  return field;
}

Field not_negative(Field field) {
  field.check = [](const World& /*world*/, double value, std::size_t index) {
    if (value < 0)
      throw Refusal(element_name("values", index) + " is " + number_text(value) +
                    ", but must not be negative");
  };
  return field;
}

Field route_field() {
  Field field = writable<double>(
      UINT32_MAX,
      [](Seat seat, double route) {
        if (seat.block->steering) seat.steering().set_goal(static_cast<std::uint32_t>(route), std::nullopt);
      },
      readable([](Seat seat) { return steering_of(seat).route; }));
  field.check = [](const World& world, double route, std::size_t index) {
    if (route < 0 || route != std::floor(route) ||
        route > static_cast<double>(world.navigator().route_count())) {
      throw Refusal(element_name("values", index) + " is not a route of this world", THRONG_STALE_HANDLE);
    }
  };
  field.prepare = [](World& world, Seat seat, double route) {
    if (route != 0) world.provide_navigation(*seat[&Block::profile]);
  };
  return field;
}

}  // namespace

Field crowd_field(std::uint32_t number) {
  switch (number) {
    case THRONG_WALK_SPEED:
      return not_negative(writable<double>(
          THRONG_MAX_SPEED,
          [](Seat seat, double speed) { seat[&Block::walk_speed] = static_cast<float>(speed); },
          column<&Block::walk_speed>()));
    case THRONG_ROUTE: return route_field();
    case THRONG_DESTINATION:
      return navigating(writable<Vec3d>(THRONG_MAX_COORDINATE,
                                        [](Seat seat, Vec3d place) { seat.steering().set_goal(0, place); }));
    case THRONG_START_DELAY:
      return navigating(not_negative(writable<double>(
          THRONG_MAX_DELAY, [](Seat seat, double seconds) { seat.steering().start_delay = seconds; },
          readable([](Seat seat) { return steering_of(seat).start_delay; }))));
    default: return {};
  }
}

}  // namespace throng::engine
