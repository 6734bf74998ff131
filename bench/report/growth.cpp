// How the cost of a character-step grows with the crowd, the threads and the level's triangles.
#include "bench/report/parts.h"
#include "bench/report/peers.h"
#include "simd/angles.h"
#include "tools/ladder/machine.h"

namespace throng::bench {
namespace {

// Long enough to reach full speed, and for a large crowd to fill the cells.
constexpr std::uint64_t kUntimedTicks = 20;

// The same rolling hills, 200 m across, whatever the count of squares along a side.
tools::Body hills(int squares) {
  constexpr double kSide = 20'000, kHeight = 150;
  const auto corner = [&](int i, int j) {
    const double u = static_cast<double>(i) / squares;
    const double v = static_cast<double>(j) / squares;
    return Vec3d{u * kSide, v * kSide, kHeight * (direction_of(4 * 360 * u).y + direction_of(3 * 360 * v).y)};
  };
  tools::Mesh mesh;
  for (int i = 0; i < squares; ++i) {
    for (int j = 0; j < squares; ++j)
      mesh.add_quad(corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1));
  }
  return {tools::Shape{std::move(mesh)}, "the generated hills"};
}

}  // namespace

Section measure_counts(Brief& brief) {
  // The two largest crowds are compared, so they run the same ticks.
  constexpr std::uint64_t kFewTicks = 20, kManyTicks = 300, kTurns = 4;
  Subject& subject = brief.subjects[0];
  std::vector<Entry> entries;
  for (std::size_t count = 100; count <= kMillion; count *= 10) {
    const std::uint64_t ticks = count >= kMillion / 10 ? kFewTicks : kManyTicks;
    entries.push_back({subject.name(), subject.with(brief.sized(count), kUntimedTicks + ticks), tuned_rung(),
                       kUntimedTicks});
  }
  const std::vector<Outcome> runs = take_turns(entries, kTurns);
  std::vector<Row> rows{
      {"Characters on " + markdown_text(subject.name()), "Ticks timed", "ns a character-step"}};
  Chart chart{Chart::Kind::kLine, "ns a character-step, by count of characters"};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::string count = tools::count_text(runs[i].characters);
    rows.push_back(
        {count, std::to_string(tools::tick_count(entries[i].scenario) - kUntimedTicks), time_text(runs[i])});
    chart.points.push_back({count, runs[i].nanoseconds});
  }
  const double growth = runs.back().nanoseconds / runs[runs.size() - 2].nanoseconds;
  return {table(rows, 0), chart, {{Target::kMillionCost, {growth, markdown_text(subject.name())}}}};
}

Section measure_threads(Brief& brief) {
  constexpr std::uint64_t kTicks = 60, kTurns = 6;
  Subject& subject = brief.subjects[0];
  const std::size_t count = brief.sized(kMillion / 10);
  const tools::Scenario scenario = subject.with(count, kUntimedTicks + kTicks);
  const std::uint32_t cores = info_for(throng_default_world_def()).threads;
  std::vector<Entry> entries;
  for (std::uint32_t threads = 1; threads < 2 * cores; threads *= 2)
    entries.push_back({subject.name(), scenario, threaded_rung(std::min(threads, cores)), kUntimedTicks});
  const std::vector<Outcome> runs = take_checked_turns(entries, kTurns);

  std::vector<Row> rows{{"Threads", "ns a character-step", "Speed over one thread"}};
  Chart chart{Chart::Kind::kBars, "Speed over one thread"};
  Figures figures;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::uint32_t threads = entries[i].rung.def.threads;
    const double speed = runs[0].nanoseconds / runs[i].nanoseconds;
    rows.push_back({std::to_string(threads), time_text(runs[i]), figure_text(speed)});
    chart.points.push_back({std::to_string(threads) + (threads == 1 ? " thread" : " threads"), speed});
    if (threads == 2) figures[Target::kTwoThreads] = {speed, crowd_text(subject, count)};
  }
  return {"On " + crowd_text(subject, count) + ":\n\n" + table(rows, 0), chart, figures};
}

Section measure_triangles(Brief& brief) {
  constexpr std::size_t kCount = 10'000, kJoltThinning = 2;
  constexpr std::uint64_t kTicks = 120, kTurns = 4;
  const std::size_t count = brief.sized(kCount);
  const std::size_t sample = std::min(brief.sized(brief.sample / kJoltThinning), count);
  const std::optional<Peer> jolt = jolt_peer();
  std::vector<Entry> entries;
  for (const int squares : {16, 50, 160, 500}) {
    const tools::Body level = hills(squares);
    Subject subject =
        generated_subject(tools::count_text(level.shape->mesh.triangle_count()), level, count, kRunSpeed);
    entries.push_back({subject.name(), subject.with(count, kTicks), tuned_rung()});
    if (jolt) entries.push_back({subject.name(), subject.with(sample, kTicks), jolt->rung});
  }
  const std::vector<Outcome> runs = take_turns(entries, kTurns);

  std::vector<Row> rows{{"Triangles", "Throng, " + tools::count_text(count) + " characters"}};
  if (jolt) rows[0].insert(rows[0].end(), {"Jolt, " + tools::count_text(sample), "Jolt / Throng"});
  Chart chart{Chart::Kind::kLine, "ns a character-step, by count of triangles"};
  for (std::size_t i = 0; i < runs.size(); i += jolt ? 2U : 1U) {
    Row& row = rows.emplace_back(Row{runs[i].scenario, time_text(runs[i])});
    if (jolt)
      row.insert(row.end(),
                 {time_text(runs[i + 1]), figure_text(runs[i + 1].nanoseconds / runs[i].nanoseconds)});
    chart.points.push_back({runs[i].scenario, runs[i].nanoseconds});
  }
  return {table(rows, 0), chart};
}

}  // namespace throng::bench
