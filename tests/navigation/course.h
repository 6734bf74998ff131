// A level with one size of character, which a test describes in a frame of its own.
#pragma once

#include <algorithm>
#include <array>

#include "simd/angles.h"
#include "tests/support/seeded.h"
#include "tests/support/stage.h"

namespace throng::test {

using Causes = std::vector<throng_cause>;
using Points = std::vector<Vec3d>;
using Party = std::vector<throng_character>;

// How much longer than the shortest a way may be, and how far short of the nearest place it may end.
inline constexpr double kDetour = 1.05;
inline constexpr double kNearly = 20;  // cm

// What must make no difference to a journey.
struct Setting {
  double yaw = 0;
  Vec3d origin{};
  bool by_route = false;  // and not by a destination

  [[nodiscard]] Vec3d to_world(const Vec3d& place) const { return turned(place, direction_of(yaw)) + origin; }
  [[nodiscard]] Vec3d to_local(const Vec3d& place) const {
    return unturned(place - origin, direction_of(yaw));
  }
};

// Square to the axes or not, and near the origin or kilometres from it.
Setting random_setting(Dice& dice);

template <class Check>
void for_each_setting(std::uint64_t cases, Check check) {
  for_each_seed(cases, [&](Dice& dice) { check(random_setting(dice)); });
}

struct Journey {
  Points track;  // from before the first tick
  std::vector<throng_travel> travels;
  Causes causes;
  bool has_arrived = false;
  double seconds = 0;

  [[nodiscard]] const Vec3d& end() const { return track.back(); }
  // Seen from above.
  [[nodiscard]] double walked() const;
  [[nodiscard]] double longest_move() const;
  [[nodiscard]] double highest() const;
  [[nodiscard]] bool took(throng_travel travel) const { return std::ranges::count(travels, travel) > 0; }
  // The Y at which it first crossed x = 0, or NaN.
  [[nodiscard]] double crossing() const;

  // With no word of being unreachable.
  [[nodiscard]] testing::AssertionResult arrives() const;
  // And by a way that is near the shortest.
  [[nodiscard]] testing::AssertionResult arrives_within(double shortest) const;
  // It reports one of these causes once, and never arrives.
  [[nodiscard]] testing::AssertionResult gives_up(const Causes& allowed) const;
};

struct FoundPath {
  throng_cause cause;
  double length;
  Points points;
  std::vector<throng_corner> corners;
};

// Places that it takes are on the floor, in the setting's frame.
class Course : public Stage {
 public:
  explicit Course(const Mesh& level = ground(1000), const Setting& given = {},
                  const throng_profile_def& walker = profile_with(),
                  const throng_world_def& def = one_thread());

  throng_body build(const Mesh& mesh, throng_body_def def = throng_default_body_def());
  throng_body build_moving(const Mesh& mesh);
  // Both take an offset from where the body was built.
  void place(throng_body body, const Vec3d& offset);
  void move(throng_body body, const Vec3d& offset);

  [[nodiscard]] throng_link_def link_def(throng_travel kind, const Vec3d& from, const Vec3d& to) const;
  throng_link link(const throng_link_def& def);
  [[nodiscard]] throng_area_def area_def(const Vec3d& low, const Vec3d& high) const;
  throng_area area(const Vec3d& low, const Vec3d& high, float cost = 1, bool closed = false);
  void set_area(throng_area area, float cost, bool closed);

  [[nodiscard]] throng_goal point(const Vec3d& place, double reach = 0) const;
  throng_route route_to(const std::vector<throng_goal>& goals, throng_route next = {}, bool leave = false);
  throng_route route_after(throng_character quarry, double reach, bool leave = false);
  void reroute(throng_route route, const std::vector<throng_goal>& goals, throng_route next = {});

  throng_character enter(const Vec3d& place) { return enter_all({place})[0]; }
  Party enter_all(const Points& places);
  void follow(const Party& followers, throng_route route);
  void send(throng_character character, const Vec3d& goal);
  [[nodiscard]] Vec3d feet(throng_character character) const { return setting.to_local(position(character)); }
  [[nodiscard]] throng_cause cause(throng_character character) const;
  [[nodiscard]] throng_travel travel(throng_character character) const;

  // Steps until it arrives or the time is up. `before_tick` gets the time.
  Journey watch(throng_character character, double seconds,
                const std::function<void(double)>& before_tick = {});
  Journey journey(const Vec3d& start, const Vec3d& goal, double seconds = 10);
  // The events of one kind in that time.
  std::vector<throng_event> gather(throng_event_kind kind, double seconds);

  std::vector<FoundPath> paths(const Points& starts, const Points& goals);
  FoundPath path(const Vec3d& start, const Vec3d& goal) { return paths({start}, {goal})[0]; }
  bool can_reach(const Vec3d& start, const Vec3d& goal);
  std::optional<Vec3d> nearest(const Vec3d& place, double range);
  // Only those that were found.
  Points pick(const Points& starts, double range, std::uint64_t seed);
  throng_nav_hit ray(const Vec3d& start, const Vec3d& end);

  // Returns how many tiles that took.
  std::uint64_t bake();
  std::vector<std::byte> saved_bake();
  Status load_bake(Bytes bytes) {
    return Status::of(throng_load_navigation, get(), bytes.data(), bytes.size());
  }
  std::vector<std::byte> snapshot();

  Setting setting;
  throng_profile profile{};
  double tick = kTick;

 private:
  [[nodiscard]] throng_pose pose_at(const Vec3d& offset) const;
  [[nodiscard]] Points in_world(Points places) const;
};

throng_route_def route_def_of(const std::vector<throng_goal>& goals, throng_route next = {});
throng_profile_def pedestrian_profile();

// A wall along x = 0 that reaches `reach` each way, with a door of this width at each of the rising
// `middles`.
Mesh wall_with_doors(const std::vector<double>& middles, double width, double depth = 20,
                     double reach = 1100);

// Of a string from `start` to `goal`, drawn taut round circles at `posts`, bending one way. Seen from above.
double taut_length(const Vec3d& start, const Points& posts, const Vec3d& goal, double radius = kRadius);

Points scattered(Dice& dice, std::size_t count, const Vec3d& low, const Vec3d& high);

}  // namespace throng::test
