// A world that takes and gives everything in its host's space.
#include "tests/gameplay/arena.h"

namespace throng::test {
namespace {

throng_world_def in_space(throng_space space) {
  throng_world_def def = one_thread();
  def.space = space;
  return def;
}

// A host that thinks in our space, and converts each member by hand. Its lengths are exact in metres.
struct Host : Arena {
  explicit Host(throng_space own) : Arena(Mesh{}, in_space(own)), space(own) {}

  template <class T>
  void put(throng_quantity quantity, T* to, std::array<double, 4> ours) const {
    must(convert(quantity, source(ours.data(), 0), target(to, 0, space), 1));
  }
  template <class T>
  void put(T* to, const Vec3d& ours) const {
    put(THRONG_QUANTITY_VECTOR, to, {ours.x, ours.y, ours.z});
  }
  [[nodiscard]] Vec3d theirs(const Vec3d& ours) const {
    Vec3d vector{};
    put(&vector.x, ours);
    return vector;
  }
  [[nodiscard]] float scalar(double ours, throng_quantity quantity = THRONG_QUANTITY_LENGTH) const {
    float value = 0;
    put(quantity, &value, {ours});
    return value;
  }
  [[nodiscard]] throng_pose pose(const Vec3d& at, double yaw) const {
    throng_pose made = pose_at(theirs(at), yaw);
    put(THRONG_QUANTITY_ROTATION, made.rotation, std::to_array(made.rotation));
    return made;
  }
  // Keeps what the world gave, in our space.
  template <class T>
  void note(throng_quantity quantity, const T* given) {
    std::array<double, 3> ours{};
    must(convert(quantity, source(given, 0, space), target(ours.data(), 0), 1));
    seen.insert(seen.end(), ours.begin(), ours.end());
  }

  void build();
  void populate();
  void play();
  void ask();

