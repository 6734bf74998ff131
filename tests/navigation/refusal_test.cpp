// Bad arguments to navigation's calls are refused by name, and change nothing.
#include "tests/navigation/course.h"

namespace throng::test {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

// After each test, it must play on as a twin that was never refused anything does.
class NavigationRefusals : public testing::Test {
 protected:
  struct Scene : Course {
    Scene() { follow({hero}, route); }
    throng_character hero = enter({-500, 0, 0});
    throng_route route = route_to({point({500, 0, 0})});
    throng_area mud = area({-100, -200, 0}, {100, 200, 100}, 5);
    throng_link_def jump = link_def(THRONG_TRAVEL_JUMP, {-450, 0, 0}, {450, 0, 0});
  };

  void TearDown() override {
    Scene twin;
    EXPECT_TRUE(scene.snapshot() == twin.snapshot());
    scene.run(90);
    twin.run(90);
    EXPECT_EQ(scene.hash(), twin.hash());
    EXPECT_EQ(scene.link(scene.jump).number, twin.link(twin.jump).number);
    EXPECT_EQ(scene.area({}, {9, 9, 9}).number, twin.area({}, {9, 9, 9}).number);
    EXPECT_EQ(scene.route_to({scene.point({})}).number, twin.route_to({twin.point({})}).number);
  }

  template <class Function, class... Arguments>
  Status call(Function function, Arguments... arguments) {
    return Status::of(function, scene.get(), arguments...);
  }

  // Each of the five queries, about one point.
  std::vector<Status> ask_all(throng_profile profile, throng_source points, std::size_t count = 1) {
    return {call(throng_find_paths, profile, points, points, count, &path, &corners, &corner_count),
            call(throng_check_reachable, profile, points, points, count, &found),
            call(throng_find_nearest_points, profile, points, count, 100.0, into, &found),
            call(throng_pick_reachable_points, profile, points, count, 100.0, 0U, into, &found),
            call(throng_cast_nav_rays, profile, points, points, count, &hit)};
  }

