// What baking costs: a town whole, and as much of a vast terrain as one trip needs.
#include <numeric>

#include "bench/report/nav_scenes.h"
#include "bench/report/parts.h"
#include "bench/report/tick_times.h"

namespace throng::bench {
namespace {

std::string whole_bake_table() {
  constexpr int kRuns = 2;
  const tools::Mesh town = large_town();
  std::array<double, 2> seconds{HUGE_VAL, HUGE_VAL};  // by count of threads
  std::vector<std::byte> first;
  for (int run = 0; run < kRuns; ++run) {
    for (std::uint32_t i = 0; i < seconds.size(); ++i) {
      NavWorld world(town, i + 1, kRunSpeed);
      seconds.at(i) =
          std::min(seconds.at(i), seconds_of([&] { must(world.bake_navigation(world.profile)); }));
      if (first.empty()) first = world.saved_bake();
      if (world.saved_bake() != first) throw std::runtime_error("two bakes of the town differ");
    }
  }
  return table({{"A whole bake", "One thread, s", "Two threads, s", "Saved, MiB"},
                {"The town, " + count_text(town.triangle_count()) + " triangles", figure_text(seconds[0]),
                 figure_text(seconds[1]), figure_text(static_cast<double>(first.size()) / (1 << 20))}});
}

// Of a saved bake of the downs, for each cm^2. The difference of two sizes leaves out most of what the edges
// add.
double bake_bytes_per_area() {
  const auto bytes_of = [](double width) {
    NavWorld world(downs(width), kRunSpeed);
    must(world.bake_navigation(world.profile));
    return static_cast<double>(world.saved_bake().size());
  };
  return (bytes_of(2 * kDownsPeriod) - bytes_of(kDownsPeriod)) / (3 * kDownsPeriod * kDownsPeriod);
}

// The start of a trip from one corner to the other. It may set off before the search has ended.
struct TripStart {
  LeastTimes times;
  std::size_t ticks_to_set_off = 0, bake_bytes = 0;
  double metres_gained = 0;
};

void set_off_across(const tools::Heightfield& field, double width, TripStart& trip) {
  constexpr double kMargin = 1000;
  constexpr std::size_t kTicks = 600;
  const auto on_diagonal = [](double along) { return Vec3d{along, along, height_of_downs(along, along)}; };
  const Vec3d start = on_diagonal(kMargin) + Vec3d{0, 0, 5}, goal = on_diagonal(width - kMargin);
  NavWorld world(field, kRunSpeed);
  std::array<throng_character, 1> one{};
  must(world.add_characters(world.profile, tools::for_all(start), one));
  must(world.step(kNavTick));
  const auto level_part_of = [&](throng_field which) {
    Vec3d vector{};
    must(world.read(which, one, target(&vector.x, sizeof vector)));
    return flat(vector);
  };
  std::vector<double> seconds;
  while (seconds.size() < kTicks) {
    seconds.push_back(cpu_seconds_of([&] {
      if (seconds.empty()) must(world.write(THRONG_DESTINATION, one, tools::for_all(goal)));
      must(world.step(kNavTick));
    }));
    if (trip.ticks_to_set_off == 0 && level_part_of(THRONG_VELOCITY) != Vec3d{})
      trip.ticks_to_set_off = seconds.size();
  }
  std::uint32_t cause = 0;
  must(world.read(THRONG_UNREACHABLE, one, target(&cause, sizeof cause)));
  if (cause != THRONG_CAUSE_NONE || trip.ticks_to_set_off == 0)
    throw std::runtime_error("no way was found across the downs; the cause is " + std::to_string(cause));
  trip.times.add(seconds, world.state_hash());
  trip.bake_bytes = world.saved_bake().size();
  trip.metres_gained =
      (length(flat(goal - start)) - length(flat(goal) - level_part_of(THRONG_POSITION))) / 100;
}

std::string long_trip_table(const Brief& brief) {
  constexpr int kRuns = 2;
  const double bytes_per_area = bake_bytes_per_area();
  std::vector<Row> rows{{"A trip across unbaked downs", "Ticks until it sets off", "Their time, ms",
                         "All ticks, ms", "The worst, ms", "Gained, m", "Share baked, %"}};
  for (const std::size_t metres : {brief.sized(2000), brief.sized(10'000)}) {
    const double width = std::max(100.0 * static_cast<double>(metres), kDownsPeriod);
    const tools::Heightfield field = downs(width);
    TripStart trip;
    for (int run = 0; run < kRuns; ++run) set_off_across(field, width, trip);
    const std::vector<double>& ticks = trip.times.seconds();
    const auto time_of_first = [&](std::size_t count) {
      return figure_text(std::accumulate(ticks.data(), ticks.data() + count, 0.0) * 1e3);
    };
    rows.push_back(
        {figure_text(width / 100) + " m square", count_text(trip.ticks_to_set_off),
         time_of_first(trip.ticks_to_set_off), time_of_first(ticks.size()),
         figure_text(percentile(ticks, 100) * 1e3), figure_text(trip.metres_gained),
         figure_text(100 * static_cast<double>(trip.bake_bytes) / (bytes_per_area * width * width))});
  }
  return table(rows);
}

}  // namespace

Section measure_nav_bakes(Brief& brief) { return {whole_bake_table() + '\n' + long_trip_table(brief)}; }

}  // namespace throng::bench
