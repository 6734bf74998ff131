// What the host's queries cost among a crowd.
#include "bench/report/parts.h"
#include "simd/angles.h"
#include "simd/splitmix.h"

namespace throng::bench {
namespace {

constexpr double kShotLength = 5000;  // cm

// From characters all over the crowd, in every heading, at this height over their feet.
struct Volley {
  Volley(tools::Simulation& simulation, std::size_t count, double height) {
    const World::Characters all = simulation.characters();
    for (std::size_t i = 0; i < count; ++i)
      shooters.push_back(all[splitmix64(simulation.ticks_done() << 32 | i) % all.size()]);
    muzzles.resize(count);
    must(simulation.world().read(THRONG_POSITION, shooters, tools::into<double>(muzzles)));
    for (Vec3d& muzzle : muzzles) {
      muzzle.z += height;
      const Vec3d heading = direction_of(wrap_degrees(137.5 * static_cast<double>(rays.size())));
      rays.push_back(tools::query_between(muzzle, muzzle + heading * kShotLength));
    }
  }

  std::vector<throng_character> shooters;
  std::vector<Vec3d> muzzles;
  std::vector<throng_query> rays;
};

// Microseconds for each, and the share that hit a character.
struct Cost {
  double microseconds, share;
};

Cost cast_volley(World& world, throng_among among, const Volley& volley) {
  std::vector<throng_hit> hits(volley.rays.size());
  const double seconds = seconds_of([&] { must(world.cast(among, volley.rays, volley.shooters, hits)); });
  const auto count = static_cast<double>(hits.size());
  return {1e6 * seconds / count,
          static_cast<double>(std::ranges::count_if(
              hits, [](const throng_hit& hit) { return hit.character.generation != 0; })) /
              count};
}

// Microseconds for each blast of 3 m, then for each search for the nearest eight.
std::array<double, 2> list_around(World& world, Volley volley) {
  std::vector<std::uint32_t> counts(volley.rays.size());
  std::span<const throng_touch> touches;
  for (std::size_t i = 0; i < counts.size(); ++i)
    volley.rays[i] = tools::query_between(volley.muzzles[i], volley.muzzles[i], 300);
  const double per_query = 1e6 / static_cast<double>(counts.size());
  return {per_query * seconds_of([&] {
            must(world.overlap(THRONG_AMONG_CHARACTERS, volley.rays, volley.shooters, counts, touches));
          }),
          per_query * seconds_of([&] {
            must(world.find_nearest_characters(tools::each_of<double>(volley.muzzles), volley.shooters, 8,
                                               HUGE_VAL, 0, counts, touches));
          })};
}

}  // namespace

// Each volley has rays of its own, so that none finds the cache warmed by the same rays.
Section measure_queries(Brief& brief) {
  constexpr std::uint64_t kWarmUpTicks = 20, kTicks = 40;
  struct Aim {
    const char* name;
    double height;  // cm
  };
  constexpr std::array kAims{Aim{"chest high", 120}, Aim{"over their heads", 190}};
  const std::size_t count = brief.sized(4000);
  std::vector<Row> rays{{"Crowd", "Ray of 50 m", "Level alone, µs", "With characters, µs", "Hit one",
                         "The same, with upkeep, µs"}};
  std::vector<Row> others{
      {"Crowd", "Upkeep in a tick, µs", "Step, µs", "Blast of 3 m, µs", "Nearest eight, µs"}};
  std::vector<Target> targets;
  for (const Entry& kind : both_kinds(brief, kMillion / 10)) {
    tools::Simulation simulation(kind.scenario, tuned_rung().def);
    World& world = simulation.world();
    for (std::uint64_t tick = 0; tick < kWarmUpTicks; ++tick) simulation.tick();
    std::array<std::array<std::vector<double>, 3>, kAims.size()> costs;
    std::array<std::vector<double>, 3> rest;
    double upkeep = 0;  // the mean, since a few ticks sort
    for (std::uint64_t tick = 0; tick < kTicks; ++tick) {
      rest[0].push_back(1e6 * seconds_of([&] { simulation.tick(); }));
      upkeep += cast_volley(world, THRONG_AMONG_CHARACTERS, {simulation, 1, 0}).microseconds / kTicks;
      for (std::size_t aim = 0; aim < kAims.size(); ++aim) {
        const Volley volley(simulation, count, kAims.at(aim).height);
        const bool is_mixed = (tick + aim) % 2 == 0;
        const Cost cost = cast_volley(world, is_mixed ? THRONG_AMONG_ALL : THRONG_AMONG_BODIES, volley);
        costs.at(aim).at(is_mixed ? 1 : 0).push_back(cost.microseconds);
        if (is_mixed) costs.at(aim)[2].push_back(cost.share);
      }
      const auto [blast, nearest] = list_around(world, {simulation, count / 4, 120});
      rest[1].push_back(blast);
      rest[2].push_back(nearest);
    }
    for (std::size_t aim = 0; aim < kAims.size(); ++aim) {
      const double alone = percentile(costs.at(aim)[0], 50), mixed = percentile(costs.at(aim)[1], 50);
      const double whole = mixed + upkeep / static_cast<double>(count);
      rays.push_back({kind.name, kAims.at(aim).name, figure_text(alone), figure_text(mixed),
                      std::to_string(std::lround(100 * percentile(costs.at(aim)[2], 50))) + "%",
                      figure_text(whole)});
      targets.push_back(
          {"A ray among characters over one at the level: " + kind.name + ", " + kAims.at(aim).name,
           whole / alone, Target::kAtMost, 2});
    }
    others.push_back({kind.name, figure_text(upkeep)});
    for (const std::vector<double>& column : rest)
      others.back().push_back(figure_text(percentile(column, 50)));
  }
  return {table(rays, 2) + "\n" + table(others), targets};
}

}  // namespace throng::bench
