#include "tools/run.h"

#include <algorithm>
#include <iostream>
#include <list>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "jobs/thread_limit.h"
#include "tools/import/input_file.h"
#include "tools/interruption.h"
#include "tools/messages.h"
#include "tools/names.h"
#include "tools/output/csv_writer.h"
#include "tools/output/output_names.h"
#include "tools/output/pedpy_writer.h"
#include "tools/output/progress_bar.h"
#include "tools/replay/replay_writer.h"
#include "tools/replay/viewer_page.h"
#include "tools/simulation/backends.h"

namespace throng::tools {
namespace {

constexpr InputDefaults kDemo{10, 100'000, std::nullopt};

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
  if (!options.summary) return;
  names.claim("--summary", *options.summary);
  if (const std::string extension = extension_of(*options.summary);
      !extension.empty() && extension != ".json")
    throw BadInput("--summary", in_quotes(*options.summary) + " must end in .json");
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

}  // namespace

bool writes_to_standard_output(const RunOptions& options) {
  return std::ranges::any_of(options.out, is_standard_output) ||
         is_standard_output(options.summary.value_or("")) || is_standard_output(options.save.value_or(""));
}

Summary run(const RunOptions& options) {
  check_outputs(options, {});
  const throng_backend backend = backend_named(options.backend);
  Input input = load_input(options.input, kDemo);
  check_outputs(options, input.scenario);
  if (options.navigation) input.scenario.navigation = {*options.navigation, "--navigation"};
  input.scenario.duration = options.duration.value_or(input.scenario.duration);
  const auto thread_limit = jobs::allow_threads(options.threads);
  throng_world_def def = world_def_for(backend, options.threads);
  def.muted_events = 1U << THRONG_EVENT_IMPACT;  // no output has them
  const std::unique_ptr<Simulation> simulation = start(input, def, options.resume);

  // Until here, Ctrl-C ends the process at once, with nothing to lose.
  catch_interruptions();
  RunRecord record{simulation->ticks_done()};
  std::list<OutputFile> files;
  std::vector<std::unique_ptr<TrajectoryWriter>> writers;
  for (const std::string& file : options.out) {
    writers.push_back(writer_for(files.emplace_back(file), options, input, *simulation));
    if (extension_of(file) == ".html") record.replays.push_back(resolved(file).string());
  }
  OutputFile* summary_file = options.summary ? &files.emplace_back(*options.summary) : nullptr;
  OutputFile* snapshot_file = options.save ? &files.emplace_back(*options.save) : nullptr;
  if (!options.save) simulation->forgo_saving();
#ifdef __GLIBC__
  malloc_trim(0);  // the spawner leaves holes in the heap, which the engine's large arrays do not fit
#endif

  const std::uint64_t ticks = tick_count(input.scenario);
  ProgressBar progress(ticks - record.first_tick);
  for (std::uint64_t tick = record.first_tick;; ++tick) {
    for (const auto& writer : writers) {
      if (tick % options.every == 0) writer->write(*simulation);
    }
    if (tick == ticks || is_interrupted()) break;
    const double seconds = simulation->tick();
    record.step_seconds += seconds;
    record.worst_tick_seconds = std::max(record.worst_tick_seconds, seconds);
    progress.show(tick + 1 - record.first_tick);
  }
  Summary summary = summarise(*simulation, record);

  for (const auto& writer : writers) writer->finish(*simulation);
  if (summary_file != nullptr) summary_file->write(summary.json);
  if (snapshot_file != nullptr) snapshot_file->write(simulation->save());
  // No file takes its name until all are whole.
  for (OutputFile& file : files)
    file.close(&file == snapshot_file ? OutputFile::Sync::kToDisk : OutputFile::Sync::kNo);
  for (OutputFile& file : files) file.finish();
  return summary;
}

}  // namespace throng::tools
