#include "tests/allocation/trial.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

using Calls = std::vector<Call>;

constexpr Vec3d kPlace{1300, 900, 5};
constexpr Vec3d kNudge{300, 0, 0};
constexpr throng_pose kAmongThem{{720, 500, 0}, {0, 0, 0, 1}};

Call with_no_memory(Call call) {
  call.allocates = false;
  return call;
}

void busy(Subject& yard) {
  yard.send_off();
  yard.play(4);
  yard.give_orders();
}

void crowded(Subject& yard) {
  std::vector<Vec3d> places;
  for (int row = 0; row < 15; ++row) {
    for (int column = 0; column < 20; ++column)
      places.push_back({1000.0 + 60 * column, 800.0 + 50 * row, 12});
  }
  yard.crowd.resize(places.size());
  must(yard.add_characters(yard.plain, tools::each_of<double>(places), yard.crowd));
}

void with_a_neighbour(Subject& yard) {
  throng_world_def def = one_thread();
  def.share_level_with = yard.get();
  must(yard.neighbour.create(def));
  busy(yard);
}

Status add_crate(Subject& yard, bool moves, double scale) {
  throng_body_def def = throng_default_body_def();
  def.shape = yard.crate;
  def.pose = kAmongThem;
  def.moving = moves;
  def.scale[2] = scale;
  return yard.add_body(def, &yard.out<throng_body>());
}

Calls shape_calls() {
  const auto add_terrain = [](Subject& yard) {
    const std::array<std::uint32_t, 4> materials{1, 2, 3, 4};
    const std::array<std::uint8_t, 4> holes{0, 1, 0, 0};
    throng_heightfield_def def = throng_default_heightfield_def();
    def.columns = def.rows = 3;
    def.heights = for_all(kPlace.z);
    def.materials = materials.data();
    def.holes = holes.data();
    return yard.add_heightfield(def, yard.out<throng_shape>());
  };
  const auto add_mesh = [mesh = divided(ground(), 20)](Subject& yard) {
    return yard.add_mesh(tools::mesh_def_of(mesh), yard.out<throng_shape>());
  };
  return {{"add_mesh", add_mesh},
          {"add_heightfield", add_terrain},
          {"add_box", [](Subject& yard) {
             return yard.add_box({0, 0, 0}, {9, 9, 9}, yard.out<throng_shape>());
           }}};
}

Calls level_calls() {
  const throng_volume_def tide = volume({0, 0, 0}, {2000, 2000, 300});
  return {{"add_fixed_body", [](Subject& yard) { return add_crate(yard, false, 1); }, with_a_neighbour},
          {"add_moving_body", [](Subject& yard) { return add_crate(yard, true, 1); }, busy},
          {"add_stretched_body", [](Subject& yard) { return add_crate(yard, false, 300); }},
          {"remove_body", [](Subject& yard) { return yard.remove_body(yard.ground); }, with_a_neighbour},
          {"place_fixed_body", [](Subject& yard) { return yard.place_body(yard.ground, kAmongThem); }, busy},
          {"place_moving_body", [](Subject& yard) { return yard.place_body(yard.lift, kAmongThem); }, busy},
          {"move_bodies",
           [](Subject& yard) {
             return yard.move_bodies({&yard.lift, 1}, {&kAmongThem, 1});
           }},
          {"add_volume", [=](Subject& yard) { return yard.add_volume(tide, &yard.out<throng_volume>()); }},
          {"change_volume", [=](Subject& yard) { return yard.change_volume(yard.pool, tide); }}};
}

Calls gameplay_calls() {
  throng_trigger_def zone = throng_default_trigger_def();
  zone.radius = 2000;
  const auto list_touches = [](Subject& yard) {
    const throng_query blast = tools::query_between(kPlace, kPlace, 900);
    std::span<const throng_touch> touches;
    return yard.overlap(THRONG_AMONG_ALL, {&blast, 1}, {}, {&yard.out<std::uint32_t>(), 1}, touches);
  };
  const auto dash = [](Subject& yard) {
    std::array actions{throng_default_action(), throng_default_action()};
    actions[1].kind = THRONG_ACTION_START_MOTION;
    return yard.apply_actions(yard.cast[Yard::kLeaper], actions);
  };
  const auto step_in_trigger = [=](Subject& yard) {
    throng_trigger trigger{};
    must(yard.add_trigger(zone, trigger));
    must(yard.set_surface(yard.ground, {50, 0, 0}, 0.5));
    busy(yard);
  };
  return {
      {"add_sphere", [](Subject& yard) { return yard.add_sphere({}, 20, yard.out<throng_shape>()); }},
      {"add_trigger", [=](Subject& yard) { return yard.add_trigger(zone, yard.out<throng_trigger>()); }},
      {"overlap", list_touches, crowded},
      {"apply_actions", dash},
      {"step_on_a_belt_in_a_trigger", [](Subject& yard) { return yard.step(Yard::kTick); }, step_in_trigger}};
}

