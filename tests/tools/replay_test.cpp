// What a replay records of navigation. The viewer's own tests check how it is drawn.
#include <nlohmann/json.hpp>
#include <numeric>

#include "tests/support/command.h"
#include "tools/replay/character_reader.h"
#include "tools/replay/navigation_log.h"
#include "tools/replay/viewer_page.h"
#include "tools/scenario/demo.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/simulation/backends.h"

namespace throng::test {
namespace {

using tools::Column;
using tools::Progress;

// A replay's frames and navigation, without its page.
struct Recorded {
  explicit Recorded(const std::filesystem::path& file)
      : scenario(tools::read_scenario(file)),
        legs(scenario),
        film({30'000'000, scenario.tick_rate, 1, tools::tick_count(scenario)}) {
    tools::Simulation simulation(scenario, tools::world_def_for(THRONG_BACKEND_AUTO, 1));
    for (;; simulation.tick()) {
      last = tools::read_glances(simulation, legs);
      std::vector<std::size_t> rows(last.size());
      std::iota(rows.begin(), rows.end(), 0);
      film.add({simulation.ticks_done(), tools::PackedFrame::of(columns_from(last, rows, scenario, {}))});
      if (simulation.ticks_done() == tools::tick_count(scenario)) break;
    }
    navigation = tools::pack_navigation({scenario, legs, film, {}, {}}, 1, data);
  }

  [[nodiscard]] Column column(const std::string& table, const std::string& name) const {
    const nlohmann::json& entry = navigation[table];
    const tools::PackedFrame packed{entry["rows"], data.substr(entry["at"])};
    for (std::size_t i = 0;; ++i) {
      if (entry["columns"].at(i)["name"] == name) return packed.unpack(i + 1)[i];
    }
  }

  tools::Scenario scenario;
  tools::Legs legs;
  tools::Film film;
  std::vector<tools::Glance> last;
  nlohmann::json navigation;
  std::string data;
};

class ReplayNavigation : public CommandTest {
 protected:
  Recorded record(const std::string& more_level, const std::string& rest) {
    return Recorded(
        write("s.json", R"({"tick_rate": 10, "level": [{"box": [[-900, -900, -10], [900, 900, 0]]})" +
                            more_level + "], " + rest + "}"));
  }
};

TEST_F(ReplayNavigation, ChangesNoBitOfARun) {
  if (tools::viewer_page().empty()) GTEST_SKIP() << "built without Node";
  const std::string examples = THRONG_SOURCE_DIR "/examples/";
  for (const std::string& run :
       {examples + "fairground.json --duration 4.5", examples + "office/office.json --duration 30",
        std::string("--duration 1")}) {
    ASSERT_EQ(command("run " + run + " --save a.snap --summary a.json --out r.html").status, 0);
    ASSERT_EQ(command("run " + run + " --save b.snap --summary b.json").status, 0);
    EXPECT_EQ(nlohmann::json::parse(read("a.json"))["state_hash"],
              nlohmann::json::parse(read("b.json"))["state_hash"]);
    EXPECT_TRUE(read("a.snap") == read("b.snap")) << run;
    EXPECT_TRUE(read("r.html").find(R"("navigation":{)") != std::string::npos) << run;
  }
}

TEST_F(ReplayNavigation, IsLeftOutWhenNobodyNavigates) {
  const Recorded run = record("", R"("duration": 1, "crowds": [{"count": 5, "wander": {}}])");
  EXPECT_TRUE(run.navigation.is_null());
  EXPECT_EQ(run.data.size() + tools::most_navigation_bytes(run.scenario), 0U);
}

TEST_F(ReplayNavigation, KnowsEachCharactersLegAndProgress) {
  const Recorded run = record("", R"("duration": 1, "characters": [
      {"position": [0, 0, 0]},
      {"position": [-800, 200, 0], "goals": [{"point": [800, 200, 0]}]},
      {"position": [0, 400, 0], "waypoints": [{"point": [0, 400, 0], "wait": 9}], "goals": [{"point": [7, 0, 0]}]},
      {"position": [0, 600, 0], "waypoints": [{"point": [8, 0, 0]}], "goals": [{"point": [0, 0, 0]}], "start_delay": 9},
      {"position": [0, -200, 0], "goals": [{"character": 0, "reach": 300}]},
      {"position": [0, -400, 0], "goals": [{"point": [0, -400, 0]}]},
      {"position": [0, -600, 0], "goals": [{"point": [9, 0, 0], "from": 5}]},
      {"position": [0, -800, 0], "goals": [{"point": [0, -800, 900]}]}])");
  std::vector<Progress> progress;
  for (const tools::Glance& glance : run.last) progress.push_back(glance.progress);
  EXPECT_THAT(progress,
              testing::ElementsAre(Progress::kNoGoal, Progress::kOnItsWay, Progress::kAtWaypoint,
                                   Progress::kNotSetOff, Progress::kFollowing, Progress::kArrived,
                                   Progress::kNoExitOpen, tools::progress_for(THRONG_CAUSE_NO_GROUND)));
  for (const auto& [id, x] : std::map<std::size_t, double>{{1, 800}, {2, 7}, {3, 8}, {6, 9}})
    EXPECT_EQ(run.legs[run.last[id].leg].goals().at(0).corner[0], x) << id;
  EXPECT_EQ(run.legs[run.last[4].leg].quarry()->id, 0U);
}

TEST_F(ReplayNavigation, FindsAPathOnceAndAgainWhenADoorCloses) {
  const Recorded run = record("", R"("duration": 2,
      "areas": [{"box": [[400, -300, 0], [450, 300, 200]], "script": [{"at": 1, "closed": true}]}],
      "characters": [{"position": [-800, 0, 0], "goals": [{"point": [800, 0, 0]}]}])");
  EXPECT_EQ(run.column("paths", "frame"), (Column{0, 10}));
  EXPECT_EQ(run.column("paths", "corners")[0], 2);
  EXPECT_GT(run.column("paths", "corners")[1], 2);
  EXPECT_EQ(run.navigation["meshes"].size(), 1U);
}

TEST_F(ReplayNavigation, LeadsToTheGoalThatIsNearestByPath) {
  const Recorded run =
      record(R"(, {"box": [[100, -800, 0], [120, 800, 300]]})", R"("duration": 0, "characters": [
      {"goals": [{"point": [200, 0, 0]}, {"box": [[-900, -900, -10], [-700, 900, 50]]}]}])");
  EXPECT_EQ(run.column("paths", "goal"), Column{1});
  EXPECT_NEAR(run.column("corners", "x").back(), -700, 15);
  EXPECT_NEAR(run.column("corners", "y").back(), 0, 15);
}

