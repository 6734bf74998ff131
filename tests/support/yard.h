// A small world that uses every feature, and is quick to make. It needs nothing but the library, so that fuzz
// targets can use it too.
#pragma once

#include <stdexcept>
#include <throng/throng.hpp>
#include <vector>

namespace throng::test {

class Yard : public World {
 public:
  static constexpr double kTick = 1.0 / 60;
  static constexpr double kHover = 2.15;
  enum Role : std::size_t { kRunner, kLeaper, kRider, kSwimmer, kTraveller, kLeaver, kRoles };

  // All within one tile of the navigation mesh.
  explicit Yard(const throng_world_def& def) {
    require(create(def));
    build_level();
    add_profiles();
    const std::array<std::array<double, 3>, kRoles> places{{{700, 500, kHover},
                                                            {400, 1000, kHover},
                                                            {1900, 500, 20 + kHover},
                                                            {1900, 1900, 100},
                                                            {400, 1500, kHover},
                                                            {900, 1900, kHover}}};
    for (std::size_t role = 0; role < kRoles; ++role) {
      const throng_profile profile = role == kRunner ? animated : role >= kTraveller ? pedestrian : plain;
      require(add_characters(profile, source(places.at(role).data(), 0), {&cast.at(role), 1}));
    }
    throng_motion_def leap = throng_default_motion_def();
    leap.kind = THRONG_MOTION_JUMP_ARC;
    leap.target[0] = leap.target[1] = 1000;
    leap.height = 100;
    require(start_motion({&cast[kLeaper], 1}, leap));
  }

  // One has a destination, one is about to leave, and an emitter is about to send more.
  void send_off() {
    const throng_goal gate{{900, 1850, -50}, {1100, 1890, 50}, 0};
    throng_route_def way = throng_default_route_def();
    way.goals = &gate;
    way.goal_count = 1;
    way.leave_on_arrival = true;
    require(add_route(way, route));
    set(THRONG_ROUTE, kLeaver, {static_cast<double>(route.number)});
    set(THRONG_DESTINATION, kTraveller, {1500, 1500, 0});

    const std::array<double, 6> doors{400, 2000, kHover, 500, 2000, kHover};
    throng_emitter_def def = throng_default_emitter_def();
    def.profile = pedestrian;
    def.route = route;
    def.places = source(doors.data(), sizeof doors / 2);
    def.place_count = 2;
    def.rate = 60;
    def.limit = 4;
    require(add_emitter(def, emitter));
  }

  // What the host writes before each step.
  void give_orders() {
    const throng_pose pose{{0, 0, 2.0 * ++ticks_}, {0, 0, 0, 1}};
    require(move_bodies({&lift, 1}, {&pose, 1}));
    set(THRONG_MOVE_INPUT, kRunner, {1, 0.1, 0});
  }

  void play(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      give_orders();
      require(step(kTick));
    }
  }

  void set(throng_field field, Role role, const std::array<double, 4>& value) {
    require(write(field, {&cast.at(role), 1}, source(value.data(), 0)));
  }

  template <class... Who>
  std::vector<std::byte> saved(Who... who) {
    Bytes bytes;
    require(save(who..., bytes));
    return {bytes.begin(), bytes.end()};
  }

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t bits = 0;
    require(hash_state(bits));
    return bits;
  }

  static void require(const Status& status) {
    if (!status) throw std::runtime_error(status.reason());
  }

  throng_shape crate{};
  throng_body ground{}, kerb{}, lift{};
  throng_volume pool{};
  throng_profile plain{}, animated{}, pedestrian{};
  throng_route route{};
  throng_emitter emitter{};
  std::array<throng_character, kRoles> cast{};

 private:
  throng_body add_block(const std::array<double, 3>& low, const std::array<double, 3>& high, bool moves) {
    throng_body_def def = throng_default_body_def();
    def.moving = def.pushable = moves;
    require(add_box(low, high, def.shape));
    throng_body body{};
    require(add_body(def, &body));
    return body;
  }

  void build_level() {
    ground = add_block({250, 250, -50}, {2250, 2250, 0}, false);
    kerb = add_block({740, 300, 0}, {900, 700, 20}, false);
    add_block({900, 300, 0}, {950, 1700, 300}, false);
    lift = add_block({1700, 300, 0}, {2100, 700, 20}, true);
    require(add_box({-50, -50, 0}, {50, 50, 100}, crate));
    throng_volume_def water = throng_default_volume_def();
    water.corner[0] = water.corner[1] = 1600;
    water.opposite[0] = water.opposite[1] = 2200;
    water.opposite[2] = 400;
    water.water = true;
    require(add_volume(water, &pool));
  }

  void add_profiles() {
    throng_profile_def def = throng_default_profile_def();
    def.nav_cell = 40;
    require(add_profile(def, plain));
    def.foot_ik = def.ik_resize_capsule = def.locomotion = def.face_movement = true;
    require(add_profile(def, animated));
    require(Status::of(throng_set_preset, &def, "pedestrian"));
    def.nav_cell = 40;
    require(add_profile(def, pedestrian));
  }

  int ticks_ = 0;
};

}  // namespace throng::test
