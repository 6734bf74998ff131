// A stage with short ways to put a game's pieces on it.
#pragma once

#include <cmath>
#include <numbers>

#include "tests/support/seeded.h"
#include "tests/support/stage.h"

namespace throng::test {

inline std::array<double, 3> xyz(const Vec3d& v) { return {v.x, v.y, v.z}; }

inline throng_pose pose_at(const Vec3d& at, double yaw = 0) {
  const double half = yaw * std::numbers::pi / 360;
  return {{at.x, at.y, at.z}, {0, 0, std::sin(half), std::cos(half)}};
}

inline bool is_same(throng_character a, throng_character b) {
  return a.index == b.index && a.generation == b.generation;
}

inline throng_body_def surface(const Vec3d& velocity, double friction = 1) {
  throng_body_def def = throng_default_body_def();
  assign(def.surface_velocity, velocity);
  def.friction = friction;
  return def;
}

inline throng_body_def moving_body(throng_body_def def = throng_default_body_def()) {
  def.moving = true;
  return def;
}

struct Arena : Stage {
  using Stage::Stage;

  throng_body place(throng_shape shape, throng_body_def def = throng_default_body_def()) {
    def.shape = shape;
    throng_body body{};
    must(add_body(def, &body));
    return body;
  }
  throng_body block(const Vec3d& low, const Vec3d& high,
                    const throng_body_def& def = throng_default_body_def()) {
    throng_shape shape{};
    must(add_box(xyz(low), xyz(high), shape));
    return place(shape, def);
  }
  void send(throng_body body, const Vec3d& to, double yaw = 0) {
    const throng_pose pose = pose_at(to, yaw);
    must(move_bodies({&body, 1}, {&pose, 1}));
  }
  throng_trigger trigger(const Vec3d& at, const Vec3d& half_size, double radius = 0,
                         std::uint32_t ignored_layers = 0) {
    throng_trigger_def def = throng_default_trigger_def();
    def.pose = pose_at(at);
    assign(def.half_size, half_size);
    def.radius = radius;
    def.ignored_layers = ignored_layers;
    throng_trigger added{};
    must(add_trigger(def, added));
    return added;
  }

  throng_hit shoot(const throng_query& query, throng_character ignored = {},
                   throng_among among = THRONG_AMONG_ALL) {
    throng_hit hit{};
    must(cast(among, {&query, 1}, {&ignored, 1}, {&hit, 1}));
    return hit;
  }
  std::vector<throng_touch> touched(const throng_query& query, throng_among among = THRONG_AMONG_ALL) {
    std::uint32_t count = 0;
    std::span<const throng_touch> touches;
    must(overlap(among, {&query, 1}, {}, {&count, 1}, touches));
    EXPECT_EQ(count, touches.size());
    return {touches.begin(), touches.end()};
  }

  template <class... Who>
  std::vector<std::byte> saved(Who... who) {
    Bytes bytes;
    must(save(who..., bytes));
    return {bytes.begin(), bytes.end()};
  }
};

}  // namespace throng::test
