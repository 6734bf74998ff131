// What the hosts of the stored snapshots had set up. A snapshot opens only in its own set-up, so these never
// change.
#pragma once

#include "simd/angles.h"
#include "tests/support/stage.h"

namespace throng::test {

inline throng_body_def moving_body() {
  throng_body_def def = throng_default_body_def();
  def.moving = true;
  return def;
}

inline throng_profile_def animated_profile() {
  return profile_with({{"foot_ik", 1}, {"locomotion", 1}, {"face_movement", 1}});
}

// Of world_v1.snapshot, which was saved after 30 ticks.
struct LiftWorld : Stage {
  LiftWorld() : Stage(ground(2000)), lift(add(box({-900, -200, 0}, {-500, 200, 20}), moving_body())) {
    must(add_volume(volume({-200, -1200, 0}, {200, -800, 600})));
    throng_profile profile{};
    must(add_profile(animated_profile(), profile));
    for (int others = 0; others < 5; ++others) must(add_profile(profile_with(), profile));

    throng_emitter_def def = throng_default_emitter_def();
    const Vec3d door{-1500, 1500, kHover};
    def.profile = {1};
    def.places = for_all(door);
    def.place_count = 1;
    def.start = 0.75;
    throng_emitter emitter{};
    must(add_emitter(def, emitter));
  }

  throng_body lift;
};

// Of the other snapshots. Pedestrians go north round the end of a wall, and then leave to the east.
struct Square : Stage {
  static constexpr int kSavedTick = 90;
  static constexpr int kEmitterLimit = 5;

  Square()
      : Stage(ground(3000) + box({1000, 1000, 0}, {1020, 1600, 300}) +
              placed(ramp(15, 600, 200), 0, {1500, -1500, 0})),
        lift(add(box({-900, -200, 0}, {-500, 200, 20}), moving_body())),
        turntable(add(box({-300, -300, 0}, {300, 300, 20}), moving_body())) {
    must(add_volume(volume({-200, -1200, 0}, {200, -800, 600})));
    must(add_profile(throng_default_profile_def(), plain));
    must(add_profile(animated_profile(), animated));
    throng_profile_def preset = throng_default_profile_def();
    must(Status::of(throng_set_preset, &preset, "pedestrian"));
    must(add_profile(preset, pedestrian));

    const throng_goal gate{{1500, 1000, -10}, {1700, 1600, 100}, 0};
    const throng_goal corner{{1010, 1750, 0}, {1010, 1750, 0}, 100};
    throng_route_def route = throng_default_route_def();
    route.goal_count = 1;
    route.goals = &gate;
    route.leave_on_arrival = true;
    must(add_route(route, to_gate));
    route.goals = &corner;
    route.leave_on_arrival = false;
    route.next = to_gate;
    must(add_route(route, to_corner));

    const std::array<Vec3d, 2> doors{{{300, 1700, kHover}, {300, 1800, kHover}}};
    throng_emitter_def def = throng_default_emitter_def();
    def.profile = pedestrian;
    def.route = to_corner;
    def.places = tools::each_of<double>(doors);
    def.place_count = doors.size();
    def.start = 0.25;
    def.limit = kEmitterLimit;
    def.walk_speed = {120, 150, 0, 0};
    throng_emitter emitter{};
    must(add_emitter(def, emitter));
  }

  // In each tick the lift rises by 1 cm, and the turntable turns by half a degree about the origin.
  void step_to(int tick) {
    const Vec3d half_turn = direction_of(tick / 4.0);
    const std::array<throng_pose, 2> poses{
        {{{0, 0, 1.0 * tick}, {0, 0, 0, 1}}, {{0, 0, 0}, {0, 0, half_turn.y, half_turn.x}}}};
    must(move_bodies(std::array{lift, turntable}, poses));
    run(1);
  }

  throng_body lift, turntable;
  throng_profile plain{}, animated{}, pedestrian{};
  throng_route to_gate{}, to_corner{};
};

}  // namespace throng::test
