#include "tests/navigation/plays.h"

#include <map>

namespace throng::test {
namespace {

// A square with `walls` across it, which leave a way at alternate ends, and pillars between them.
Mesh maze(double half, int walls) {
  Mesh mesh = ground(half);
  const double spacing = 2 * half / (walls + 1);
  for (int i = 1; i <= walls; ++i) {
    const double x = i * spacing - half, side = i % 2 == 0 ? 1 : -1;
    mesh.add(wall({x, side * (half + 100), 0}, {x, side * (300 - half), 0}));
    for (int j = 1; j <= walls; ++j)
      mesh.add(placed(box({-20, -20, 0}, {20, 20, 300}), 17.0 * (i + j),
                      {x + spacing / 2, j * spacing - half, 0}));
  }
  return mesh;
}

// West of the wall, two blocks with a ladder up the first, a jump to the second, and a drop from that.
void furnish_yard(Play& play) {
  play.build(wall_with_doors({-600, 100, 700}, 130) + box({-900, -950, 0}, {-600, -700, 150}) +
             box({-400, -950, 0}, {-150, -700, 150}));
  play.link(play.link_def(THRONG_TRAVEL_LADDER, {-750, -650, 0}, {-750, -750, 150}));
  play.link(play.link_def(THRONG_TRAVEL_JUMP, {-650, -820, 150}, {-350, -820, 150}));
  play.area({200, -300, 0}, {500, 300, 100}, 4);
}

throng_route cast_yard(Play& play) {
  Points places{{-750, -550, 0}, {-900, 900, 0}, {800, 800, 0}};
  for (const double x : {-900, -750, -600, -450}) {
    for (const double y : {-300, -150, 0, 150, 300, 450, 600}) places.push_back({x, y, 0});
  }
  const Party& cast = play.cast = play.enter_all(places);
  const throng_route east = play.route_to({play.point({800, 0, 0}, 200), play.point({800, -800, 0}, 200)});
  play.follow(cast, east);
  play.follow({cast[0]}, play.route_to({play.point({-250, -820, 150})}, east));
  play.follow({cast[1]}, play.route_after(cast[2], 120));
  const throng_route back = play.route_to({play.point({800, 800, 0})});
  const throng_route out = play.route_to({play.point({300, 800, 0})}, back);
  play.reroute(back, {play.point({800, 800, 0})}, out);
  play.follow({cast[2]}, out);
  for (std::size_t i = 3; i < cast.size(); i += 3)
    play.send(cast[i], {700, 50.0 * static_cast<double>(i) - 800, i % 2 == 0 ? 0.0 : 400.0});
  play.set(THRONG_MODE, cast[4], double{THRONG_MODE_NAV_WALKING});
  return east;
}

std::unique_ptr<Play> take_over(Script script, const throng_world_def& def, Play& from, int tick) {
  std::unique_ptr<Play> fresh = script(def);
  for (int past = 0; past <= tick; ++past) fresh->alter(past);
  must(fresh->restore(from.snapshot()));
  return fresh;
}

}  // namespace

std::size_t Play::waiting() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(cast, [&](throng_character member) { return length(velocity(member)) == 0; }));
}

std::unique_ptr<Play> busy_yard(const throng_world_def& def) {
  const throng_profile_def walker =
      profile_with({{"collide_characters", 1}, {"avoidance", 1}, {"max_drop", 200}});
  auto made = std::make_unique<Play>(ground(1000), Setting{25, {2100, -40, 0}}, walker, def);
  Play& play = *made;
  play.ticks = 300;
  furnish_yard(play);
  const throng_body crate = play.build(box({-300, 850, 0}, {-150, 950, 120}));
  const throng_body cart = play.build_moving(box({60, 200, 0}, {160, 400, 150}));
  const throng_area door = play.area({-10, 30, 0}, {10, 170, 200});
  const throng_route east = cast_yard(play);
  play.alter = [&play, crate, east](int tick) {
    if (tick == kYardChanges[0]) play.place(crate, {0, -800, 0});
    if (tick == kYardChanges[2]) play.build(box({300, -700, 0}, {340, -300, 200}));
    if (tick == kYardChanges[4]) play.reroute(east, {play.point({-800, 300, 0}, 200)});
    if (tick == kYardChanges[6]) must(play.remove_body(crate));
  };
  play.direct = [&play, cart, door](int tick) {
    if (tick == kYardChanges[1] || tick == kYardChanges[5]) play.set_area(door, 1, tick == kYardChanges[1]);
    if (tick < 80) play.move(cart, {0, 5.0 * tick, 0});
    if (tick > 220) play.move(cart, {5.0 * (tick - 220), 395, 0});
  };
  return made;
}

