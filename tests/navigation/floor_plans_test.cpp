// On any floor plan, however they cross, everyone arrives in a time that grows no faster than the crowd.
#include "tests/navigation/rush.h"

namespace throng::test {
namespace {

// Square rooms in a grid. Every wall has a door, but for some that no room needs.
struct FloorPlan {
  FloorPlan(Dice& dice, double widest_radius)
      : columns(dice.whole(2, 3)),
        rows(dice.whole(1, 2)),
        side(widest_radius * dice.between(18, 30)),
        pitch(side + widest_radius * dice.one_of({0.5, 0.5, 4, 10})) {
    const Vec3d far{columns * pitch, rows * pitch, 0};
    mesh = box({0, 0, -20}, far);
    for (int column = 0; column < columns; ++column) {
      for (int row = 0; row < rows; ++row) {
        const Vec3d corner{column * pitch, row * pitch, 0};
        mesh = mesh + box(corner + Vec3d{side, side, 0}, corner + Vec3d{pitch, pitch, 300});
        add_wall(dice, corner, false, column + 1 < columns ? widest_radius : 0);
        add_wall(dice, corner, true, row + 1 < rows && (column == 0 || dice.chance(0.5)) ? widest_radius : 0);
      }
    }
    mesh = mesh + wall({}, {far.x, 0, 0}) + wall({}, {0, far.y, 0});
  }

  // East or north of a room. With a `radius`, it has a door for one or two abreast.
  void add_wall(Dice& dice, const Vec3d& corner, bool is_north, double radius) {
    const double width = radius * dice.between(2.4, 5);
    const double from = dice.between(radius, side - width - radius);
    const auto place = [&](double across, double along, double z) {
      return corner + (is_north ? Vec3d{along, across, z} : Vec3d{across, along, z});
    };
    mesh = mesh + box(place(side, 0, 0), place(pitch, from, 300)) +
           box(place(side, from + width, 0), place(pitch, side, 300));
  }

  [[nodiscard]] Vec3d middle_of_any_room(Dice& dice) const {
    const double x = dice.whole(0, columns - 1) * pitch + side / 2;
    return {x, dice.whole(0, rows - 1) * pitch + side / 2, 0};
  }

  // Places that are clear of each other, in random order.
  [[nodiscard]] Points places(Dice& dice, double spacing) const {
    Points all;
    const int across = static_cast<int>(side / spacing);
    for (int room = 0; room < columns * rows; ++room) {
      const int row = room / columns;
      for (int i = 0; i < across * across; ++i) {
        const int line = i / across;
        all.push_back(
            {room % columns * pitch + (i % across + 0.5) * spacing, row * pitch + (line + 0.5) * spacing, 0});
        std::swap(all.back(), all[static_cast<std::size_t>(dice.whole(0, static_cast<int>(all.size()) - 1))]);
      }
    }
    return all;
  }

  int columns, rows;
  double side, pitch;
  Mesh mesh;
};

TEST(Traffic, EveryoneArrivesOnAnyFloorPlan) {
  for_each_seed(40, [](Dice& dice) {
    const bool is_mixed = dice.chance(0.3);
    throng_profile_def def = each_kind()[static_cast<std::size_t>(dice.whole(0, 2))];
    const double radius = def.slows_in_crowds ? def.radius : dice.between(20, 50);
    const FloorPlan plan(dice, radius);
    Rush rush(plan.mesh, random_setting(dice));
    rush.tick = 1 / dice.one_of({10, 20, 30, 60});
    Points places = plan.places(dice, 3 * radius);
    const auto take = [&](std::size_t count) {
      Points taken(places.end() - static_cast<std::ptrdiff_t>(count), places.end());
      places.resize(places.size() - count);
      return taken;
    };
    const int most = std::min(25, static_cast<int>(places.size()) / 6);
    std::size_t travellers = 0;
    for (int group = dice.whole(1, 3); group > 0; --group) {
      if (is_mixed) def = each_kind()[static_cast<std::size_t>(dice.whole(0, 2))];
      def.radius = static_cast<float>(radius * (is_mixed ? dice.between(0.7, 1) : 1));
      rush.use(def);
      const throng_goal goal = rush.point(plan.middle_of_any_room(dice));
      const bool leaves = dice.chance(0.7);
      travellers += rush.send_all(take(static_cast<std::size_t>(dice.whole(1, most))),
                                  rush.route_to({goal}, {}, leaves))
                        .size();
    }
    rush.enter_all(take(static_cast<std::size_t>(dice.whole(0, most / 2))));

    // At a walking pace: round the whole plan, and for each character a wait of 15 radii.
    const double bound =
        (2 * (plan.columns + plan.rows) * plan.pitch + 15 * radius * static_cast<double>(travellers)) / 134 +
        20;
    EXPECT_EQ(rush.wait_for(travellers, bound), travellers) << "in " << bound << " s";
    EXPECT_EQ(rush.failures, 0U);
  });
}

}  // namespace
}  // namespace throng::test
