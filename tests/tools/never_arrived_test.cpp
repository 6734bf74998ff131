// Who never arrived, where and why.
#include "tests/tools/journeys.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/simulation/saved_run.h"

namespace throng::test {
namespace {

using testing::HasSubstr;
using NeverArrived = JourneyTest;

TEST_F(NeverArrived, AreListedWithTheirPlacesAndTheEnginesCausesFirst) {
  const nlohmann::json summary = play(4, kBanks, R"("characters": [
      {"position": [-800, -250, 2], "goals": [{"point": [-100, -250, 0]}], "start_delay": 9},
      {"position": [-800, -150, 2], "goals": [{"box": [[-100, -200, -5], [0, -100, 50]]}], "speed": 10},
      {"position": [-800, -50, 2], "goals": [{"point": [-500, -50, 0]}]},
      {"position": [800, 250, 2]},
      {"position": [-800, 100, 2], "goals": [{"point": [600, 100, 0]}]},
      {"position": [-800, 250, 2], "goals": [{"point": [-400, 250, 900]}]}])");
  EXPECT_EQ(summary["arrived"], 1);
  EXPECT_EQ(summary["unreachable"], 2);
  EXPECT_EQ(summary["never_arrived"], 4);
  EXPECT_EQ(summary["never_arrived_unlisted"], 0);
  std::vector<std::pair<int, std::string>> causes;
  for (const nlohmann::json& entry : summary["never_arrived_list"]) {
    causes.emplace_back(entry["id"], entry["cause"]);
    const Vec3d feet{entry["position"][0], entry["position"][1], entry["position"][2]};
    EXPECT_LT(length(feet - track(entry["id"]).back()), 1e-3);
  }
  EXPECT_THAT(causes, testing::ElementsAre(testing::Pair(4, "no way leads to its goal"),
                                           testing::Pair(5, "no ground at its goal"),
                                           testing::Pair(1, "still on its way"),
                                           testing::Pair(0, "not yet set off")));
  EXPECT_THAT(closing_text, HasSubstr("4 never arrived"));
  EXPECT_THAT(closing_text, HasSubstr("not yet set off: id 0 at [-800, -250, 2]\n"));
  expect_same_in_legs({"2"});
}

TEST_F(NeverArrived, AreAllCountedButOnlyAThousandAreListed) {
  const nlohmann::json summary = play(0.1, kField, R"("profiles": {"default": {"collide_characters": false}},
      "crowds": [{"count": 1200, "goals": [{"point": [0, 0, 0]}], "start_delay": 5}])");
  EXPECT_EQ(summary["never_arrived"], 1200);
  EXPECT_EQ(summary["never_arrived_by_cause"], nlohmann::json({{"not yet set off", 1200}}));
  EXPECT_EQ(summary["never_arrived_list"].size(), 1000U);
  EXPECT_EQ(summary["never_arrived_unlisted"], 200);
  EXPECT_THAT(closing_text, HasSubstr(" and 1,197 more\n"));
}

TEST_F(NeverArrived, IncludeNewcomersWhoTakeOverALeaversHandle) {
  const nlohmann::json summary = play(6, kField, R"("sources": [{"rate": 2,
      "spawn": {"box": [[-900, -300, -5], [-800, 300, 5]]}, "goals": [{"box": [[0, -900, -5], [99, 900, 50]]}], "on_arrival": "leave"}])");
  EXPECT_GT(summary["arrived"], 5);
  EXPECT_GT(summary["never_arrived"], 1);
  EXPECT_EQ(summary["arrived"].get<int>() + summary["never_arrived"].get<int>(), summary["characters"]);
  EXPECT_EQ(summary["never_arrived_list"].back()["id"], summary["characters"].get<int>() - 1);
}

