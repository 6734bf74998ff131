// How a replay is packed and thinned.
#include "tools/replay/film.h"

#include <gmock/gmock.h>

#include <numeric>

#include "simd/splitmix.h"
#include "tools/replay/crowding.h"

namespace throng::tools {
namespace {

constexpr std::size_t kBudget = 1'000'000;

Film film_of(std::int32_t characters, std::uint64_t ticks) {
  Film film({kBudget, 60, 1, ticks});
  for (std::uint64_t tick = 0; tick <= ticks; ++tick) {
    if (!film.wants_tick(tick) && tick != ticks) continue;
    std::vector<Column> columns(2);
    for (std::int32_t id = 0; id < characters; ++id) {
      if (!film.wants_character(static_cast<std::uint64_t>(id))) continue;
      columns[0].push_back(id);
      columns[1].push_back(-7 * id);
    }
    film.add({tick, PackedFrame::of(columns)});
  }
  return film;
}

std::size_t bytes_in(const Film& film) {
  std::size_t bytes = 0;
  for (const Film::Frame& frame : film.frames()) bytes += frame.packed.bytes.size();
  return bytes;
}

TEST(Film, SamplesAHugeCrowdBeforeItsFirstFrame) {
  constexpr std::uint64_t kCrowd = 1'000'000;
  Film film({kBudget, 60, 1, 10});
  film.expect_crowd_of(120'000);
  EXPECT_EQ(film.share(), 1);
  film.expect_crowd_of(kCrowd);
  std::size_t wanted = 0;
  for (std::uint64_t id = 0; id < kCrowd; ++id) wanted += film.wants_character(id) ? 1U : 0U;
  EXPECT_GT(wanted, 100'000U);
  EXPECT_LE(wanted, 120'000U);
}

TEST(PackedFrame, GivesBackAnyNumbersAndSpendsNoBitsOnAConstant) {
  const std::vector<Column> columns{{INT32_MIN, 0, INT32_MAX}, {-3, 4, 1}, {1 << 24, 5, 0}};
  EXPECT_EQ(PackedFrame::of(columns).unpack(), columns);
  EXPECT_EQ(PackedFrame::of(std::vector<Column>(1, Column(1000, 42))).bytes.size(), 5U);
}

TEST(Film, KeepsEverythingThatFits) {
  const Film film = film_of(100, 600);
  EXPECT_EQ(film.frames().size(), 601U);
  EXPECT_EQ(film.share(), 1);
}

TEST(Film, DropsFramesBeforeCharacters) {
  const Film film = film_of(1000, 601);
  EXPECT_EQ(film.stride(), 2U);
  EXPECT_EQ(film.share(), 1);
  EXPECT_EQ(film.frames().back().tick, 601U);
}

TEST(Film, KeepsTheSameCharactersInEveryFrameOfAHugeCrowd) {
  const Film film = film_of(30'000, 600);
  EXPECT_EQ(film.stride(), 8U);
  EXPECT_THAT(bytes_in(film), testing::AllOf(testing::Le(kBudget), testing::Ge(kBudget / 2)));
  const std::vector<Column> first = film.frames().front().packed.unpack();
  EXPECT_EQ(first, film.frames().back().packed.unpack());
  EXPECT_EQ(first[0].at(63), 63);
  EXPECT_NEAR(static_cast<double>(first[0].size() - 64), film.share() * (30'000 - 64), 5);
}

TEST(Film, StaysInItsBudgetHoweverLongTheRun) {
  const Film film = film_of(300, 1'000'000);
  EXPECT_LE(bytes_in(film), kBudget);
  EXPECT_GT(film.frames().size(), 500U);
}

TEST(Film, KeepsTheFirstWhoArePinnedThroughAnyThinning) {
  constexpr std::int32_t kCrowd = 30'000, kFirstPinned = 20'000;
  Film film({kBudget / 100, 1, 1, 10});
  for (std::uint64_t id = kFirstPinned; id < kCrowd; ++id) film.pin(id);
  Column ids(kCrowd);
  std::iota(ids.begin(), ids.end(), 0);
  film.add({0, PackedFrame::of({&ids, 1})});
  ASSERT_LT(film.share(), 0.1);
  const Column kept = film.frames().front().packed.unpack()[0];
  const auto is_outside_sample = [&](std::int32_t id) {
    return !film.samples(static_cast<std::uint64_t>(id));
  };
  EXPECT_THAT(kept, testing::IsSupersetOf(ids.begin() + kFirstPinned,
                                          ids.begin() + kFirstPinned + Film::kMostPinned));
  EXPECT_LE(std::ranges::count_if(kept, is_outside_sample), Film::kMostPinned);
}

TEST(Crowding, CountsWhatComparingEveryPairCounts) {
  Random random(1);
  std::vector<Vec3d> feet(500);
  for (Vec3d& each : feet)
    each = {random.between(-700, 700), random.between(-700, 700), random.between(0, 400)};
  const Crowding crowding(feet);
  for (const Vec3d& place : feet) {
    const auto is_near = [&](const Vec3d& other) {
      return length(flat(other - place)) < 100 && abs(other.z - place.z) < 120;
    };
    EXPECT_EQ(crowding.around(place), std::count_if(feet.begin(), feet.end(), is_near));
  }
}

}  // namespace
}  // namespace throng::tools
