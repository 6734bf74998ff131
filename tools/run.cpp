#include "tools/run.h"

#include <algorithm>
#include <iostream>
#include <list>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "jobs/own_threads.h"
#include "tools/import/input_file.h"
#include "tools/interruption.h"
#include "tools/messages.h"
#include "tools/names.h"
#include "tools/output/csv_writer.h"
#include "tools/output/output_names.h"
#include "tools/output/pedpy_writer.h"
#include "tools/output/progress_bar.h"
#include "tools/output/spread.h"
#include "tools/output/tables.h"
#include "tools/replay/replay_writer.h"
#include "tools/replay/viewer_page.h"
#include "tools/simulation/backends.h"

namespace throng::tools {
namespace {

constexpr InputDefaults kDemo{10, std::nullopt, std::nullopt};

void check_outputs(const RunOptions& options, const Scenario& scenario) {
  constexpr auto kColumnSets = words("basic", "all");
  if (std::ranges::count(kColumnSets, options.columns) == 0)
    throw BadInput("--columns", unknown_word("set of columns", options.columns, kColumnSets));
  if (options.navigation == "") throw BadInput("--navigation", "needs a file name");
  OutputNames names;
  if (options.input.file) names.protect(*options.input.file);
  if (options.navigation) names.protect(*options.navigation);
  if (scenario.navigation) names.protect(scenario.navigation->file);
  for (const std::filesystem::path& file : scenario.files) names.protect(file);
  // A save may replace the snapshot that the run began from, and nothing else may.
  if (options.save) names.claim("--save", *options.save);
  if (options.resume) names.protect(*options.resume);
  for (const std::string& file : options.out) {
    const std::string extension = extension_of(file);
    std::error_code unknown;
    const bool is_stream =
        extension.empty() && (is_standard_output(file) || std::filesystem::is_other(file, unknown));
    if (extension != ".html" && extension != ".csv" && extension != ".txt" && !is_stream)
      throw BadInput("--out", in_quotes(file) + " must end in .html, .csv or .txt");
    if (extension == ".html" && viewer_page().empty())
      throw BadInput("--out", "this build has no replay viewer; install Node and npm, and run CMake again");
    names.claim("--out", file);
  }
  const auto claim = [&](const char* flag, const std::optional<std::string>& file,
                         const std::string& ending) {
    if (!file) return;
    names.claim(flag, *file);
    if (const std::string extension = extension_of(*file); !extension.empty() && extension != ending)
      throw BadInput(flag, in_quotes(*file) + " must end in " + ending);
  };
  claim("--summary", options.summary, ".json");
  claim("--people", options.people, ".csv");
  claim("--exits", options.exits, ".csv");
}

void check_runs(const RunOptions& options) {
  const std::uint32_t later_runs = options.runs.value_or(1) - 1;
  if (later_runs > 0 && (options.save || options.resume)) {
    throw BadInput(options.save ? "--save" : "--resume",
                   "cannot go with --runs, since a snapshot holds one run; pick that one with --seed");
  }
  if (options.seed > UINT64_MAX - later_runs) throw BadInput("--runs", "would go past the largest --seed");
}

// Refuses a table that the snapshot cannot fill. A record of people passes from one snapshot to the next.
void prepare_tables(Simulation& simulation, const RunOptions& options) {
  // Whoever resumes a study may want its table. An aimless crowd is spared the cost.
  if (options.save && !simulation.scenario().exit_names.empty()) simulation.record_people();
  if (options.people && !simulation.record_people()) {
    throw BadInput("--people", *options.resume +
                                   " does not hold what each person has done; give --people to the run that "
                                   "saves it too");
  }
  if (options.exits && simulation.measures().exits.size() != simulation.scenario().exit_names.size())
    throw BadInput("--exits", *options.resume + " is from a version that did not count arrivals by exit");
  if (!options.people && !options.save) simulation.forgo_people();
}

// Doubts about a level go with the refusal that they may explain, or else to standard error.
std::unique_ptr<Simulation> start(const Input& input, const throng_world_def& def,
                                  const std::optional<std::string>& saved_file) {
  try {
    auto simulation = std::make_unique<Simulation>(input.scenario, def, saved_file);
    for (const std::string& warning : input.warnings) std::cerr << "throng: warning: " << warning << '\n';
    return simulation;
  } catch (const BadInput& fault) {
    if (input.warnings.empty()) throw;
    throw BadInput(fault.what(), input.warnings.back());
  }
}

std::unique_ptr<TrajectoryWriter> writer_for(OutputFile& file, const RunOptions& options, const Input& input,
                                             const Simulation& simulation) {
  if (extension_of(file.path()) == ".html")
    return std::make_unique<ReplayWriter>(file, input.name, simulation, options.every);
  if (extension_of(file.path()) == ".txt")
    return std::make_unique<PedPyWriter>(file, input.scenario.tick_rate, options.every);
  return std::make_unique<CsvWriter>(file, options.columns == "all");
}

// The runs of one command, and the files that they share.
class Runs {
 public:
  Runs(const RunOptions& options, const Input& input, const Simulation& first);

  // To its end, or until it is interrupted. Only the first run has trajectories.
  void play(Simulation& simulation);
  Summary finish();

