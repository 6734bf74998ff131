#include "tools/runs.h"

#include <algorithm>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "tools/import/input_file.h"
#include "tools/interruption.h"
#include "tools/output/csv_writer.h"
#include "tools/output/output_names.h"
#include "tools/output/pedpy_writer.h"
#include "tools/output/spread.h"
#include "tools/output/tables.h"
#include "tools/replay/replay_writer.h"

namespace throng::tools {

Runs::Runs(const RunOptions& options, const Scenario& scenario, jobs::Peers& everyone, std::uint64_t ticks)
    : options_(options),
      everyone_(everyone),
      summary_file_(open(options.summary)),
      people_file_(open(options.people)),
      exits_file_(open(options.exits)),
      snapshot_file_(open(options.save)),
      progress_(ticks) {
  if (people_file_ != nullptr) write_people_header(*people_file_, scenario);
  if (exits_file_ != nullptr) write_exits_header(*exits_file_, scenario);
}

OutputFile* Runs::open(const std::optional<std::string>& name) {
  return name ? &files_.emplace_back(everyone_.rank() == 0 ? *name : "/dev/null") : nullptr;
}

void Runs::follow(const Simulation& first, const std::string& title) {
  for (const std::string& name : options_.out) {
    OutputFile& file = *open(name);
    if (extension_of(name) == ".html") {
      writers_.push_back(std::make_unique<ReplayWriter>(file, title, first, options_.every));
      replays_.push_back(resolved(name).string());
    } else if (extension_of(name) == ".txt") {
      writers_.push_back(std::make_unique<PedPyWriter>(file, first.scenario().tick_rate, options_.every));
    } else {
      writers_.push_back(std::make_unique<CsvWriter>(file, options_.columns == "all"));
    }
  }
}

Summary Runs::play(Simulation& simulation) {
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
    if (tick == ticks || simulation.peers().any(is_interrupted())) break;
    const double seconds = simulation.tick();
    record.step_seconds += seconds;
    record.worst_tick_seconds = std::max(record.worst_tick_seconds, seconds);
    progress_.show(++ticks_played_);
  }
  Summary summary = summarise(simulation, record);
  for (const auto& writer : writers) writer->finish(simulation);
  if (snapshot_file_ != nullptr)
    simulation.save([&](std::string_view bytes) { snapshot_file_->write(bytes); });
  return summary;
}

const Summary& Runs::record(const Simulation* simulation, const Summary& summary) {
  const bool leads = simulation != nullptr && simulation->peers().rank() == 0;
  const auto from_leader = [&](std::string text) {
    if (!leads) text.clear();
    everyone_.pool(text);
    return text;
  };
  if (people_file_ != nullptr) write_people(*people_file_, simulation, everyone_);
  if (exits_file_ != nullptr) exits_file_->write(from_leader(leads ? rows_of_exits(*simulation) : ""));
  return summaries_.emplace_back(Summary{from_leader(summary.json), from_leader(summary.text),
                                         everyone_.any(leads && summary.is_interrupted)});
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

}  // namespace throng::tools