Call write(const char* name, throng_field field, const Vec3d& value) {
  return {name, [=](Subject& yard) { return yard.write(field, yard.cast, for_all(value)); }};
}

Calls character_calls() {
  const auto make_gaps = [](Subject& yard) {
    crowded(yard);
    must(yard.remove_characters({yard.crowd.data(), 100}));
  };
  const auto move = [](Subject& yard) { return yard.move_characters(yard.cast, for_all(kNudge), true); };
  return {
      {"add_profile",
       [def = profile_with()](Subject& yard) { return yard.add_profile(def, yard.out<throng_profile>()); },
       [](Subject& yard) { must(yard.add_profile(profile_with(), yard.plain)); }},
      {"add_characters",
       [](Subject& yard) {
         return yard.add_characters(yard.animated, for_all(kNudge + kPlace * 0.5), yard.crowd);
       },
       [=](Subject& yard) {
         make_gaps(yard);
         yard.crowd.resize(400);
       }},
      write("write_position", THRONG_POSITION, {925, 900, 0}),
      write("write_mode", THRONG_MODE, {THRONG_MODE_NAV_WALKING, 0, 0}),
      write("write_impulse", THRONG_IMPULSE, {9000, 0, 50000}),
      with_no_memory(write("write_destination", THRONG_DESTINATION, kPlace)),
      with_no_memory({"write_profile",
                      [](Subject& yard) {
                        return yard.write(THRONG_PROFILE, {&yard.cast[Yard::kTraveller], 1}, for_all(1.0));
                      },
                      busy}),
      {"knock_back", [](Subject& yard) { return yard.knock_back(yard.cast, for_all(kNudge), 1); }},
      {"move_characters", move},
      {"start_motion",
       [](Subject& yard) { return yard.start_motion(yard.cast, throng_default_motion_def()); }},
      {"retarget_motion", [](Subject& yard) { return yard.retarget_motion(yard.cast, 0, for_all(kPlace)); }}};
}

Calls crowd_calls() {
  const auto add_route = [](Subject& yard) {
    const std::array<throng_goal, 3> goals{};
    throng_route_def def = throng_default_route_def();
    def.goals = goals.data();
    def.goal_count = goals.size();
    return yard.add_route(def, yard.out<throng_route>());
  };
  const auto add_emitter = [](Subject& yard) {
    throng_emitter_def def = throng_default_emitter_def();
    def.profile = yard.plain;
    def.route = yard.route;
    def.places = for_all(kPlace);
    def.place_count = 1;
    return yard.add_emitter(def, yard.out<throng_emitter>());
  };
  const auto change_route = [](Subject& yard) {
    const std::array<throng_goal, 3> goals{{{{400, 400, 0}, {500, 500, 50}, 0}}};
    throng_route_def def = throng_default_route_def();
    def.goals = goals.data();
    def.goal_count = goals.size();
    return yard.change_route(yard.route, def);
  };
  return {{"add_route", add_route, busy},
          {"change_route", change_route, busy},
          {"add_emitter", add_emitter, busy}};
}

// Across the wall.
Status add_jump(Subject& yard, throng_link& link) {
  throng_link_def def = throng_default_link_def();
  std::ranges::copy(std::array{800, 1500, 0}, def.from);
  std::ranges::copy(std::array{1050, 1500, 0}, def.to);
  return yard.add_link(def, &link);
}

// In the traveller's way round the wall.
Status add_mud(Subject& yard, throng_area& area) {
  throng_area_def def = throng_default_area_def();
  std::ranges::copy(std::array{800, 1700, -10}, def.corner);
  std::ranges::copy(std::array{1100, 1800, 100}, def.opposite);
  def.cost = 5;
  return yard.add_area(def, &area);
}

const std::vector<std::byte>& bake_of_the_yard() {
  static const std::vector<std::byte> bake = [] {
    Yard yard(one_thread());
    World::Bytes bytes;
    must(yard.bake_navigation(yard.pedestrian));
    must(yard.save_navigation(bytes));
    return std::vector(bytes.begin(), bytes.end());
  }();
  return bake;
}

// Baking makes hundreds of allocations, which need not be failed again for each call.
void baked(Subject& yard) { must(yard.load_navigation(bake_of_the_yard())); }

