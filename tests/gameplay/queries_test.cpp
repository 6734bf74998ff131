// The host's queries among characters.
#include "tests/gameplay/arena.h"

namespace throng::test {
namespace {

using tools::query_between;

TEST(AShot, HitsTheFirstOfAWallAndACharacterButNotItsShooter) {
  Arena arena;
  const throng_character shooter = arena.spawn();
  const throng_character target = arena.spawn({500, 0, kHover}, profile_with({{"layer", 3}}));
  const throng_body behind = arena.block({800, -100, 0}, {820, 100, 300});
  const throng_query ray = query_between({0, 0, 100}, {1000, 0, 100});

  const throng_hit hit = arena.shoot(ray, shooter);
  EXPECT_TRUE(hit.blocking && !hit.start_overlap && is_same(hit.character, target));
  EXPECT_EQ(hit.body.generation, 0U);
  EXPECT_NEAR(hit.distance, 500 - kRadius, 1e-3);
  EXPECT_TRUE(is_near(vector_of(hit.impact_point), {500 - kRadius, 0, 100}, 1e-6));
  EXPECT_EQ(vector_of(hit.normal), (Vec3f{-1, 0, 0}));

  EXPECT_TRUE(is_same(arena.shoot(ray).character, shooter));
  EXPECT_TRUE(arena.shoot(ray).start_overlap);
  EXPECT_EQ(arena.shoot(ray, {}, THRONG_AMONG_BODIES).body.index, behind.index);
  EXPECT_EQ(arena.first_hit(ray).body.index, behind.index);
  EXPECT_NEAR(arena.shoot(query_between({0, 0, 100}, {1000, 0, 100}, 0, 0, 1 << 3), shooter).distance, 800,
              0.01);

  arena.block({200, -100, 0}, {220, 100, 300});
  EXPECT_NEAR(arena.shoot(ray, shooter).distance, 200, 0.01);
  EXPECT_EQ(arena.shoot(ray, shooter).character.generation, 0U);
  EXPECT_TRUE(is_same(arena.shoot(ray, shooter, THRONG_AMONG_CHARACTERS).character, target));
}

TEST(AShot, SeesEachChangeAtOnce) {
  Arena arena;
  const throng_query ray = query_between({-500, 0, 150}, {500, 0, 150});
  const auto hits = [&](throng_character character) {
    return is_same(arena.shoot(ray).character, character);
  };
  EXPECT_FALSE(arena.shoot(ray).blocking);
  const throng_character one = arena.spawn();
  EXPECT_TRUE(hits(one));
  const std::vector<std::byte> standing = arena.saved();
  arena.set(THRONG_CROUCH, one, 1.0);
  arena.run(1);
  EXPECT_FALSE(hits(one));
  must(arena.restore(standing));
  EXPECT_TRUE(hits(one));
  arena.set(THRONG_POSITION, one, Vec3d{0, 300, kHover});
  EXPECT_FALSE(hits(one));
  must(arena.move_characters({&one, 1}, for_all(Vec3d{0, -300, 0}), false));
  EXPECT_TRUE(hits(one));
  must(arena.remove_characters({&one, 1}));
  EXPECT_FALSE(arena.shoot(ray).blocking);
}

TEST(ABlast, ListsEveryBodyAndCharacterInOrderOfDistance) {
  Arena arena;
  const throng_character far = arena.spawn({700, 0, kHover});
  const throng_character near = arena.spawn({300, 0, kHover});
  const throng_body pane = arena.add(wall({500, -100, 0}, {500, 100, 0}));
  const throng_body lift = arena.block({900, -100, 0}, {1200, 100, 300}, moving_body());

  const std::vector<throng_touch> pierced = arena.touched(query_between({0, 0, 100}, {1000, 0, 100}, 10));
  ASSERT_EQ(pierced.size(), 4U);
  EXPECT_TRUE(is_same(pierced[0].character, near) && is_same(pierced[2].character, far));
  EXPECT_EQ(pierced[1].body.index, pane.index);
  EXPECT_EQ(pierced[3].body.index, lift.index);
  EXPECT_NEAR(pierced[0].distance, 300 - kRadius - 10, 0.01);
  EXPECT_NEAR(pierced[1].distance, 490, 0.01);

  EXPECT_EQ(arena.touched(query_between({500, 0, 100}, {500, 0, 100}, 170)).size(), 4U);
  EXPECT_EQ(arena.touched(query_between({500, 0, 100}, {500, 0, 100}, 165)).size(), 2U);
  EXPECT_EQ(arena.touched(query_between({500, 0, 100}, {500, 0, 100}, 170), THRONG_AMONG_CHARACTERS).size(),
            2U);
  EXPECT_EQ(arena.touched(query_between({1050, 0, 150}, {1050, 0, 150}, 5)).size(), 1U);
}

TEST(Queries, RefuseBadInputByName) {
  Arena arena;
  throng_query ray = query_between({}, {1, 0, NAN});
  throng_hit hit{};
  std::uint32_t count = 0;
  std::span<const throng_touch> touches;
  EXPECT_TRUE(is_refused(arena.cast(THRONG_AMONG_ALL, {&ray, 1}, {}, {&hit, 1}), "queries[0].end"));
  EXPECT_TRUE(is_refused(arena.overlap(static_cast<throng_among>(3), {}, {}, {}, touches), "among"));
  EXPECT_TRUE(is_refused(arena.find_nearest_characters(for_all(Vec3d{}), {}, 1, -1, 0, {&count, 1}, touches),
                         "range"));
}

// Characters of many sizes, far from the origin, and a judge that tries every one.
struct Multitude : Arena {
  explicit Multitude(Dice& dice)
      : Arena(Mesh{}), middle(dice.within(dice.spread(1, 1e8))), reach(dice.spread(200, 5000)) {
    for (int kind = 0; kind < 3; ++kind) {
      const double radius = dice.spread(5, 200);
      defs.push_back(profile_with({{"radius", radius},
                                   {"half_height", radius * dice.between(1, 4)},
                                   {"layer", kind},
                                   {"collide_characters", kind % 2}}));
      must(add_profile(defs.back(), profiles.emplace_back()));
    }
  }

