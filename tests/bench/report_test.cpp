#include <gmock/gmock.h>

#include <numeric>

#include "bench/report/chart.h"
#include "bench/report/markdown.h"
#include "bench/report/scenes.h"
#include "bench/report/statistics.h"
#include "tools/messages.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"
#include "tools/simulation/simulation.h"

namespace throng::bench {
namespace {

using testing::HasSubstr;

auto is_refused_for(const std::string& words) {
  return testing::ThrowsMessage<tools::BadInput>(HasSubstr(words));
}

TEST(Statistics, APercentileIsTheNearestRank) {
  std::vector<double> values(600);
  std::iota(values.rbegin(), values.rend(), 1);
  EXPECT_EQ(percentile(values, 0), 1);
  EXPECT_EQ(percentile(values, 50), 300);
  EXPECT_EQ(percentile(values, 99), 594);
  EXPECT_EQ(percentile(values, 100), 600);
  EXPECT_EQ(percentile({3, 1, 2}, 50), 2);
  EXPECT_EQ(percentile({7}, 99), 7);
}

TEST(Statistics, RatiosAverageGeometrically) { EXPECT_DOUBLE_EQ(geometric_mean({2, 8}), 4); }

TEST(Markdown, NamesStayText) {
  EXPECT_EQ(markdown_text("nav_test-run"), "nav_test-run");
  EXPECT_EQ(markdown_text("_a_|*b*`[c](d)"), R"(\_a\_\|\*b\*\`\[c\](d))");
  EXPECT_EQ(markdown_text("<!-- end x -->&"), "&lt;!-- end x --&gt;&amp;");
  EXPECT_EQ(markdown_text("a\nb"), R"(a\\x0ab)");
  EXPECT_EQ(markdown_text("é\xff"), "é\uFFFD");
}

TEST(Markdown, FiguresKeepThreeDigitsOrAllTheirWholeOnes) {
  EXPECT_EQ(figure_text(0), "0");
  EXPECT_EQ(figure_text(0.012345), "0.0123");
  EXPECT_EQ(figure_text(1.5), "1.50");
  EXPECT_EQ(figure_text(9.999), "10.0");
  EXPECT_EQ(figure_text(99.99), "100");
  EXPECT_EQ(figure_text(12345.6), "12,346");
}

TEST(Markdown, ATableAlignsItsFiguresRight) {
  EXPECT_EQ(table({{"a", "b"}, {"", "1"}}), "| a | b |\n|---|--:|\n| | 1 |\n");
}

TEST(Chart, NamesStayText) {
  EXPECT_THAT(bar_chart("a & b", {{"<script>", 1}}),
              testing::AllOf(HasSubstr(">a &amp; b<"), HasSubstr(">&lt;script&gt;<")));
}

TEST(Chart, BarsAreToScaleFromZero) {
  EXPECT_THAT(bar_chart("", {{"a", 5}, {"b", 10}}),
              testing::AllOf(HasSubstr(R"(width="175")"), HasSubstr(R"(width="350")")));
}

TEST(Page, RewritesOneRegionAndLeavesTheRest) {
  const std::string other = "\nprose\n<!-- begin ab -->\nkept\n<!-- end ab -->\n";
  std::string page = "top\n<!-- begin a -->\nold\n<!-- end a -->" + other;
  for (int time = 0; time < 2; ++time) {
    page = with_region(page, "a", "new\n", "page");
    EXPECT_EQ(page, "top\n<!-- begin a -->\n\nnew\n\n<!-- end a -->" + other);
  }
}

TEST(Page, RefusesMarkersThatAreMissingRepeatedOrOutOfOrder) {
  const auto rewriting = [](const char* text) { return [=] { with_region(text, "a", "\n", "page"); }; };
  EXPECT_THAT(rewriting("<!-- begin a -->"), is_refused_for("page: lacks the marker <!-- end a -->"));
  EXPECT_THAT(rewriting("<!-- begin a --><!-- end a --><!-- begin a -->"), is_refused_for("repeats"));
  EXPECT_THAT(rewriting("<!-- end a --><!-- begin a -->"), is_refused_for("next comment"));
  EXPECT_THAT(rewriting("<!-- begin a --><!-- begin b --><!-- end a -->"), is_refused_for("next comment"));
}

TEST(Targets, AFigureIsJudgedByItsSideOfTheBound) {
  const auto judged = [](double value, Target::Side side, bool is_trial = false) {
    return targets_table({{"a", value, side, 2}}, is_trial);
  };
  EXPECT_THAT(judged(2, Target::kAtLeast), HasSubstr("| a | At least 2 | 2.00 | Met |"));
  EXPECT_THAT(judged(1.99, Target::kAtLeast), HasSubstr("| **Missed** |"));
  EXPECT_THAT(judged(2, Target::kAtMost), HasSubstr("| At most 2 | 2.00 | Met |"));
  EXPECT_THAT(judged(2.01, Target::kAtMost), HasSubstr("| **Missed** |"));
  EXPECT_THAT(judged(1.99, Target::kUnder), HasSubstr("| Under 2 | 1.99 | Met |"));
  EXPECT_THAT(judged(2, Target::kUnder), HasSubstr("| **Missed** |"));
  EXPECT_THAT(judged(1, Target::kAtMost, true), HasSubstr("| Trial only |"));
}

TEST(Plaza, HasASquareMetreForEachCharacterAndAllOfThemCollide) {
  for (const char* scene : kPlazaScenes) {
    for (const std::size_t count : {std::size_t{25}, std::size_t{400}}) {
      const tools::Scenario scenario = plaza(scene, count);
      const tools::Bounds floor = scenario.level[0].shape->mesh.bounds();
      EXPECT_EQ((floor.high.x - floor.low.x) * (floor.high.y - floor.low.y), 1e4 * static_cast<double>(count))
          << scene;
      EXPECT_TRUE(scenario.profiles[0].collide_characters) << scene;
      EXPECT_EQ(tools::Simulation(scenario, throng_default_world_def()).characters().size(), count) << scene;
    }
  }
}

TEST(Plaza, KeepsItsRunnersInside) {
  const tools::Scenario scenario = plaza("collide-run", 25);
  tools::Simulation simulation(scenario, throng_default_world_def());
  while (simulation.ticks_done() < tools::tick_count(scenario)) simulation.tick();
  for (const Vec3d& feet : simulation.poses().positions)
    EXPECT_LT(std::max(std::abs(feet.x), std::abs(feet.y)), 250);
}

TEST(Subject, SmallerCrowdsAreTheFirstOfLargerOnes) {
  Subject subject("town", passing_crowd(tools::generate_town(1), 20, kWalkSpeed));
  const tools::Scenario few = subject.with(5);
  std::vector<Vec3d> many = subject.with(40).groups[0].places;
  ASSERT_EQ(many.size(), 40);
  EXPECT_EQ(std::ranges::count(many, many[0]), 1);
  many.resize(5);
  EXPECT_EQ(few.groups[0].places, many);
}

TEST(Subject, AHugeCrowdSharesPlacesEvenly) {
  tools::Scenario scenario = passing_crowd(tools::generate_town(1), 1, kWalkSpeed);
  std::vector<Vec3d>& places = scenario.groups[0].places;
  for (places.clear(); places.size() < 100'000;) places.push_back({static_cast<double>(places.size()), 0, 0});
  scenario.groups[0].count = places.size();
  const std::vector<Vec3d> shared = Subject("town", scenario).with(300'000).groups[0].places;
  EXPECT_EQ(std::ranges::count(shared, places.front()), 3);
  EXPECT_EQ(std::ranges::count(shared, places.back()), 3);
}

TEST(Subject, RefusesWhatThePeersCannotRunAlike) {
  tools::Scenario scenario = tools::wandering_crowd(tools::generate_town(1), 20);
  const auto taking = [&] { return Subject("mine", scenario); };
  EXPECT_THAT(taking, is_refused_for(R"(mine: the report needs a profile with "collide_characters")"));
  scenario.profiles[0].collide_characters = false;
  scenario.level[0].yaw_rate = 1;
  EXPECT_THAT(taking, is_refused_for("stands still"));
  scenario.groups[0].wander_seed.reset();
  EXPECT_THAT(taking, is_refused_for("wander"));
  scenario.groups.clear();
  EXPECT_THAT(taking, is_refused_for("one crowd"));
}

}  // namespace
}  // namespace throng::bench
