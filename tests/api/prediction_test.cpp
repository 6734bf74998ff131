// Saved moves, and a client's correction by a server.
#include <cmath>

#include "tests/support/stage.h"

namespace throng::test {
namespace {

struct Peer : Stage {
  explicit Peer(const Mesh& level = ground() + box({300, -900, 0}, {900, 900, 30})) : Stage(level) {}

  void play(throng_saved_move& move) {
    must(apply_moves({&hero, 1}, {&move, 1}));
    must(step(move.seconds, {&hero, 1}));
  }
  void predict(throng_saved_move& move) {
    play(move);
    must(record_moves({&hero, 1}, {&move, 1}));
  }
  [[nodiscard]] bool disputes(const throng_saved_move& move) const {
    bool mispredicted = false;
    must(check_moves({&hero, 1}, {&move, 1}, {&mispredicted, 1}));
    return mispredicted;
  }
  std::vector<std::byte> correction() {
    Bytes bytes;
    must(save(hero, bytes));
    return {bytes.begin(), bytes.end()};
  }

  throng_character hero = spawn({0, 0, kHover}, profile_with({{"locomotion", 1}, {"foot_ik", 1}}));
};

// A run with a jump and a crouch, at an uneven frame rate.
std::vector<throng_saved_move> some_moves() {
  std::vector<throng_saved_move> moves(90);
  for (std::uint32_t i = 0; i < moves.size(); ++i) {
    moves[i].seconds = (1 + i % 3) / 120.0;
    moves[i].move_input[0] = 1;
    moves[i].control_yaw = moves[i].control_pitch = static_cast<float>(i);
    moves[i].jump = i == 30 ? 1 : 0;
    moves[i].crouch = i > 80 ? 1 : 0;
    moves[i].aiming = i > 50 ? 1 : 0;
    moves[i].gait = THRONG_GAIT_SPRINTING;
  }
  return moves;
}

TEST(ASavedMove, GivesItsCommandsAndIsDisputedOnlyBeyondTheTolerance) {
  Peer client;
  Peer server;
  std::vector<throng_saved_move> moves = some_moves();
  for (throng_saved_move& move : moves) {
    client.predict(move);
    server.play(move);
    ASSERT_FALSE(server.disputes(move));
  }
  EXPECT_EQ(moves[31].mode, THRONG_MODE_FALLING);
  EXPECT_GT(moves.back().position[0], 400);
  EXPECT_EQ(server.number(THRONG_CROUCH, server.hero), 1);
  EXPECT_EQ(server.number(THRONG_CONTROL_PITCH, server.hero), 89);
  EXPECT_EQ(server.number(THRONG_ROTATION_MODE, server.hero), THRONG_ROTATE_TO_LOOK);

  const auto disputes_an_error_of = [&](double cm) {
    throng_saved_move claim = moves.back();
    claim.position[1] += cm;
    return server.disputes(claim);
  };
  EXPECT_FALSE(disputes_an_error_of(1.73));
  EXPECT_TRUE(disputes_an_error_of(1.74));
  EXPECT_TRUE(disputes_an_error_of(std::nan("")));
  moves.back().mode = THRONG_MODE_FLYING;
  EXPECT_TRUE(disputes_an_error_of(0));
}

TEST(ACorrection, BringsTheClientToTheServersBitsWithNoEvents) {
  Peer client;
  Peer server;
  std::vector<throng_saved_move> moves = some_moves();
  for (throng_saved_move& move : moves) client.predict(move);
  const std::size_t events = client.events().size();
  server.set(THRONG_LAUNCH, server.hero, Vec3d{0, 300, 200});
  server.play(moves[0]);
  ASSERT_TRUE(server.disputes(moves[0]));

  const std::span pending = std::span(moves).subspan(1);
  must(client.correct(client.hero, server.correction(), pending));
  EXPECT_EQ(client.events().size(), events);
  for (throng_saved_move& move : pending) {
    server.play(move);
    ASSERT_FALSE(server.disputes(move));
  }
  EXPECT_EQ(client.hash(), server.hash());
}

TEST(ACorrection, LeavesOthersAloneAndChangesNothingIfRefused) {
  Peer client;
  const std::vector<std::byte> start = client.correction();
  const throng_character faller = client.spawn({0, 500, 500});
  std::vector<throng_saved_move> moves = some_moves();
  must(client.correct(client.hero, start, moves));
  EXPECT_EQ(client.position(faller), (Vec3d{0, 500, 500}));

  const std::uint64_t before = client.hash();
  EXPECT_TRUE(
      is_refused(client.correct(client.hero, {start.data(), 99}, moves), "snapshot", THRONG_BAD_SNAPSHOT));
  moves[7].move_input[1] = NAN;
  EXPECT_TRUE(is_refused(client.correct(client.hero, start, moves), "moves[7].move_input"));
  moves[0].gait = 4;
  EXPECT_TRUE(is_refused(client.apply_moves({&client.hero, 1}, moves), "moves[0].gait"));
  EXPECT_EQ(client.hash(), before);
}

TEST(ARider, WhoseJumpIsReplayedAfterARestoreStillTakesItsBasesSpeed) {
  Peer peer{Mesh{}};
  throng_body_def def = throng_default_body_def();
  def.moving = true;
  const throng_body raft = peer.add(ground(), def);
  peer.set(THRONG_POSITION, peer.hero, Vec3d{0, 0, kHover});
  peer.run(2);
  const throng_pose pose{{300 * kTick, 0, 0}, {0, 0, 0, 1}};
  must(peer.move_bodies({&raft, 1}, {&pose, 1}));
  peer.run(1);
  World::Bytes bytes;
  must(peer.save(bytes));
  must(peer.restore(std::vector(bytes.begin(), bytes.end())));
  throng_saved_move jump{};
  jump.seconds = kTick;
  jump.jump = 1;
  must(peer.correct(peer.hero, peer.correction(), {&jump, 1}));
  EXPECT_NEAR(peer.velocity(peer.hero).x, 300, 1e-3);
}

TEST(ARider, IsJudgedAndCorrectedRelativeToItsBase) {
  Peer client{Mesh{}};
  Peer server{Mesh{}};
  throng_saved_move move = some_moves()[0];
  // The client's raft is further on, and has turned a quarter.
  for (Peer* peer : {&client, &server}) {
    throng_body_def def = throng_default_body_def();
    def.moving = true;
    const throng_body raft = peer->add(ground(), def);
    peer->set(THRONG_POSITION, peer->hero, Vec3d{100, 0, kHover});
    peer->run(2);

    const throng_pose pose{{500, 0, 40}, {0, 0, std::sqrt(0.5), std::sqrt(0.5)}};
    if (peer == &client) must(peer->move_bodies({&raft, 1}, {&pose, 1}));
    peer->run(2);
  }
  must(client.record_moves({&client.hero, 1}, {&move, 1}));
  EXPECT_NE(move.base.generation, 0U);
  EXPECT_FALSE(server.disputes(move));

  server.set(THRONG_POSITION, server.hero, Vec3d{200, 0, kHover});
  server.run(1);
  must(client.correct(client.hero, server.correction(), {}));
  client.run(1);
  EXPECT_TRUE(is_near(client.position(client.hero), {500, 200, 40 + kHover}, 1e-3));
  EXPECT_NEAR(client.number(THRONG_YAW, client.hero), 90, 1e-3);

  Peer ashore;
  EXPECT_TRUE(
      is_refused(ashore.restore(ashore.hero, server.correction()), "moving body", THRONG_BAD_SNAPSHOT));
}

}  // namespace
}  // namespace throng::test
