// Emitters, and the distributions that they draw from.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

// Steps until someone is emitted, and returns the seconds that it took, or a negative number after ten.
double until_emitted(Course& course) {
  for (int tick = 1; tick <= 600; ++tick) {
    if (!course.gather(THRONG_EVENT_EMITTED, kTick).empty()) return tick * kTick;
  }
  return -1;
}

TEST(AnEmitter, EmitsAtARateOnlyWhereThereIsRoom) {
  Course course;
  throng_emitter_def def = throng_default_emitter_def();
  must(course.add_profile(throng_default_profile_def(), def.profile));
  const Vec3d door{-500, 0, kHover};
  def.places = for_all(door);
  def.place_count = 1;
  def.rate = 2;
  throng_emitter emitter{};
  must(course.add_emitter(def, emitter));
  EXPECT_EQ(until_emitted(course), kTick);
  const throng_character first = course.events().back().character;
  EXPECT_LT(until_emitted(course), 0);
  must(course.set_emitter_rate(emitter, 0));
  must(course.remove_characters({&first, 1}));

  def.route = course.route_to({course.point({500, 0, 0})}, {}, true);
  def.limit = 5;
  def.walk_speed = {300, 400, 0, 0};
  must(course.add_emitter(def, emitter));
  until_emitted(course);
  for (int i = 1; i < 5; ++i) EXPECT_NEAR(until_emitted(course), 0.5, 1.1 * kTick);
  EXPECT_TRUE(is_between(course.number(THRONG_WALK_SPEED, course.events().back().character), 300, 400));
  EXPECT_LT(until_emitted(course), 0);
}

TEST(Samples, FollowTheirDistributionAndSeed) {
  const auto sample = [](const throng_distribution& distribution, std::uint64_t seed) {
    std::vector<double> values(20000);
    must(Status::of(throng_sample, &distribution, seed, values.size(), values.data()));
    std::ranges::sort(values);
    return values;
  };
  EXPECT_NEAR(sample({10, 30, 0, 0}, 1)[5000], 15, 0.3);
  EXPECT_NEAR(sample({0, 1000, 134, 26}, 1)[16827], 134 + 26, 1);
  EXPECT_GE(sample({120, 1000, 134, 26}, 1)[0], 120);
  EXPECT_NE(sample({10, 30, 0, 0}, 1), sample({10, 30, 0, 0}, 2));
}

}  // namespace
}  // namespace throng::test
