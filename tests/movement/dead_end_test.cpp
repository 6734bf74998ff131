// A cornered walker's last outcome is a shortcut, so it must change no bit and no event, whatever else
// changes.
#include "simd/angles.h"
#include "tests/support/seeded.h"
#include "tests/support/stage.h"

namespace throng::test {
namespace {

// Walkers who push outward in a triangular pen, with its corners on the way.
class Pen : public Stage {
 public:
  Pen(Dice dice, const throng_world_def& def) : Stage(ground(), def), dice_(dice), moves_(dice_.chance(0.3)) {
    for (std::size_t side = 0; side < walls_.size(); ++side) build(side);
    for (throng_profile& profile : profiles_) {
      must(add_profile(profile_with({{"radius", dice_.one_of({20, 34})},
                                     {"push_bodies", dice_.one_of({0, 1})},
                                     {"collide_characters", dice_.one_of({0, 0, 1})},
                                     {"leave_ledges", dice_.one_of({0, 1})}}),
                       profile));
    }
    for (int i = 0; i < 6; ++i) {
      inputs_.push_back(direction_of(wrap_degrees(60 + 120.0 * i + dice_.between(-20, 20))));
      walkers_.push_back(spawn(inputs_.back() * 30.0 + Vec3d{0, 0, kHover}));
      set(THRONG_PROFILE, walkers_.back(), 1.0 * profiles_[0].number);
    }
  }

  void play_tick() {
    if (dice_.chance(0.06)) upset();
    must(write(THRONG_MOVE_INPUT, walkers_, tools::each_of<double>(inputs_)));
    const double seconds = dice_.chance(0.03) ? 0.12 : kTick;
    must(dice_.chance(0.05) ? step(seconds, std::span(walkers_).subspan(2)) : step(seconds));
  }

  [[nodiscard]] bool has_one_cornered() const {
    return std::ranges::any_of(walkers_,
                               [&](throng_character walker) { return velocity(walker) == Vec3d{}; });
  }

 private:
  // Upright, sloping or overhanging.
  void build(std::size_t side) {
    const double lean = dice_.one_of({0, 60, -60});
    Mesh mesh;
    mesh.add_quad({120, -600, -10}, {120, 600, -10}, {120 + lean, 600, 300}, {120 + lean, -600, 300});
    throng_body_def def = throng_default_body_def();
    def.moving = moves_;
    def.pushable = dice_.chance(0.5);
    walls_.at(side) = add(placed(mesh, 120.0 * static_cast<double>(side)), def);
  }

  void upset() {
    const auto side = static_cast<std::size_t>(dice_.whole(0, 2));
    const throng_character who = walkers_[static_cast<std::size_t>(dice_.whole(0, 5))];
    const Vec3d shift = flat(dice_.within(10));
    const throng_pose pose{{shift.x, shift.y, 0}, {0, 0, 0, 1}};
    switch (dice_.whole(0, 4)) {
      case 0: must(remove_body(walls_.at(side))); return build(side);
      case 1:
        return must(moves_ ? move_bodies({&walls_.at(side), 1}, {&pose, 1})
                           : place_body(walls_.at(side), pose));
      case 2: return set(THRONG_CROUCH, who, dice_.one_of({0, 1}));
      case 3: return set(THRONG_PROFILE, who, 1.0 * profiles_.at(side).number);
      default: inputs_[side] = unit(inputs_[side] + shift * 0.02);
    }
  }

  Dice dice_;
  bool moves_;
  std::array<throng_body, 3> walls_{};
  std::array<throng_profile, 3> profiles_{};
  std::vector<throng_character> walkers_;
  std::vector<Vec3d> inputs_;
};

TEST(DeadEnds, GiveTheReferencesBitsAndEvents) {
  int cornered_ticks = 0;
  for_each_seed(30, [&](const Dice& dice) {
    throng_world_def no_shortcuts = one_thread();
    no_shortcuts.cache_bytes = 0;
    Pen right(dice, no_shortcuts);
    Pen quick(dice, one_thread());
    for (int tick = 0; tick < 300; ++tick) {
      right.play_tick();
      quick.play_tick();
      ASSERT_EQ(quick.hash(), right.hash()) << tick;
      const std::vector<throng_event> events = quick.events();
      const std::vector<throng_event> right_events = right.events();
      ASSERT_TRUE(
          std::ranges::equal(std::as_bytes(std::span(events)), std::as_bytes(std::span(right_events))))
          << tick;
      cornered_ticks += quick.has_one_cornered() ? 1 : 0;
    }
  });
  EXPECT_GT(cornered_ticks, 3000);
}

}  // namespace
}  // namespace throng::test
