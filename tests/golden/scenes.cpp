#include "tests/golden/scenes.h"

#include <future>

#include "tests/golden/yard.h"

namespace throng::golden {
namespace {

// Over a block, so that threads share the work, and no multiple of a register's width.
constexpr std::size_t kCast = 301;

std::vector<throng_character> fill_yard(Rig& rig, Parameters parameters) {
  return rig.spawn(rig.profile_with(parameters), kCast, {-1200, -1200, kAboveYard}, 140);
}

void roam(Rig& rig) {
  const auto all = fill_yard(rig, {{"face_movement", 1}, {"jump_hold", 0.2}});
  const throng_profile wary = rig.profile_with({{"radius", 20}, {"leave_ledges", 0}, {"perch_margin", 8}});
  rig.set(THRONG_PROFILE, Group(all).last(90), wary.number);
  for (int tick = 0; tick < 60; ++tick) {
    rig.wander(all);
    if (tick % 6 == 0) rig.toss(THRONG_JUMP, all, 0.1);
    if (tick % 20 == 0) rig.toss(THRONG_CROUCH, all, 0.3);
    rig.tick(tick % 15 == 14 ? 0.2 : rig.between(0.005, 0.05));
  }
}

void walking(Rig& rig) {
  build_yard(rig);
  roam(rig);
}

void add_pool_and_updraught(Rig& rig) {
  throng_volume_def def = throng_default_volume_def();
  def.corner[2] = -100;
  def.opposite[0] = def.opposite[1] = 900;
  def.opposite[2] = 260;
  def.yaw = 20;
  def.water = true;
  must(rig.add_volume(def));
  def.yaw = 200;
  def.water = false;
  def.sets_gravity = true;
  def.gravity_z = -200;
  must(rig.add_volume(def));
}

void modes_and_forces(Rig& rig) {
  build_yard(rig);
  add_pool_and_updraught(rig);
  const auto cast = fill_yard(rig, {{"fluid_drag", 1}});
  const Group all = cast;
  const Group custom = all.subspan(40, 20);
  rig.set(THRONG_MODE, all.first(40), THRONG_MODE_FLYING);
  rig.set(THRONG_MODE, custom, THRONG_MODE_CUSTOM);
  rig.set(THRONG_MODE, all.last(3), THRONG_MODE_NONE);
  std::vector<throng_hit> hits(custom.size());
  for (std::size_t tick = 0; tick < 45; ++tick) {
    rig.wander(all);
    must(rig.move_characters(custom, each_of(rig.scatter(custom.size(), {40, 40, 10}, {0, 0, -10})), true,
                             hits));
    rig.record(hits);
    const Group chosen = all.subspan(60 + 5 * tick, 5);
    rig.set_random(THRONG_FORCE, all.first(100), {5e4, 5e4, 5e4});
    rig.set_random(THRONG_IMPULSE, chosen.subspan(0, 1), {5e4, 5e4, 5e4});
    rig.set_random(THRONG_LAUNCH, chosen.subspan(1, 1), {900, 900, 300}, {0, 0, 400});
    rig.set_random(THRONG_REQUEST_VELOCITY, chosen.subspan(2, 1), {400, 400, 0});
    rig.set_random(THRONG_OVERRIDE_VELOCITY, chosen.subspan(3, 1), {4000, 4000, 0});
    must(rig.knock_back(chosen.last(1), each_of(rig.scatter(1, {200, 200, 0})), 0.3));
    rig.tick();
  }
}

// Far from the origin, with a lift, a turntable, a wall that sweeps the floor and a press.
void moving_bodies(Rig& rig) {
  constexpr double kFar = 7.3e8;
  rig.place_box({2000, 2000, 50}, pose_at({kFar, 0, -50}));
  const auto poses_at = [](double time) {
    return std::array{pose_at({kFar - 600, -600, 60 * time}), pose_at({kFar + 600, -600, 0}, time / 4),
                      pose_at({kFar - 1000 + 400 * time, 600, 100}),
                      pose_at({kFar + 600, 600, 400 - 170 * time})};
  };
  const auto start = poses_at(0);
  const std::array bodies{
      rig.place_box({300, 300, 10}, start[0], true), rig.place_box({400, 400, 10}, start[1], true),
      rig.place_box({5, 400, 100}, start[2], true), rig.place_box({300, 300, 50}, start[3], true)};
  const auto all = rig.spawn(rig.profile_with({{"push_bodies", 1}}), kCast, {kFar - 900, -900, 15}, 105);
  for (int tick = 1; tick <= 50; ++tick) {
    must(rig.move_bodies(std::span(bodies).first(tick <= 40 ? 4 : 3), poses_at(tick * kTick)));
    rig.wander(Group(all).first(200));
    if (tick % 10 == 0) rig.toss(THRONG_JUMP, all, 0.2);
    if (tick == 20) rig.place_box({150, 150, 60}, pose_at({kFar, 0, 20}, 0.3));
    if (tick == 40) must(rig.remove_body(bodies.back()));
    rig.tick();
  }
}

void root_motion(Rig& rig) {
  build_yard(rig);
  const auto cast = fill_yard(rig, {{"turn_during_anim", 1}});
  const std::array<throng_curve_key, 3> curve{{{0, 0}, {0.3F, 0.6F}, {1, 1}}};
  for (std::size_t tick = 0; tick < 45; ++tick) {
    throng_motion_def def = throng_default_motion_def();
    def.kind = static_cast<throng_motion_kind>(tick % 4);
    def.duration = 0.6F;
    def.velocity[0] = def.strength = 500;
    def.target[0] = rig.between(-900, 900);
    def.radius = 2000;
    def.height = 150;
    def.yaw_rate = 70;
    def.additive = tick % 8 < 2;
    def.curve = curve.data();
    def.curve_keys = curve.size();
    must(rig.start_motion(Group(cast).subspan(4 * tick, 4), def));
    const Group animated = Group(cast).last(100);
    rig.set_random(THRONG_ROOT_TRANSLATION, animated, {3, 3, 0}, {9, 0, 0});
    rig.set_random(THRONG_ROOT_YAW, animated, {8, 0, 0});
    rig.tick();
  }
}

void bend_legs(Rig& rig) {
  std::vector<throng_leg> legs;
  for (const Point& at : rig.scatter(kCast, {40, 40, 30})) {
    const auto along = [&](std::size_t axis) { return static_cast<float>(at[axis]); };
    legs.push_back(
        {{0, 0, 90}, 45, {along(0), along(1), along(2)}, 48, {5, 0, 45}, THRONG_KNEE_LEAD, {1, 0, 0}, 0});
  }
  std::vector<throng_leg_pose> poses(legs.size());
  must(rig.solve_legs(legs, poses));
  for (const throng_leg_pose& pose : poses) rig.record_bytes(pose);
}

void animation(Rig& rig) {
  build_yard(rig);
  const auto cast = fill_yard(rig, {{"foot_ik", 1}, {"ik_idle_only", 0}, {"locomotion", 1}});
  const Group all = cast;
  const Group fallen = all.last(20);
  rig.set(THRONG_GAIT, all.first(60), THRONG_GAIT_SPRINTING);
  rig.set(THRONG_ROTATION_MODE, all.subspan(40, 100), THRONG_ROTATE_TO_LOOK);
  for (int tick = 0; tick < 60; ++tick) {
    rig.wander(all.first(tick < 40 ? 250 : 100));
    if (tick % 10 == 0) {
      rig.set_random(THRONG_CONTROL_YAW, all, {180, 0, 0});
      rig.set_random(THRONG_CONTROL_PITCH, all, {80, 0, 0});
      for (const throng_field field : {THRONG_JUMP, THRONG_CROUCH, THRONG_AIMING, THRONG_RIGHT_FOOT_LEADS})
        rig.toss(field, all, 0.15);
    }
    const bool limp = tick >= 20 && tick < 35;
    rig.set(THRONG_RAGDOLL, fallen, limp ? 1 : 0);
    if (limp) rig.set_random(THRONG_PELVIS, fallen, {300, 300, 20}, {0, 0, 80});
    rig.tick();
    if (tick % 20 == 19) rig.record_fields(all);
  }
  bend_legs(rig);
}

// Large enough to be sorted by place, and for reads, writes and snapshots to be shared among threads.
void crowd(Rig& rig) {
  rig.place_box({5000, 5000, 50}, pose_at({0, 0, -50}));
  const auto cast =
      rig.spawn(rig.profile_with({{"radius", 30}, {"walk_speed", 300}}), 4500, {-2400, -2400, 2}, 72);
  const Group all = cast;
  const throng_profile polite = rig.profile_with({{"radius", 25}, {"avoidance", 1}, {"slows_in_crowds", 1}});
  rig.set(THRONG_PROFILE, all.first(1500), polite.number);
  std::vector<std::byte> saved;
  for (int tick = 0; tick < 10; ++tick) {
    rig.wander(all);
    rig.set_random(THRONG_REQUEST_VELOCITY, all.first(1000), {200, 200, 0});
    rig.tick(0.05);
    if (tick == 4) {
      World::Bytes bytes;
      must(rig.save(bytes));
      saved.assign(bytes.begin(), bytes.end());
    }
    if (tick == 6) must(rig.restore(saved));
  }
  rig.wander(all);
  must(rig.step(kTick, all.subspan(1200, 600)));
  rig.record_step();
}

throng_route route_to(Rig& rig, Point at, bool leave) {
  const throng_goal goal{{at[0] - 150, at[1] - 150, at[2] - 100}, {at[0] + 150, at[1] + 150, at[2] + 100}, 0};
  throng_route_def def = throng_default_route_def();
  def.goals = &goal;
  def.goal_count = 1;
  def.leave_on_arrival = leave;
  throng_route route{};
  must(rig.add_route(def, route));
  return route;
}

void navigation(Rig& rig) {
  build_yard(rig);
  const throng_profile profile = rig.profile_with({{"avoidance", 1}, {"nav_cell", 25}});
  const auto cast = rig.spawn(profile, kCast, {-1200, -1200, kAboveYard}, 140);
  const Group all = cast;
  const std::vector<Point> doors{{-1400, -1400, 40}, {-1400, 1400, 40}};
  throng_emitter_def def = throng_default_emitter_def();
  def.profile = profile;
  def.route = route_to(rig, {-1000, -1400, 0}, true);
  def.places = each_of(doors);
  def.place_count = doors.size();
  def.rate = 8;
  def.walk_speed = {300, 600, 450, 80};
  throng_emitter emitter{};
  must(rig.add_emitter(def, emitter));
  rig.set(THRONG_ROUTE, all.first(200), route_to(rig, {600, 700, 0}, false).number);
  rig.set(THRONG_ROUTE, all.subspan(200, 5), route_to(rig, {0, 0, 5000}, false).number);
  rig.set_random(THRONG_DESTINATION, all.last(96), {1300, 1300, 0});
  for (int tick = 0; tick < 45; ++tick) {
    if (tick == 15) rig.set(THRONG_MODE, all.first(60), THRONG_MODE_NAV_WALKING);
    if (tick == 25) rig.place_box({300, 20, 200}, pose_at({500, 300, 0}));
    rig.tick(0.05);
  }
}

// Two streams on travel-time fields, some in parties, meet at the gaps in a wall. Others make way, or do not.
void pedestrians(Rig& rig) {
  rig.place_box({1000, 1000, 50}, pose_at({0, 0, -50}));
  for (const double y : {-700, 0, 700}) rig.place_box({10, 300, 200}, pose_at({0, y, 0}, 0.02));
  throng_profile_def def = throng_default_profile_def();
  must(Status::of(throng_set_preset, &def, "pedestrian"));
  throng_profile profile{};
  must(rig.add_profile(def, profile));
  const auto west = rig.spawn(profile, 225, {-760, -100, 2}, 50);
  const auto east = rig.spawn(profile, 49, {60, 150, 2}, 50);
  rig.spawn(rig.profile_with({{"priority", 1}}), 4, {100, -450, 2}, 150);
  rig.set(THRONG_ROUTE, Group(west).first(200), route_to(rig, {300, 750, 0}, false).number);
  rig.set(THRONG_ROUTE, east, route_to(rig, {-600, -600, 0}, true).number);
  rig.set(THRONG_PARTY, Group(west).first(5), 1);
  for (int tick = 0; tick < 80; ++tick) rig.tick(0.1);
}

// Rays, spheres, capsules and overlap tests, both short and too long for a cell.
void queries(Rig& rig) {
  build_yard(rig);
  std::vector<throng_query> all;
  for (const Point& at : rig.scatter(3000, {kYardReach, kYardReach, 100}, {0, 0, 100})) {
    const double reach = std::array{0.0, 60.0, 200.0, 3000.0}[all.size() % 4];
    const Point to = rig.scatter(1, {reach, reach, reach}, at)[0];
    const auto radius = static_cast<float>(all.size() % 3 == 0 ? 0 : rig.between(1, 60));
    const auto half_height = static_cast<float>(all.size() % 3 == 2 ? rig.between(60, 120) : 0);
    all.push_back({{at[0], at[1], at[2]}, {to[0], to[1], to[2]}, radius, half_height, 0, 0});
  }
  std::vector<throng_hit> hits(all.size());
  must(rig.sweep(all, hits));
  rig.record(hits);
}

// Solids, ice, a belt, a trigger that moves, shots into the crowd, and a rollback across a change of level.
void gameplay(Rig& rig) {
  must(rig.set_surface(rig.place_box({1500, 700, 20}, pose_at({0, -700, -20})), {}, 0.2));
  must(rig.set_surface(rig.place_box({1500, 700, 20}, pose_at({0, 700, -20}, 0.02)), {150, -40, 0}, 1));
  const auto crowd = rig.spawn(rig.profile_with({{"jump_hold", 0.2}}), 300, {-800, -800, 2}, 90);
  std::array<throng_shape, 2> shapes{};
  must(rig.add_capsule({-200, 0, 50}, {200, 90, 120}, 150, shapes[0]));
  must(rig.add_convex(each_of(rig.scatter(40, {250, 250, 250})), 40, shapes[1]));
  throng_trigger_def def = throng_default_trigger_def();
  def.half_size[0] = 600;
  def.radius = 100;
  throng_trigger beam{};
  must(rig.add_trigger(def, beam));
  World::Bytes lent;
  must(rig.save(lent));
  const std::vector<std::byte> start(lent.begin(), lent.end());
  rig.place(shapes[0], pose_at({-300, -300, 0}));
  rig.place(shapes[1], pose_at({400, 300, 50}, 0.3), true);
  must(rig.restore(start));

  std::vector<throng_query> shots(crowd.size());
  std::vector<throng_hit> hits(shots.size());
  std::vector<std::uint32_t> counts(shots.size());
  std::span<const throng_touch> touches;
  for (int tick = 0; tick < 30; ++tick) {
    const throng_pose pose = pose_at({0, 30.0 * tick, 50}, 0.03 * tick);
    must(rig.move_triggers({&beam, 1}, {&pose, 1}));
    rig.wander(crowd);
    if (tick % 10 == 0) rig.toss(THRONG_JUMP, crowd, 0.3);
    rig.tick();
    if (tick % 10 != 9) continue;
    const std::vector<Point> ends = rig.scatter(shots.size(), {1200, 1200, 100}, {0, 0, 100});
    for (std::size_t i = 0; const auto& [x, y, z] : ends) shots[i++] = {{-y, x, 150}, {x, y, z}, 10, 0, 0, 0};
    must(rig.cast(THRONG_AMONG_ALL, shots, crowd, hits));
    rig.record(hits);
    must(rig.overlap(THRONG_AMONG_ALL, shots, crowd, counts, touches));
    for (const throng_touch& touch : touches) rig.record_bytes(touch);
    must(rig.find_nearest_characters(each_of(ends), crowd, 3, 400, 0, counts, touches));
    for (const throng_touch& touch : touches) rig.record_bytes(touch);
  }
}

// Two worlds fill one cache at once.
void shared_level(Rig& rig) {
  build_yard(rig);
  throng_world_def def = rig.def();
  def.share_level_with = rig.get();
  Rig other(def);
  auto elsewhere =
      std::async(THRONG_HAS_THREADS ? std::launch::async : std::launch::deferred, roam, std::ref(other));
  roam(rig);
  elsewhere.get();
  rig.record_bytes(other.trace().hash);
}

}  // namespace

std::vector<Scene> all_scenes() {
  return {
      {"walking",
       walking,
       {THRONG_EVENT_IMPACT, THRONG_EVENT_LANDED, THRONG_EVENT_LEFT_LEDGE},
       {THRONG_MODE_WALKING, THRONG_MODE_FALLING}},
      {"modes_and_forces",
       modes_and_forces,
       {THRONG_EVENT_VOLUME_ENTERED, THRONG_EVENT_VOLUME_LEFT},
       {THRONG_MODE_NONE, THRONG_MODE_SWIMMING, THRONG_MODE_FLYING, THRONG_MODE_CUSTOM}},
      {"moving_bodies", moving_bodies, {THRONG_EVENT_CRUSHED}, {THRONG_MODE_WALKING}},
      {"root_motion", root_motion, {THRONG_EVENT_MOTION_FINISHED}, {THRONG_MODE_WALKING}},
      {"animation", animation, {THRONG_EVENT_LANDED}, {THRONG_MODE_WALKING}},
      {"crowd", crowd, {THRONG_EVENT_IMPACT}, {THRONG_MODE_WALKING}},
      {"navigation",
       navigation,
       {THRONG_EVENT_ARRIVED, THRONG_EVENT_UNREACHABLE, THRONG_EVENT_EMITTED, THRONG_EVENT_REMOVED},
       {THRONG_MODE_NAV_WALKING}},
      {"pedestrians", pedestrians, {THRONG_EVENT_ARRIVED}, {THRONG_MODE_WALKING}},
      {"queries", queries, {}, {}},
      {"gameplay",
       gameplay,
       {THRONG_EVENT_TRIGGER_ENTERED, THRONG_EVENT_TRIGGER_LEFT},
       {THRONG_MODE_FALLING}},
      {"shared_level", shared_level, {THRONG_EVENT_LANDED}, {THRONG_MODE_WALKING}},
  };
}

}  // namespace throng::golden
