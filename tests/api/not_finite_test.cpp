// One character's NaN or infinity is refused, wherever it is given, and changes nobody's bits.
#include <cmath>

#include "tests/support/stage.h"
#include "tests/support/yard.h"

namespace throng::test {
namespace {

class ANumberThatIsNotFinite : public testing::TestWithParam<double> {
 protected:
  ANumberThatIsNotFinite() {
    for (Yard* each : {&yard, &untouched}) {
      each->send_off();
      must(each->write(THRONG_PROFILE, each->cast, for_all(static_cast<double>(each->animated.number))));
    }
  }
  void TearDown() override {
    yard.play(10);
    untouched.play(10);
    EXPECT_EQ(yard.saved(), untouched.saved());
  }

  // Calls `use` with each of the numbers spoilt in turn.
  template <class T, class Use>
  void spoil_each(const std::vector<T*>& numbers, Use use, const std::string& words = "") {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const T good = std::exchange(*numbers[i], static_cast<T>(GetParam()));
      const Status status = use();
      EXPECT_TRUE(is_refused(status, words)) << "number " << i;
      EXPECT_THAT(status.reason(), testing::AnyOf(testing::ContainsRegex("is -?nan, but"),
                                                  testing::ContainsRegex("is -?inf, but")))
          << "number " << i;
      *numbers[i] = good;
    }
  }

  // Of those that lie from `first` to `last` in a struct.
  template <class T>
  static std::vector<T*> all_from(T& first, T& last) {
    std::vector<T*> numbers;
    for (T* number = &first; number <= &last; ++number) numbers.push_back(number);
    return numbers;
  }

  Yard yard{one_thread()}, untouched{one_thread()};
};

TEST_P(ANumberThatIsNotFinite, IsRefusedInEachPartOfEveryField) {
  int writable = 0;
  for (int number = 0; number <= THRONG_AIM_PITCH; ++number) {
    const auto field = static_cast<throng_field>(number);
    throng_field_info info{};
    info.size = sizeof info;
    if (!Status::of(throng_describe_field, field, &info) || !info.writable) continue;
    ++writable;
    SCOPED_TRACE(number);
    const auto try_as = [&]<class T>(T /*type*/) {
      std::array<std::array<T, 4>, Yard::kRoles> values{};
      values.fill({1, 0, 0, 0});
      spoil_each(
          all_from(values[3][0], values[3].at(info.width - 1)),
          [&] { return yard.write(field, yard.cast, source(values[0].data(), sizeof values[0])); },
          "values[3]");
    };
    try_as(float{});
    try_as(double{});
  }
  EXPECT_EQ(writable, 40);
}

TEST_P(ANumberThatIsNotFinite, IsRefusedInEveryOtherArrayForCharacters) {
  std::array<Vec3d, Yard::kRoles> vectors{};
  vectors.fill({500, 500, 5});
  const throng_source each = tools::each_of<double>(vectors);
  const std::vector numbers = all_from(vectors[3].x, vectors[3].z);
  std::array<throng_character, Yard::kRoles> added{};
  spoil_each(
      numbers, [&] { return yard.add_characters(yard.plain, each, added); }, "positions[3]");
  spoil_each(
      numbers, [&] { return yard.knock_back(yard.cast, each, 1); }, "displacements[3]");
  spoil_each(
      numbers, [&] { return yard.move_characters(yard.cast, each, true); }, "displacements[3]");
  spoil_each(
      numbers, [&] { return yard.retarget_motion(yard.cast, 0, each); }, "targets[3]");
  double seconds = 1;
  spoil_each<double>(
      {&seconds}, [&] { return yard.knock_back(yard.cast, each, seconds); }, "seconds");
  spoil_each<double>(
      {&seconds}, [&] { return yard.step(seconds, yard.cast); }, "seconds");
  spoil_each<double>(
      {&seconds}, [&] { return yard.step(seconds); }, "seconds");
}

TEST_P(ANumberThatIsNotFinite, IsRefusedInASavedMove) {
  std::array<throng_saved_move, Yard::kRoles> moves{};
  for (throng_saved_move& move : moves) move.move_input[0] = 1;
  const std::vector<std::byte> other = yard.saved(yard.cast[1]);
  for (const bool corrects : {false, true}) {
    const auto use = [&] {
      return corrects ? yard.correct(yard.cast[0], other, moves) : yard.apply_moves(yard.cast, moves);
    };
    spoil_each<double>({&moves[3].seconds}, use, "moves[3]");
    spoil_each(all_from(moves[3].move_input[0], moves[3].control_pitch), use, "moves[3]");
  }
}

TEST_P(ANumberThatIsNotFinite, IsRefusedInAMotion) {
  throng_motion_def def = throng_default_motion_def();
  throng_curve_key key{};
  def.curve = &key;
  def.curve_keys = 1;
  const auto use = [&] { return yard.start_motion(yard.cast, def); };
  spoil_each(all_from(def.duration, def.velocity[2]), use);
  spoil_each(all_from(def.target[0], def.target[2]), use);
  spoil_each(all_from(def.strength, def.yaw_rate), use);
  spoil_each(all_from(def.finish_velocity[0], def.finish_speed), use);
  spoil_each(all_from(key.time, key.value), use);
}

TEST_P(ANumberThatIsNotFinite, IsRefusedInWhatCarriesHoldsOrSendsCharacters) {
  throng_pose pose{{}, {0, 0, 0, 1}};
  const std::vector in_pose = all_from(pose.position[0], pose.rotation[3]);
  spoil_each(
      in_pose,
      [&] {
        return yard.move_bodies({&yard.lift, 1}, {&pose, 1});
      },
      "poses[0]");
  spoil_each(
      in_pose, [&] { return yard.place_body(yard.lift, pose); }, "pose");

  throng_volume_def water = throng_default_volume_def();
  spoil_each(all_from(water.corner[0], water.position[2]),
             [&] { return yard.change_volume(yard.pool, water); });
  spoil_each(all_from(water.yaw, water.gravity_z), [&] { return yard.add_volume(water); });

  throng_goal goal{};
  throng_route_def way = throng_default_route_def();
  way.goals = &goal;
  way.goal_count = 1;
  throng_route route{};
  spoil_each(
      all_from(goal.corner[0], goal.reach), [&] { return yard.add_route(way, route); }, "goals[0]");

  Vec3d door{};
  throng_emitter_def def = throng_default_emitter_def();
  def.profile = yard.plain;
  def.places = for_all(door);
  def.place_count = 1;
  def.walk_speed = def.start_delay = {1, 3, 2, 1};
  throng_emitter emitter{};
  const auto add = [&] { return yard.add_emitter(def, emitter); };
  spoil_each<float>({&def.yaw}, add);
  spoil_each<double>({&door.y, &def.rate, &def.start}, add);
  spoil_each(all_from(def.walk_speed.least, def.start_delay.deviation), add);
  spoil_each<double>({&def.rate}, [&] { return yard.set_emitter_rate(yard.emitter, def.rate); });
}

INSTANTIATE_TEST_SUITE_P(Each, ANumberThatIsNotFinite, testing::Values(NAN, HUGE_VAL, -HUGE_VAL));

}  // namespace
}  // namespace throng::test
