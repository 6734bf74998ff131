// Rolling back a world whose level has changed.
#include "tests/gameplay/arena.h"

namespace throng::test {
namespace {

TEST(ARollback, KeepsTheBodiesOfNowAndSettlesOnlyThoseNearThem) {
  Arena arena;
  const throng_body ledge = arena.block({900, -100, 0}, {1100, 100, 200});
  const throng_character buried = arena.spawn(), perched = arena.spawn({1000, 0, 200 + kHover}),
                         runner = arena.spawn({0, 2000, kHover});
  arena.steer(runner, {1, 0.3, 0}, 10);
  const std::vector<std::byte> past = arena.saved();
  arena.steer(runner, {1, 0, 0}, 60);
  const std::vector<std::byte> runner_then = arena.saved(runner);

  must(arena.remove_body(ledge));
  arena.block({-100, -100, 0}, {150, 100, 900});
  must(arena.add_volume(volume({-3000, -3000, 0}, {-2000, -2000, 300})));
  throng_character newcomer{};
  must(arena.add_characters({1}, for_all(Vec3d{0, -900, kHover}), {&newcomer, 1}));
  arena.run(5);
  for (int again = 0; again < 2; ++again) {
    must(arena.restore(past));
    EXPECT_TRUE(is_refused(arena.remove_characters({&newcomer, 1}), "removed", THRONG_STALE_HANDLE));
    arena.steer(runner, {1, 0, 0}, 60);
    EXPECT_GT(length(flat(arena.position(buried))), 130);
    EXPECT_NEAR(arena.position(perched).z, kHover, 0.3);
    EXPECT_EQ(arena.saved(runner), runner_then);
  }
}

TEST(ARollback, PutsBackTheMovingBodiesThatAreLeftAndDropsTheRidersOfTheRest) {
  Arena arena;
  const throng_body lift = arena.block({-100, -100, 180}, {100, 100, 200}, moving_body());
  const throng_body raft = arena.block({900, -100, 180}, {1100, 100, 200}, moving_body());
  const throng_character on_lift = arena.spawn({0, 0, 200 + kHover}),
                         on_raft = arena.spawn({1000, 0, 200 + kHover});
  arena.run(2);
  const std::vector<std::byte> past = arena.saved();
  must(arena.remove_body(raft));
  arena.run(1);
  const throng_body shell = arena.block({-5, -5, -5}, {5, 5, 5}, moving_body());
  ASSERT_EQ(shell.index, raft.index);
  arena.send(lift, {0, 0, 500});
  arena.send(shell, {0, 3000, 500});
  arena.run(1);

  must(arena.restore(past));
  arena.send(shell, {0, 3300, 500});
  arena.run(60);
  EXPECT_TRUE(is_near(arena.position(on_lift), {0, 0, 200 + kHover}, 0.01));
  EXPECT_TRUE(is_near(arena.position(on_raft), {1000, 0, kHover}, 0.3));
}

TEST(ARollback, TakesAnotherWorldsSnapshotOfALevelThatItHasBeenInAndNoOther) {
  Arena server, client, stranger;
  stranger.block({300, -100, 0}, {320, 100, 300});
  for (Arena* arena : {&server, &client, &stranger}) {
    arena->spawn();
    arena->run(1);
  }
  client.block({500, -100, 0}, {520, 100, 300});
  client.run(1);
  EXPECT_TRUE(client.restore(server.saved()));
  EXPECT_TRUE(is_refused(stranger.restore(server.saved()), "another level", THRONG_BAD_SNAPSHOT));
  EXPECT_TRUE(is_refused(client.restore(stranger.saved()), "another level", THRONG_BAD_SNAPSHOT));
}

TEST(ARollback, SendsTravellersRoundADoorThatHasShutSince) {
  Arena arena(ground(1000));
  throng_profile_def def = throng_default_profile_def();
  must(Status::of(throng_set_preset, &def, "pedestrian"));
  const throng_goal goal{{500, -100, -50}, {700, 100, 50}, 0};
  throng_route_def way = throng_default_route_def();
  way.goals = &goal;
  way.goal_count = 1;
  throng_route route{};
  must(arena.add_route(way, route));
  const std::array travellers{arena.spawn({-300, 0, kHover}, def),
                              arena.spawn({-300, 90, kHover}, throng_default_profile_def())};
  for (const throng_character one : travellers)
    arena.set(THRONG_ROUTE, one, static_cast<double>(route.number));
  arena.run(10);
  const std::vector<std::byte> past = arena.saved();
  arena.block({0, -400, 0}, {20, 400, 300});
  arena.run(10);
  must(arena.restore(past));
  arena.run(150, 0.1);
  for (const throng_character one : travellers) EXPECT_GT(arena.position(one).x, 490);
}

TEST(ARollback, ReachesBackOverItsLimitOfChanges) {
  Arena arena;
  const throng_body door = arena.block({300, -100, 0}, {320, 100, 300});
  const auto fidget = [&](int from, int to) {
    for (int i = from; i < to; ++i) {
      must(arena.place_body(door, pose_at({0, 0, 1.0 + i})));
      arena.run(1);
    }
  };
  const std::vector<std::byte> forgotten = arena.saved();
  fidget(0, 70000);
  const std::vector<std::byte> past = arena.saved();
  fidget(70000, 70000 + THRONG_MAX_ROLLBACK_CHANGES);
  EXPECT_TRUE(arena.restore(past));
  EXPECT_TRUE(is_refused(arena.restore(forgotten), "another level", THRONG_BAD_SNAPSHOT));
}

}  // namespace
}  // namespace throng::test
