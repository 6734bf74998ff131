// What a crowd's ticks cost in a town that is already baked: new destinations, a moved crate, and
// nav_walking. Ticks are in the CPU time of one thread, each at its least over runs that end in one state.
#include <numeric>

#include "bench/report/nav_scenes.h"
#include "bench/report/parts.h"
#include "bench/report/tick_times.h"
#include "tools/simulation/wander.h"

namespace throng::bench {
namespace {

constexpr int kNavRuns = 3;
constexpr std::size_t kTicksInASecond = 60, kMostTicksToSetOff = 120 * kTicksInASecond;
constexpr Vec3d kCrossroads{kStreetsApart / 2, kStreetsApart / 2, 0};

// What all the runs share.
struct BakedTown {
  explicit BakedTown(std::size_t count) {
    NavWorld world(mesh, 0, kRunSpeed);
    must(world.bake_navigation(world.profile));
    bake = world.saved_bake();
    places = world.scattered_in_town(count, 1);
    destinations = world.scattered_in_town(count, 2);
  }

  tools::Mesh mesh = large_town();
  std::vector<std::byte> bake;
  std::vector<Vec3d> places, destinations;
};

// A crowd in the town, which has taken its first tick.
struct Townsfolk : NavWorld {
  Townsfolk(const BakedTown& town, std::size_t count, float speed)
      : NavWorld(town.mesh, 1, speed), crowd(count), is_under_way(count) {
    must(load_navigation(town.bake));
    must(add_characters(profile, tools::each_of<double>(town.places), crowd));
    must(step(kNavTick));
  }

  // Gives the time of both.
  template <class Orders>
  double tick_after(Orders orders) {
    return cpu_seconds_of([&] {
      orders();
      must(step(kNavTick));
    });
  }

  // cm/s, seen from above.
  [[nodiscard]] std::vector<double> speeds() const {
    std::vector<Vec3d> velocities(crowd.size());
    must(read(THRONG_VELOCITY, crowd, tools::into<double>(velocities)));
    std::vector<double> all(crowd.size());
    std::ranges::transform(velocities, all.begin(), [](const Vec3d& each) { return length(flat(each)); });
    return all;
  }

  [[nodiscard]] double mean_speed() const {
    const std::vector<double> all = speeds();
    return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
  }

  // Call it after each tick. One who starts at its goal arrives without moving, and counts too.
  std::size_t count_under_way() {
    const std::vector<double> all = speeds();
    for (std::size_t i = 0; i < all.size(); ++i) is_under_way[i] = is_under_way[i] || all[i] > 0;
    std::span<const throng_event> events;
    must(get_events(events));
    for (const throng_event& event : events) {
      if (event.kind == THRONG_EVENT_ARRIVED) is_under_way.at(event.character.index) = true;
    }
    return static_cast<std::size_t>(std::ranges::count(is_under_way, true));
  }

