// Routes, links, areas and bakes.
#include "engine/api/distributions.h"
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/snapshot/saved_bake.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_route_def kDefaultRoute{sizeof(throng_route_def),  {}, nullptr, 0, false, 0, {}, {}, 0,
                                         THRONG_DISTRIBUTION_NORMAL};
constexpr throng_link_def kDefaultLink{sizeof(throng_link_def), THRONG_TRAVEL_JUMP, {}, {}, 200, 0, false, 1};
constexpr throng_area_def kDefaultArea{sizeof(throng_area_def), 0, {}, {}, {}, 1, false};

Goal goal_of(const HostSpace& space, const throng_goal& goal, const std::string& name) {
  const Vec3d one = space.vector(name + ".corner", goal.corner, THRONG_MAX_COORDINATE);
  const Vec3d other = space.vector(name + ".opposite", goal.opposite, THRONG_MAX_COORDINATE);
  const double reach = space.length(name + ".reach", goal.reach, 0, THRONG_MAX_COORDINATE);
  return {{min(one, other), max(one, other)}, reach > 0 ? reach : Goal::kDefaultReach};
}

Route route_of(const throng_world& world, const throng_route_def* host_def) {
  const throng_route_def def = take_struct(host_def, kDefaultRoute, "def");
  if (def.next.number != 0) require_route(world, def.next, "next");
  check_distribution(def.wait_kind, def.wait, "wait", 0, THRONG_MAX_DELAY);
  Route route{{}, def.next.number, is_set(def.leave_on_arrival), {def.wait_kind, def.wait, def.wait_seed}};
  if (def.quarry.index != 0 || def.quarry.generation != 0) {
    if (!world.characters().contains(def.quarry)) refuse_stale("quarry");
    if (def.goal_count != 0) throw Refusal("a route has goals or a quarry, but not both");
    route.quarry = {world.characters().ref_of(def.quarry)[&Block::id], def.quarry,
                    world.space.length("quarry_reach", def.quarry_reach, 0, THRONG_MAX_COORDINATE)};
    return route;
  }
  require_within("goal_count", static_cast<double>(def.goal_count), 1, THRONG_MAX_GOALS);
  require_array(def.goals, def.goal_count, "goals");
  route.goals.reserve(def.goal_count);
  for (std::size_t i = 0; i < def.goal_count; ++i)
    route.goals.push_back(goal_of(world.space, def.goals[i], element_name("goals", i)));
  return route;
}

Toll toll_of(float cost, bool is_closed) {
  require_within("cost", cost, 1, THRONG_MAX_AREA_COST);
  return {cost, is_closed};
}

Navigator& navigator_holding(throng_world* world, throng_area area) {
  Navigator& navigator = required(world, "world").navigator();
  if (!navigator.markup().has_area(area.number)) refuse_stale("area");
  return navigator;
}

}  // namespace

void throng_init_route_def(throng_route_def* def, size_t size) { give_struct(def, size, kDefaultRoute); }

throng_status throng_add_route(throng_world* world, const throng_route_def* def, throng_route* route,
                               throng_error* error) {
  return guarded(error, [&] {
    Route added = route_of(required(world, "world"), def);
    required(route, "route");
    *route = {world->navigator().add_route(std::move(added))};
  });
}

throng_status throng_change_route(throng_world* world, throng_route route, const throng_route_def* def,
                                  throng_error* error) {
  return guarded(error, [&] {
    require_route(required(world, "world"), route, "route");
    world->replace_route(route.number, route_of(*world, def));
  });
}

throng_status throng_remove_route(throng_world* world, throng_route route, throng_error* error) {
  return guarded(error, [&] {
    require_route(required(world, "world"), route, "route");
    world->replace_route(route.number, {});
  });
}

void throng_init_link_def(throng_link_def* def, size_t size) { throng_init_link_def_for(nullptr, def, size); }

void throng_init_link_def_for(const throng_world* world, throng_link_def* def, size_t size) {
  give_defaults(world, def, size, kDefaultLink,
                [](throng_link_def& each) { return std::tie(each.climb_speed); });
}

