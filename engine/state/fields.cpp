#include "engine/state/fields.h"

namespace throng::engine {

void Steering::set_goal(std::size_t row, std::uint32_t new_route, const Vec3d* new_destination) {
  route[row] = new_route;
  has_destination[row] = new_destination != nullptr ? 1 : 0;
  destination.set(row, new_destination != nullptr ? *new_destination : Vec3d{});
  drop_path(row);
  has_caught_up[row] = 0;
  plan_left[row] = handicap[row] = mob[row] = lingering[row] = 0;
  if (has_goal(row)) {
    planning[row] = kWantsPath | kIsUrgent;
  } else if (travel[row] == THRONG_TRAVEL_WALK) {
    halt(row);
    journey[row].reset();
  }
}

void Steering::drop_path(std::size_t row) {
  cause[row] = planning[row] = hindrance[row] = 0;
  if (!journey[row]) return;
  journey[row]->corners.clear();
  journey[row]->blocked.clear();
  journey[row]->least_way = 0;
  journey[row]->setbacks = 0;
}

void Steering::halt(std::size_t row) {
  stops_at_corner[row] = 0;
  corner.set(row, {});
  leg.set(row, {});
  swerve.set(row, {});
  way_left[row] = 0;
}

}  // namespace throng::engine
