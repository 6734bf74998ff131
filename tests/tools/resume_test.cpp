// `throng run --save` and `--resume`.
#include <nlohmann/json.hpp>

#include "tests/support/command.h"
#include "tests/support/stage.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/simulation/simulation.h"

namespace throng::test {
namespace {

class Resuming : public CommandTest {
 protected:
  // All but the timings and what ran it.
  nlohmann::json outcome(const std::string& arguments) {
    const Result result = command("run " + arguments + " --summary sum.json");
    EXPECT_EQ(result.status, 0) << result.err;
    nlohmann::json summary = nlohmann::json::parse(read("sum.json"));
    for (const char* key : {"ns_per_character_step", "worst_tick_ms", "threads", "backend"})
      summary.erase(key);
    return summary;
  }
};

std::string walkers(const std::string& wander_seed = "0") {
  return R"({"duration": 1, "level": [{"box": [[-900, -900, -10], [900, 900, 0]]}],
    "crowds": [{"count": 2, "wander": {"seed": )" +
         wander_seed + "}}]}";
}

TEST_F(Resuming, InAnyNumberOfLegsEndsAsAnUnbrokenRunOfTheFairground) {
  const std::string scenario = "'" THRONG_SOURCE_DIR "/examples/fairground.json'";
  const nlohmann::json whole = outcome(scenario);
  outcome(scenario + " --duration 0 --save s.snap");
  for (const char* duration : {"1.25", "3", "3.01", "4.4", "6.7"})
    outcome(scenario + " --resume s.snap --save s.snap --threads 1 --duration " + duration);
  EXPECT_EQ(outcome(scenario + " --resume s.snap --backend scalar"), whole);
}

TEST_F(Resuming, KeepsTheMeasuresAndIdsOfAnEvacuation) {
  write("s.json", R"({"duration": 9, "level": [{"box": [[0, 0, -10], [900, 500, 0]]}],
    "profiles": {"default": {"preset": "pedestrian"}},
    "crowds": [{"count": 20, "spawn": {"box": [[0, 0, -10], [700, 500, 10]]},
                "goals": [{"box": [[800, 0, -10], [900, 500, 100]]}], "on_arrival": "leave"}],
    "measures": [{"name": "gate", "line": [[600, 0, 0], [600, 500, 0]]},
                 {"name": "hall", "area": [[0, 0, -10], [700, 500, 100]]}]})");
  const nlohmann::json whole = outcome("s.json --out whole.csv");
  const nlohmann::json half = outcome("s.json --duration 4 --save s.snap");
  EXPECT_GT(half["arrived"], 0);
  EXPECT_LT(half["arrived"], whole["arrived"]);
  EXPECT_EQ(outcome("s.json --resume s.snap --out rest.csv"), whole);
  const std::string rows = read("whole.csv");
  EXPECT_EQ(read("rest.csv"), rows.substr(0, rows.find('\n')) + rows.substr(rows.find("\n240,")));
}

TEST_F(Resuming, KeepsItsOwnPlacesWhereTheSpawnerWouldNowFindOthersOrNone) {
  tools::Scenario scenario = tools::read_scenario(write("s.json", walkers()));
  tools::Simulation first(scenario, one_thread());
  std::string bytes;
  first.save([&](std::string_view more) { bytes += more; });
  const std::string file = write("s.snap", bytes);
  scenario.groups[0].spawn_seed = 1;
  EXPECT_EQ(tools::Simulation(scenario, one_thread(), file).spawn_places(), first.spawn_places());
  scenario.groups[0].spawn_box = {{0, 0, 500}, {1, 1, 501}};
  EXPECT_EQ(tools::Simulation(scenario, one_thread(), file).spawn_places(), first.spawn_places());
}

TEST_F(Resuming, RefusesADamagedSnapshotAndTouchesNoFile) {
  write("s.json", walkers());
  ASSERT_EQ(command("run s.json --duration 0.5 --save s.snap").status, 0);
  const std::string good = read("s.snap");
  write("t.csv", "earlier");
  const auto refuses_bytes = [&](const std::string& bytes, const std::string& words) {
    write("bad.snap", bytes);
    return refuses("run s.json --resume bad.snap --save s.snap --out t.csv", "bad.snap: " + words);
  };
  for (const std::size_t at : {std::size_t{24}, std::size_t{40}, good.size() / 2, good.size() - 1}) {
    std::string damaged = good;
    damaged[at] ^= 1;
    EXPECT_TRUE(refuses_bytes(damaged, "is damaged")) << at;
    EXPECT_TRUE(refuses_bytes(good.substr(0, at), "is cut short")) << at;
  }
  EXPECT_TRUE(refuses_bytes(good + "\n", "is damaged"));
  EXPECT_TRUE(refuses_bytes(walkers(), "is not a file that throng run --save wrote"));
  EXPECT_TRUE(refuses_bytes(std::string(good).replace(12, 1, "\5"), "has format version 5"));
  EXPECT_EQ(read("s.snap"), good);
  EXPECT_EQ(read("t.csv"), "earlier");
}

TEST_F(Resuming, RefusesTheSnapshotOfAnotherRunAndSaysWhatDiffers) {
  write("s.json", walkers());
  ASSERT_EQ(command("run s.json --save s.snap").status, 0);
  write("same.json", "// With a comment.\n" + walkers());
  EXPECT_EQ(command("run same.json --resume s.snap").status, 0);
  write("other.json", walkers("1"));
  EXPECT_TRUE(refuses("run other.json --resume s.snap", R"(differs in "crowds")"));
  EXPECT_TRUE(refuses("run s.json --resume s.snap --duration 0.5", "was saved at 1 s"));
  EXPECT_TRUE(refuses("run s.json --resume none.snap", "none.snap"));
  EXPECT_TRUE(refuses("run s.json --save s.json", "would overwrite"));
  EXPECT_TRUE(refuses("run s.json --save ''", "needs a file name"));
  EXPECT_TRUE(refuses("run s.json --save no/folder/s.snap", "cannot be written"));

  write("placed.json", R"({"duration": 0.1, "level": [{"box": [[-900, -900, -10], [900, 900, 0]]}],
    "crowds": [{"count": 3}, {"count": 2, "spawn": {"file": "places.txt"}}]})");
  write("places.txt", "0 0 0\n2 0 0\n");
  ASSERT_EQ(command("run placed.json --save p.snap").status, 0);
  write("places.txt", "0 0 0\n3 0 0\n");
  EXPECT_TRUE(refuses("run placed.json --resume p.snap", "other spawn places"));

  write("floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
  ASSERT_EQ(command("run floor.obj --count 3 --duration 0.1 --save m.snap").status, 0);
  EXPECT_TRUE(refuses("run floor.obj --count 2 --resume m.snap", "another count"));
  EXPECT_TRUE(refuses("run floor.obj --count 4 --resume m.snap", "another count"));
  write("floor.obj", "v 0 0 0\nv 0 0 9\nv 8 0 0\nf 1 2 3\n");
  EXPECT_TRUE(refuses("run floor.obj --count 3 --resume m.snap", "another level"));
}

}  // namespace
}  // namespace throng::test