throng_status throng_add_link(throng_world* world, const throng_link_def* def, throng_link* link,
                              throng_error* error) {
  return guarded(error, [&] {
    const throng_link_def chosen = take_struct(def, kDefaultLink, "def");
    const HostSpace& space = required(world, "world").space;
    space.require_unit(chosen.unit, "link");
    const std::uint32_t kind = number_of(chosen.kind);
    if (kind != THRONG_TRAVEL_JUMP && kind != THRONG_TRAVEL_LADDER)
      throw Refusal("kind must be a jump or a ladder");
    const Vec3d from = space.vector("from", chosen.from, THRONG_MAX_COORDINATE);
    const Vec3d to = space.vector("to", chosen.to, THRONG_MAX_COORDINATE);
    require_within("the distance between from and to", length(to - from) / space.unit(), 1 / space.unit(),
                   THRONG_MAX_SWEEP / space.unit());
    const float climb_speed = space.length("climb_speed", chosen.climb_speed, 1, THRONG_MAX_SPEED);
    const float penalty = space.length("penalty", chosen.penalty, 0, THRONG_MAX_SWEEP);
    const throng_link added{
        world->navigator().add_link({chosen.kind,
                                     {from, to},
                                     climb_speed,
                                     penalty,
                                     kind == THRONG_TRAVEL_LADDER || is_set(chosen.jumps_back)})};
    if (link != nullptr) *link = added;
  });
}

throng_status throng_remove_link(throng_world* world, throng_link link, throng_error* error) {
  return guarded(error, [&] {
    if (!required(world, "world").navigator().markup().has_link(link.number)) refuse_stale("link");
    world->navigator().remove_link(link.number);
  });
}

void throng_init_area_def(throng_area_def* def, size_t size) { give_struct(def, size, kDefaultArea); }

throng_status throng_add_area(throng_world* world, const throng_area_def* def, throng_area* area,
                              throng_error* error) {
  return guarded(error, [&] {
    const throng_area_def chosen = take_struct(def, kDefaultArea, "def");
    const HostSpace& space = required(world, "world").space;
    const Vec3d a = space.vector("corner", chosen.corner, THRONG_MAX_COORDINATE);
    const Vec3d b = space.vector("opposite", chosen.opposite, THRONG_MAX_COORDINATE);
    const Vec3d position = space.vector("position", chosen.position, THRONG_MAX_COORDINATE);

    const Vec3d heading = direction_of(wrap_degrees(double{space.yaw("yaw", chosen.yaw)}));
    const auto placed = [&](double x, double y) {
      return from_above(position + turned(Vec3d{x, y, 0}, heading));
    };
    const AreaBox box{{placed(a.x, a.y), placed(b.x, a.y), placed(b.x, b.y), placed(a.x, b.y)},
                      position.z + min(a.z, b.z),
                      position.z + max(a.z, b.z),
                      0};
    const throng_area added{world->navigator().add_area(box, toll_of(chosen.cost, is_set(chosen.closed)))};
    if (area != nullptr) *area = added;
  });
}

throng_status throng_remove_area(throng_world* world, throng_area area, throng_error* error) {
  return guarded(error, [&] { navigator_holding(world, area).remove_area(area.number); });
}

throng_status throng_set_area(throng_world* world, throng_area area, float cost, bool closed,
                              throng_error* error) {
  return guarded(
      error, [&] { navigator_holding(world, area).set_toll(area.number, toll_of(cost, is_set(closed))); });
}

throng_status throng_bake_navigation(throng_world* world, throng_profile profile, throng_progress progress,
                                     void* context, throng_error* error) {
  return guarded(error, [&] {
    const NavMesh& mesh = current_mesh(world, profile);
    world->navigator().bake(mesh, kAllOfSpace, world->scheduler(), {progress, context});
  });
}

throng_status throng_save_navigation(throng_world* world, const void** bytes, size_t* size,
                                     throng_error* error) {
  return guarded(error, [&] {
    required(bytes, "bytes");
    required(size, "size");
    const std::span<const std::byte> saved = save_bake(required(world, "world"));
    *bytes = saved.data();
    *size = saved.size();
  });
}

throng_status throng_load_navigation(throng_world* world, const void* bytes, size_t size,
                                     throng_error* error) {
  return guarded(error, [&] { load_bake(required(world, "world"), bytes_at(bytes, size)); });
}
