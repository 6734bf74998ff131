#include "engine/steering/traveller.h"

#include <algorithm>

namespace throng::engine {

Traveller::Traveller(const Navigator& navigator, const Block& in, Steering& columns, std::size_t at,
                     Reports* reports)
    : block(in),
      steering(columns),
      row(at),
      profile(*in.profile[at]),
      mesh(navigator.mesh_for(profile)),
      route(columns.route[at] != 0 ? &navigator.route(columns.route[at]) : nullptr),
      reports_(reports) {
  if (route == nullptr) own_goal_ = {{steering.destination[row], steering.destination[row]}};
  if (!is_chasing()) return;
  const Route::Quarry& quarry = route->quarry;
  own_goal_ = {{quarry.feet, quarry.feet},
               max(quarry.reach, double{profile.radius} + quarry.radius + Goal::kDefaultReach / 2)};
}

Goal Traveller::grounded_goal() const {
  const std::optional<NavPlace> ground =
      is_chasing() && !route->quarry.is_grounded ? mesh.under(own_goal_.box.low) : std::nullopt;
  return ground ? Goal{{ground->point, ground->point}, own_goal_.reach} : own_goal_;
}

bool Traveller::has_arrived() const {
  const double rise = max(double{max(profile.def.step_height, 2 * profile.band.most_hover)},
                          is_chasing() ? own_goal_.reach : 0);
  return !(is_chasing() && route->quarry.is_gone) &&
         std::ranges::any_of(goals(), [&](const Goal& goal) { return goal.is_reached(feet(), rise); });
}

// A capsule sinks as it hangs on an edge, so its floor says better where it is.
std::optional<NavPlace> Traveller::locate() const {
  if (block.mode[row] == Mode::kSwimming) return mesh.under(feet());
  const Floor& floor = block.floor[row];
  const std::optional<NavPlace> place =
      mesh.locate({feet().x, feet().y, floor.footing != Footing::kNone ? floor.point.z : feet().z},
                  steering.polygon[row]);
  if (place) steering.polygon[row] = place->polygon;
  return place;
}

Journey& Traveller::journey() const {
  if (!steering.journey[row]) steering.journey[row] = std::make_unique<Journey>();
  return *steering.journey[row];
}

void Traveller::head_for(const Vec3d& corner, bool stops) const {
  const Vec3f leg = unit(flat(narrow(corner - feet())));
  steering.corner.set(row, corner);
  steering.stops_at_corner[row] = stops ? 1 : 0;
  steering.leg.set(row, leg != Vec3f{} ? leg : Vec3f{1, 0, 0});
}

void Traveller::lose_way(throng_cause cause) const {
  if (std::exchange(steering.cause[row], static_cast<std::uint8_t>(cause)) == THRONG_CAUSE_NONE)
    report(THRONG_EVENT_UNREACHABLE, cause);
}

void Traveller::give_up(throng_cause cause) const {
  journey().corners.clear();
  journey().end = feet();
  journey().age = 0;
  steering.halt(row);
  steering.corner.set(row, feet());
  steering.mob[row] = 0;
  if (!is_chasing() || route->quarry.is_grounded) lose_way(cause);
}

void Traveller::report(throng_event_kind kind, throng_cause cause) const {
  if (throng_event* event = engine::report(reports_, block, row, kind)) {
    event->id = steering.route[row];
    event->cause = cause;
  }
}

}  // namespace throng::engine