 private:
  OutputFile* open(const std::optional<std::string>& name) {
    return name ? &files_.emplace_back(*name) : nullptr;
  }

  const RunOptions& options_;
  std::list<OutputFile> files_;
  std::vector<std::unique_ptr<TrajectoryWriter>> writers_;
  std::vector<std::string> replays_;
  OutputFile *summary_file_, *people_file_, *exits_file_, *snapshot_file_;
  ProgressBar progress_;
  std::uint64_t ticks_played_ = 0;
  std::vector<Summary> summaries_;
};

Runs::Runs(const RunOptions& options, const Input& input, const Simulation& first)
    : options_(options),
      summary_file_(open(options.summary)),
      people_file_(open(options.people)),
      exits_file_(open(options.exits)),
      snapshot_file_(open(options.save)),
      progress_((tick_count(input.scenario) - first.ticks_done()) * options.runs.value_or(1)) {
  for (const std::string& file : options.out) {
    writers_.push_back(writer_for(*open(file), options, input, first));
    if (extension_of(file) == ".html") replays_.push_back(resolved(file).string());
  }
  if (people_file_ != nullptr) write_people_header(*people_file_, input.scenario);
  if (exits_file_ != nullptr) write_exits_header(*exits_file_, input.scenario);
}

void Runs::play(Simulation& simulation) {
  if (!options_.save) simulation.forgo_saving();
#ifdef __GLIBC__
  malloc_trim(0);  // the spawner leaves holes in the heap, which the engine's large arrays do not fit
#endif
  RunRecord record{.first_tick = simulation.ticks_done(), .replays = std::exchange(replays_, {})};
  const auto writers = std::exchange(writers_, {});
  const std::uint64_t ticks = tick_count(simulation.scenario());
  for (std::uint64_t tick = record.first_tick;; ++tick) {
    for (const auto& writer : writers) {
      if (tick % options_.every == 0) writer->write(simulation);
    }
    if (tick == ticks || is_interrupted()) break;
    const double seconds = simulation.tick();
    record.step_seconds += seconds;
    record.worst_tick_seconds = std::max(record.worst_tick_seconds, seconds);
    progress_.show(++ticks_played_);
  }
  summaries_.push_back(summarise(simulation, record));

  for (const auto& writer : writers) writer->finish(simulation);
  if (people_file_ != nullptr) write_people(*people_file_, simulation);
  if (exits_file_ != nullptr) write_exits(*exits_file_, simulation);
  if (snapshot_file_ != nullptr) snapshot_file_->write(simulation.save());
}

Summary Runs::finish() {
  Summary summary = options_.runs ? summarise_runs(summaries_) : summaries_[0];
  if (summary_file_ != nullptr) summary_file_->write(summary.json);
  // No file takes its name until all are whole.
  for (OutputFile& file : files_)
    file.close(&file == snapshot_file_ ? OutputFile::Sync::kToDisk : OutputFile::Sync::kNo);
  for (OutputFile& file : files_) file.finish();
  return summary;
}

}  // namespace

bool writes_to_standard_output(const RunOptions& options) {
  const auto is_it = [](const std::optional<std::string>& file) { return file && is_standard_output(*file); };
  return std::ranges::any_of(options.out, is_standard_output) ||
         std::ranges::any_of(std::array{options.summary, options.people, options.exits, options.save}, is_it);
}

Summary run(const RunOptions& options) {
  check_runs(options);
  check_outputs(options, {});
  const throng_backend backend = backend_named(options.backend);
  Input input = load_input(options.input, kDemo);
  Scenario& scenario = input.scenario;
  check_outputs(options, scenario);
  if (options.exits && scenario.exit_names.empty())
    throw BadInput("--exits", R"(there are none, since nobody has "goals")");
  if (options.navigation) scenario.navigation = {*options.navigation, "--navigation"};
  scenario.duration = options.duration.value_or(scenario.duration);
  scenario.seed = options.seed;
  const auto thread_limit = jobs::allow_threads(options.threads);
  throng_world_def def = world_def_for(backend, options.threads);
  def.muted_events = 1U << THRONG_EVENT_IMPACT;  // no output has them
  std::unique_ptr<Simulation> simulation = start(input, def, options.resume);
  prepare_tables(*simulation, options);

  // Until here, Ctrl-C ends the process at once, with nothing to lose.
  catch_interruptions();
  Runs runs(options, input, *simulation);
  runs.play(*simulation);
  for (std::uint32_t done = 1; done < options.runs.value_or(1); ++done) {
    if (simulation->ticks_done() < tick_count(scenario)) break;
    simulation.reset();
    ++scenario.seed;
    try {
      simulation = std::make_unique<Simulation>(scenario, def);
    } catch (const BadInput& fault) {
      // Crowds that share a tight space may fit with one seed and not with the next.
      runs.finish();
      throw BadInput("with seed " + std::to_string(scenario.seed),
                     fault.what() + ("; the files hold the " + counted(done, "run")) + " before it");
    }
    prepare_tables(*simulation, options);
    runs.play(*simulation);
  }
  return runs.finish();
}

}  // namespace throng::tools
