// Gates in snapshots, in steps of some and in corrections, and what their calls refuse.
#include <memory>

#include "jobs/own_threads.h"
#include "tests/navigation/gateway.h"
#include "tools/simulation/backends.h"

namespace throng::test {
namespace {

// Three blocks, of which one rests beside the gates and two queue at them from both sides.
std::unique_ptr<Gateway> station(const throng_world_def& def, const throng_profile_def& walker) {
  auto way = std::make_unique<Gateway>(ground(5000), Setting{.yaw = 20}, walker, def);
  way->tick = 0.05;
  for (int i = -3; i < 3; ++i) way->gate({0, 800.0 * i, 0}, {0, 800.0 * i + 800, 0}, 4 + i);
  Points idle;
  for (int i = 0; i < 256; ++i) idle.push_back({-1 - 80.0 * (i % 16), 2000 + 5.0 * (i - i % 16), 0});
  way->enter_all(idle);
  way->follow(way->enter_ranks(40, 6, -100), way->route_to({way->point({3000, 0, 0})}));
  way->follow(way->enter_ranks(20, 2, 300), way->route_to({way->point({-3000, 0, 0})}));
  return way;
}

TEST(GatedBits, AreTheSameOnEveryBackendAndAnyThreadsAndAcrossSnapshots) {
  const auto limit = jobs::allow_threads(3);
  for (const throng_profile_def& walker : {pedestrian_profile(), profile_with()}) {
    const auto reference = station(tools::world_def_for(THRONG_BACKEND_SCALAR, 1), walker);
    reference->pass_time(4);
    EXPECT_TRUE(is_between(static_cast<double>(reference->crossings.size()), 15, 4 * 14 + 4));
    for (const throng_backend backend : available_backends()) {
      auto way = station(tools::world_def_for(backend, 3), walker);
      for (const int ticks : {23, 1, 30}) {
        way->run(ticks, way->tick);
        const std::vector<std::byte> saved = way->snapshot();
        way = station(tools::world_def_for(backend, 3), walker);
        must(way->restore(saved));
      }
      way->run(26, way->tick);
      EXPECT_EQ(way->hash(), reference->hash()) << tools::backend_name(backend);
    }
  }
}

TEST(AGatesSnapshot, HoldsItsRateAndFitsOnlyTheSameGates) {
  Gateway way;
  const throng_gate gate = way.gate(0);
  way.enter_watched({{-100, 0, 0}});
  const std::vector<std::byte> shut = way.snapshot();
  must(way.set_gate_rate(gate, 5));
  must(way.restore(shut));
  way.press_east(1);
  EXPECT_THAT(way.crossings, testing::IsEmpty());

  Gateway other;
  EXPECT_TRUE(is_refused(other.restore(shut), "other gates", THRONG_BAD_SNAPSHOT));
  other.gate(0, 999);
  EXPECT_TRUE(is_refused(other.restore(shut), "other gates", THRONG_BAD_SNAPSHOT));
}

// Every third character is stepped only in every fourth frame, by four frames' time.
void step_each_alone(Gateway& way, int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    for (std::size_t i = 0; i < way.watched.size(); ++i) {
      const bool is_far = i % 3 == 0;
      if (is_far && frame % 4 != 3) continue;
      way.urge({way.watched[i]}, kEastward);
      must(way.step(way.tick * (is_far ? 4 : 1), {&way.watched[i], 1}));
    }
    way.note_tick();
  }
}

TEST(AGate, KeepsItsRateWhenCharactersAreSteppedOneAtATime) {
  Gateway way(ground(9000));
  way.gate(2);
  way.enter_ranks(10, 2, -100);
  step_each_alone(way, 640);
  EXPECT_EQ(way.crossings.size(), 20U);
  EXPECT_NEAR(way.flow(), 2, 0.04);
}

TEST(ATurn, PassesOnFromOneWhoIsNoLongerStepped) {
  Gateway way;
  way.gate(1);
  const Party parked{way.enter({-0.6, 500, 0})};
  way.urge(parked, kEastward);
  must(way.step(kTick, parked));
  way.enter_ranks(2, 1, -20);
  step_each_alone(way, 100);
  EXPECT_EQ(way.crossings.size(), 2U);
}

TEST(ACorrectionAtAGate, WaitsAndCrossesAsTheMovesFirstDid) {
  Gateway way;
  way.gate(2);
  const throng_character hero = way.enter_watched({{-60, 0, 0}, {-10, 300, 0}, {-200, 600, 0}})[0];
  World::Bytes bytes;
  must(way.save(hero, bytes));
  const std::vector start(bytes.begin(), bytes.end());
  std::vector<throng_saved_move> moves(55);
  for (throng_saved_move& move : moves) {
    move.seconds = kTick;
    move.move_input[0] = 1;
    way.press_east(kTick);
    must(way.record_moves({&hero, 1}, {&move, 1}));
  }
  ASSERT_EQ(way.crossings.size(), 2U);

  std::vector<throng_saved_move> replayed = moves;
  must(way.correct(hero, start, replayed));
  for (std::size_t i = 0; i < moves.size(); ++i)
    EXPECT_EQ(replayed[i].position[0], moves[i].position[0]) << i;
  way.press_east(0.5);
  ASSERT_EQ(way.crossings.size(), 3U);
  EXPECT_NEAR(way.crossings[2] - way.crossings[1], 0.5, 2 * kTick) << "the replay costs no turn";
}

TEST(AGate, IsRefusedWithItsCauseAndChangesNothing) {
  Gateway way;
  const throng_gate gone = way.gate(1);
  must(way.remove_gate(gone));
  const throng_gate gate = way.gate(1);
  const std::vector<std::byte> before = way.snapshot();
  EXPECT_TRUE(is_refused(way.add_gate(way.gate_def({}, {0, 0, 300}, 1)), "distance between from and to"));
  EXPECT_TRUE(is_refused(way.add_gate(way.gate_def({NAN, 0, 0}, {0, 90, 0}, 1)), "from"));
  EXPECT_TRUE(is_refused(way.add_gate(way.gate_def({}, {0, 2e9, 0}, 1)), "to"));
  throng_gate_def def = way.gate_def({}, {0, 90, 0}, 1);
  def.height = 0;
  EXPECT_TRUE(is_refused(way.add_gate(def), "height"));
  for (const double rate : {-1.0, 2e6, double{NAN}}) {
    EXPECT_TRUE(is_refused(way.add_gate(way.gate_def({}, {0, 90, 0}, rate)), "rate"));
    EXPECT_TRUE(is_refused(way.set_gate_rate(gate, rate), "rate"));
  }
  for (const throng_gate stale : {gone, throng_gate{}, throng_gate{3}}) {
    EXPECT_TRUE(is_refused(way.set_gate_rate(stale, 1), "gate", THRONG_STALE_HANDLE));
    EXPECT_TRUE(is_refused(way.remove_gate(stale), "gate", THRONG_STALE_HANDLE));
  }
  EXPECT_EQ(way.snapshot(), before);
}

}  // namespace
}  // namespace throng::test