TEST_F(ReplayNavigation, StaysWithinItsBytesForAHugeCrowd) {
  const Recorded run = record("", R"("duration": 0, "profiles": {"default": {"collide_characters": false}},
      "crowds": [{"count": 60000, "goals": [{"point": [0, 0, 0]}]}])");
  EXPECT_THAT(run.column("paths", "id").size(), testing::AllOf(testing::Gt(10'000U), testing::Lt(60'000U)));
  EXPECT_LE(run.data.size(), tools::most_navigation_bytes(run.scenario));
}

TEST_F(ReplayNavigation, HasPathsButNoMeshInAVastLevel) {
  // The first has too many tiles for a replay, and the second too many to bake at all.
  for (const char* ground : {R"(, {"box": [[-2e5, -2e5, -50], [2e5, 2e5, -40]]})",
                             R"(, {"box": [[-1e6, -1e6, -50], [1e6, 1e6, -40]]})"}) {
    const Recorded run =
        record(ground, R"("duration": 0, "characters": [{"goals": [{"point": [500, 0, 0]}]}])");
    EXPECT_TRUE(run.navigation["meshes"].at(0)["mesh"].is_null());
    EXPECT_EQ(run.column("paths", "arrives"), Column{1});
  }
}

TEST_F(ReplayNavigation, OfTheDemoHasACrewThatCannotArriveAtFirst) {
  const tools::Scenario demo = tools::festival_demo();
  tools::Simulation simulation(demo, tools::world_def_for(THRONG_BACKEND_AUTO, 1));
  while (simulation.time() < 2) simulation.tick();
  const tools::Legs legs(demo);
  std::map<std::string, std::size_t> troubled;
  for (const tools::Glance& glance : tools::read_glances(simulation, legs)) {
    if (is_trouble(glance.progress)) ++troubled[legs[glance.leg].group->name];
  }
  EXPECT_THAT(troubled, testing::ElementsAre(testing::Pair("crew", 12U)));
}

}  // namespace
}  // namespace throng::test
