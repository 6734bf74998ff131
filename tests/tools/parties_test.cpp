// `party_size` and `party`.
#include <set>

#include "tests/tools/tables.h"

namespace throng::test {
namespace {

class PartiesInAScenario : public TableTest {
 protected:
  // Of a crowd with these keys, by number.
  std::map<std::string, std::vector<Row>> parties(const std::string& level, const std::string& keys,
                                                  double duration = 0) {
    write("s.json", scene(duration, level, kPedestrians + std::string(R"("crowds": [{)") + keys + "}]"));
    std::map<std::string, std::vector<Row>> found;
    for (const Row& row : people()) found[row.at("party")].push_back(row);
    return found;
  }

  static Vec3d start_of(const Row& row) {
    return {row.number("start_x_cm"), row.number("start_y_cm"), row.number("start_z_cm")};
  }

  // The farthest that a member is from the nearest of those before it.
  static double widest_gap(const std::vector<Row>& party) {
    double widest = 0;
    for (std::size_t i = 1; i < party.size(); ++i) {
      double nearest = HUGE_VAL;
      for (std::size_t k = 0; k < i; ++k)
        nearest = min(nearest, length(start_of(party[i]) - start_of(party[k])));
      widest = max(widest, nearest);
    }
    return widest;
  }
};

TEST_F(PartiesInAScenario, StartSideBySideAndSetOffTogether) {
  const auto found = parties(kField, R"("count": 61, "party_size": {"min": 2, "max": 4},
    "start_delay": {"min": 0, "max": 3}, "goals": [{"box": [[990, -1000, -9], [1000, 1000, 9]]}])",
                             3.1);
  std::set<std::size_t> sizes;
  std::set<std::string> times;
  for (const auto& [number, party] : found) {
    if (number.empty()) continue;
    sizes.insert(party.size());
    times.insert(party[0].at("set_off_s"));
    EXPECT_NEAR(widest_gap(party), 57, 0.2);
    for (const Row& member : party) EXPECT_EQ(member.at("set_off_s"), party[0].at("set_off_s"));
  }
  EXPECT_EQ(sizes, (std::set<std::size_t>{2, 3, 4}));
  EXPECT_GT(times.size(), found.size() / 2);
}

TEST_F(PartiesInAScenario, AreNeverSplitByAWallOrAStorey) {
  const auto found = parties(R"~({"plan": ["POLYGON ((0 0, 1.5 0, 1.5 30, 0 30, 0 0))",
    "POLYGON ((1.51 0, 3 0, 3 30, 1.51 30, 1.51 0))"], "elevation": [0, 300]})~",
                             R"("count": 120, "party_size": 4)");
  EXPECT_EQ(found.size(), 30);
  for (const auto& [number, party] : found) {
    EXPECT_LT(widest_gap(party), 61);
    for (const Row& member : party) EXPECT_EQ(start_of(member).x < 150, start_of(party[0]).x < 150) << number;
  }
}

TEST_F(PartiesInAScenario, FitInTheirBoxAtFiveToASquareMetre) {
  const auto found =
      parties(kField, R"("count": 320, "party_size": 5, "spawn": {"box": [[0, 0, -9], [800, 800, 9]]})");
  std::vector<Vec3d> places;
  for (const auto& [number, party] : found) {
    EXPECT_EQ(party.size(), 5);
    EXPECT_LT(widest_gap(party), 50);
    for (const Row& member : party) places.push_back(start_of(member));
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    EXPECT_EQ(flat(places[i]), min(max(flat(places[i]), Vec3d{}), Vec3d{800, 800, 0}));
    for (std::size_t k = 0; k < i; ++k) ASSERT_GT(length(places[i] - places[k]), 39.8);
  }
}

TEST_F(PartiesInAScenario, OfCharactersAndOfEachCrowdHaveNumbersOfTheirOwn) {
  const std::string journey = R"("start_delay": {"min": 0, "max": 1}, "goals": [{"point": [900, 0, 0]}]})";
  write("s.json", scene(1.1, kField,
                        R"("characters": [{"party": "Lee", )" + journey + R"(, {"party": "Roy", )" + journey +
                            R"(, {"party": "Lee", )" + journey + R"(, {}],
    "crowds": [{"count": 3, "party_size": 2}, {"count": 2, "party_size": 2}])"));
  const std::vector<Row> rows = people();
  std::string numbers;
  for (const Row& row : rows) numbers += row.at("party") + ',';
  EXPECT_EQ(numbers, "1,2,1,,3,3,,4,4,");
  EXPECT_EQ(rows[0].at("set_off_s"), rows[2].at("set_off_s"));
  EXPECT_NE(rows[0].at("set_off_s"), rows[1].at("set_off_s"));
  expect_same_in_legs({"0.5"});
}

TEST_F(PartiesInAScenario, SlipsAreRefused) {
  EXPECT_TRUE(refuses_members(R"("crowds": [{"count": 9, "party_size": 0}])", "must be from 1 to 100"));
  EXPECT_TRUE(refuses_members(R"("crowds": [{"count": 9, "party_size": 2.5}])", "must be a whole number"));
  EXPECT_TRUE(
      refuses_members(R"("crowds": [{"count": 9, "party_size": {"min": 4, "max": 2}}])", "must be from 4"));
  EXPECT_TRUE(refuses_members(
      R"("crowds": [{"count": 9, "party_size": 9, "spawn": {"box": [[0, 0, -9], [50, 50, 9]]}}])",
      "a party has no room"));
}

}  // namespace
}  // namespace throng::test