  throng_space space;
  std::array<throng_character, 4> cast_list{};
  throng_profile profile{};
  throng_body lift{};
  std::vector<double> seen;
};

void Host::build() {
  block(theirs({-2000, -2000, -50}), theirs({2000, 2000, 0}));
  throng_body_def def = surface(theirs({100, 50, 0}));
  def.pose = pose({300, 0, 0}, 30);
  put(THRONG_QUANTITY_SCALE, def.scale, {2, 3, 0.5});
  block(theirs({-50, -50, 0}), theirs({100, 75, 50}), def);
  lift = block(theirs({-600, -600, 0}), theirs({-400, -400, 25}), moving_body());
  throng_shape shape{};
  must(add_capsule(xyz(theirs({800, -200, 50})), xyz(theirs({900, 300, 100})), scalar(75), shape));
  place(shape);

  throng_volume_def air = throng_default_volume_def_for(get());
  put(air.corner, {-100, -100, -25});
  put(air.opposite, {300, 100, 400});
  put(air.position, {0, 500, 0});
  air.yaw = scalar(20, THRONG_QUANTITY_YAW);
  air.gravity_z = scalar(-200);
  air.sets_gravity = true;
  must(add_volume(air));
  throng_trigger_def zone = throng_default_trigger_def();
  zone.pose = pose({150, 0, 100}, 10);
  assign(zone.half_size, magnitudes(theirs({25, 300, 50})));
  zone.radius = scalar(25);
  throng_trigger added{};
  must(add_trigger(zone, added));
  throng_gate_def gate = throng_default_gate_def_for(get());
  put(gate.from, {-300, -1100, 0});
  put(gate.to, {-300, -900, 0});
  gate.rate = 0;
  must(add_gate(gate));
  throng_area_def mud = throng_default_area_def();
  put(mud.opposite, {400, 200, 100});
  put(mud.position, {-1000, 900, 0});
  mud.yaw = scalar(45, THRONG_QUANTITY_YAW);
  mud.closed = true;
  must(add_area(mud));
}

void Host::populate() {
  throng_profile_def def = throng_default_profile_def_for(get());
  must(Status::of(throng_set_preset, &def, "third_person"));
  must(Status::of(throng_set_parameter, &def, "radius", double{scalar(30)}));
  must(add_profile(def, profile));
  const std::vector<Vec3d> places{theirs({0, 0, 0}), theirs({100, 525, 300}), theirs({-500, -500, 25}),
                                  theirs({-600, -1000, 0})};
  must(add_characters(profile, tools::each_of<double>(places), cast_list));
  throng_goal goal{};
  put(goal.corner, {300, -1000, 0});
  put(goal.opposite, {300, -1000, 0});
  goal.reach = scalar(50);
  throng_route_def way = throng_default_route_def();
  way.goals = &goal;
  way.goal_count = 1;
  throng_route route{};
  must(add_route(way, route));
  set(THRONG_ROUTE, cast_list[3], static_cast<double>(route.number));

  const Vec3d door = theirs({1000, -1500, 0});
  throng_emitter_def source = throng_default_emitter_def();
  source.profile = profile;
  source.route = route;
  source.yaw = scalar(60, THRONG_QUANTITY_YAW);
  source.places = for_all(door);
  source.place_count = 1;
  source.walk_speed = {scalar(100), scalar(200), 0, 0};
  throng_emitter emitter{};
  must(add_emitter(source, emitter));
}

void Host::play() {
  throng_action dash = throng_default_action_for(get());
  dash.kind = THRONG_ACTION_START_MOTION;
  put(dash.motion.velocity, {200, 25, 0});
  dash.motion.yaw_rate = scalar(40, THRONG_QUANTITY_YAW);
  must(apply_actions(cast_list[1], {&dash, 1}));
  throng_saved_move move{};
  put(THRONG_QUANTITY_DIRECTION, move.move_input, {1, 0.125, 0});
  move.control_yaw = scalar(15, THRONG_QUANTITY_YAW);
  for (int tick = 1; tick <= 120; ++tick) {
    const throng_pose next = pose({0, 25.0 * (tick / 8 % 4), 0}, 0);
    must(move_bodies({&lift, 1}, {&next, 1}));
    must(apply_moves({cast_list.data(), 1}, {&move, 1}));
    run(1);
    for (const throng_event& event : events()) {
      note(THRONG_QUANTITY_VECTOR, event.point);
      note(THRONG_QUANTITY_VECTOR, event.velocity);
      note(THRONG_QUANTITY_DIRECTION, event.normal);
    }
  }
  must(record_moves({cast_list.data(), 1}, {&move, 1}));
  note(THRONG_QUANTITY_VECTOR, move.position);
}

void Host::ask() {
  const throng_query shot =
      tools::query_between(theirs({0, -1000, 100}), theirs({-900, -975, 75}), scalar(25), scalar(50));
  const throng_hit hit = shoot(shot);
  EXPECT_TRUE(is_same(hit.character, cast_list[3]));
  note(THRONG_QUANTITY_VECTOR, hit.impact_point);
  note(THRONG_QUANTITY_DIRECTION, hit.normal);
  note(THRONG_QUANTITY_LENGTH, &hit.distance);
  note(THRONG_QUANTITY_LENGTH, &touched(shot).at(0).distance);

  throng_path path{};
  std::span<const throng_corner> corners;
  must(find_paths(profile, for_all(theirs({-1400, 1100, 0})), for_all(theirs({-400, 1100, 0})), {&path, 1},
                  corners));
  EXPECT_GT(corners.size(), 2U);
  note(THRONG_QUANTITY_LENGTH, &path.length);
  for (const throng_corner& corner : corners) note(THRONG_QUANTITY_VECTOR, corner.point);
}

TEST(AWorldInAnySpace, MovesToTheSameBitsAndAnswersInThatSpace) {
  std::optional<Host> ours;
  for (const throng_space space :
       {THRONG_SPACE_NATIVE, THRONG_SPACE_METRES, THRONG_SPACE_UNREAL, THRONG_SPACE_UNITY, THRONG_SPACE_GODOT,
        THRONG_SPACE_GLTF, THRONG_SPACE_CENTIMETRES}) {
    SCOPED_TRACE(space);
    Host host(space);
    host.build();
    host.populate();
    host.play();
    host.ask();
    if (!ours) {
      ours.emplace(std::move(host));
      continue;
    }
    EXPECT_EQ(host.hash(), ours->hash());
    EXPECT_THAT(host.seen, testing::Pointwise(testing::DoubleNear(0.001), ours->seen));
  }
}

TEST(AWorldInMetres, RefusesDefaultsInCentimetresAndSpeaksOfItsOwnUnit) {
  Arena arena(Mesh{}, in_space(THRONG_SPACE_UNITY));
  throng_profile profile{};
  EXPECT_TRUE(is_refused(arena.add_profile(throng_default_profile_def(), profile),
                         "throng_default_profile_def_for(world)"));
  EXPECT_TRUE(
      is_refused(arena.add_volume(throng_default_volume_def()), "throng_default_volume_def_for(world)"));
  throng_profile_def def = throng_default_profile_def_for(arena.get());
  EXPECT_EQ(def.radius, 0.34F);
  def.radius = 0.001F;
  EXPECT_TRUE(is_refused(arena.add_profile(def, profile), "from 0.01 to 100"));
  EXPECT_TRUE(is_refused(World().create(in_space(static_cast<throng_space>(7))), "space"));
}

TEST(AHeightfield, RunsAlongTheHostsOwnLevelAxes) {
  for (const throng_space space : {THRONG_SPACE_UNITY, THRONG_SPACE_GODOT}) {
    Arena arena(Mesh{}, in_space(space));
    const std::array<float, 6> heights{0, 1, 2, 3, 4, 5};
    throng_heightfield_def def = throng_default_heightfield_def_for(arena.get());
    def.columns = 3;
    def.rows = 2;
    def.heights.data = heights.data();
    def.spacing[1] = 4;
    throng_shape shape{};
    must(arena.add_heightfield(def, shape));
    arena.place(shape);
    const throng_hit hit = arena.first_hit(tools::query_between({1.5, 9, 1}, {1.5, -9, 1}));
    EXPECT_NEAR(hit.impact_point[1], 1.5 + 0.75, 1e-4);
    EXPECT_EQ(hit.triangle, 2U);
  }
}

}  // namespace
}  // namespace throng::test
