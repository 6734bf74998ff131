// The promise of prediction: whoever replays the same input gets the same bits.
#include <map>

#include "tests/gameplay/arena.h"

namespace throng::test {
namespace {

constexpr std::uint32_t kMoves = 150;

// A level and players with random features. Every peer of one seed has the same.
struct Match : Arena {
  Match(Dice dice, bool has_platforms) {
    add(placed(stairs(), dice.between(0, 360), {200, 0, 0}));
    if (dice.chance(0.5)) block({-900, -900, 0}, {-100, 0, 4}, surface({}, 0.1));
    if (dice.chance(0.5)) block({-900, 0, 0}, {0, 900, 8}, surface(flat(dice.within(400))));
    if (dice.chance(0.3)) must(add_volume(volume({0, -900, 0}, {900, -300, 300})));
    if (dice.chance(0.5)) trigger({}, {200, 200, 200});
    if (has_platforms) platform = block({-400, -400, 0}, {400, 400, 20}, moving_body());
    const auto coin = [&] { return dice.chance(0.5) ? 1.0 : 0.0; };
    for (throng_character& player : players) {
      player = spawn(flat(dice.within(300)) + Vec3d{0, 0, 25}, profile_with({{"locomotion", coin()},
                                                                             {"foot_ik", coin()},
                                                                             {"face_movement", coin()},
                                                                             {"jump_hold", 0.2 * coin()},
                                                                             {"jump_count", 1 + coin()},
                                                                             {"air_control", coin()},
                                                                             {"base_half_life", coin()}}));
    }
  }

  void order(throng_character player, const throng_saved_move& move, std::span<const throng_action> actions) {
    for (const throng_action& action : actions) {
      if (action.sequence == move.sequence) must(apply_actions(player, {&action, 1}));
    }
    must(apply_moves({&player, 1}, {&move, 1}));
  }

  std::array<throng_character, 3> players{};
  throng_body platform{};
};

throng_action random_action(Dice& dice, std::uint32_t sequence) {
  static constexpr std::array<throng_curve_key, 2> kEaseOut{{{0, 1}, {1, 0.2F}}};
  constexpr std::array kFields{THRONG_LAUNCH,           THRONG_LAUNCH_SET_BOTH,  THRONG_VELOCITY_CHANGE,
                               THRONG_IMPULSE,          THRONG_ROOT_TRANSLATION, THRONG_ROOT_YAW,
                               THRONG_REQUEST_VELOCITY, THRONG_POSITION};
  throng_action action = throng_default_action();
  action.sequence = sequence;
  action.kind = static_cast<throng_action_kind>(dice.one_of({0, 0, 1, 1, 2, 3, 4}));
  action.field = kFields.at(static_cast<std::size_t>(dice.whole(0, 7)));
  const Vec3d value = dice.within(action.field == THRONG_ROOT_TRANSLATION ? 10 : 300);
  std::ranges::copy(std::array{value.x, value.y, abs(value.z)}, action.value);
  action.seconds = action.motion.duration = static_cast<float>(dice.between(0.1, 0.5));
  action.motion.id = static_cast<std::uint32_t>(dice.whole(0, 2));
  action.motion.kind = static_cast<throng_motion_kind>(dice.whole(0, 3));
  assign(action.motion.velocity, narrow(flat(dice.within(1500))));
  action.motion.strength = action.motion.radius = 500;
  action.motion.additive = dice.chance(0.3);
  action.motion.curve = kEaseOut.data();
  action.motion.curve_keys = dice.chance(0.3) ? 2 : 0;
  return action;
}

struct Play {
  explicit Play(Dice& dice) {
    throng_saved_move move{};
    for (move.sequence = 0; move.sequence < kMoves; ++move.sequence) {
      move.seconds = dice.one_of({1.0 / 144, 1.0 / 60, 1.0 / 60, 0.08});
      if (dice.chance(0.1)) assign(move.move_input, narrow(dice.within(1)));
      if (dice.chance(0.1)) move.jump ^= 1;
      if (dice.chance(0.02)) move.crouch ^= 1;
      if (dice.chance(0.05)) move.gait = static_cast<std::uint8_t>(dice.whole(0, 3));
      move.control_yaw += static_cast<float>(dice.between(-9, 9));
      moves.push_back(move);
      while (dice.chance(0.08)) actions.push_back(random_action(dice, move.sequence));
    }
  }

