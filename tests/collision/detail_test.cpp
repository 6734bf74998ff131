// Among many triangles, a sweep leaves out all that it can. That changes no bit.
#include "simd/angles.h"
#include "tests/support/seeded.h"
#include "tests/support/stage.h"

namespace throng::test {
namespace {

constexpr std::uint32_t kAcross = 49;
// A shape of so few triangles is always swept to the end.
constexpr std::size_t kTrianglesInPiece = 128;

// Rolling, rough or both, with cliffs. Squares go as a heightfield's do.
struct Scan {
  double spacing;
  std::vector<float> heights;
  std::vector<std::array<Vec3d, 3>> triangles;

  explicit Scan(Dice& dice) : spacing(dice.spread(0.04, 4)) {
    const double roll = dice.one_of({0, 0.01, 3}) * spacing;
    const double noise = dice.one_of({0, 0.001, 0.15, 1}) * spacing;
    const double cliff = dice.one_of({0, 0, 8}) * spacing;
    for (std::uint32_t i = 0; i < kAcross * kAcross; ++i) {
      const std::uint32_t row = i / kAcross;
      heights.push_back(static_cast<float>(roll * std::sin(0.2 * row) + dice.between(-noise, noise) +
                                           (i % kAcross > kAcross / 2 ? cliff : 0)));
    }
    for (std::uint32_t i = 0; i + kAcross < heights.size(); ++i) {
      if (i % kAcross == kAcross - 1) continue;
      triangles.push_back({point(i), point(i + 1), point(i + kAcross + 1)});
      triangles.push_back({point(i), point(i + kAcross + 1), point(i + kAcross)});
    }
  }

  [[nodiscard]] Vec3d point(std::uint32_t i) const {
    const std::uint32_t row = i / kAcross;
    return {spacing * (i % kAcross), spacing * row, heights[i]};
  }

  void add_in_pieces(Stage& stage, std::size_t piece, const throng_body_def& def) const {
    for (std::size_t first = 0; first < triangles.size(); first += piece) {
      Mesh mesh;
      for (const auto& [a, b, c] : std::span(triangles).subspan(first, piece)) mesh.add_triangle(a, b, c);
      stage.add(mesh, def);
    }
  }

  void add_as_heightfield(Stage& stage, throng_body_def def) const {
    throng_heightfield_def field = throng_default_heightfield_def();
    field.columns = field.rows = kAcross;
    field.heights = source(heights.data(), sizeof(float));
    field.spacing[0] = field.spacing[1] = spacing;
    must(stage.add_heightfield(field, def.shape));
    must(stage.add_body(def, nullptr));
  }
};

throng_body_def placed_anyhow(Dice& dice) {
  throng_body_def def = throng_default_body_def();
  const Vec3d half_turn = direction_of(dice.one_of({0, dice.between(-20, 20)}));
  assign(def.pose.position, dice.within(dice.one_of({0, 1e5})));
  def.pose.rotation[dice.whole(0, 2)] = half_turn.y;
  def.pose.rotation[3] = half_turn.x;
  if (dice.chance(0.3))
    assign(def.scale, Vec3d{dice.between(0.5, 2), -dice.between(0.5, 2), dice.between(0.5, 2)});
  def.moving = dice.chance(0.2);
  return def;
}

// All but which body and triangle it was.
bool is_same(const throng_hit& one, const throng_hit& other) {
  const auto bytes = [](const throng_hit& hit) {
    return std::as_bytes(std::span(&hit, 1)).first(offsetof(throng_hit, body));
  };
  return std::ranges::equal(bytes(one), bytes(other));
}

TEST(AFineSurface, IsHitToTheSameBitsWholeAsInSmallPieces) {
  std::size_t touches = 0;
  for_each_seed(40, [&](Dice& dice) {
    const Scan scan(dice);
    const throng_body_def def = placed_anyhow(dice);
    Stage whole(Mesh{}), field(Mesh{}), pieces(Mesh{});
    scan.add_in_pieces(whole, scan.triangles.size(), def);
    scan.add_as_heightfield(field, def);
    scan.add_in_pieces(pieces, kTrianglesInPiece, def);
    for (int i = 0; i < 150; ++i) {
      const auto radius = static_cast<float>(scan.spacing * dice.between(3, 25));
      const Vec3d aim = vector_of(def.pose.position) +
                        times(scan.point(static_cast<std::uint32_t>(dice.whole(0, kAcross * kAcross - 1))),
                              vector_of(def.scale));
      const Vec3d up =
          unit(Vec3d{0, 0, 1} + dice.within(dice.one_of({0, 1, 10}))) * (radius * dice.between(1, 4));
      const throng_query sweep =
          tools::query_between(aim + up, aim - up, radius, dice.chance(0.5) ? radius : 1.5F * radius);
      const throng_hit hit = pieces.first_hit(sweep);
      ASSERT_TRUE(is_same(whole.first_hit(sweep), hit)) << i;
      ASSERT_TRUE(is_same(field.first_hit(sweep), hit)) << i;
      touches += hit.blocking && !hit.start_overlap ? 1 : 0;
    }
  });
  EXPECT_GT(touches, 2000U);
}

// Rails and splinters at all angles, in order of height so that a cell's groups differ.
Mesh clutter(Dice& dice) {
  Mesh mesh;
  const int count = static_cast<int>(dice.spread(20, 6000));
  for (int i = 0; i < count; ++i) {
    const Vec3d at = flat(dice.within(900)) + Vec3d{0, 0, 1800.0 * i / count - 900};
    const Vec3d along = times(dice.within(dice.spread(3, 1500)), {1, 1, dice.one_of({0, 1})});
    mesh.add_triangle(at, at + along, at + dice.within(dice.spread(1, 60)));
  }
  return mesh;
}

// Each is aimed to end within a hair of where it first touches, where a bound that is too tight would show.
TEST(Cells, LoseNoTriangleThatASweepJustTouches) {
  std::size_t touches = 0;
  for_each_seed(30, [&](Dice& dice) {
    const Mesh mesh = clutter(dice);
    throng_body_def def = throng_default_body_def();
    const Vec3d place = dice.within(dice.one_of({0, 1e5, 9e8}));
    assign(def.pose.position, place);
    throng_world_def no_cells = one_thread();
    no_cells.cache_bytes = 0;
    Stage right(Mesh{}, no_cells);
    right.add(mesh, def);
    std::vector<throng_query> sweeps;
    for (int i = 0; i < 300; ++i) {
      const auto radius = static_cast<float>(dice.one_of({0, 0.1, 34, dice.spread(1, 200)}));
      const Vec3d start = place + dice.within(800);
      const Vec3d way = times(dice.within(140), dice.chance(0.3) ? Vec3d{0, 0, 1} : Vec3d{1, 1, 1});
      const auto sweep_by = [&, half_height =
                                    radius * static_cast<float>(dice.one_of({1, 2.6}))](const Vec3d& by) {
        return tools::query_between(start, start + by, radius, half_height);
      };
      sweeps.push_back(sweep_by(way * right.first_hit(sweep_by(way)).t + unit(way) * 0.02));
    }
    for (const throng_backend backend : available_backends()) {
      Stage stage(Mesh{}, one_thread(backend));
      stage.add(mesh, def);
      for (const throng_query& sweep : sweeps) {
        const throng_hit hit = right.first_hit(sweep);
        ASSERT_TRUE(is_same(stage.first_hit(sweep), hit));
        touches += hit.blocking && !hit.start_overlap ? 1 : 0;
      }
    }
  });
  EXPECT_GT(touches, 400U);
}

}  // namespace
}  // namespace throng::test
