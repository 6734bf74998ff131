// Small levels, and what one character does in them.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <span>
#include <vector>

#include "tools/scenario/scenario.h"

namespace throng::test {

using tools::Command;
using tools::Mesh;

inline constexpr double kHover = 2.15;
inline constexpr double kRadius = 34;
inline constexpr double kHalfHeight = 88;

Mesh operator+(Mesh a, const Mesh& b);

Mesh box(const Vec3d& low, const Vec3d& high);
Mesh quad(const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d);
// Its top is at z = 0.
Mesh ground(double half_size = 5000);
// Upright and of no thickness, on the line between two points.
Mesh wall(const Vec3d& from, const Vec3d& to, double height = 400);
// It leaves z = 0 at x = 0.
Mesh ramp(double degrees, double length = 2000, double half_width = 3000);
// They start at x = 0 and end in a landing that reaches x = 900.
Mesh stairs(int count = 10, double rise = 20, double run = 30);
// An outline in X and Z, drawn out along Y.
Mesh extruded(const std::vector<Vec3d>& outline, double half_width = 5000);
// The same surface, with each triangle cut into `cuts` squared.
Mesh divided(const Mesh& mesh, int cuts);
Mesh placed(Mesh mesh, double yaw, const Vec3d& position = {});

tools::Body body_of(const Mesh& mesh);
tools::Body moving(const Mesh& mesh, const Vec3d& velocity, double yaw_rate = 0, double reverse_every = 0);
throng_volume_def volume(const Vec3d& low, const Vec3d& high, bool water = true);

double tangent(double degrees);

Command once(throng_field field, const Vec3d& value, double at = 0);
Command hold(throng_field field, const std::optional<Vec3d>& value, double at = 0);
Command crouch(bool down, double at = 0);
Command set_mode(throng_mode mode, double at = 0);
Command go(const Vec3d& velocity, double at = 0);
Command let_go(double at);
Command push(const Vec3d& input, double at = 0);
Command jump(bool down, double at = 0);
Command set_velocity(const Vec3d& velocity, double at = 0);

// Reaches any requested velocity at once.
throng_profile_def direct_profile();
// It passes through other characters, unless told otherwise.
throng_profile_def profile_with(std::initializer_list<std::pair<const char*, double>> parameters = {});

struct Row {
  double time;
  Vec3d position, velocity;
  double yaw;
  bool walking;
  int mode;
  double half_height;
};

// One row for each tick, from tick 0.
struct Track : std::vector<Row> {
  std::vector<throng_event> events{};

  [[nodiscard]] std::vector<throng_event> events_of(throng_event_kind kind) const;
  [[nodiscard]] const Vec3d& end_point() const { return back().position; }
  [[nodiscard]] Track since(double time) const;
  [[nodiscard]] double highest() const;
  [[nodiscard]] double lowest() const;
  // The largest of `measure(displacement)` over the ticks.
  [[nodiscard]] double most(const std::function<double(const Vec3d&)>& measure) const;
  [[nodiscard]] double top_ground_speed() const;
  // Negative if it never lands.
  [[nodiscard]] double landing_time() const;
  [[nodiscard]] testing::AssertionResult always_walks() const;
  [[nodiscard]] testing::AssertionResult is_still_after(double time) const;
  // Still, or creeping one way along a wall that it meets almost head on.
  [[nodiscard]] testing::AssertionResult has_settled_after(double time) const;
};

struct Solo {
  Mesh level = ground();
  Vec3d start{0, 0, kHover};
  std::vector<Command> script{};
  double seconds = 1;
  double rate = 60;
  throng_profile_def profile = direct_profile();
  std::vector<tools::Body> bodies{};
  std::vector<throng_volume_def> volumes{};

  [[nodiscard]] tools::Scenario scenario() const;
  [[nodiscard]] Track run() const;
  // Runs it turned about the origin and then moved, and gives the track as seen from the scene's own frame.
  [[nodiscard]] Track run_placed(double yaw, const Vec3d& position = {}) const;
};

testing::AssertionResult is_between(double value, double least, double most);
testing::AssertionResult is_near(const Vec3d& value, const Vec3d& right, double slack);

}  // namespace throng::test