  Scene scene;
  Vec3d here{}, answer{};
  throng_target into = target(&answer.x, sizeof answer);
  throng_path path{};
  const throng_corner* corners = nullptr;
  std::size_t corner_count = 0;
  bool found = false;
  throng_nav_hit hit{};
};

TEST_F(NavigationRefusals, NameWhatIsWrongWithALink) {
  const auto add = [&](auto spoil) {
    throng_link_def def = scene.jump;
    spoil(def);
    return call(throng_add_link, &def, nullptr);
  };
  EXPECT_TRUE(is_refused(add([](auto& def) { def.kind = THRONG_TRAVEL_WALK; }), "kind"));
  EXPECT_TRUE(is_refused(add([](auto& def) { def.kind = THRONG_TRAVEL_DROP; }), "kind"));
  EXPECT_TRUE(is_refused(add([](auto& def) { def.from[1] = kNotANumber; }), "from"));
  EXPECT_TRUE(is_refused(add([](auto& def) { def.to[2] = 2 * THRONG_MAX_COORDINATE; }), "to"));
  EXPECT_TRUE(is_refused(add([](auto& def) { def.penalty = -1; }), "penalty"));
  EXPECT_TRUE(is_refused(add([](auto& def) { def.size = 0; }), "size"));
  scene.jump.kind = THRONG_TRAVEL_LADDER;
  EXPECT_TRUE(is_refused(add([](auto& def) { def.climb_speed = 0; }), "climb_speed"));
  EXPECT_TRUE(is_refused(call(throng_add_link, nullptr, nullptr), "def"));
  for (const std::uint32_t number : {0U, 1U})
    EXPECT_TRUE(is_refused(call(throng_remove_link, throng_link{number}), "link", THRONG_STALE_HANDLE));
}

TEST_F(NavigationRefusals, NameWhatIsWrongWithAnArea) {
  const auto add = [&](auto spoil) {
    throng_area_def def = scene.area_def({-300, -900, 0}, {300, 900, 100});
    def.closed = true;
    spoil(def);
    return call(throng_add_area, &def, nullptr);
  };
  for (const float cost : {0.5F, 1001.0F, std::nanf("")}) {
    EXPECT_TRUE(is_refused(add([&](auto& def) { def.cost = cost; }), "cost"));
    EXPECT_TRUE(is_refused(call(throng_set_area, scene.mud, cost, true), "cost"));
  }
  EXPECT_TRUE(is_refused(add([](auto& def) { def.corner[0] = kNotANumber; }), "corner"));
  EXPECT_TRUE(is_refused(add([](auto& def) { def.opposite[0] = HUGE_VAL; }), "opposite"));
  EXPECT_TRUE(is_refused(add([](auto& def) { def.position[2] = 2 * THRONG_MAX_COORDINATE; }), "position"));
  EXPECT_TRUE(is_refused(add([](auto& def) { def.yaw = HUGE_VALF; }), "yaw"));
  EXPECT_TRUE(is_refused(call(throng_add_area, nullptr, nullptr), "def"));
  for (const throng_area area : {throng_area{0}, throng_area{2}}) {
    EXPECT_TRUE(is_refused(call(throng_remove_area, area), "area", THRONG_STALE_HANDLE));
    EXPECT_TRUE(is_refused(call(throng_set_area, area, 1.0F, true), "area", THRONG_STALE_HANDLE));
  }
}

TEST_F(NavigationRefusals, NameWhatIsWrongWithARoute) {
  const auto expect_refusal = [&](const throng_route_def& def, const char* words, throng_status code) {
    throng_route added{};
    EXPECT_TRUE(is_refused(call(throng_add_route, &def, &added), words, code));
    EXPECT_TRUE(is_refused(call(throng_change_route, scene.route, &def), words, code));
  };
  const std::vector<throng_goal> good{scene.point({0, 500, 0})}, bad{good[0], {{kNotANumber, 0, 0}, {}, 0}};
  expect_refusal(route_def_of(bad), "goals[1]", THRONG_INVALID_ARGUMENT);
  expect_refusal(route_def_of(good, {9}), "next", THRONG_STALE_HANDLE);
  throng_route_def def = throng_default_route_def();
  expect_refusal(def, "goal", THRONG_INVALID_ARGUMENT);
  def.quarry = {7, 1};
  expect_refusal(def, "quarry", THRONG_STALE_HANDLE);
  def.quarry = scene.hero;
  def.quarry_reach = -1;
  expect_refusal(def, "quarry_reach", THRONG_INVALID_ARGUMENT);
  def = route_def_of(good);
  def.quarry = scene.hero;
  expect_refusal(def, "quarry", THRONG_INVALID_ARGUMENT);
  EXPECT_TRUE(is_refused(call(throng_change_route, scene.route, nullptr), "def"));
  for (const std::uint32_t number : {0U, 9U})
    EXPECT_TRUE(is_refused(call(throng_remove_route, throng_route{number}), "route", THRONG_STALE_HANDLE));
}

TEST_F(NavigationRefusals, NameWhatIsWrongWithAQuery) {
  for (const Status& status : ask_all({9}, for_all(here)))
    EXPECT_TRUE(is_refused(status, "profile", THRONG_STALE_HANDLE));
  for (const Vec3d& bad : {Vec3d{0, kNotANumber, 0}, Vec3d{0, 0, 2 * THRONG_MAX_COORDINATE}}) {
    for (const Status& status : ask_all(scene.profile, for_all(bad))) EXPECT_TRUE(is_refused(status, "[0]"));
  }
  for (const Status& status : ask_all(scene.profile, {})) EXPECT_TRUE(is_refused(status, "null"));
  for (const Status& status : ask_all(scene.profile, {}, 0))
    EXPECT_EQ(status.code(), THRONG_OK) << status.reason();
  const throng_source at = for_all(here);
  for (const double range : {-1.0, 2 * THRONG_MAX_NAV_RANGE, kNotANumber}) {
    EXPECT_TRUE(
        is_refused(call(throng_find_nearest_points, scene.profile, at, 1U, range, into, &found), "range"));
    EXPECT_TRUE(is_refused(call(throng_pick_reachable_points, scene.profile, at, 1U, range, 0U, into, &found),
                           "range"));
  }
}

TEST_F(NavigationRefusals, NameAMissingArray) {
  const throng_source at = for_all(here);
  const throng_profile profile = scene.profile;
  const void* bytes = nullptr;
  EXPECT_TRUE(
      is_refused(call(throng_find_paths, profile, at, at, 1U, nullptr, &corners, &corner_count), "paths"));
  EXPECT_TRUE(is_refused(call(throng_check_reachable, profile, at, at, 1U, nullptr), "reachable"));
  EXPECT_TRUE(
      is_refused(call(throng_find_nearest_points, profile, at, 1U, 9.0, throng_target{}, &found), "nearest"));
  EXPECT_TRUE(is_refused(
      call(throng_pick_reachable_points, profile, at, 1U, 9.0, 0U, throng_target{}, &found), "points"));
  EXPECT_TRUE(is_refused(call(throng_cast_nav_rays, profile, at, at, 1U, nullptr), "hits"));
  EXPECT_TRUE(is_refused(call(throng_get_nav_mesh, profile, nullptr, nullptr, nullptr, nullptr), "null"));
  EXPECT_TRUE(is_refused(call(throng_save_navigation, &bytes, nullptr), "size"));
  EXPECT_TRUE(is_refused(call(throng_load_navigation, nullptr, 100U), "bytes"));
}

TEST_F(NavigationRefusals, KeepTheCauseAndTheTravelReadOnlyAndDropsPositive) {
  for (const throng_field field : {THRONG_UNREACHABLE, THRONG_TRAVEL})
    EXPECT_EQ(scene.write(field, {&scene.hero, 1}, for_all(1.0)).code(), THRONG_INVALID_ARGUMENT);
  throng_profile_def def = throng_default_profile_def();
  def.max_drop = -1;
  throng_profile added{};
  EXPECT_TRUE(is_refused(scene.add_profile(def, added), "max_drop"));
}

}  // namespace
}  // namespace throng::test
