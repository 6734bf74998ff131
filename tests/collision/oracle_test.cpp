// The sweep kernels against slow double-precision geometry, on every backend.
#include "tests/support/oracle.h"

#include <cstring>

#include "tests/support/seeded.h"
#include "tests/support/stage.h"

namespace throng::test {
namespace {

using tools::query_between;

constexpr double kSlack = 0.012;  // cm; a hair more than the depth at which a touch becomes an overlap

struct Trial {
  Mesh mesh;
  oracle::Capsule capsule{};
  Vec3d delta{};

  [[nodiscard]] throng_query query() const {
    return query_between(capsule.centre, capsule.centre + delta, static_cast<float>(capsule.radius),
                         static_cast<float>(capsule.half_height));
  }
  [[nodiscard]] oracle::Capsule at(double t) const {
    return {capsule.centre + delta * t, capsule.radius, capsule.half_height};
  }
};

// Often upright, level or a sliver, which is where closed forms break.
void add_triangle(Dice& dice, const Vec3d& place, Mesh& mesh) {
  const double size = dice.spread(0.5, 4000);
  const Vec3d squash{dice.one_of({1, 1, 1, 0, 1e-4}), 1, dice.one_of({1, 1, 1, 0, 1e-4})};
  const auto corner = [&] {
    const Vec3d v = dice.within(size);
    return Vec3d{v.x * squash.x, v.y, v.z * (squash.x < 1 ? 1 : squash.z)};
  };
  const Vec3d a = corner();
  const Vec3d b = dice.chance(0.15) ? a + Vec3d{0, 0, size} : corner();
  const Vec3d c = dice.chance(0.15) ? (a + b) * 0.5 + dice.within(0.01) : corner();
  mesh.add_triangle(place + a, place + b, place + c);
}

Trial random_trial(Dice& dice, int triangles, double radius, double axis) {
  Trial trial;
  const Vec3d place = dice.within(dice.one_of({0, 1e3, 1e7}));
  for (int i = 0; i < triangles; ++i) add_triangle(dice, place, trial.mesh);
  const auto [a, b, c] = trial.mesh.triangle(0);
  const Vec3d aim =
      a + (b - a) * dice.one_of({0, 1, dice.between(0, 1)}) + (c - b) * dice.one_of({0, 0, 0.2});
  const Vec3d any_way = dice.within(1);
  const std::array ways{any_way, any_way, flat(any_way), Vec3d{0, 0, any_way.z},
                        unit(b - a) + dice.within(1e-3)};
  trial.delta = unit(ways.at(static_cast<std::size_t>(dice.whole(0, 4)))) * dice.spread(0.1, 2000);
  const Vec3d beside = dice.within(1.2 * radius + 0.5) + Vec3d{0, 0, dice.between(-axis, axis) / 2};
  // In floats, as the engine is given them.
  trial.capsule = {aim + beside - trial.delta * dice.between(0, 1), std::round(radius * 8) / 8,
                   std::round((radius + axis / 2) * 8) / 8};
  return trial;
}

std::optional<double> first_contact(const Trial& trial, double gap) {
  std::optional<double> first;
  for (std::size_t i = 0; i < trial.mesh.triangle_count(); ++i) {
    const auto t = oracle::time_of_contact(trial.capsule, trial.delta, trial.mesh.triangle(i), gap);
    if (t && (!first || *t < *first)) first = t;
  }
  return first;
}

throng_hit hit_on_every_backend(const Trial& trial) {
  throng_world_def reference = one_thread(THRONG_BACKEND_SCALAR);
  reference.cache_bytes = 0;
  const throng_hit right = Stage(trial.mesh, reference).first_hit(trial.query());
  for (const throng_backend backend : available_backends()) {
    const throng_hit hit = Stage(trial.mesh, one_thread(backend)).first_hit(trial.query());
    EXPECT_EQ(std::tie(hit.t, hit.depth, hit.triangle), std::tie(right.t, right.depth, right.triangle));
    EXPECT_EQ(vector_of(hit.impact_point), vector_of(right.impact_point));
    EXPECT_EQ(widen(vector_of(hit.normal)), widen(vector_of(right.normal)));
    EXPECT_EQ(widen(vector_of(hit.impact_normal)), widen(vector_of(right.impact_normal)));
  }
  return right;
}

void check_contact(const Trial& trial, const throng_hit& hit) {
  const oracle::Triangle triangle = trial.mesh.triangle(hit.triangle);
  const Vec3d point = vector_of(hit.impact_point);
  const Vec3d normal = widen(vector_of(hit.normal));
  const oracle::Capsule stopped = trial.at(hit.t);
  EXPECT_TRUE(is_near(vector_of(hit.location), stopped.centre, 1e-3));
  EXPECT_NEAR(hit.distance, length(trial.delta) * hit.t, 1e-3);
  EXPECT_LE(oracle::distance(point, triangle), 0.06);
  EXPECT_NEAR(oracle::distance_to_axis(point, stopped), stopped.radius, kSlack);
  EXPECT_NEAR(oracle::distance_to_axis(point + normal * stopped.radius, stopped), 0, 2 * kSlack);
  EXPECT_NEAR(abs(dot(widen(vector_of(hit.impact_normal)), unit(trial.mesh.area_normal(hit.triangle)))), 1,
              1e-4);
  EXPECT_LT(dot(normal, trial.delta), 0);
}

void check_sweeps(std::uint64_t cases, int triangles, bool with_axis) {
  std::uint64_t hits = 0;
  std::uint64_t misses = 0;
  for_each_seed(cases, [&](Dice& dice) {
    const Trial trial =
        random_trial(dice, triangles, dice.spread(2, 100), with_axis ? dice.spread(1, 300) : 0);
    if (oracle::clearance(trial.capsule, trial.mesh, 1) < kSlack) return;
    const throng_hit hit = hit_on_every_backend(trial);
    EXPECT_FALSE(hit.start_overlap);
    // It stops no later than going clearly in, and no earlier than coming clearly near.
    EXPECT_LE(hit.t, first_contact(trial, -kSlack).value_or(1));
    EXPECT_GE(hit.t, first_contact(trial, kSlack).value_or(1));
    if (hit.blocking) check_contact(trial, hit);
    ++(hit.blocking ? hits : misses);
  });
  EXPECT_GT(hits, cases / 10);
  EXPECT_GT(misses, cases / 50);
}

TEST(Oracle, AgreesOnCapsuleSweeps) { check_sweeps(600, 1, true); }
TEST(Oracle, AgreesOnSphereSweeps) { check_sweeps(400, 1, false); }
TEST(Oracle, AgreesOnTheFirstOfManyTriangles) { check_sweeps(200, 12, true); }

TEST(Oracle, AgreesOnOverlaps) {
  int overlaps = 0;
  for_each_seed(400, [&](Dice& dice) {
    Trial trial = random_trial(dice, 1, dice.spread(2, 100), dice.one_of({0, 108}));
    trial.capsule = trial.at(0.5);
    trial.delta = {};
    const double clearance = oracle::clearance(trial.capsule, trial.mesh.triangle(0));
    const throng_hit hit = hit_on_every_backend(trial);
    if (is_between(clearance, -kSlack, 0)) return;
    ASSERT_EQ(hit.start_overlap, clearance < 0);
    ASSERT_EQ(hit.blocking, clearance < 0);
    if (!hit.blocking) return;
    ++overlaps;
    const bool axis_is_clear = clearance > kSlack - trial.capsule.radius;
    if (!axis_is_clear) return;
    EXPECT_NEAR(hit.depth, -clearance, kSlack);
    trial.capsule.centre += widen(vector_of(hit.normal)) * hit.depth;
    EXPECT_NEAR(oracle::clearance(trial.capsule, trial.mesh.triangle(0)), 0, 2 * kSlack);
  });
  EXPECT_GT(overlaps, 60);
}

TEST(Oracle, AgreesOnRays) {
  int hits = 0;
  for_each_seed(600, [&](Dice& dice) {
    Trial trial = random_trial(dice, 3, 0, 0);
    const throng_hit hit = hit_on_every_backend(trial);
    const Vec3d start = trial.capsule.centre;
    const double clear = hit.blocking ? max(hit.t - 0.5 / length(trial.delta), 0.0) : 1;
    if (first_contact(trial, kSlack).value_or(1) < clear) return;  // it grazes something first
    EXPECT_FALSE(oracle::crosses(start, start + trial.delta * clear, trial.mesh));
    if (!hit.blocking) return;
    ++hits;
    EXPECT_LE(oracle::distance(vector_of(hit.location), trial.mesh.triangle(hit.triangle)), kSlack);
    EXPECT_EQ(widen(vector_of(hit.normal)), widen(vector_of(hit.impact_normal)));
  });
  EXPECT_GT(hits, 30);
}

TEST(Rays, NeverSlipBetweenTheFacesOfAClosedMesh) {
  for_each_seed(5, [](Dice& dice) {
    const Mesh room =
        placed(divided(box({-300, -200, -100}, {300, 200, 100}), 5), dice.between(0, 360), dice.within(1e6));
    const Vec3d inside = (room.bounds().low + room.bounds().high) * 0.5 + dice.within(90);
    Stage stage(room);
    for (const Vec3d& corner : room.vertices) {
      ASSERT_NEAR(stage.first_hit(query_between(inside, inside + (corner - inside) * 2)).t, 0.5, 1e-3);
    }
  });
}

}  // namespace
}  // namespace throng::test
