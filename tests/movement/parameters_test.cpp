// Every parameter of a profile changes what happens in a scene that is about it.
#include <algorithm>
#include <map>
#include <set>

#include "tests/support/stage.h"

namespace throng::test {
namespace {

Mesh small_floor() { return box({-200, -200, -10}, {200, 200, 0}); }

std::map<std::string, Solo> make_scenes() {
  const throng_profile_def plain = profile_with();
  const Command forward = push({1, 0, 0});
  const std::vector<Command> coast{set_velocity({500, 0, 0})};
  const std::vector<Command> swerve{forward, push({0, 0.2, 0}, 0.4), push({}, 0.8)};
  const auto with = [](std::vector<Command> script, const Command& first) {
    script.insert(script.begin(), first);
    return script;
  };
  const Solo swim{.script = swerve, .profile = plain, .volumes = {volume({-900, -900, 0}, {900, 900, 300})}};
  Solo bank = swim;
  bank.level.add(wall({50, -900, 0}, {50, 900, 0}));
  bank.script = {push({1, 0, 1})};
  bank.seconds = 3;
  return {
      {"swerve", {.script = swerve, .profile = plain}},
      {"coast", {.script = coast, .rate = 10, .profile = plain}},
      {"request", {.script = {go({300, 0, 0})}, .profile = plain}},
      {"tunnel",
       {.level = ground() + box({100, -300, 170}, {500, 300, 300}), .script = {forward}, .profile = plain}},
      {"crouch", {.level = small_floor(), .script = {crouch(true), forward}, .seconds = 2, .profile = plain}},
      {"impulse", {.script = {once(THRONG_IMPULSE, {5e4, 0, 0})}, .profile = plain}},
      {"fly", {.script = with(swerve, set_mode(THRONG_MODE_FLYING)), .profile = plain}},
      {"swim", swim},
      {"bank", bank},
      {"fall", {.level = {}, .script = {push({1, 0, 0}), push({}, 0.5)}, .profile = plain}},
      {"jump", {.script = {jump(true), jump(false, 0.3), jump(true, 0.4)}, .profile = plain}},
      {"stairs",
       {.level = ground() + placed(stairs(), 0, {100, 0, 0}), .script = {forward}, .profile = plain}},
      {"hill",
       {.level = extruded({{-99, 0, 0}, {99, 0, 0}, {299, 0, 120}, {999, 0, -300}}),
        .script = {forward},
        .profile = plain}},
      {"ledge",
       {.level = small_floor() + box({0, -200, -70}, {900, 200, -60}),
        .script = {push({0.1, 0, 0})},
        .seconds = 5,
        .profile = plain}},
      {"buried", {.level = ground() + wall({20, -99, 0}, {20, 99, 0}), .profile = plain}},
      {"leave base",
       {.level = {},
        .start = {99, 0, kHover},
        .script = {jump(true, 0.1), hold(THRONG_ROOT_TRANSLATION, Vec3d{}, 0.3)},
        .seconds = 0.6,
        .profile = plain,
        .bodies = {moving(small_floor(), {50, 60, 70}, 30)}}},
      {"turn",
       {.script = {push({0, 1, 0}), once(THRONG_CONTROL_YAW, {-90, 0, 0}),
                   hold(THRONG_ROOT_YAW, Vec3d{}, 0.1)},
        .profile = plain}},
  };
}

struct Trial {
  const char* scene;
  double value;
  const char* needs = nullptr;  // another parameter, which is set in both runs
  double needed_value = 1;
};

const std::map<std::string, Trial> kTrials{
    {"radius", {"tunnel", 20}},
    {"half_height", {"tunnel", 70}},
    {"crouched_half_height", {"crouch", 60}},
    {"mass", {"impulse", 50}},
    {"max_accel", {"swerve", 900}},
    {"force_max_accel", {"swerve", 1}},
    {"walk_speed", {"swerve", 200}},
    {"crouch_speed", {"crouch", 99}},
    {"swim_speed", {"swim", 99}},
    {"fly_speed", {"fly", 99}},
    {"min_analog_speed", {"swerve", 300}},
    {"ground_friction", {"swerve", 1}},
    {"air_friction", {"fall", 3}},
    {"fluid_friction", {"fly", 3}},
    {"fluid_drag", {"fly", 0}},
    {"brake_walk", {"coast", 99}},
    {"brake_fall", {"fall", 99}},
    {"brake_swim", {"swim", 99}},
    {"brake_fly", {"fly", 99}},
    {"separate_brake_friction", {"coast", 1}},
    {"brake_friction", {"coast", 3, "separate_brake_friction"}},
    {"brake_factor", {"coast", 1}},
    {"brake_substep", {"coast", 0.014}},
    {"request_uses_accel", {"request", 0}},
    {"step_height", {"stairs", 10}},
    {"walkable_z", {"hill", 0.95}},
    {"keep_horizontal_speed", {"hill", 0}},
    {"leave_ledges", {"ledge", 0}},
    {"leave_ledges_crouched", {"crouch", 1}},
    {"perch_margin", {"ledge", 25, "perch_extra", 0}},
    {"perch_extra", {"ledge", 0, "perch_margin", 25}},
    {"catch_air_angle", {"hill", 20}},
    {"floor_gap", {"swerve", 5}},
    {"max_depenetration", {"buried", 5}},
    {"gravity_x", {"fall", 99}},
    {"gravity_y", {"fall", 99}},
    {"gravity_z", {"fall", -99}},
    {"gravity_scale", {"fall", 2}},
    {"terminal_speed", {"fall", 99}},
    {"jump_speed", {"jump", 99}},
    {"jump_hold", {"jump", 0.2}},
    {"jump_count", {"jump", 2}},
    {"gravity_while_jumping", {"jump", 0, "jump_hold", 0.2}},
    {"air_control", {"fall", 0.5}},
    {"air_boost", {"fall", 9}},
    {"air_boost_below", {"fall", 0}},
    {"buoyancy", {"swim", 2}},
    {"water_exit_speed", {"bank", 99}},
    {"inherit_x", {"leave base", 0}},
    {"inherit_y", {"leave base", 0}},
    {"inherit_z", {"leave base", 0}},
    {"inherit_spin", {"leave base", 0}},
    {"base_half_life", {"leave base", 1}},
    {"turn_rate", {"turn", 99, "face_movement"}},
    {"face_movement", {"turn", 1}},
    {"face_control", {"turn", 1}},
    {"turn_during_anim", {"turn", 1, "face_movement"}},
    {"ignored_layers", {"swerve", 1}},
    {"max_slice", {"coast", 0.01}},
    {"max_slices", {"coast", 1}},
};

// These act on events, animation or crowds, and have tests of their own.
const std::set<std::string> kTestedElsewhere{
    "push_bodies",     "push_impulse",      "push_force",        "muted_events",       "foot_ik",
    "foot_spacing",    "ik_reach",          "ik_lift",           "ik_foot_rate",       "ik_hip_rate",
    "ik_timeout",      "ik_idle_only",      "ik_resize_capsule", "locomotion",         "gait_walk_speed",
    "gait_run_speed",  "gait_sprint_speed", "gait_crouch_speed", "collide_characters", "layer",
    "avoidance",       "avoid_radius",      "avoid_horizon",     "slows_in_crowds",    "time_gap",
    "stair_up_factor", "stair_down_factor", "nav_cell",          "max_drop",           "priority"};

double largest_difference(const Track& one, const Track& other) {
  double largest = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    largest = std::max({largest, length(one[i].position - other[i].position), abs(one[i].yaw - other[i].yaw),
                        abs(one[i].half_height - other[i].half_height)});
  }
  return largest;
}

TEST(EveryParameter, ChangesTheOutcome) {
  const std::map<std::string, Solo> scenes = make_scenes();
  for (std::size_t i = 0; const throng_parameter* parameter = throng_get_parameter(i); ++i) {
    if (kTestedElsewhere.contains(parameter->name)) continue;
    ASSERT_TRUE(kTrials.contains(parameter->name)) << parameter->name;
    const Trial& trial = kTrials.at(parameter->name);
    Solo solo = scenes.at(trial.scene);
    if (trial.needs != nullptr) solo.profile = profile_with({{trial.needs, trial.needed_value}});
    const Track before = solo.run();
    must(Status::of(throng_set_parameter, &solo.profile, parameter->name, trial.value));
    EXPECT_GT(largest_difference(before, solo.run()), 0.5) << parameter->name;
  }
}

TEST(ThePushParameters, SetTheImpulseOnABodyAtRestAndInMotion) {
  const auto push_by = [](const throng_profile_def& profile, double crate_x) {
    Stage stage;
    throng_body_def def = throng_default_body_def();
    def.moving = def.pushable = true;
    const throng_body crate = stage.add(box({34.2, -900, 0}, {200, 900, 200}), def);
    const throng_pose pose{{crate_x, 0, 0}, {0, 0, 0, 1}};
    must(stage.move_bodies({&crate, 1}, {&pose, 1}));
    stage.steer(stage.spawn({0, 0, kHover}, profile), {1, 0, 0}, 1);
    return stage.events().at(0).impulse[0];
  };
  EXPECT_EQ(push_by(profile_with({{"push_impulse", 7}}), 0), 7);
  EXPECT_NEAR(push_by(profile_with({{"push_force", 600}}), 0.1), 10, 1e-4);
  EXPECT_EQ(push_by(profile_with({{"push_bodies", 0}}), 0), 0);
}

}  // namespace
}  // namespace throng::test