  std::vector<throng_character> crowd;
  std::vector<bool> is_under_way;
};

std::string ms_text(double seconds) { return figure_text(seconds * 1e3); }

// Between random points near the streets. The first tick includes writing them. A character has set off once
// it moves, which on open ground may be before it has a path. The waits are in the world's time.
Section measure_destinations(const BakedTown& town, std::size_t count) {
  constexpr std::size_t kTicksAfterwards = kTicksInASecond;
  LeastTimes times;
  std::vector<std::size_t> under_way;  // after each tick, until all are
  for (int run = 0; run < kNavRuns; ++run) {
    Townsfolk folk(town, count, kRunSpeed);
    std::vector<double> seconds{folk.tick_after([&] {
      must(folk.write(THRONG_DESTINATION, folk.crowd, tools::each_of<double>(town.destinations)));
    })};
    for (under_way = {folk.count_under_way()};
         under_way.back() < count && seconds.size() < kMostTicksToSetOff;
         under_way.push_back(folk.count_under_way()))
      seconds.push_back(folk.tick_after([] {}));
    for (std::size_t tick = 0; tick < kTicksAfterwards; ++tick) seconds.push_back(folk.tick_after([] {}));
    times.add(seconds, folk.state_hash());
  }
  const auto wait_for = [&](std::size_t percent) {
    const auto tick = std::ranges::lower_bound(under_way, (count * percent + 99) / 100);
    if (tick == under_way.end()) return "Over " + count_text(kMostTicksToSetOff / kTicksInASecond);
    return figure_text(static_cast<double>(tick - under_way.begin() + 1) * kNavTick);
  };
  const std::vector<double>& ticks = times.seconds();
  const double median = percentile(ticks, 50), worst = percentile(ticks, 100);
  const double afterwards = percentile({ticks.end() - kTicksAfterwards, ticks.end()}, 50);
  return {table({{"A destination each", "Median tick, ms", "Worst, ms", "Median once all are off, ms",
                  "Half are off, s", "99%, s", "All, s"},
                 {count_text(count) + " runners", ms_text(median), ms_text(worst), ms_text(afterwards),
                  wait_for(50), wait_for(99), wait_for(100)}}),
          {{"Worst tick over the median, after a destination each", worst / median, Target::kAtMost, 3}}};
}

// Gives the crowd's mean speed at the end. The crate is put elsewhere in every `period`th tick, or never if
// 0.
double follow_past_a_crate(const BakedTown& town, std::size_t count, std::size_t period, LeastTimes& times) {
  constexpr std::size_t kTicks = 3 * kTicksInASecond;
  Townsfolk folk(town, count, kWalkSpeed);
  Random random(0);
  // In the street that leads to the goal from the east.
  const auto next_pose = [&]() -> throng_pose {
    return {{kCrossroads.x + random.between(500, 5000), kCrossroads.y + random.between(-500, 500), 0},
            {0, 0, 0, 1}};
  };
  throng_body_def def = throng_default_body_def();
  def.pose = next_pose();
  throng_body crate{};
  must(folk.add_box({-50, -50, 0}, {50, 50, 100}, def.shape));
  must(folk.add_body(def, &crate));

  const throng_goal goal{
      {kCrossroads.x - 200, kCrossroads.y - 200, -50}, {kCrossroads.x + 200, kCrossroads.y + 200, 50}, 0};
  throng_route_def way = throng_default_route_def();
  way.goals = &goal;
  way.goal_count = 1;
  throng_route route{};
  must(folk.add_route(way, route));
  must(folk.write(THRONG_ROUTE, folk.crowd, source(&route.number, 0)));
  for (std::size_t tick = 0; folk.count_under_way() < count; ++tick) {
    if (tick == kMostTicksToSetOff) throw std::runtime_error("some never set off along the town's route");
    must(folk.step(kNavTick));
  }

  std::vector<double> seconds;
  for (std::size_t tick = 0; tick < kTicks; ++tick) {
    seconds.push_back(folk.tick_after([&] {
      if (period > 0 && tick % period == 0) must(folk.place_body(crate, next_pose()));
    }));
  }
  times.add(seconds, folk.state_hash());
  return folk.mean_speed();
}

// Everyone makes for one crossroads, and the calls that move a fixed crate along their way are timed too.
Section measure_crate(const BakedTown& town, std::size_t count) {
  struct Variant {
    std::string name;
    std::size_t period;
    LeastTimes times{};
    double speed = 0;
  };
  std::array<Variant, 3> variants{{{"never", 0}, {"once a second", kTicksInASecond}, {"in every tick", 1}}};
  for (int run = 0; run < kNavRuns; ++run) {
    for (Variant& each : variants) each.speed = follow_past_a_crate(town, count, each.period, each.times);
  }
  const double unchanged = percentile(variants[0].times.seconds(), 50);
  std::vector<Row> rows{{count_text(count) + " walkers on a route", "Median tick, ms", "Worst, ms",
                         "Worst with a move, ms", "Speed at the end, cm/s"}};
  std::vector<Target> targets;
  for (const auto& [name, period, times, speed] : variants) {
    const std::vector<double>& ticks = times.seconds();
    double worst = 0;
    for (std::size_t tick = 0; period > 0 && tick < ticks.size(); tick += period)
      worst = std::max(worst, ticks[tick]);
    rows.push_back({"A crate moves " + name, ms_text(percentile(ticks, 50)), ms_text(percentile(ticks, 100)),
                    period > 0 ? ms_text(worst) : "", figure_text(speed)});
    if (period > 0) {
      targets.push_back({"Worst tick with a move over the median with none: " + name, worst / unchanged,
                         Target::kAtMost, 2});
    }
  }
  return {table(rows), targets};
}

// Gives the crowd's mean speed and the share of it that is still in that mode, as text.
std::string wander_in(throng_mode mode, const BakedTown& town, std::size_t count, float speed,
                      LeastTimes& times) {
  constexpr std::uint64_t kTicks = kTicksInASecond;
  Townsfolk folk(town, count, speed);
  must(folk.write(THRONG_MODE, folk.crowd, tools::for_all(static_cast<double>(mode))));
  must(folk.step(kNavTick));
  tools::Wander wander(0, count);
  std::vector<double> seconds;
  for (std::uint64_t tick = 0; tick < kTicks; ++tick) {
    must(folk.write(THRONG_MOVE_INPUT, folk.crowd, tools::each_of<float>(wander.at(tick))));
    seconds.push_back(folk.tick_after([] {}));
  }
  times.add(seconds, folk.state_hash());
  std::vector<std::uint8_t> modes(count);
  must(folk.read(THRONG_MODE, folk.crowd, target(modes.data(), 1)));
  const double share = static_cast<double>(std::ranges::count(modes, mode)) / static_cast<double>(count);
  return " (" + std::to_string(std::lround(folk.mean_speed())) + " cm/s, " +
         std::to_string(std::lround(100 * share)) + "%)";
}

Section measure_nav_walking(const BakedTown& town, std::size_t count) {
  constexpr std::array kModes{THRONG_MODE_WALKING, THRONG_MODE_NAV_WALKING};
  std::vector<Row> rows{{"Median ns a character-step", "Walking", "`nav_walking`"}};
  std::vector<Target> targets;
  for (const auto& [name, speed] : {std::pair{"walkers", kWalkSpeed}, std::pair{"runners", kRunSpeed}}) {
    std::array<LeastTimes, 2> times;
    std::array<std::string, 2> work;
    for (int run = 0; run < kNavRuns; ++run) {
      for (std::size_t i = 0; i < kModes.size(); ++i)
        work.at(i) = wander_in(kModes.at(i), town, count, speed, times.at(i));
    }
    const auto cost = [&](std::size_t i) {
      return percentile(times.at(i).seconds(), 50) * 1e9 / static_cast<double>(count);
    };
    rows.push_back({count_text(count) + " wandering " + name, figure_text(cost(0)) + work[0],
                    figure_text(cost(1)) + work[1]});
    targets.push_back(
        {std::string("`nav_walking` over walking: ") + name, cost(1) / cost(0), Target::kAtMost, 0.5});
  }
  return {table(rows), targets};
}

}  // namespace

Section measure_nav_crowds(Brief& brief) {
  const std::size_t count = brief.sized(kCrowd);
  const BakedTown town(count);
  return joined({measure_destinations(town, count), measure_crate(town, brief.sized(kCrowd / 2)),
                 measure_nav_walking(town, count)});
}

}  // namespace throng::bench
