#include "engine/steering/wayfinder.h"

#include <algorithm>
#include <utility>

#include "engine/navigation/funnel.h"

namespace throng::engine {
namespace {

// How often (s) a character thinks again, since others push it off its way. A search of its own costs more.
constexpr float kRoutePlanEvery = 0.3F;
constexpr float kOwnPlanEvery = 1;

constexpr int kMostShortcuts = 3;

// Nearer (cm) than this, swinging wide only makes paths cross, and slows a door.
constexpr float kLeastSwing = 200;

// How far (cm) from a corner it would like to pass. Each has a track of its own, or a crowd would round every
// corner in single file.
float swing_of(CharacterId id, float crowding) {
  constexpr float kWidestSwing = 600;
  return kWidestSwing * crowding * static_cast<float>(static_cast<std::uint32_t>(id) * 0x9E3779B1U >> 24) /
         256;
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

void report_on_route(Reports* reports, const Block& block, std::size_t row, throng_event_kind kind,
                     std::uint32_t route) {
  if (throng_event* event = report(reports, block, row, kind)) event->id = route;
}

}  // namespace

struct Wayfinder::Traveller {
  std::size_t row;
  const Profile& profile;
  CharacterId id;
  Vec3d feet;
  Vec3f velocity;
  float seconds;
};

void Wayfinder::head_for_goals(const Block& block, float seconds, Steering& steering, Intent& intent,
                               Reports* reports) {
  RowSet following;
  kernels_.note_progress(block, seconds, steering, following, intent.keeps_off_ledges)
      .for_each([&](std::size_t row) {
        const float stagger = 0.75F + static_cast<float>(block.id[row] % 16) / 32;
        steering.plan_left[row] =
            (steering.has_destination[row] != 0 ? kOwnPlanEvery : kRoutePlanEvery) * stagger;
        const bool is_lost = !choose_corner(
            {row, *block.profile[row], block.id[row], block.feet[row], block.velocity[row], seconds},
            steering);
        if (std::exchange(steering.is_lost[row], is_lost ? 1 : 0) == 0 && is_lost)
          report_on_route(reports, block, row, THRONG_EVENT_UNREACHABLE, steering.route[row]);
      });
  if (!following.empty()) kernels_.head_for_corners(block, following, seconds, steering, intent);
}

std::optional<FlowField::Way> Wayfinder::find_way(const Traveller& traveller, const Steering& steering,
                                                  const NavPlace& from) {
  if (const std::uint32_t route = steering.route[traveller.row]; route != 0)
    return navigator_.field_for(traveller.profile, route, query_)
        .follow(query_.mesh(), from, portals_, links_);
  const Vec3f end = query_.mesh().to_local(steering.destination[traveller.row]);
  const std::optional<NavPlace> to = query_.locate_goal({end, end}, static_cast<float>(Goal::kDefaultReach));
  bool reaches_end = false;
  if (!to || !query_.find_path(from, *to, portals_, reaches_end)) return std::nullopt;
  return FlowField::Way{length(end - from.point), reaches_end ? std::optional(end) : std::nullopt};
}

bool Wayfinder::choose_corner(const Traveller& traveller, Steering& steering) {
  const auto& [row, profile, id, feet, velocity, seconds] = traveller;
  const NavMesh& mesh = navigator_.mesh_for(profile);
  query_.use(mesh);
  const std::optional<NavPlace> here = query_.locate(mesh.to_local(feet), steering.polygon[row]);
  const std::optional<FlowField::Way> way = here ? find_way(traveller, steering, *here) : std::nullopt;
  if (!way) return false;

  const float swing = swing_of(id, steering.crowding[row]);
  Funnel funnel(here->point, portals_,
                way->end ? *way->end : (portals_.back().left + portals_.back().right) * 0.5F);
  Vec3f corner = funnel.next_corner();
  while (!funnel.is_at_end() && length(flat(corner - here->point)) < corner_reach(velocity, seconds))
    corner = funnel.next_corner();
  bool is_end = funnel.is_at_end();
  std::optional<Vec3f> wide;
  // Many corners are only where tiles meet.
  for (int shortcuts = 0; shortcuts < kMostShortcuts && !is_end; ++shortcuts) {
    const Vec3f beyond = funnel.next_corner();
    if (!query_.can_walk_straight(*here, beyond)) {
      wide = swing_wide(query_, *here, corner, beyond, swing);
      break;
    }
    corner = beyond;
    is_end = funnel.is_at_end();
  }
  steering.polygon[row] = here->polygon;
  steering.way_left[row] = way->length;
  // Turning in as soon as the way is clear would put everyone back in one file.
  const bool holds_track =
      !wide && swing >= kLeastSwing && steering.corner_is_goal[row] == 0 &&
      !is_past_corner(narrow(steering.corner[row] - feet), steering.leg[row], velocity, seconds) &&
      query_.can_walk_straight(*here, mesh.to_local(steering.corner[row]));
  if (holds_track) return true;
  steering.corner.set(row, mesh.to_world(wide.value_or(corner)));
  steering.corner_is_goal[row] = is_end && way->end ? 1 : 0;
  steering.leg.set(row, unit(flat(narrow(steering.corner[row] - feet))));
  return true;
}

bool Wayfinder::note_arrivals(const Block& block, Steering& steering, Reports* reports,
                              jobs::List<throng_character>& leavers) const {
  if (!navigator_.is_in_use()) return false;
  bool has_arrivals = false;
  for (std::size_t row = 0; row < block.count; ++row) {
    const std::uint32_t route = steering.route[row];
    const bool may_have = route != 0 ? navigator_.route(route).may_hold(block.feet.x[row], block.feet.y[row])
                                     : steering.has_destination[row] != 0;
    if (!may_have || steering.start_delay[row] > kLeastTime) continue;
    const Profile& profile = *block.profile[row];
    const auto is_reached = [&](const Goal& goal) {
      return goal.is_reached(block.feet[row], max(profile.def.step_height, 2 * profile.band.most_hover));
    };
    if (route == 0 ? !is_reached({{steering.destination[row], steering.destination[row]}})
                   : std::ranges::none_of(navigator_.route(route).goals, is_reached))
      continue;
    has_arrivals = true;
    report_on_route(reports, block, row, THRONG_EVENT_ARRIVED, route);
    if (route == 0 || !navigator_.route(route).leaves) {
      steering.set_goal(row, route == 0 ? 0 : navigator_.route(route).next);
      continue;
    }
    // It keeps its goal, so it arrives again if this is a replay, or a step that is cut short.
    report_on_route(reports, block, row, THRONG_EVENT_REMOVED, route);
    leavers.push_back(block.handle[row]);
  }
  return has_arrivals;
}

}  // namespace throng::engine