  std::vector<throng_saved_move> moves;
  std::vector<throng_action> actions;
};

TEST(AClient, HasTheServersBitsWheneverItHasHeardOfEverySurprise) {
  int compared = 0;
  for_each_seed(40, [&](Dice& dice) {
    Match server(dice, false), client(dice, false);
    Play play(dice);
    const throng_character hero = server.players[0];
    std::vector<std::vector<std::byte>> truth;
    std::vector<std::uint32_t> last_surprise{0};
    for (const throng_saved_move& move : play.moves) {
      const throng_action surprise = random_action(dice, move.sequence);
      last_surprise.push_back(dice.chance(0.03) ? move.sequence + 1 : last_surprise.back());
      if (last_surprise.back() == move.sequence + 1) must(server.apply_actions(hero, {&surprise, 1}));
      server.order(hero, move, play.actions);
      for (const throng_character& player : server.players) must(server.step(move.seconds, {&player, 1}));
      truth.push_back(server.saved(hero));
    }

    const double loss = dice.between(0, 0.7);
    const int most_delay = dice.whole(0, 20);
    std::multimap<std::uint32_t, std::uint32_t> arrivals;  // of the verdict on each move, by tick
    std::uint32_t judged = 0;
    for (std::uint32_t now = 0; now < kMoves; ++now) {
      client.order(hero, play.moves[now], play.actions);
      must(client.step(play.moves[now].seconds));
      if (!dice.chance(loss))
        arrivals.emplace(now + static_cast<std::uint32_t>(dice.whole(0, most_delay)), now);
      for (auto [at, end] = arrivals.equal_range(now); at != end; ++at) {
        if (at->second < judged) continue;
        judged = at->second + 1;
        must(client.correct(hero, truth[at->second], std::span(play.moves).subspan(judged, now + 1 - judged),
                            play.actions));
      }
      if (last_surprise[now + 1] > judged) continue;
      ASSERT_EQ(client.saved(hero), truth[now]) << "move " << now;
      ++compared;
    }
  });
  EXPECT_GT(compared, 100);
}

TEST(AServer, GetsOneHashByAWholeStepByListingEveryoneAndBySteppingEachInTurn) {
  for_each_seed(40, [](Dice& dice) {
    std::array<Match, 3> ways{Match(dice, true), Match(dice, true), Match(dice, true)};
    auto& [whole, listed, in_turn] = ways;
    const std::array plays{Play(dice), Play(dice), Play(dice)};
    const Vec3d velocity = flat(dice.within(500)) + Vec3d{0, 0, dice.one_of({0, 40})};
    const double spin = dice.one_of({0, 30});
    double time = 0;
    for (std::uint32_t now = 0; now < kMoves; ++now) {
      const double seconds = plays[0].moves[now].seconds;
      time += now / 40 % 3 == 2 ? 0 : seconds;
      for (Match& match : ways) {
        match.send(match.platform, velocity * time, spin * time);
        for (std::size_t i = 0; i < plays.size(); ++i)
          match.order(match.players.at(i), plays.at(i).moves[now], plays.at(i).actions);
      }
      must(whole.step(seconds));
      must(listed.step(seconds, listed.players));
      for (const throng_character& player : in_turn.players) {
        must(in_turn.step(seconds, {&player, 1}));
        if (dice.chance(0.05)) must(in_turn.restore(in_turn.saved()));
      }
      ASSERT_EQ(listed.hash(), whole.hash()) << "move " << now;
      ASSERT_EQ(in_turn.hash(), whole.hash()) << "move " << now;
    }
  });
}

TEST(Emitters, AdvanceWhenEveryoneIsListedAndOnlyThen) {
  Arena arena;
  const std::array two{arena.spawn(), arena.spawn()};
  const Vec3d door{500, 0, kHover};
  throng_emitter_def def = throng_default_emitter_def();
  def.profile = {1};
  def.places = for_all(door);
  def.place_count = 1;
  throng_emitter emitter{};
  must(arena.add_emitter(def, emitter));
  must(arena.step(kTick, {two.data(), 1}));
  EXPECT_TRUE(arena.events().empty());
  must(arena.step(kTick, two));
  EXPECT_THAT(arena.events(),
              testing::ElementsAre(testing::Field(&throng_event::kind, THRONG_EVENT_EMITTED)));
}

TEST(Actions, ChangeNothingIfOneIsRefused) {
  Arena arena;
  const throng_character hero = arena.spawn();
  std::array actions{throng_default_action(), throng_default_action(), throng_default_action()};
  actions[0].field = THRONG_DESTINATION;
  actions[1].kind = THRONG_ACTION_START_MOTION;
  actions[2].value[1] = NAN;
  const std::uint64_t before = arena.hash();
  std::array<throng_saved_move, 2> moves{};
  EXPECT_TRUE(is_refused(arena.apply_actions(hero, actions), "actions[2]: values[0] is nan"));
  EXPECT_TRUE(is_refused(arena.correct(hero, arena.saved(hero), moves, actions), "more than one move"));
  moves[0].sequence = 9;
  EXPECT_TRUE(is_refused(arena.correct(hero, arena.saved(hero), moves, actions), "actions[2]"));
  EXPECT_EQ(arena.hash(), before);
}

}  // namespace
}  // namespace throng::test
