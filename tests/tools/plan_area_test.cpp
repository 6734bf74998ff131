// Any valid polygon becomes a floor that covers just it.
#include <sstream>

#include "simd/angles.h"
#include "tests/support/seeded.h"
#include "tools/import/wkt_file.h"

namespace throng::test {
namespace {

using Ring = std::vector<Vec3d>;

// A floor that is misplaced may have the right area, but hardly the right first moment too.
struct Moments {
  void add(const Ring& ring, double sign) {
    for (std::size_t i = 2; i < ring.size(); ++i) {
      const double part = sign * cross(ring[i - 1] - ring[0], ring[i] - ring[0]).z / 2;
      area += part;
      first += (ring[0] + ring[i - 1] + ring[i]) * (part / 3);
    }
  }

  double area = 0;
  Vec3d first{};
};

void expect_floor(const std::string& wkt, const Moments& expected) {
  SCOPED_TRACE(wkt);
  tools::Axes axes;
  axes.set_up("z", "");
  const std::vector<Vec3d> at = tools::read_wkt(wkt, "plan", 250, axes).vertices;
  Moments found;
  for (std::size_t i = 0; i < at.size(); i += 3) {
    EXPECT_GE(cross(at[i + 1] - at[i], at[i + 2] - at[i]).z, -1e-12) << "it faces up";
    found.add({at[i], at[i + 1], at[i + 2]}, 1);
  }
  EXPECT_NEAR(found.area, expected.area, 1e-8);
  EXPECT_LT(length(found.first - expected.first), 1e-6);
}

// The rings run anticlockwise, and all but the first are holes.
std::string polygon_text(const std::vector<Ring>& rings, Moments& moments) {
  std::ostringstream text;
  text.precision(17);
  text << "POLYGON (";
  for (const Ring& ring : rings) {
    moments.add(ring, &ring == rings.data() ? 1 : -1);
    text << (&ring == rings.data() ? "(" : ", (");
    for (const Vec3d& corner : ring) text << corner.x << ' ' << corner.y << ", ";
    text << ring[0].x << ' ' << ring[0].y << ')';
  }
  return text.str() + ")\n";
}

Ring rectangle_ring(double x, double y, double width, double depth) {
  return {{x, y, 0}, {x + width, y, 0}, {x + width, y + depth, 0}, {x, y + depth, 0}};
}

TEST(PlanArea, IsRightWhereHolesLineUp) {
  Moments moments;
  const std::string wkt =
      polygon_text({rectangle_ring(0, 0, 10, 10), rectangle_ring(2, 1, 2, 1), rectangle_ring(5, 2, 1, 1),
                    rectangle_ring(5, 4, 1, 1), rectangle_ring(2, 6, 3, 2)},
                   moments);
  EXPECT_EQ(moments.area, 90);
  expect_floor(wkt, moments);
}

TEST(PlanArea, IsRightForAHallWithAnyHoles) {
  for_each_seed(150, [](Dice& dice) {
    const int cells = dice.whole(2, 6);
    const bool is_turned = dice.chance(0.3);
    std::vector<Ring> rings{rectangle_ring(0, 0, 5 * cells + 1, 5 * cells + 1)};
    for (int cell = 0; cell < cells * cells; ++cell) {
      const int row = cell / cells;
      const int x = 5 * (cell % cells) + dice.whole(1, 2);
      const int y = 5 * row + dice.whole(1, 2);
      Ring hole = rectangle_ring(x, y, dice.whole(1, 3), dice.whole(1, 3));
      if (dice.chance(0.3)) hole.erase(hole.begin() + dice.whole(0, 3));
      // It touches the middle of the hall's side.
      if (!is_turned && row == 0 && hole.size() == 4 && dice.chance(0.3)) hole[0].y = 0;
      if (dice.chance(0.7)) rings.push_back(hole);
    }
    const Vec3d facing = direction_of(is_turned ? dice.between(0, 360) : 90.0 * dice.whole(0, 3));
    for (Ring& ring : rings) {
      for (Vec3d& corner : ring) corner = turned(corner, facing);
    }
    Moments moments;
    const std::string wkt = polygon_text(rings, moments);
    expect_floor(wkt, moments);
  });
}

// Their union has holes and islands that touch at corners.
TEST(PlanArea, IsRightForAnyMosaic) {
  for_each_seed(100, [](Dice& dice) {
    const int side = dice.whole(3, 9);
    const double shear = dice.whole(-1, 1);
    Moments moments;
    std::string wkt = polygon_text({rectangle_ring(-20, 0, 1, 1)}, moments);
    for (int cell = 0; cell < side * side; ++cell) {
      const int row = cell / side;
      Ring tile = rectangle_ring(cell % side, row, 1, 1);
      if (dice.chance(0.2)) tile.erase(tile.begin() + dice.whole(0, 3));
      for (Vec3d& corner : tile) corner.x += shear * corner.y;
      if (dice.chance(0.8)) wkt += polygon_text({tile}, moments);
    }
    expect_floor(wkt, moments);
  });
}

}  // namespace
}  // namespace throng::test