void with_a_link_and_an_area(Subject& yard) {
  baked(yard);
  must(add_jump(yard, yard.link));
  must(add_mud(yard, yard.area));
  busy(yard);
}

Calls navigation_calls() {
  const auto save = [](Subject& yard) {
    World::Bytes bytes;
    const Status status = yard.save_navigation(bytes);
    yard.out<std::size_t>() = bytes.size();
    return status;
  };
  return {{"add_link", [](Subject& yard) { return add_jump(yard, yard.out<throng_link>()); }, busy},
          {"add_area", [](Subject& yard) { return add_mud(yard, yard.out<throng_area>()); }, busy},
          with_no_memory({"remove_link", [](Subject& yard) { return yard.remove_link(yard.link); },
                          with_a_link_and_an_area}),
          with_no_memory({"remove_area", [](Subject& yard) { return yard.remove_area(yard.area); },
                          with_a_link_and_an_area}),
          with_no_memory({"set_area", [](Subject& yard) { return yard.set_area(yard.area, 1, true); },
                          with_a_link_and_an_area}),
          with_no_memory({"remove_route", [](Subject& yard) { return yard.remove_route(yard.route); }, busy}),
          {"bake_navigation", [](Subject& yard) { return yard.bake_navigation(yard.plain); }},
          {"save_navigation", save, busy},
          {"load_navigation", [](Subject& yard) { return yard.load_navigation(bake_of_the_yard()); },
           [](Subject& yard) { yard.send_off(); }}};
}

Status add_turnstile(Subject& yard, throng_gate& gate) {
  throng_gate_def def = throng_default_gate_def();
  std::ranges::copy(std::array{1301, 800, 0}, def.from);
  std::ranges::copy(std::array{1301, 1000, 0}, def.to);
  return yard.add_gate(def, &gate);
}

// More than a new gate has room for, who are about to press on it.
void with_a_queue(Subject& yard) {
  baked(yard);
  must(add_turnstile(yard, yard.gate));
  throng_profile ghost{};
  must(yard.add_profile(profile_with(), ghost));
  yard.crowd.resize(20);
  must(yard.add_characters(ghost, for_all(Vec3d{1300, 900, kHover}), yard.crowd));
  must(yard.write(THRONG_MOVE_INPUT, yard.crowd, for_all(Vec3d{1, 0, 0})));
}

Calls gate_calls() {
  const auto saved_in_a_queue = [](Subject& yard) {
    with_a_queue(yard);
    must(yard.step(kTick, yard.crowd));
    yard.bytes = yard.saved();
    must(yard.step(kTick));
  };
  return {{"add_gate", [](Subject& yard) { return add_turnstile(yard, yard.out<throng_gate>()); }, baked},
          with_no_memory({"set_gate_rate", [](Subject& yard) { return yard.set_gate_rate(yard.gate, 0); },
                          saved_in_a_queue}),
          with_no_memory(
              {"remove_gate", [](Subject& yard) { return yard.remove_gate(yard.gate); }, saved_in_a_queue}),
          {"step_some_at_a_gate", [](Subject& yard) { return yard.step(kTick, yard.crowd); }, with_a_queue},
          {"restore_a_queue", [](Subject& yard) { return yard.restore(yard.bytes); }, saved_in_a_queue}};
}

Calls nav_query_calls() {
  static constexpr Vec3d kBehindTheWall{400, 1500, 0};
  struct Found {
    Vec3d point;
    std::array<bool, 1> flags;
  };
  const auto find_paths = [](Subject& yard) {
    std::span<const throng_corner> corners;
    return yard.find_paths(yard.pedestrian, for_all(kBehindTheWall), for_all(kPlace),
                           yard.out<std::array<throng_path, 2>>(), corners);
  };
  const auto check = [](Subject& yard) {
    return yard.check_reachable(yard.pedestrian, for_all(kBehindTheWall), for_all(kPlace),
                                yard.out<std::array<bool, 2>>());
  };
  const auto find_nearest = [](Subject& yard) {
    auto& [point, flags] = yard.out<Found>();
    return yard.find_nearest_points(yard.pedestrian, for_all(kPlace), 500, target(&point.x, sizeof point),
                                    flags);
  };
  const auto pick = [](Subject& yard) {
    auto& [point, flags] = yard.out<Found>();
    return yard.pick_reachable_points(yard.pedestrian, for_all(kPlace), 2000, 1,
                                      target(&point.x, sizeof point), flags);
  };
  const auto cast = [](Subject& yard) {
    return yard.cast_nav_rays(yard.pedestrian, for_all(kBehindTheWall), for_all(kPlace),
                              yard.out<std::array<throng_nav_hit, 2>>());
  };
  const auto list = [](Subject& yard) {
    std::span<const throng_nav_polygon> polygons;
    std::span<const double> coordinates;
    const Status status = yard.get_nav_mesh(yard.pedestrian, polygons, coordinates);
    yard.out<std::array<std::size_t, 2>>() = {polygons.size(), coordinates.size()};
    return status;
  };
  return {{"find_paths", find_paths, with_a_link_and_an_area},
          {"check_reachable", check, baked},
          {"find_nearest_points", find_nearest},
          {"pick_reachable_points", pick, baked},
          {"cast_nav_rays", cast, baked},
          {"get_nav_mesh", list, baked}};
}

