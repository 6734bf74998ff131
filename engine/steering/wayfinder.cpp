#include "engine/steering/wayfinder.h"

#include <algorithm>
#include <utility>

#include "engine/movement/planes.h"
#include "engine/movement/reports.h"
#include "engine/navigation/funnel.h"

namespace throng::engine {
namespace {

// How often (s) a character thinks again, since others push it off its way. A search of its own costs more.
constexpr float kRoutePlanEvery = 0.3F;
constexpr float kOwnPlanEvery = 1;

constexpr int kMostShortcuts = 3;

// Nearer (cm) than this, swinging wide only makes paths cross, and slows a door.
constexpr float kLeastSwing = 200;

// A corner this near (cm) counts as turned.
float corner_reach(const Mover& mover) {
  return 12 + length(flat(mover.velocity())) * mover.workspace().seconds;
}

bool is_past_corner(const Mover& mover, const Steering& steering) {
  return dot(narrow(steering.corner - mover.feet()), steering.leg) < corner_reach(mover) / 2;
}

// How far (cm) from a corner it would like to pass. Each has a track of its own, or a crowd would round every
// corner in single file.
float swing_of(const Mover& mover) {
  constexpr float kWidestSwing = 600;
  const std::uint32_t track = mover.ref()[&Block::handle].index * 0x9E3779B1U >> 24;
  return kWidestSwing * mover.ref().steering().crowding * static_cast<float>(track) / 256;
}

// A point up to `swing` outside a corner from which a track of its own leads on.
std::optional<Vec3f> swing_wide(const NavQuery& query, const NavPlace& here, const Vec3f& corner,
                                const Vec3f& beyond, float swing) {
  constexpr float kTrackLength = 1.5F;  // swings; enough to be past the corner
  constexpr float kSetBack = 0.7F;      // how far short of the corner the track begins, for each cm aside
  const Vec3f approach = flat(corner - here.point);
  const Vec3f onward = unit(flat(beyond - corner));
  const Vec3f outward = unit(unit(approach - onward * dot(approach, onward)) - onward * kSetBack);
  while (swing >= kLeastSwing) {
    const Vec3f wide = corner + outward * swing;
    const std::optional<NavPlace> there =
        query.can_walk_straight(here, wide) ? query.locate(wide) : std::nullopt;
    if (there && query.can_walk_straight(*there, wide + onward * (kTrackLength * swing)) &&
        query.can_walk_straight(*there, beyond))
      return wide;
    swing /= 2;
  }
  return std::nullopt;
}

void report_on_route(const Mover& mover, throng_event_kind kind, std::uint32_t route) {
  if (throng_event* event = report(mover, kind)) event->id = route;
}

}  // namespace

void Wayfinder::prepare_searches() {
  if (!query_.was_ever_used()) query_.use(navigator_.any_mesh());
}

void Wayfinder::make_fields(const Block& block) {
  for (std::size_t row = 0; row < block.count; ++row) {
    const std::uint32_t route = block.steering->rows[row].route;
    if (route == 0 || navigator_.has_field(*block.profile[row], route)) continue;
    query_.use(navigator_.mesh_for(*block.profile[row]));
    navigator_.field_for(*block.profile[row], route, query_);
  }
}

void Wayfinder::before_moving(Block& block) {
  if (!navigator_.is_in_use()) return;
  for (std::size_t row = 0; row < block.count; ++row) {
    Steering& steering = block.steering->rows[row];
    if (steering.start_delay > kLeastTime) {
      steering.start_delay = max(steering.start_delay - workspace_.seconds, 0.0);
    } else if (steering.has_goal() && (is_grounded(block.mode[row]) || block.mode[row] == Mode::kFalling)) {
      head_for_goal(Mover({&block, row}, workspace_), steering);
    }
  }
}

void Wayfinder::head_for_goal(const Mover& mover, Steering& steering) {
  steering.plan_left -= workspace_.seconds;
  const bool has_turned = !steering.is_lost && !steering.corner_is_goal && is_past_corner(mover, steering);
  if (is_grounded(mover.mode()) && (steering.plan_left < 0 || has_turned)) {
    const float stagger = 0.75F + static_cast<float>(mover.ref()[&Block::handle].index % 16) / 32;
    steering.plan_left = (steering.has_destination ? kOwnPlanEvery : kRoutePlanEvery) * stagger;
    const bool was_lost = std::exchange(steering.is_lost, !choose_corner(mover, steering));
    if (steering.is_lost && !was_lost) report_on_route(mover, THRONG_EVENT_UNREACHABLE, steering.route);
  }
  if (steering.is_lost || steering.leg == Vec3f{}) return;
  const Vec3f way = flat(narrow(steering.corner - mover.feet()));
  steering.way_left -= dot(mover.velocity(), unit(way)) * workspace_.seconds;
  const float speed = speed_limit_of(mover.ref());
  const float step_speed = steering.corner_is_goal ? min(length(way) / workspace_.seconds, speed) : speed;
  mover.ref().set(&Block::request, unit(unit(way) + std::exchange(steering.swerve, {})) * step_speed);
  mover.ref()[&Block::request_kind] = Request::kVelocity;
}

std::optional<FlowField::Way> Wayfinder::find_way(const Mover& mover, const Steering& steering,
                                                  const NavPlace& from) {
  if (steering.route != 0)
    return navigator_.field_for(mover.profile(), steering.route, query_)
        .follow(query_.mesh(), from, portals_, links_);
  const Vec3f end = query_.mesh().to_local(steering.destination);
  const std::optional<NavPlace> to = query_.locate_goal({end, end}, static_cast<float>(Goal::kDefaultReach));
  bool reaches_end = false;
  if (!to || !query_.find_path(from, *to, portals_, reaches_end)) return std::nullopt;
  return FlowField::Way{length(end - from.point), reaches_end ? std::optional(end) : std::nullopt};
}

bool Wayfinder::choose_corner(const Mover& mover, Steering& steering) {
  const NavMesh& mesh = navigator_.mesh_for(mover.profile());
  query_.use(mesh);
  const std::optional<NavPlace> here = query_.locate(mesh.to_local(mover.feet()), steering.polygon);
  const std::optional<FlowField::Way> way = here ? find_way(mover, steering, *here) : std::nullopt;
  if (!way) return false;

  Funnel funnel(here->point, portals_,
                way->end ? *way->end : (portals_.back().left + portals_.back().right) * 0.5F);
  Vec3f corner = funnel.next_corner();
  while (!funnel.is_at_end() && length(flat(corner - here->point)) < corner_reach(mover))
    corner = funnel.next_corner();
  bool is_end = funnel.is_at_end();
  std::optional<Vec3f> wide;
  // Many corners are only where tiles meet.
  for (int shortcuts = 0; shortcuts < kMostShortcuts && !is_end; ++shortcuts) {
    const Vec3f beyond = funnel.next_corner();
    if (!query_.can_walk_straight(*here, beyond)) {
      wide = swing_wide(query_, *here, corner, beyond, swing_of(mover));
      break;
    }
    corner = beyond;
    is_end = funnel.is_at_end();
  }
  steering.polygon = here->polygon;
  steering.way_left = way->length;
  // Turning in as soon as the way is clear would put everyone back in one file.
  const bool holds_track = !wide && swing_of(mover) >= kLeastSwing && !steering.corner_is_goal &&
                           !is_past_corner(mover, steering) &&
                           query_.can_walk_straight(*here, mesh.to_local(steering.corner));
  if (holds_track) return true;
  steering.corner = mesh.to_world(wide.value_or(corner));
  steering.corner_is_goal = is_end && way->end;
  steering.leg = unit(flat(narrow(steering.corner - mover.feet())));
  return true;
}

// With no mesh under it, it walks as usual from its next step.
void Wayfinder::walk_on_mesh(const Mover& mover, float seconds) {
  const NavMesh& mesh = navigator_.mesh_for(mover.profile());
  query_.use(mesh);
  Polygon& polygon = mover.ref().steering().polygon;
  const Vec3f feet = mesh.to_local(mover.feet());
  const bool is_on_polygon =
      mesh.exists(polygon) && mover.floor().point == mover.feet() && mesh.outline_of(polygon).holds(feet);
  const std::optional<NavPlace> here = is_on_polygon ? NavPlace{polygon, feet} : query_.locate(feet, polygon);
  if (!here) {
    mover.start_falling();
    mover.placement() = Placement::kArrived;
    mover.tick().time_left[mover.row()] = 0;
    return;
  }

  const Vec3f wanted = (mover.velocity() + mover.nudge()) * seconds;
  Vec3f motion = wanted;
  Planes planes;
  for (Hit hit{}; planes.size() < kMaxHitsPerMove;
       motion = planes.size() < kMaxHitsPerMove ? planes.allow(wanted) : Vec3f{}) {
    hit.miss();
    hit = mover.among_others(hit, motion);
    if (!hit.blocked()) break;
    planes.add(hit.normal);
  }
  const NavPlace there = query_.slide(*here, here->point + motion);
  const Vec3f achieved = flat(there.point - here->point);
  // Far from the origin a float cannot hold the whole of a small move.
  const bool is_free =
      here->point.x == feet.x && here->point.y == feet.y && flat(there.point) == flat(here->point + motion);
  mover.put_feet(is_free ? flat(mover.feet() + widen(motion)) + Vec3d{0, 0, mesh.to_world(there.point).z}
                         : mesh.to_world(there.point));
  if (!is_free || motion != wanted) mover.keep_velocity_of(cap(achieved, length(motion)) * (1 / seconds));
  mover.floor() = {mover.feet(), kUp, Footing::kFirm, 0};
  polygon = there.polygon;
}

bool Wayfinder::has_arrived(const Mover& mover, const Steering& steering) const {
  const auto is_reached = [&](const Goal& goal) {
    return goal.is_reached(mover.feet(), max(mover.profile().def.step_height, 2 * mover.most_hover()));
  };
  if (steering.has_destination) return is_reached({{steering.destination, steering.destination}});
  return std::ranges::any_of(navigator_.route(steering.route).goals, is_reached);
}

void Wayfinder::after_moving(Block& block) {
  if (!navigator_.is_in_use()) return;
  for (std::size_t row = 0; row < block.count; ++row) {
    Steering& steering = block.steering->rows[row];
    if (!steering.has_goal() || steering.start_delay > kLeastTime) continue;
    const Mover mover({&block, row}, workspace_);
    if (!has_arrived(mover, steering)) continue;
    const std::uint32_t route = steering.route;
    report_on_route(mover, THRONG_EVENT_ARRIVED, route);
    if (route == 0 || !navigator_.route(route).leaves) {
      steering.set_goal(route == 0 ? 0 : navigator_.route(route).next, std::nullopt);
      continue;
    }
    // It keeps its goal, so it arrives again if this is a replay, or a step that is cut short.
    report_on_route(mover, THRONG_EVENT_REMOVED, route);
    leavers_.push_back(block.handle[row]);
  }
}

}  // namespace throng::engine