TEST_F(NeverArrived, AreThoseWithNoWayRoundAShutGate) {
  const auto with_gate_to = [&](const std::string& end) {
    return play(6, kField,
                R"("characters": [{"position": [-500, 0, 2], "goals": [{"point": [500, 0, 0]}]}],
        "gates": [{"rate": 0, "line": [[-200, -1100, 0], )" +
                    end + "]}]");
  };
  EXPECT_EQ(with_gate_to("[100, 500, 0]")["arrived"], 1);
  EXPECT_EQ(with_gate_to("[200, 1100, 0]")["never_arrived_by_cause"],
            nlohmann::json({{"no way leads to its goal", 1}}));
}

TEST_F(NeverArrived, AreNotMentionedIfThereAreNone) {
  EXPECT_FALSE(play(1, kField, R"("characters": [{}])").contains("never_arrived"));
  const nlohmann::json summary = play(2, kField, R"("characters": [{"goals": [{"point": [300, 0, 0]}]}])");
  EXPECT_EQ(summary["never_arrived"], 0);
  EXPECT_EQ(summary["never_arrived_list"], nlohmann::json::array());
  EXPECT_THAT(closing_text, testing::Not(HasSubstr("never")));
}

// Its file has only the number of arrivals.
TEST_F(NeverArrived, AreKnownAfterASaveOfTheFirstRelease) {
  std::filesystem::copy(THRONG_SOURCE_DIR "/tests/compatibility/0.1.0", path(""));
  std::filesystem::copy(path("hall.json"), path("s.json"));
  const nlohmann::json summary = outcome("--resume hall.save --duration 5");
  EXPECT_EQ(summary["arrived"], 3);
  EXPECT_EQ(summary["never_arrived"], 18);
  EXPECT_EQ(summary["never_arrived_list"][0]["id"], 0);
}

std::vector<std::byte> world_of(tools::SavedRunFile& saved) {
  std::vector<std::byte> world(saved.world_size());
  saved.read_world(0, world);
  return world;
}

// Of a run with no lines or areas.
std::string in_version_one(tools::SavedRunFile& saved) {
  const auto bytes_of = [](const auto&... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
  };
  const auto list_of = [&](const auto& values) {
    std::string bytes = bytes_of(std::uint64_t{values.size()});
    for (const auto& value : values) bytes += bytes_of(value);
    return bytes;
  };
  const tools::SavedRun& run = saved.run();
  std::vector<throng_character> characters;
  std::vector<std::uint32_t> ids;
  std::vector<Vec3d> places(run.entered);
  saved.for_each_member([&](const tools::Member& member) {
    places[member.id] = member.has_left() ? member.person.start : member.spawn_place;
    if (member.has_left()) return;
    characters.push_back(member.character);
    ids.push_back(member.id);
  });
  std::string body = bytes_of(std::uint64_t{run.scenario.size()});
  for (const auto& [key, digest] : run.scenario) body += list_of(key) + bytes_of(digest);
  const tools::Measures& measures = run.measures;
  body += bytes_of(run.ticks, measures.respawns, measures.arrivals, measures.unreachable,
                   measures.last_arrival_time) +
          list_of(measures.lines) + list_of(measures.areas) + list_of(characters) + list_of(ids) +
          list_of(places) + list_of(world_of(saved));
  return "THRONG RUN\r\n" +
         bytes_of(std::uint32_t{1}, std::uint64_t{body.size()}, tools::saved_run_digest(body)) + body;
}

TEST_F(NeverArrived, AreInferredAmongLoneTravellersFromAFileOfVersionOne) {
  const nlohmann::json whole = play(3, kField, R"("characters": [
      {"position": [-900, -500, 2], "goals": [{"point": [900, -500, 0]}], "speed": 100},
      {"position": [-900, 0, 2], "goals": [{"point": [-500, 0, 0]}]},
      {"position": [-900, 400, 2], "goals": [{"point": [-500, 400, 0], "reach": 50}]},
      {"position": [-900, 800, 2], "goals": [{"point": [-500, 800, 0]}], "on_arrival": "leave"}])");
  EXPECT_EQ(whole["arrived"], 3);
  outcome("--duration 2 --save s.snap");
  const tools::Scenario scenario = tools::read_scenario(path("s.json"));
  tools::SavedRunFile saved(path("s.snap"), scenario);
  write("old.snap", in_version_one(saved));
  nlohmann::json without_exits = whole;
  without_exits.erase("exits");
  EXPECT_EQ(outcome("--resume old.snap"), without_exits);

  jobs::Peers nobody_else;
  jobs::Bytes members;
  saved.for_each_member([&](tools::Member member) {
    member.id += 4;
    saved.run().member_format().append(member, members);
  });
  std::string bytes;
  write_saved_run(saved.run(), members, world_of(saved), nobody_else,
                  [&](std::string_view more) { bytes += more; });
  write("bad.snap", bytes);
  EXPECT_TRUE(refuses("run s.json --resume bad.snap", "bad.snap: is malformed"));
}

}  // namespace
}  // namespace throng::test
