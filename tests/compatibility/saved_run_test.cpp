// Files that a release's `throng run --save` wrote open whole, and run on.
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/command.h"
#include "tests/support/scenes.h"

namespace throng::test {
namespace {

class AStoredRun : public CommandTest {
 protected:
  using Cells = std::map<std::string, std::string>;  // by column

  void SetUp() override {
    CommandTest::SetUp();
    std::filesystem::copy(THRONG_SOURCE_DIR "/tests/compatibility/0.1.0", path(""));
  }

  // Gives the summary, and leaves the rows in out.csv.
  nlohmann::json resume(const std::string& arguments) {
    const Result result = command("run " + arguments + " --columns all --out out.csv --summary out.json");
    if (result.status != 0) throw std::runtime_error(result.err);
    return nlohmann::json::parse(read("out.json"));
  }

  // The last row of each id.
  [[nodiscard]] std::map<int, Cells> last_rows(const std::string& file) const {
    const std::vector<std::string> all = lines(file);
    std::map<int, Cells> rows;
    for (std::size_t i = 1; i < all.size(); ++i) {
      std::istringstream columns(all[0]);
      std::istringstream cells(all[i]);
      Cells row;
      for (std::string column; std::getline(columns, column, ',');) std::getline(cells, row[column], ',');
      rows[std::stoi(row["id"])] = row;
    }
    return rows;
  }

  // `arguments` end the run at the tick of its save. Later versions may add columns and keys.
  void expect_whole(const std::string& name, const std::string& arguments) {
    const std::map<int, Cells> right_rows = last_rows(name + ".csv");
    const nlohmann::json right_counts = nlohmann::json::parse(read(name + ".summary.json")).flatten();
    const std::string resaving = arguments + " --save again.save --resume ";
    for (const std::string& file : {name + ".save", std::string("again.save")}) {
      SCOPED_TRACE(file);
      const nlohmann::json counts = resume(resaving + file).flatten();
      for (const auto& count : right_counts.items())
        EXPECT_EQ(counts.at(count.key()), count.value()) << count.key();
      const std::map<int, Cells> rows = last_rows("out.csv");
      EXPECT_EQ(rows.size(), right_rows.size());
      for (const auto& [id, right] : right_rows) {
        for (const auto& [column, cell] : right)
          EXPECT_EQ(rows.at(id).at(column), cell) << column << " of " << id;
      }
    }
  }

  static Vec3d feet(const Cells& row) {
    return {std::stod(row.at("x")), std::stod(row.at("y")), std::stod(row.at("z"))};
  }
};

TEST_F(AStoredRun, OfTheParkOpensWholeAndSavesAgain) { expect_whole("park", "park.json --duration 1.5"); }
TEST_F(AStoredRun, OfTheHallOpensWholeAndSavesAgain) { expect_whole("hall", "hall.json --duration 5"); }
TEST_F(AStoredRun, OfTheTownOpensWholeAndSavesAgain) { expect_whole("town", "--count 8 --duration 1"); }

TEST_F(AStoredRun, OfTheParkKeepsItsRidersAndFinishesItsScripts) {
  EXPECT_GT(resume("park.json --resume park.save --every 30")["respawns"], 3);
  const std::map<int, Cells> rows = last_rows("out.csv");
  EXPECT_TRUE(is_near(feet(rows.at(0)), {-1500, 0, 322}, 1)) << "on the lift";
  EXPECT_TRUE(is_near(feet(rows.at(1)), {-173.2, 100, 22}, 1)) << "on the turntable";
  EXPECT_TRUE(is_near(feet(rows.at(2)), {205.7, 1500, 22}, 1)) << "on a body that came late";
  EXPECT_TRUE(is_near(feet(rows.at(3)), {1200, -500, 2}, 5)) << "after a leap";
  EXPECT_TRUE(is_near(feet(rows.at(4)), {900, 600, 2}, 5)) << "after an animation's root motion";
  EXPECT_NEAR(std::stod(rows.at(5).at("right_lift")), 6, 0.5);
  EXPECT_EQ(rows.at(6).at("locomotion"), "not_moving");
  EXPECT_EQ(feet(rows.at(8)).x, 3500) << "it respawns where it began";
}

TEST_F(AStoredRun, OfTheHallEmitsToItsLimitAndEveryoneArrives) {
  const nlohmann::json summary = resume("hall.json --resume hall.save --every 600");
  EXPECT_EQ(summary["characters"], 25);
  EXPECT_EQ(summary["arrived"], 25);
  EXPECT_EQ(summary["lines"][0]["crossings"], 25);
  EXPECT_EQ(summary["lines"][0]["first_time"], 0.95);
}

}  // namespace
}  // namespace throng::test
