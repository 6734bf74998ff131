// What a step tells the host.
#include <algorithm>

#include "tests/support/stage.h"

namespace throng::test {
namespace {

std::vector<throng_event_kind> kinds_of(const std::vector<throng_event>& events) {
  std::vector<throng_event_kind> kinds(events.size());
  std::ranges::transform(events, kinds.begin(), &throng_event::kind);
  return kinds;
}

TEST(Events, TellOfAFallInOrder) {
  const Track track = Solo{.level = ground() + box({-99, -99, 0}, {99, 99, 200}),
                           .start = {0, 0, 200 + kHover},
                           .script = {go({300, 0, 0})},
                           .seconds = 2}
                          .run();
  ASSERT_THAT(kinds_of(track.events), testing::ElementsAre(THRONG_EVENT_LEFT_LEDGE, THRONG_EVENT_MODE_CHANGED,
                                                           THRONG_EVENT_LANDED, THRONG_EVENT_MODE_CHANGED));
  EXPECT_TRUE(is_between(track.events[2].velocity[2], -640, -560));
  EXPECT_NEAR(track.events[2].point[2], 0, 1e-3);
}

TEST(Events, DescribeAnImpactAndItsPushOnce) {
  Stage stage;
  throng_body_def def = throng_default_body_def();
  def.moving = def.pushable = true;
  def.material = 3;
  const throng_body crate = stage.add(box({35, -900, 0}, {200, 900, 200}), def);
  const throng_character pusher = stage.spawn({0, 0, kHover}, direct_profile());
  const auto push_of_a_step = [&] {
    stage.set(THRONG_REQUEST_VELOCITY, pusher, Vec3d{3000, 3000, 0});
    stage.run(1);
    EXPECT_GT(stage.events().size(), 1U);
    Vec3f sum{};
    for (const throng_event& event : stage.events()) sum += vector_of(event.impulse);
    return widen(sum);
  };
  EXPECT_EQ(push_of_a_step(), (Vec3d{500, 0, 0}));
  const throng_event impact = stage.events().at(0);
  EXPECT_EQ(impact.body.index, crate.index);
  EXPECT_EQ(impact.material, 3U);
  EXPECT_EQ(impact.impact_normal[0], -1);
  EXPECT_NEAR(impact.point[0], 35, 1e-3);

  const throng_pose moved{{1, 0, 0}, {0, 0, 0, 1}};
  must(stage.move_bodies({&crate, 1}, {&moved, 1}));
  EXPECT_TRUE(is_near(push_of_a_step(), {750000 * kTick, 0, 0}, 0.01));
}

TEST(Events, TellOfAPushThoughImpactsAreMuted) {
  for (const bool is_pushable : {false, true}) {
    Stage stage;
    throng_body_def def = throng_default_body_def();
    def.pushable = is_pushable;
    stage.add(box({35, -900, 0}, {200, 900, 200}), def);
    const throng_character pusher = stage.spawn({0, 0, kHover}, profile_with({{"muted_events", UINT32_MAX}}));
    stage.set(THRONG_OVERRIDE_VELOCITY, pusher, Vec3d{300, 0, 0});
    stage.run(1);
    ASSERT_EQ(stage.events().size(), is_pushable ? 1U : 0U);
    for (const throng_event& event : stage.events()) EXPECT_EQ(event.impulse[0], 500);
  }
}

TEST(Events, ComeInOrderOfIndexWhateverTheStorageAndMayBeMuted) {
  Stage stage;
  std::vector<throng_character> crowd(700);
  for (throng_character& character : crowd) character = stage.spawn();
  const throng_character quiet =
      stage.spawn({0, 0, kHover}, profile_with({{"muted_events", 1 << THRONG_EVENT_MODE_CHANGED}}));
  must(stage.remove_characters({crowd.data(), 100}));
  must(stage.write(THRONG_JUMP, std::span(crowd).subspan(100), for_all(1.0)));
  stage.set(THRONG_JUMP, quiet, 1.0);
  stage.run(1);
  const std::vector<throng_event> events = stage.events();
  ASSERT_EQ(events.size(), 600U);
  for (std::size_t i = 0; i < events.size(); ++i) EXPECT_EQ(events[i].character.index, 100 + i);
}

TEST(Events, ThatTheWorldMutesAreNotRaisedForAnyone) {
  for (const bool mutes : {false, true}) {
    throng_world_def def = one_thread();
    def.muted_events = mutes ? 1U << THRONG_EVENT_IMPACT : 0;
    Stage stage(ground() + box({-100, 35, 0}, {100, 99, 300}), def);
    const throng_profile_def solid = profile_with({{"collide_characters", 1}});
    const throng_character walker = stage.spawn({0, 0, kHover}, solid);
    stage.spawn({69, 0, kHover}, solid);
    for (const Vec3d& way : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}}) {
      stage.steer(walker, way, 10);
      EXPECT_EQ(stage.events().empty(), mutes);
    }
  }
}

TEST(Events, SayOnceThatACharacterIsStuck) {
  EXPECT_THAT(kinds_of(Solo{.level = box({-20, -20, 0}, {20, 20, 200})}.run().events),
              testing::ElementsAre(THRONG_EVENT_STUCK));
}

TEST(TheMoved, AreListedWithTheirPreviousPoses) {
  Stage stage;
  const std::array pair{stage.spawn(), stage.spawn({500, 0, kHover})};
  stage.run(1);
  stage.steer(pair[1], {1, 0, 0}, 1);
  World::Characters moved;
  must(stage.get_moved(moved));
  ASSERT_EQ(moved.size(), 1U);
  EXPECT_EQ(moved[0].index, pair[1].index);
  EXPECT_EQ(stage.vector(THRONG_PREVIOUS_POSITION, pair[1]).x, 500);
}

}  // namespace
}  // namespace throng::test
