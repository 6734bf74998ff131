// Triggers, and their events.
#include "tests/gameplay/arena.h"

namespace throng::test {
namespace {

// The last step's, as "+1" for entering trigger 1 and "-1" for leaving it.
std::string crossings(Arena& arena) {
  std::string text;
  for (const throng_event& event : arena.events()) {
    if (event.kind >= THRONG_EVENT_TRIGGER_ENTERED)
      text += (event.kind == THRONG_EVENT_TRIGGER_ENTERED ? "+" : "-") + std::to_string(event.id);
  }
  return text;
}

std::string after_step(Arena& arena, double seconds = kTick) {
  arena.run(1, seconds);
  return crossings(arena);
}

TEST(ATrigger, ReportsWhereACapsuleFirstAndLastTouchesItWhateverElseOverlaps) {
  Arena arena;
  arena.trigger({300, 0, 100}, {100, 100, 100});
  arena.trigger({400, 0, 100}, {}, 50);
  arena.trigger({300, 0, 100}, {500, 500, 500}, 0, 1);
  arena.trigger({300, 0, 190}, {500, 0, 0}, 10);
  const throng_character one = arena.spawn({0, 0, kHover}, direct_profile());
  std::string all;
  std::vector<double> places;
  for (int tick = 0; tick < 600; ++tick) {
    arena.set(THRONG_REQUEST_VELOCITY, one, Vec3d{60, 0, 0});
    if (after_step(arena).empty()) continue;
    all += crossings(arena);
    places.push_back(arena.position(one).x);
  }
  EXPECT_EQ(all, "+1+2-1-2");
  EXPECT_THAT(places, testing::Pointwise(testing::DoubleNear(0.51), {166.5, 316.5, 434.5, 484.5}));
}

TEST(ATrigger, NoticesWhoeverCrossesItWithinAStepButNotATeleport) {
  Arena arena;
  const throng_trigger beam = arena.trigger({500, 0, 100}, {0, 300, 0});
  const throng_character one = arena.spawn({0, 0, kHover}, direct_profile());
  arena.set(THRONG_REQUEST_VELOCITY, one, Vec3d{2000, 0, 0});
  EXPECT_EQ(after_step(arena, 0.5), "+1-1");
  arena.set(THRONG_VELOCITY, one, Vec3d{});
  arena.set(THRONG_POSITION, one, Vec3d{0, 0, kHover});
  EXPECT_EQ(after_step(arena), "");

  throng_pose pose = pose_at({-500, 0, 100});
  must(arena.move_triggers({&beam, 1}, {&pose, 1}));
  EXPECT_EQ(after_step(arena), "+1-1");
  EXPECT_EQ(after_step(arena), "");
  must(arena.place_trigger(beam, pose_at({250, 0, 100})));
  EXPECT_EQ(after_step(arena), "");
  pose = pose_at({250, 0, 100}, 90);
  must(arena.move_triggers({&beam, 1}, {&pose, 1}));
  EXPECT_EQ(after_step(arena), "+1");
  must(arena.remove_trigger(beam));
  EXPECT_EQ(after_step(arena), "-1");
  EXPECT_TRUE(is_refused(arena.remove_trigger(beam), "trigger", THRONG_STALE_HANDLE));
}

TEST(ATrigger, RemembersWhoIsInsideThroughPartialStepsCorrectionsAndRollbacks) {
  Arena arena;
  const throng_trigger zone = arena.trigger({0, 0, 100}, {100, 100, 100});
  const throng_character inside = arena.spawn();
  const throng_character outside = arena.spawn({900, 0, kHover});
  const std::uint64_t hash = arena.hash();
  const std::vector<std::byte> before = arena.saved();
  EXPECT_EQ(after_step(arena), "+1");
  must(arena.step(kTick, {&outside, 1}));
  EXPECT_EQ(crossings(arena), "");
  must(arena.correct(inside, arena.saved(inside), {}));
  EXPECT_EQ(after_step(arena), "");

  const std::vector<std::byte> during = arena.saved();
  must(arena.place_trigger(zone, pose_at({0, 900, 100})));
  EXPECT_EQ(after_step(arena), "-1");
  must(arena.restore(during));
  EXPECT_EQ(after_step(arena), "");
  must(arena.restore(before));
  EXPECT_EQ(arena.hash(), hash);
  EXPECT_EQ(after_step(arena), "+1");

  must(arena.remove_characters({&inside, 1}));
  arena.spawn();
  EXPECT_EQ(after_step(arena), "+1");
}

TEST(ATrigger, AgreesWithSamplingTheCapsuleAtAnyTilt) {
  int inside = 0;
  for_each_seed(300, [&](Dice& dice) {
    Arena arena{Mesh{}};
    throng_trigger_def def = throng_default_trigger_def();
    const Vec3d axis = dice.within(0.57);
    const double cosine = std::sqrt(1 - length_squared(axis));
    def.pose = {{}, {axis.x, axis.y, axis.z, cosine}};
    assign(def.half_size, magnitudes(dice.within(100)));
    def.radius = dice.one_of({0, 20});
    throng_trigger trigger{};
    must(arena.add_trigger(def, trigger));
    const Vec3d feet = dice.within(150) - Vec3d{0, 0, kHalfHeight};
    arena.spawn(feet);
    double gap = HUGE_VAL;
    for (int cm = 34; cm <= 142; ++cm) {
      const Vec3d point = feet + Vec3d{0, 0, 1.0 * cm}, twice = cross(point, axis) * 2;
      const Vec3d local = point + twice * cosine + cross(twice, axis);
      gap =
          min(gap, length(max(magnitudes(local) - vector_of(def.half_size), Vec3d{})) - def.radius - kRadius);
    }
    if (abs(gap) < 0.1) return;
    EXPECT_EQ(after_step(arena, 0), gap < 0 ? "+1" : "");
    inside += gap < 0 ? 1 : 0;
  });
  EXPECT_GT(inside, 0);
}

}  // namespace
}  // namespace throng::test
