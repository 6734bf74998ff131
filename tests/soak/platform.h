// The stage for faults that the soak has found, each in its smallest form.
#pragma once

#include <gtest/gtest.h>

#include "tests/soak/pieces.h"
#include "tests/soak/worlds.h"

namespace throng::soak {

// A platform 10 m square, in twin worlds.
class Platform : public testing::Test {
 protected:
  Platform() { add(box_between({-500, -500, -50}, {500, 500, 0})); }

  throng_body add(const std::vector<Triangle>& triangles, throng_body_def body = throng_default_body_def()) {
    throng_mesh_def mesh = throng_default_mesh_def();
    mesh.vertices = source(&triangles[0][0].x, sizeof(Vec3d));
    mesh.triangle_count = triangles.size();
    mesh.vertex_count = 3 * triangles.size();
    throng_body added{};
    worlds_.call(throng_add_mesh, &mesh, &body.shape);
    worlds_.call(throng_add_body, &body, &added);
    return added;
  }

  throng_body add_moving(const std::vector<Triangle>& triangles, const throng_pose& pose) {
    throng_body_def body = throng_default_body_def();
    body.moving = true;
    body.pose = pose;
    return add(triangles, body);
  }

  void move(throng_body body, const throng_pose& pose) {
    worlds_.call(throng_move_bodies, &body, &pose, std::size_t{1});
  }

  throng_profile add_profile(const throng_profile_def& def) {
    throng_profile profile{};
    worlds_.call(throng_add_profile, &def, &profile);
    return profile;
  }

  throng_character spawn(throng_profile profile, const Vec3d& feet) {
    throng_character character{};
    worlds_.call(throng_add_characters, profile, source(&feet.x, 0), std::size_t{1}, &character);
    return character;
  }

  void step() {
    worlds_.call(throng_step, 1.0 / 60);
    worlds_.compare_twins();
  }

  void steer(throng_character character, const Vec3d& input, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      worlds_.set(THRONG_MOVE_INPUT, character, input);
      step();
    }
  }

  Sighting look_at(throng_character character) { return worlds_.look_at({&character, 1})[0]; }

  Worlds worlds_{throng_default_world_def(), true};
};

}  // namespace throng::soak
