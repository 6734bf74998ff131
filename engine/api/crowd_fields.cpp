// The fields of navigation and of a character's own speed.
#include <cmath>

#include "engine/api/field_makers.h"
#include "engine/errors/refusal.h"

namespace throng::engine {
namespace {

Field navigating(Field field) {
  field.prepare = [](World& world, CharacterRef /*ref*/, double /*value*/) { world.provide_navigation(); };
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

Field route_field(const Field& stored) {
  Field field = writable<double>(
      UINT32_MAX,
      [](CharacterRef ref, double route) {
        if (ref.block->steering && (route == 0 || ref[&Steering::route] != route))
          ref.block->steering->set_goal(ref.row, static_cast<std::uint32_t>(route));
      },
      stored);
  field.check = [](const World& world, double route, std::size_t index) {
    if (route < 0 || route != std::floor(route) ||
        world.navigator().living(static_cast<std::uint32_t>(route)) != route) {
      throw Refusal(element_name("values", index) + " is not a route of this world", THRONG_STALE_HANDLE);
    }
  };
  field.prepare = [](World& world, CharacterRef /*ref*/, double route) {
    if (route != 0) world.provide_navigation();
  };
  return field;
}

Field party_field(const Field& stored) {
  Field field = navigating(writable<double>(
      kMostParties,
      [](CharacterRef ref, double party) { ref[&Steering::party] = static_cast<std::uint32_t>(party); },
      stored));
  field.check = [](const World& /*world*/, double party, std::size_t index) {
    if (party < 0 || party != std::floor(party))
      throw Refusal(element_name("values", index) + " is " + number_text(party) +
                    ", but must be a whole number and not negative");
  };
  return field;
}

}  // namespace

Field crowd_field(std::uint32_t number, Field stored) {
  switch (number) {
    case THRONG_WALK_SPEED:
      return not_negative(writable<double>(
          THRONG_MAX_SPEED,
          [](CharacterRef ref, double speed) { ref[&Block::walk_speed] = static_cast<float>(speed); },
          stored));
    case THRONG_ROUTE: return route_field(stored);
    case THRONG_DESTINATION:
      return navigating(writable<Vec3d>(THRONG_MAX_COORDINATE,
                                        [](CharacterRef ref, Vec3d place) { set_destination(ref, place); }));
    case THRONG_START_DELAY:
      return navigating(not_negative(writable<double>(
          THRONG_MAX_DELAY, [](CharacterRef ref, double seconds) { ref[&Steering::start_delay] = seconds; },
          stored)));
    case THRONG_PARTY: return party_field(stored);
    default: return stored;
  }
}

}  // namespace throng::engine
