// Boxes, spheres, capsules and hulls, which have an inside.
#include "tests/gameplay/arena.h"
#include "tools/simulation/live_level.h"

namespace throng::test {
namespace {

using tools::query_between;

TEST(ARoundSolid, IsWithinHalfACentimetreOfTrueAtAnySizeOrScale) {
  for_each_seed(12, [](Dice& dice) {
    Arena arena{Mesh{}};
    const double radius = dice.spread(1, 200), scale = dice.one_of({1, 1, 9});
    const Vec3d end = dice.chance(0.5) ? Vec3d{} : dice.within(300);
    throng_shape shape{};
    must(end == Vec3d{} ? arena.add_sphere({}, radius, shape)
                        : arena.add_capsule(xyz(-end), xyz(end), radius, shape));
    throng_body_def def = throng_default_body_def();
    assign(def.scale, Vec3d{scale, -scale, scale});
    arena.place(shape, def);
    const Vec3d axis = times(end, vector_of(def.scale));
    for (int ray = 0; ray < 100; ++ray) {
      const Vec3d point =
          vector_of(arena.first_hit(query_between(unit(dice.within(1)) * 9000.0, {})).impact_point);
      const Vec3d nearest = axis * clamp(dot(point, axis) / max(length_squared(axis), 1e-9), -1.0, 1.0);
      ASSERT_NEAR(length(point - nearest), radius * scale, 0.55);
    }
  });
}

TEST(AHull, IsClosedAndConvexAroundAnyPoints) {
  for_each_seed(40, [](Dice& dice) {
    // On a coarse grid, many are repeated, in line or in one plane.
    const double grid = dice.one_of({0.001, 50});
    const Vec3d offset = dice.within(dice.spread(1, 1e6));
    std::vector<Vec3d> points{offset, offset + Vec3d{50, 0, 0}, offset + Vec3d{0, 50, 0},
                              offset + Vec3d{0, 0, 50}};
    for (auto more = static_cast<int>(dice.spread(1, 400)); more > 0; --more) {
      const Vec3d cells = dice.within(100 / grid);
      points.push_back(offset + Vec3d{std::round(cells.x), std::round(cells.y), std::round(cells.z)} * grid);
    }
    Arena arena{Mesh{}};
    throng_shape shape{};
    must(arena.add_convex(tools::each_of<double>(points), points.size(), shape));
    std::span<const double> numbers;
    must(arena.get_triangles(shape, numbers));
    const std::span corners(reinterpret_cast<const Vec3d*>(numbers.data()), numbers.size() / 3);
    Vec3d sum{};
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      const Vec3d area = cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]);
      sum += area;
      for (const Vec3d& point : points) ASSERT_LT(dot(point - corners[i], area), 0.01 * length(area) + 10);
    }
    EXPECT_LT(length(sum), 1e-3);
  });
}

TEST(Solids, RefuseWhatHasNoInside) {
  Arena arena;
  throng_shape shape{};
  const std::vector<Vec3d> sheet{{0, 0, 0}, {90, 0, 30}, {0, 70, 10}, {90, 70, 40}, {45, 35, 20}};
  EXPECT_TRUE(is_refused(arena.add_convex(tools::each_of<double>(sheet), 5, shape), "one plane"));
  EXPECT_TRUE(is_refused(arena.add_convex(tools::each_of<double>(sheet), 3, shape), "count"));
  EXPECT_TRUE(is_refused(arena.add_sphere({}, 0, shape), "radius"));
  EXPECT_TRUE(is_refused(arena.add_capsule({}, {0, NAN, 0}, 5, shape), "to"));
  for (const Mesh& mesh : {stairs(), box({0, 0, 0}, {9, 9, 9}) + box({20, 0, 0}, {29, 9, 9})}) {
    throng_mesh_def def = tools::mesh_def_of(mesh);
    def.solid = true;
    EXPECT_TRUE(is_refused(arena.add_mesh(def, shape), "convex"));
  }
}