  void stir(Dice& dice) {
    for (int i = dice.whole(1, 120); i > 0; --i)
      must(add_characters(profiles.at(static_cast<std::size_t>(dice.whole(0, 2))),
                          for_all(middle + dice.within(reach)), {&all.emplace_back(), 1}));
    std::erase_if(all, [&](throng_character one) {
      return dice.chance(0.1) && remove_characters({&one, 1});
    });
    for (const throng_character one : all) set(THRONG_VELOCITY, one, dice.within(2000));
    must(dice.chance(0.5) || all.empty() ? step(0.1) : step(0.1, {all.data(), 1}));
    capsules.clear();
    for (const throng_character one : all)
      capsules.push_back(
          {one, position(one), defs.at(static_cast<std::size_t>(number(THRONG_PROFILE, one)) - 1)});
  }

  struct Capsule {
    throng_character handle;
    Vec3d feet;
    throng_profile_def def;

    [[nodiscard]] double gap(const Vec3d& centre, double radius = 0, double half_axis = 0) const {
      const Vec3d offset = centre - feet - Vec3d{0, 0, def.half_height};
      return std::hypot(offset.x, offset.y,
                        max(abs(offset.z) - half_axis - (double{def.half_height} - def.radius), 0.0)) -
             radius - def.radius;
    }
    // The gap is convex along the way, so two searches find where it first closes.
    [[nodiscard]] std::optional<double> first_touch(const throng_query& query) const {
      const auto gap_at = [&](double t) {
        return gap(vector_of(query.start) + (vector_of(query.end) - vector_of(query.start)) * t, query.radius,
                   query.radius > 0 ? max(query.half_height - query.radius, 0.0F) : 0);
      };
      double low = 0, high = 1;
      for (int i = 0; i < 60; ++i) {
        const double third = (high - low) / 3;
        gap_at(low + third) < gap_at(high - third) ? high -= third : low += third;
      }
      if (gap_at(high) > 0) return std::nullopt;
      for (low = 0; high - low > 1e-9;) (gap_at((low + high) / 2) > 0 ? low : high) = (low + high) / 2;
      return high;
    }
  };

