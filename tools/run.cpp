#include "tools/run.h"

#include <algorithm>

#include "jobs/thread_limit.h"
#include "tools/import/text_file.h"
#include "tools/names.h"
#include "tools/output/csv_writer.h"
#include "tools/output/pedpy_writer.h"
#include "tools/output/progress_bar.h"
#include "tools/scenario/level_reader.h"
#include "tools/scenario/scenario_reader.h"
#include "tools/scenario/town.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

constexpr std::size_t kDemoCharacters = 100'000;
constexpr int kDemoBlocksAcross = 10;

Scenario scenario_on_mesh(const std::string& file, const RunOptions& options) {
  Axes axes;
  if (options.units) axes.set_units(*options.units, "--units");
  if (options.up) axes.set_up(*options.up, "--up");
  Body level(Shape{read_mesh_file(file, axes)}, file);
  if (!options.count) throw BadInput(file, "a mesh needs --count N, the number of characters to put on it");
  return wandering_crowd(std::move(level), *options.count);
}

Scenario load(const RunOptions& options) {
  const std::string extension = options.input ? extension_of(*options.input) : "";
  if (options.input && extension == ".obj") return scenario_on_mesh(*options.input, options);
  if (options.input && !extension.empty() && extension != ".json") {
    throw BadInput(*options.input, "is neither a scenario (.json) nor a mesh (.obj)");
  }
  if (options.units || options.up)
    throw BadInput(options.units ? "--units" : "--up", "applies only when running a mesh file");
  if (!options.input)
    return wandering_crowd(generate_town(kDemoBlocksAcross), options.count.value_or(kDemoCharacters));
  if (options.count)
    throw BadInput("--count", R"(does not apply to a scenario; set "count" in its "crowds")");
  return read_scenario(*options.input);
}

bool is_same_file(const std::optional<std::string>& a, const std::optional<std::string>& b) {
  if (!a || !b) return false;
  std::error_code unknown;
  const auto resolved = [&](const std::string& name) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, unknown), unknown);
  };
  return resolved(*a) == resolved(*b) && !unknown;
}

void check_outputs(const RunOptions& options) {
  constexpr auto kColumnSets = words("basic", "all");
  if (std::ranges::count(kColumnSets, options.columns) == 0)
    throw BadInput("--columns", unknown_word("set of columns", options.columns, kColumnSets));
  if (options.out && extension_of(*options.out) != ".csv" && extension_of(*options.out) != ".txt")
    throw BadInput("--out", in_quotes(*options.out) + " must end in .csv or .txt");
  if (is_same_file(options.summary, options.input) || is_same_file(options.summary, options.out)) {
    throw BadInput("--summary", "would overwrite " + *options.summary);
  }
  if (options.summary && !extension_of(*options.summary).empty() &&
      extension_of(*options.summary) != ".json") {
    throw BadInput("--summary", in_quotes(*options.summary) + " must end in .json");
  }
}

void describe_end(const Scenario& scenario, Simulation& simulation, Summary& summary) {
  const throng_world_info info = simulation.info();
  summary.characters = simulation.spawn_places().size();
  summary.character_steps = simulation.character_steps();
  summary.remaining = info.characters;
  for (const Body& body : scenario.level) summary.triangles += body.shape->mesh.triangle_count();
  summary.ticks = simulation.ticks_done();
  summary.simulated_seconds = simulation.time();
  summary.threads = info.threads;
  summary.backend = backend_name(info.backend);
  summary.state_hash = simulation.state_hash();
  summary.respawns = simulation.respawns();

  std::vector<std::uint8_t> stuck(summary.remaining);
  must(simulation.world().read(THRONG_STUCK, simulation.characters(), target(stuck.data(), 1)));
  const Poses& poses = simulation.poses();
  for (std::size_t id = 0; id < stuck.size(); ++id) {
    summary.stuck += stuck[id];
    if (stuck[id] == 0 &&
        (poses.modes[id] == THRONG_MODE_WALKING || poses.modes[id] == THRONG_MODE_NAV_WALKING))
      ++summary.walking;
  }

  const Measures& measures = simulation.measures();
  summary.travellers = measures.travellers;
  summary.arrivals = measures.arrivals;
  summary.unreachable = measures.unreachable;
  summary.evacuation_time = measures.evacuation_time();
  for (const LineCount& count : measures.lines)
    summary.lines.push_back(
        {count.line->name, count.crossings, count.first_time, count.last_time, count.flow()});
  for (const AreaCount& count : measures.areas)
    summary.areas.push_back({count.area->name, count.density(), count.speed()});
}

}  // namespace

Summary run(const RunOptions& options) {
  check_outputs(options);
  const throng_backend backend = backend_named(options.backend);
  Scenario scenario = load(options);
  scenario.duration = options.duration.value_or(scenario.duration);
  const auto thread_limit = jobs::allow_threads(options.threads);
  std::optional<ProgressBar> baking;
  Simulation simulation(scenario, world_def_for(backend, options.threads),
                        [&](std::uint64_t done, std::uint64_t tiles) {
                          if (!baking) baking.emplace(tiles, "navigation tile");
                          baking->show(done);
                          if (done == tiles) baking.reset();
                        });

  std::optional<CsvWriter> trajectories;
  std::optional<OutputFile> summary_file;
  std::optional<PedPyWriter> pedpy;
  if (options.out && extension_of(*options.out) == ".csv")
    trajectories.emplace(*options.out, options.columns == "all");
  if (options.out && !trajectories) pedpy.emplace(*options.out, scenario.tick_rate, options.every);
  if (options.summary) summary_file.emplace(*options.summary);

  Summary summary;
  const std::uint64_t ticks = tick_count(scenario);
  ProgressBar progress(ticks);
  for (std::uint64_t tick = 0;; ++tick) {
    if (trajectories && tick % options.every == 0) trajectories->write(simulation);
    if (pedpy && tick % options.every == 0) pedpy->write(simulation);
    if (tick == ticks) break;
    const double seconds = simulation.tick();
    summary.step_seconds += seconds;
    summary.worst_tick_seconds = std::max(summary.worst_tick_seconds, seconds);
    progress.show(tick + 1);
  }
  describe_end(scenario, simulation, summary);

  if (trajectories) trajectories->finish();
  if (pedpy) pedpy->finish();
  if (summary_file) {
    summary_file->write(summary.json());
    summary_file->finish();
  }
  return summary;
}

}  // namespace throng::tools
