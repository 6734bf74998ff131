// What happens at the borders between ranks changes no output.
#include <regex>

#include "tests/mpi/ranks.h"

namespace throng::test {
namespace {

std::string on_a_field(double seconds, const std::string& rest) {
  return R"({"duration": )" + std::to_string(seconds) +
         R"(, "level": [{"box": [[-5000, -5000, -20], [5000, 5000, 0]]}], )" + rest + "}";
}

double figure_in(const std::string& text, const std::string& pattern) {
  std::smatch match;
  if (!std::regex_search(text, match, std::regex(pattern)))
    throw std::runtime_error("no " + pattern + " in " + text);
  return std::stod(match[1]);
}

TEST_F(Ranks, WriteEveryKindOfFileAsOneProcessDoes) {
  expect_same_on({1, 2, 3, 7}, example("fairground.json") + " --duration 3.5 --every 10 --columns all",
                 {"--out", "tracks.csv", "--out", "tracks.txt", "--out", "replay.html", "--people",
                  "people.csv", "--exits", "exits.csv"});
}

TEST_F(Ranks, MayHoldNobody) {
  write("s.json", on_a_field(3, R"("characters": [
      {"position": [0, 0, 0], "goals": [{"point": [300, 0, 0]}], "on_arrival": "leave"},
      {"position": [0, 300, 0], "goals": [{"character": 0}]}])"));
  expect_same_on({2, 7}, "s.json");
  write("s.json",
        on_a_field(
            2, R"("sources": [{"rate": 20, "from": 0.5, "spawn": {"box": [[0, 0, -9], [300, 300, 9]]}}])"));
  EXPECT_GT(expect_same_on({3}, "s.json").summary["characters"], 5);
}

// Four equal crowds put the corner of the regions at the middle, where all then press together.
TEST_F(Ranks, ShareACrowdOnACornerOfFourRegions) {
  std::string crowds;
  for (const char* box : {"[[-900, -900, -9], [0, 0, 9]]", "[[0, -900, -9], [900, 0, 9]]",
                          "[[-900, 0, -9], [0, 900, 9]]", "[[0, 0, -9], [900, 900, 9]]"})
    crowds += std::string(crowds.empty() ? "" : ", ") +
              R"({"count": 70, "goals": [{"point": [0, 0, 0]}], "spawn": {"box": )" + box + "}}";
  write("s.json", on_a_field(4, R"("crowds": [)" + crowds + "]"));
  const Outcome right = outcome_on(0, "s.json", {"--out", "tracks.csv"});
  const Outcome four = outcome_on(4, "s.json", {"--out", "tracks.csv"});
  expect_same(four, right);
  EXPECT_GE(figure_in(four.text, R"(([\d.]+) messages)"), 2.9) << "each borders on the other three";
}

TEST_F(Ranks, FindWhoeverIsInTheWayOfAFastCharacter) {
  write("s.json", on_a_field(0.5, R"("characters": [
      {"position": [-4000, 0, 0], "script": [{"at": 0.2, "velocity": [400000, 0, 0]}]},
      {"position": [-4000, 300, 0]}, {"position": [1000, 0, 0]}, {"position": [1000, 300, 0]}])"));
  const Outcome right = expect_same_on({2}, "s.json --every 30");
  EXPECT_LT(figure_in(right.files.at("tracks.csv"), R"(\n30,[\d.]+,0,([-\d.]+),)"), 1000)
      << "it never passes the one in its way";
}

TEST_F(Ranks, LetOneWhoSetsOffLateKnowOfItsPartyElsewhere) {
  write("s.json", on_a_field(2, R"("characters": [
      {"position": [-2000, 0, 0], "party": "pair", "goals": [{"point": [4000, 0, 0]}]},
      {"position": [500, 0, 0], "party": "pair", "goals": [{"point": [4000, 0, 0]}], "start_delay": 0.3}])"));
  expect_same_on({2}, "s.json");
}

TEST_F(Ranks, PackACrowdAsTightlyAndScatterAHeap) {
  write("s.json", on_a_field(1, R"("crowds": [
      {"count": 160, "party_size": 2, "goals": [{"point": [2000, 0, 0]}], "spawn": {"box": [[0, 0, -9], [1000, 1000, 9]]}},
      {"count": 300, "script": [{"at": 0.1, "teleport": [-500, 0, 2]}]}])"));
  expect_same_on({3}, "s.json --every 10");
}

TEST_F(Ranks, MoveTheBordersAsTheCrowdGathers) {
  write("s.json", on_a_field(15, R"("tick_rate": 30, "profiles": {"default": {"collide_characters": false}},
      "crowds": [{"count": 2000, "goals": [{"box": [[2000, 2000, -9], [5000, 5000, 99]]}], "speed": 300}])"));
  const Outcome outcome = outcome_on(3, "s.json");
  expect_same(outcome, outcome_on(0, "s.json"));
  EXPECT_GT(figure_in(outcome.text, R"(borders moved (\d+))"), 3);
  EXPECT_LT(figure_in(outcome.text, R"(busiest held ([\d.]+))"), 1.2);
}

TEST_F(Ranks, SpreadSeedsOverTeams) {
  write("s.json", on_a_field(3, R"("crowds": [{"count": 30, "on_arrival": "leave",
      "spawn": {"box": [[0, 0, -9], [900, 900, 9]]}, "goals": [{"box": [[1000, 0, -9], [1200, 900, 99]]}]}])"));
  const Outcome right =
      expect_same_on({2, 7}, "s.json --runs 3 --seed 5 --every 30",
                     {"--out", "tracks.csv", "--people", "people.csv", "--exits", "exits.csv"});
  EXPECT_EQ(right.summary["runs"][2]["seed"], 7);
}

TEST_F(Ranks, ResumeTheFilesOfTheFirstRelease) {
  std::filesystem::copy(THRONG_SOURCE_DIR "/tests/compatibility/0.1.0", path(""));
  expect_same_on({3}, "hall.json --resume hall.save --duration 12 --every 30");
  expect_same_on({2}, "park.json --resume park.save --every 30");
}

}  // namespace
}  // namespace throng::test