  Vec3d middle;
  double reach;
  std::vector<throng_profile_def> defs;
  std::vector<throng_profile> profiles;
  std::vector<throng_character> all;
  std::vector<Capsule> capsules;
};

int check_sweep(Multitude& crowd, Dice& dice) {
  const Vec3d start = crowd.middle + dice.within(crowd.reach);
  const auto radius = static_cast<float>(dice.one_of({0, 10, 80}));
  const throng_query query =
      query_between(start, start + dice.within(dice.one_of({0, 300, 20000})), radius,
                    static_cast<float>(dice.one_of({0, 150})), static_cast<std::uint32_t>(dice.whole(0, 3)));
  const double way = length(vector_of(query.end) - start);
  std::vector<double> distances;
  for (const auto& capsule : crowd.capsules) {
    const std::optional<double> t = capsule.first_touch(query);
    if (t && (query.ignored_layers >> capsule.def.layer & 1U) == 0) distances.push_back(*t * way);
  }
  std::ranges::sort(distances);
  std::vector<double> found;
  for (const throng_touch& touch : crowd.touched(query)) found.push_back(touch.distance);
  EXPECT_THAT(found, testing::Pointwise(testing::DoubleNear(0.01), distances));
  if (distances.empty() || distances[0] > 0.01) {
    EXPECT_EQ(crowd.shoot(query).blocking, !distances.empty());
    EXPECT_NEAR(crowd.shoot(query).distance, distances.empty() ? way : distances[0], 0.01);
  }
  return static_cast<int>(found.size());
}

void check_nearest(Multitude& crowd, Dice& dice) {
  const Vec3d point = crowd.middle + dice.within(2 * crowd.reach);
  const auto most = static_cast<std::uint32_t>(dice.one_of({0, 1, 7, 1000}));
  const double range = dice.one_of({500, 3000, HUGE_VAL});
  const throng_character ignored = crowd.all.empty() ? throng_character{} : crowd.all[0];
  std::vector<std::pair<double, std::size_t>> right;
  for (std::size_t i = 1; i < crowd.capsules.size(); ++i) {
    if (crowd.capsules[i].gap(point) <= range && crowd.capsules[i].def.layer != 1)
      right.emplace_back(max(crowd.capsules[i].gap(point), 0.0), i);
  }
  std::ranges::sort(right);
  std::uint32_t count = 0;
  std::span<const throng_touch> touches;
  must(crowd.find_nearest_characters(for_all(point), {&ignored, 1}, most, range, 1 << 1, {&count, 1},
                                     touches));
  ASSERT_EQ(count, std::min<std::size_t>(most, right.size()));
  for (std::size_t i = 0; i < count; ++i) {
    EXPECT_TRUE(is_same(touches[i].character, crowd.all[right[i].second]));
    EXPECT_NEAR(touches[i].distance, right[i].first, 0.01);
  }
}

TEST(Queries, AgreeWithTryingEveryCharacterAsTheCrowdChanges) {
  int touches = 0;
  for_each_seed(12, [&](Dice& dice) {
    Multitude crowd(dice);
    for (int round = 0; round < 6; ++round) {
      crowd.stir(dice);
      for (int query = 0; query < 6; ++query) {
        touches += check_sweep(crowd, dice);
        check_nearest(crowd, dice);
      }
    }
  });
  EXPECT_GT(touches, 0);
}

}  // namespace
}  // namespace throng::test