template <class T>
Call borrow(const char* name, Status (World::*get)(std::span<const T>&) noexcept) {
  const auto make = [get](Subject& yard) {
    std::span<const T> array;
    const Status status = (yard.*get)(array);
    yard.out<std::size_t>() = array.size();
    return status;
  };
  return {name, make, [](Subject& yard) { yard.play(1); }};
}

Calls reading_calls() {
  const auto sweep = [](Subject& yard) {
    const std::array queries{tools::query_between({0, 500, 50}, {2000, 500, 0}, 40, 90),
                             tools::query_between(kPlace, flat(kPlace), 30)};
    return yard.sweep(queries, yard.out<std::array<throng_hit, 2>>());
  };
  const auto save_character = [](Subject& yard) {
    World::Bytes bytes;
    return yard.save(yard.cast[Yard::kRider], bytes);
  };
  return {{"sweep", sweep},
          borrow("get_events", &World::get_events),
          borrow("get_moved", &World::get_moved),
          borrow("get_characters", &World::get_characters),
          borrow<std::byte>("save_world", &World::save),
          {"save_character", save_character, busy}};
}

Calls restoring_calls() {
  const auto save_a_larger_past = [](Subject& yard) {
    crowded(yard);
    busy(yard);
    yard.bytes = yard.saved();
    must(yard.remove_characters(yard.crowd));
    must(yard.place_body(yard.lift, kAmongThem));
  };
  const auto save_a_traveller = [](Subject& yard) {
    Yard other(one_thread());
    other.set(THRONG_DESTINATION, Yard::kLeaper, {1500, 1500, 0});
    yard.bytes = other.saved(other.cast[Yard::kLeaper]);
  };
  const auto correct = [](Subject& yard) {
    auto& moves = yard.out<std::array<throng_saved_move, 3>>();
    for (throng_saved_move& move : moves) move.seconds = 0.5;
    return yard.correct(yard.cast[Yard::kRunner], yard.bytes, moves);
  };
  return {
      {"restore_world", [](Subject& yard) { return yard.restore(yard.bytes); }, save_a_larger_past},
      {"restore_character", [](Subject& yard) { return yard.restore(yard.cast[Yard::kRunner], yard.bytes); },
       save_a_traveller},
      {"correct", correct, save_a_traveller}};
}

Calls stepping_calls() {
  const auto step = [](Subject& yard) { return yard.step(0.5); };
  const auto just_begun = [](Subject& yard) {
    crowded(yard);
    yard.send_off();
    yard.give_orders();
  };
  const auto just_changed = [](Subject& yard) {
    busy(yard);
    must(add_crate(yard, false, 1));
    must(yard.remove_body(yard.kerb));
    const throng_pose far{{-3000, 3000, 0}, {0, 0, 0, 1}};
    must(yard.move_bodies({&yard.lift, 1}, {&far, 1}));
    yard.output = {};
  };
  const auto chasing = [](Subject& yard) {
    with_a_link_and_an_area(yard);
    throng_route_def def = throng_default_route_def();
    def.quarry = yard.cast[Yard::kRunner];
    must(yard.change_route(yard.route, def));
    must(yard.set_area(yard.area, 1, true));
  };
  throng_world_def uncached = one_thread(THRONG_BACKEND_SCALAR);
  uncached.cache_bytes = 0;
  return {{"first_step", step, just_begun},
          {"step_after_a_change", step, just_changed},
          {"step_after_a_door_closes", step, chasing},
          {"step_without_cells", step, just_changed, uncached},
          {"step_some", [](Subject& yard) { return yard.step(0.5, yard.cast); }, just_changed}};
}

}  // namespace

std::vector<Call> allocating_calls() {
  Calls all;
  for (const auto some :
       {shape_calls, level_calls, gameplay_calls, character_calls, crowd_calls, navigation_calls, gate_calls,
        nav_query_calls, reading_calls, restoring_calls, stepping_calls})
    std::ranges::move(some(), std::back_inserter(all));
  return all;
}

}  // namespace throng::test
