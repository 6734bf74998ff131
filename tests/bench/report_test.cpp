#include <gmock/gmock.h>

#include <numeric>

#include "bench/report/chart.h"
#include "bench/report/markdown.h"
#include "bench/report/page.h"
#include "bench/report/statistics.h"
#include "bench/report/subject.h"
#include "bench/report/targets.h"
#include "tools/messages.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"
#include "tools/simulation/simulation.h"

namespace throng::bench {
namespace {

using testing::HasSubstr;
using testing::Not;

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
  for (const Chart::Kind kind : {Chart::Kind::kBars, Chart::Kind::kLine}) {
    const std::string svg = svg_of({kind, "a & b", {{"<script>", 1}}});
    EXPECT_THAT(svg, testing::AllOf(HasSubstr(">a &amp; b<"), HasSubstr(">&lt;script&gt;<")));
  }
}

TEST(Chart, BarsAreToScaleFromZero) {
  const std::string svg = svg_of({Chart::Kind::kBars, "", {{"a", 5}, {"b", 10}}});
  EXPECT_THAT(svg, testing::AllOf(HasSubstr(R"(width="175")"), HasSubstr(R"(width="350")")));
}

TEST(Page, RewritesOneRegionAndLeavesTheRest) {
  const std::string other = "\nprose\n<!-- begin ab -->\nkept\n<!-- end ab -->\n";
  Page page("top\n<!-- begin a -->\nold\n<!-- end a -->" + other, "page");
  for (int time = 0; time < 2; ++time) {
    page.rewrite("a", "new\n");
    EXPECT_EQ(page.text(), "top\n<!-- begin a -->\n\nnew\n\n<!-- end a -->" + other);
  }
}

TEST(Page, RefusesMarkersThatAreMissingRepeatedOrOutOfOrder) {
  const auto rewriting = [](const char* text) { return [=] { Page(text, "page").rewrite("a", "\n"); }; };
  EXPECT_THAT(rewriting("<!-- begin a -->"), is_refused_for("page: lacks the marker <!-- end a -->"));
  EXPECT_THAT(rewriting("<!-- begin a --><!-- end a --><!-- begin a -->"), is_refused_for("repeats"));
  EXPECT_THAT(rewriting("<!-- end a --><!-- begin a -->"), is_refused_for("next comment"));
  EXPECT_THAT(rewriting("<!-- begin a --><!-- begin b --><!-- end a -->"), is_refused_for("next comment"));
}

TEST(Targets, AFigureIsJudgedByItsSideOfTheBound) {
  const auto judged = [](Target target, double value, bool is_trial = false) {
    return targets_table({{target, {value, "here"}}}, "", "", is_trial);
  };
  EXPECT_THAT(judged(Target::kTwoThreads, 1.8), HasSubstr("| 1.80× | here | Met |"));
  EXPECT_THAT(judged(Target::kTwoThreads, 1.79), HasSubstr("| here | **Missed** |"));
  EXPECT_THAT(judged(Target::kWalkerBytes, 400), HasSubstr("| here | Met |"));
  EXPECT_THAT(judged(Target::kWalkerBytes, 401), HasSubstr("| here | **Missed** |"));
  EXPECT_THAT(judged(Target::kSerialShare, 1), HasSubstr("| here | **Missed** |"));
  EXPECT_THAT(judged(Target::kWalkerBytes, 1, true), HasSubstr("| here | Trial only |"));
}

TEST(Targets, APartReplacesItsOwnRowsAndNoOthers) {
  const std::string old = targets_table({{Target::kTwoThreads, {2, "before"}}}, "threads", "", false);
  EXPECT_EQ(targets_table({}, "memory", old, false), old);
  EXPECT_THAT(targets_table({}, "threads", old, false), Not(HasSubstr("before")));
}

TEST(Subject, SmallerCrowdsAreTheFirstOfLargerOnes) {
  Subject subject = generated_subject("town", tools::generate_town(1), 20, kWalkSpeed);
  const tools::Scenario few = subject.with(5, 7);
  std::vector<Vec3d> many = subject.with(40, 7).groups[0].places;
  EXPECT_EQ(tools::tick_count(few), 7);
  ASSERT_EQ(many.size(), 40);
  EXPECT_EQ(std::ranges::count(many, many[0]), 1);
  many.resize(5);
  EXPECT_EQ(few.groups[0].places, many);
}

TEST(Subject, AHugeCrowdSharesPlacesEvenly) {
  tools::Scenario scenario = generated_subject("town", tools::generate_town(1), 1, kWalkSpeed).with(1, 1);
  std::vector<Vec3d>& places = scenario.groups[0].places;
  for (places.clear(); places.size() < 100'000;) places.push_back({static_cast<double>(places.size()), 0, 0});
  scenario.groups[0].count = places.size();
  const std::vector<Vec3d> shared = Subject("town", scenario).with(300'000, 1).groups[0].places;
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
