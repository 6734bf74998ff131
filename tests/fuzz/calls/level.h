// The calls for shapes, bodies, volumes and queries.
#pragma once

#include "tests/fuzz/calls/session.h"

namespace throng::fuzz {

inline void add_mesh(Session& s) {
  throng_mesh_def def = throng_default_mesh_def();
  def.vertex_count = 3 + s.below(4);
  std::vector<double> corners(3 * def.vertex_count);
  for (double& corner : corners) corner = s.size(0, 600);
  def.vertices = s.array_of(corners, 3);
  // So many have a tree.
  std::vector<std::uint32_t> indices(!s.navigates || !s.rarely() ? 3 + 3 * s.below(4) : 90);
  for (std::uint32_t& index : indices) index = s.rarely() ? UINT32_MAX : s.below(def.vertex_count);
  def.indices = s.maybe(indices.data());
  def.triangle_count = s.count_of(indices.size() / 3);
  def.materials = s.flag() ? indices.data() : nullptr;
  def.solid = s.rarely();
  throng_shape shape{};
  if (s.call(throng_add_mesh, s.world(), s.sized(def), s.maybe(&shape))) s.shapes.push_back(shape);
}

inline void add_heightfield(Session& s) {
  throng_heightfield_def def = throng_default_heightfield_def();
  def.columns = s.rarely() ? UINT32_MAX : 1 + s.below(4);
  def.rows = 2 + s.below(3);
  std::vector<double> heights(16);
  for (double& height : heights) height = s.size(0, 200);
  def.heights = s.array_of(heights, 1);
  for (double& spacing : def.spacing) spacing = s.size(300, 1);
  std::array<std::uint8_t, 9> holes{};
  holes.at(s.below(9)) = s.byte();
  const std::array<std::uint32_t, 9> materials{};
  def.holes = s.flag() ? holes.data() : nullptr;
  def.materials = s.flag() ? materials.data() : nullptr;
  throng_shape shape{};
  if (s.call(throng_add_heightfield, s.world(), s.sized(def), s.maybe(&shape))) s.shapes.push_back(shape);
}

inline void add_box(Session& s) {
  const std::array corner{s.size(-100, 100), s.size(-100, 100), s.size(0, 200)};
  const std::array opposite{s.size(100, 900), s.size(100, 900), s.size(100, -100)};
  throng_shape shape{};
  if (s.call(throng_add_box, s.world(), s.maybe(corner.data()), s.maybe(opposite.data()), s.maybe(&shape)))
    s.shapes.push_back(shape);
}

inline void release_shape(Session& s) { s.call(throng_release_shape, s.world(), s.one_of(s.shapes)); }

inline void add_body(Session& s) {
  throng_body_def def = throng_default_body_def();
  def.shape = s.one_of(s.shapes);
  def.pose = s.pose();
  for (double& factor : def.scale) factor = s.size(1, -3);
  def.layer = s.below(33);
  for (bool* flag : {&def.moving, &def.allows_step_up, &def.pushable}) s.choose(*flag, 2);
  throng_body body{};
  if (s.call(throng_add_body, s.world(), s.sized(def), s.maybe(&body))) s.bodies.push_back(body);
}

inline void remove_body(Session& s) { s.call(throng_remove_body, s.world(), s.one_of(s.bodies)); }

inline void place_body(Session& s) {
  const throng_pose pose = s.pose();
  s.call(throng_place_body, s.world(), s.one_of(s.bodies), s.maybe(&pose));
}

inline void move_bodies(Session& s) {
  const std::array bodies{s.one_of(s.bodies), s.one_of(s.bodies)};
  const std::array poses{s.pose(), s.pose()};
  s.call(throng_move_bodies, s.world(), s.maybe(bodies.data()), s.maybe(poses.data()),
         s.count_of(1 + s.below(2)));
}

inline void add_or_change_volume(Session& s) {
  throng_volume_def def = throng_default_volume_def();
  s.fill(def.corner, -500, 0);
  s.fill(def.opposite, 500, 0);
  s.place(def.position);
  def.priority = s.byte() - 1;
  for (float* number : {&def.yaw, &def.fluid_friction, &def.terminal_speed, &def.gravity_z})
    *number = static_cast<float>(s.number(0, 2000));
  for (bool* flag : {&def.sets_gravity, &def.water}) s.choose(*flag, 2);
  throng_volume volume{};
  if (s.flag()) {
    s.call(throng_change_volume, s.world(), s.one_of(s.volumes), s.sized(def));
  } else if (s.call(throng_add_volume, s.world(), s.sized(def), s.maybe(&volume))) {
    s.volumes.push_back(volume);
  }
}

inline void remove_volume(Session& s) { s.call(throng_remove_volume, s.world(), s.one_of(s.volumes)); }

inline void check_hit(const throng_hit& hit) {
  check(hit.t >= 0 && hit.t <= 1 && std::isfinite(hit.distance + hit.depth) && are_finite(hit.location) &&
            are_finite(hit.impact_point) && are_finite(hit.normal) && are_finite(hit.impact_normal),
        "a hit is not finite");
}

inline throng_query query_in(Session& s) {
  throng_query query{};
  s.place(query.start);
  for (std::size_t k = 0; k < 3; ++k) query.end[k] = query.start[k] + s.number(0, -2000);
  query.radius = static_cast<float>(s.number(0, 200));
  query.half_height = static_cast<float>(s.number(0, 200));
  query.ignored_layers = s.below(4);
  query.reserved = s.rarely() ? 1 : 0;
  return query;
}

inline void sweep(Session& s) {
  const throng_query query = query_in(s);
  throng_hit hit{};
  if (s.call(throng_sweep, s.world(), s.maybe(&query), s.count_of(1), s.maybe(&hit))) check_hit(hit);
}

}  // namespace throng::fuzz
