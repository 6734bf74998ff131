// Baking ahead, saving and loading a bake, and sharing one.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

Mesh walled_field() { return ground(3000) + wall_with_doors({400}, 90, 20, 3100); }

std::vector<std::byte> whole_bake(const Mesh& level) {
  Course course(level);
  course.bake();
  return course.saved_bake();
}

Points way_across(Course& course) { return course.path({-2500, -900, 0}, {2500, -700, 0}).points; }

TEST(ABake, IsDoneAgainOnlyWhereTheLevelChanges) {
  Course course(ground(6000));
  EXPECT_GE(course.bake(), 16U);
  EXPECT_EQ(course.bake(), 0U);
  course.build(box({400, 400, 0}, {500, 500, 200}));
  EXPECT_THAT(course.bake(), testing::AllOf(testing::Ge(1U), testing::Le(4U)));
}

TEST(ABake, ServesEveryProfileOfItsSize) {
  Course course;
  course.bake();
  must(course.add_profile(profile_with({{"walk_speed", 100}, {"mass", 3}}), course.profile));
  EXPECT_EQ(course.bake(), 0U);
  must(course.add_profile(profile_with({{"radius", 20}}), course.profile));
  EXPECT_GT(course.bake(), 0U);
}

TEST(ABake, ReportsRisingProgressAndCanBeCancelled) {
  using Reports = std::vector<std::pair<std::uint64_t, std::uint64_t>>;
  Course course(walled_field()), unbroken(walled_field());
  const auto cancel = [](void* /*context*/, std::uint64_t /*done*/, std::uint64_t /*total*/) {
    return false;
  };
  EXPECT_EQ(course.bake_navigation(course.profile, cancel).code(), THRONG_CANCELLED);
  EXPECT_EQ(way_across(course), way_across(unbroken));
  Reports reports;
  const auto note = [](void* list, std::uint64_t done, std::uint64_t total) {
    static_cast<Reports*>(list)->emplace_back(done, total);
    return true;
  };
  Course fresh(walled_field());
  must(fresh.bake_navigation(fresh.profile, note, &reports));
  ASSERT_FALSE(reports.empty());
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_EQ(reports.back().first, reports.back().second);
}

TEST(ABake, IsSharedByWorldsThatShareALevelAndOutlastsTheFirst) {
  auto first = std::make_unique<Course>(walled_field());
  throng_world_def def = one_thread();
  def.share_level_with = first->get();
  Course second(Mesh{}, {}, profile_with(), def);
  EXPECT_GT(first->bake(), 0U);
  EXPECT_EQ(second.bake(), 0U);
  const Points way = way_across(second);
  const throng_body plug = first->build(box({-30, 300, 0}, {30, 500, 300}));
  EXPECT_FALSE(second.can_reach({-500, 0, 0}, {500, 0, 0}));
  must(first->remove_body(plug));
  first.reset();
  EXPECT_EQ(way_across(second), way);
}

TEST(ASavedBake, LeavesNothingToBakeForAnySizeThatItHolds) {
  const throng_profile_def slim = profile_with({{"radius", 20}});
  Course baker(walled_field());
  baker.bake();
  const Points way = way_across(baker);
  must(baker.add_profile(slim, baker.profile));
  baker.bake();

  Course course(walled_field());
  must(course.load_bake(baker.saved_bake()));
  EXPECT_EQ(course.bake(), 0U);
  EXPECT_EQ(way_across(course), way);
  must(course.add_profile(slim, course.profile));
  EXPECT_EQ(course.bake(), 0U);
}

TEST(ASavedBake, HoldsOnlyTheTilesThatTripsHaveTouched) {
  Course baker(ground(10000)), course(ground(10000));
  EXPECT_TRUE(baker.journey({}, {500, 0, 0}).arrives());
  must(course.load_bake(baker.saved_bake()));
  const std::uint64_t left = course.bake(), all = Course(ground(10000)).bake();
  EXPECT_LT(left, all);
  EXPECT_GT(left, all / 2);
}

TEST(ASavedBake, HasTheSameBytesWhateverWasBakedFirstOrHasParked) {
  Course course(walled_field());
  course.build_moving(box({-900, -900, 0}, {-700, -700, 200}));
  course.run(60);
  course.path({2500, 2500, 0}, {2500, -2500, 0});
  course.bake();
  EXPECT_TRUE(course.saved_bake() == whole_bake(walled_field()));
}

TEST(ASavedBake, OfAnotherLevelIsRefused) {
  const std::vector<std::byte> bytes = whole_bake(walled_field());
  Course moved(walled_field(), {0, {1, 0, 0}}), grown(walled_field()), empty{Mesh{}};
  Course altered(ground(3000) + wall_with_doors({401}, 90, 20, 3100)), unsteppable{Mesh{}};
  grown.build(box({400, 400, 0}, {500, 500, 200}));
  throng_body_def def = throng_default_body_def();
  def.allows_step_up = false;
  unsteppable.build(walled_field(), def);
  for (Course* course : {&moved, &grown, &empty, &altered, &unsteppable})
    EXPECT_TRUE(is_refused(course->load_bake(bytes), "stale", THRONG_BAD_BAKE));
}

TEST(ASavedBake, ThatIsDamagedOrCutIsRefusedAndLeavesNoTile) {
  const std::vector<std::byte> whole = whole_bake(walled_field());
  Course course(walled_field());
  const auto expect_refusal = [&](const std::vector<std::byte>& bytes) {
    const Status status = course.load_bake(bytes);
    EXPECT_EQ(status.code(), THRONG_BAD_BAKE) << bytes.size() << " bytes: " << status.reason();
    EXPECT_STRNE(status.reason(), "");
  };
  for_each_seed(100, [&](Dice& dice) {
    const auto at = static_cast<std::size_t>(dice.spread(1, static_cast<double>(whole.size())));
    std::vector<std::byte> bytes = whole;
    bytes[dice.chance(0.5) ? at - 1 : whole.size() - at] ^= std::byte{1} << dice.whole(0, 7);
    expect_refusal(bytes);
    bytes = whole;
    bytes.resize(dice.chance(0.5) ? at : whole.size() - at);
    expect_refusal(bytes);
  });
  std::vector<std::byte> longer = whole;
  longer.emplace_back();
  expect_refusal(longer);
  expect_refusal(course.snapshot());
  EXPECT_EQ(course.bake(), Course(walled_field()).bake());
}

}  // namespace
}  // namespace throng::test