TEST(WhoeverIsInASolid, IsPutOutOntoGroundWhateverItsShapeSizeOrPose) {
  for_each_seed(120, [](Dice& dice) {
    Arena arena{dice.chance(0.5) ? Mesh{}
                                 : quad({-9e4, -9e4, 0}, {9e4, -9e4, 0}, {9e4, 9e4, 0}, {-9e4, 9e4, 0})};
    if (!arena.first_hit(query_between({0, 0, 1}, {0, 0, -1})).blocking)
      arena.block({-9e4, -9e4, -20}, {9e4, 9e4, 0});
    const double size = dice.spread(120, 3000);
    const std::vector<Vec3d> spike{
        {-size, -size, 0}, {size, -size, 0}, {size, size, 0}, {-size, size, 0}, {0, 0, 3 * size}};
    throng_shape shape{};
    switch (dice.whole(0, 3)) {
      case 0: must(arena.add_box({-size, -size, 0}, {size, size, dice.between(100, 3 * size)}, shape)); break;
      case 1: must(arena.add_sphere({0, 0, dice.between(0, size / 2)}, size, shape)); break;
      case 2: must(arena.add_capsule({-size, 0, 90}, {size, 0, 90}, size / 2, shape)); break;
      default: must(arena.add_convex(tools::each_of<double>(spike), spike.size(), shape));
    }
    throng_body_def def = throng_default_body_def();
    def.pose = pose_at({}, dice.between(0, 360));
    def.scale[0] = dice.one_of({1, -1.5});
    def.moving = dice.chance(0.3);
    const throng_character one = arena.spawn(flat(dice.within(size / 6)) + Vec3d{0, 0, kHover});
    arena.run(dice.whole(0, 2));
    arena.place(shape, def);
    arena.run(1);
    const Vec3d centre = arena.position(one) + Vec3d{0, 0, kHalfHeight};
    EXPECT_EQ(arena.number(THRONG_STUCK, one), 0);
    EXPECT_FALSE(arena.first_hit(query_between(centre, centre, 33.9F, 87.9F)).blocking);
    EXPECT_GT(arena.position(one).z, -0.1);
  });
}

TEST(WhoeverIsInASolid, TakesTheNearestWayThatCrossesNoMeshAndHasGround) {
  const auto put_out = [](const Mesh& level, const Vec3d& low, const Vec3d& high, const Vec3d& start) {
    Arena arena(level);
    arena.block(low, high);
    const throng_character one = arena.spawn(start);
    arena.run(30);
    return arena.position(one);
  };
  EXPECT_TRUE(is_near(put_out(ground(), {-150, -150, 0}, {150, 150, 400}, {-40, 0, kHover}),
                      {-184.1, 0, kHover}, 0.3));
  EXPECT_GT(put_out(ground() + wall({-150, -900, 0}, {-150, 900, 0}), {-150, -150, 0}, {150, 150, 400},
                    {-40, 0, kHover})
                .x,
            -150);
  EXPECT_NEAR(put_out({}, {-900, -900, -900}, {900, 900, 0}, {0, 0, -880}).z, kHover, 0.3);
  EXPECT_NEAR(put_out(ground(), {-900, -900, 200}, {900, 900, 900}, {0, 0, 130}).z, kHover, 0.3);
}

TEST(WhoeverIsInASolid, IsStuckIfAMeshSealsItInAndFreeIfItIgnoresTheLayer) {
  Arena arena(box({-200, -200, 0}, {200, 200, 400}));
  const throng_character lodger = arena.spawn();
  const throng_character ghost = arena.spawn({50, 0, kHover}, profile_with({{"ignored_layers", 2}}));
  arena.run(2);
  EXPECT_EQ(arena.mode(lodger), THRONG_MODE_WALKING);
  throng_body_def def = throng_default_body_def();
  def.layer = 1;
  arena.block({-190, -190, 0}, {190, 190, 390}, def);
  arena.run(2);
  EXPECT_EQ(arena.number(THRONG_STUCK, lodger), 1);
  EXPECT_EQ(arena.number(THRONG_STUCK, ghost), 0);
  EXPECT_TRUE(is_near(arena.position(ghost), {50, 0, kHover}, 0.01));
}

TEST(AQuery, OverlapsASolidThatItStartsInButNotAHollowMesh) {
  Arena arena(box({1000, -200, 0}, {1400, 200, 400}));
  const throng_body solid = arena.block({-200, -200, 0}, {200, 200, 400});
  const throng_hit hit = arena.first_hit(query_between({150, 0, 200}, {150, 0, 200}, 10));
  EXPECT_TRUE(hit.blocking && hit.start_overlap);
  EXPECT_EQ(hit.body.index, solid.index);
  EXPECT_EQ(hit.depth, 60);
  EXPECT_EQ(vector_of(hit.normal), (Vec3f{1, 0, 0}));
  EXPECT_FALSE(arena.first_hit(query_between({0, 0, 400}, {0, 0, 900})).start_overlap);
  EXPECT_FALSE(arena.first_hit(query_between({1200, 0, 200}, {1200, 0, 200}, 10)).blocking);
}

}  // namespace
}  // namespace throng::test