std::unique_ptr<Play> rush(const throng_world_def& def) {
  auto play = std::make_unique<Play>(maze(2000, 5), Setting{}, profile_with(), def);
  play->ticks = 40;
  Dice dice(8);
  play->cast = play->enter_all(scattered(dice, 5000, {-1950, -1950, 0}, {-1400, 1950, 0}));
  const Points goals = scattered(dice, 5000, {-500, -1950, 0}, {1950, 1950, 0});
  must(play->write(THRONG_DESTINATION, play->cast, tools::each_of<double>(goals)));
  return play;
}

std::unique_ptr<Play> exodus(const throng_world_def& def) {
  auto play = std::make_unique<Play>(maze(6000, 19), Setting{}, profile_with(), def);
  play->ticks = 90;
  Dice dice(9);
  play->cast = play->enter_all(scattered(dice, 600, {-5900, -5900, 0}, {5900, 5900, 0}));
  play->follow(play->cast, play->route_to({play->point({5900, 0, 0})}));
  return play;
}

std::unique_ptr<Play> long_search(const throng_world_def& def) {
  auto play = std::make_unique<Play>(maze(6000, 29), Setting{}, profile_with(), def);
  play->ticks = 120;
  play->cast = {play->enter({-5900, 0, 0})};
  play->send(play->cast[0], {5900, 0, 0});
  return play;
}

std::unique_ptr<Play> foyer(const throng_world_def& def) {
  auto made = std::make_unique<Play>(ground(700) + wall_with_doors({-150, 200}, 110, 20, 700),
                                     Setting{40, {-900, 300, 0}}, pedestrian_profile(), def);
  Play& play = *made;
  play.ticks = 300;
  Dice dice(11);
  const auto enter = [&](std::size_t count, double x, throng_route route) {
    const Party group = play.enter_all(scattered(dice, count, {x - 100, -400, 0}, {x + 100, 400, 0}));
    if (route.number != 0) play.follow(group, route);
    play.cast.insert(play.cast.end(), group.begin(), group.end());
  };
  enter(30, -150, play.route_to({play.point({600, 0, 0})}));
  enter(12, 200, play.route_to({play.point({-600, 0, 0})}));
  for (std::size_t i = 0; i < 9; ++i) play.set(THRONG_PARTY, play.cast[i], static_cast<double>(1 + i % 3));
  must(play.add_profile(profile_with({{"collide_characters", 1}, {"priority", 1}}), play.profile));
  enter(10, 450, play.route_to({play.point({-250, 300, 0})}));
  enter(4, -450, {});
  const throng_area door = play.area({-10, 140, 0}, {10, 260, 200});
  play.alter = [&play](int tick) {
    if (tick == kYardChanges[2]) play.build(box({300, -100, 0}, {340, 100, 200}));
  };
  play.direct = [&play, door](int tick) {
    if (tick == kYardChanges[1] || tick == kYardChanges[5]) play.set_area(door, 1, tick == kYardChanges[1]);
  };
  return made;
}

std::vector<std::uint64_t> perform(Script script, const Staging& staging) {
  std::unique_ptr<Play> play = script(staging.def);
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick < play->ticks; ++tick) {
    play->alter(tick);
    play->direct(tick);
    staging.meddle(*play, tick);
    if (std::ranges::count(staging.handovers, tick) > 0) play = take_over(script, staging.def, *play, tick);
    must(staging.steps_by_list ? play->step(kTick, play->cast) : play->step(kTick));
    hashes.push_back(play->hash());
  }
  return hashes;
}

testing::AssertionResult keeps_its_bits(Script script, const Staging& staging) {
  static std::map<Script, std::vector<std::uint64_t>> plain;
  if (!plain.contains(script)) plain[script] = perform(script);
  const std::vector<std::uint64_t> hashes = perform(script, staging);
  const auto differing = std::ranges::mismatch(hashes, plain[script]).in1;
  if (differing == hashes.end()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the hashes part in tick " << differing - hashes.begin();
}

}  // namespace throng::test
