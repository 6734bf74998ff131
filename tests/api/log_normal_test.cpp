// Log-normal draws, and that the other kinds draw what they did in the release.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "simd/powers.h"
#include "tests/support/seeded.h"
#include "tests/support/stage.h"

namespace throng::test {
namespace {

std::vector<double> log_normals(const throng_distribution& from, std::size_t count, std::uint64_t seed = 1) {
  std::vector<double> values(count);
  must(Status::of(throng_sample_as, THRONG_DISTRIBUTION_LOG_NORMAL, &from, seed, count, values.data()));
  return values;
}

// Kolmogorov and Smirnov's statistic, times the root of the count. It exceeds 1.95 once in 1,000.
double misfit(const throng_distribution& from, std::vector<double> values) {
  const double variance = std::log1p(square(from.deviation / from.mean));
  const auto share_above = [&](double value) {
    return std::erfc((std::log(value / from.mean) + variance / 2) / std::sqrt(2 * variance));
  };
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  double worst = 0;
  for (double rank = 0.5; const double value : values) {
    const double share =
        (share_above(from.least) - share_above(value)) / (share_above(from.least) - share_above(from.most));
    worst = max(worst, abs(share - rank / count));
    rank += 1;
  }
  return worst * std::sqrt(count);
}

TEST(ALogNormalSample, HasItsMeanAndDeviation) {
  const std::vector<double> values = log_normals({0, 1e5, 60, 30}, 100'000);
  const double mean = std::reduce(values.begin(), values.end()) / 1e5;
  EXPECT_NEAR(mean, 60, 0.3);
  EXPECT_NEAR(
      std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / 1e5 - square(mean)),
      30, 0.4);
}

TEST(ALogNormalSample, FitsItsCurveHoweverItIsCutOff) {
  for (const throng_distribution& from : std::vector<throng_distribution>{{0, 300, 48.5, 57.8},
                                                                          {50, 70, 60, 600},
                                                                          {60, 1e9, 60, 1e6},
                                                                          {0, 60, 60, 1},
                                                                          {0, 2, 1, 1e-6},
                                                                          {1e-9, 1e100, 1e-9, 1e100}}) {
    const std::vector<double> values = log_normals(from, 10'000);
    EXPECT_LT(misfit(from, values), 1.95) << from.least << " to " << from.most;
    EXPECT_GE(std::ranges::min(values), from.least);
    EXPECT_LE(std::ranges::max(values), from.most);
  }
}

TEST(ALogNormalSample, IsOneValueWhenItHasNoRoomOrNoSpread) {
  EXPECT_THAT(log_normals({5, 5, 5, 3}, 10), testing::Each(5));
  EXPECT_THAT(log_normals({0, 1e100, 1e99, 5e-324}, 10), testing::Each(1e99));
}

TEST(ASample, HasTheSameBitsOnEveryMachineAndInEveryVersion) {
  const throng_distribution from{0, 300, 60, 30};
  std::array<double, 2> normals{};
  must(Status::of(throng_sample, &from, 1U, normals.size(), normals.data()));
  EXPECT_THAT(normals, testing::ElementsAre(86.18887834562592, 61.65843745412941));
  EXPECT_THAT(log_normals(from, 2), testing::ElementsAre(103.32836372311196, 36.41600635914168));
}

TEST(ALogNormalSample, IsRefusedWhereItHasNoMeaning) {
  const auto sample = [](const throng_distribution& from) {
    double value = 0;
    return Status::of(throng_sample_as, THRONG_DISTRIBUTION_LOG_NORMAL, &from, 0U, 1U, &value);
  };
  EXPECT_TRUE(is_refused(sample({-1, 5, 2, 1}), "distribution.least"));
  EXPECT_TRUE(is_refused(sample({0, 5, 0, 1}), "distribution.mean"));
  EXPECT_TRUE(is_refused(sample({0, 5, 2, NAN}), "distribution.deviation"));
}

TEST(AnEmitter, DrawsSpeedsAndDelaysOfTheKindsThatItIsGiven) {
  Stage stage;
  const throng_goal goal{};
  throng_route_def route = throng_default_route_def();
  route.goals = &goal;
  route.goal_count = 1;
  const Vec3d door{500, 0, kHover};
  throng_emitter_def def = throng_default_emitter_def();
  must(stage.add_profile(profile_with(), def.profile));
  must(stage.add_route(route, def.route));
  def.places = for_all(door);
  def.place_count = 1;
  def.walk_speed = def.start_delay = {0, 300, 60, 30};
  def.start_delay_kind = THRONG_DISTRIBUTION_LOG_NORMAL;
  throng_emitter emitter{};
  const std::uint32_t unknown = 2;
  std::memcpy(&def.walk_speed_kind, &unknown, sizeof unknown);
  EXPECT_TRUE(is_refused(stage.add_emitter(def, emitter), "the kind of walk_speed"));

  def.walk_speed_kind = THRONG_DISTRIBUTION_LOG_NORMAL;
  must(stage.add_emitter(def, emitter));
  stage.run(1);
  const throng_character first = stage.events().back().character;
  EXPECT_EQ(stage.number(THRONG_WALK_SPEED, first), static_cast<float>(log_normals(def.walk_speed, 1, 0)[0]));
  EXPECT_EQ(stage.number(THRONG_START_DELAY, first), log_normals(def.start_delay, 1, UINT64_MAX)[0]);
}

TEST(PowersAndLogarithms, AgreeWithTheStandardLibrarys) {
  for_each_seed(2000, [](Dice& dice) {
    const double x = dice.between(-700, 700) * dice.one_of({1, 1e-2, 1e-6});
    EXPECT_NEAR(exponential(x) / std::exp(x), 1, 1e-15 * (1 + abs(x)));
    EXPECT_NEAR(logarithm(std::exp(x)), std::log(std::exp(x)), 1e-15 * abs(x));
  });
}

}  // namespace
}  // namespace throng::test
