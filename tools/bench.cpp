#include "tools/bench.h"

#include <iomanip>
#include <nlohmann/json.hpp>

#include "jobs/own_threads.h"
#include "tools/ladder/machine.h"
#include "tools/ladder/outcome.h"
#include "tools/messages.h"
#include "tools/output/progress_bar.h"
#include "tools/output/summary.h"
#include "tools/simulation/backends.h"

namespace throng::tools {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr InputDefaults kDefaults{4, 10'000, 10'000};
constexpr double kSecondsWithoutScenario = 3;

OrderedJson describe(const bench::Outcome& run, const throng_world_def& def, double reference) {
  const throng_world_info info = bench::info_for(def);
  return {{"name", run.rung},
          {"backend", backend_name(info.backend)},
          {"threads", info.threads},
          {"ns_per_character_step", run.nanoseconds},
          {"speedup", reference / run.nanoseconds},
          {"state_hash", hash_text(run.state_hash.value_or(0))}};
}

void print_table(const OrderedJson& report, std::ostream& out) {
  out << printable(report["scenario"].get<std::string>()) << ": " << count_text(report["characters"])
      << " characters for " << count_text(report["ticks"]) << " ticks, on "
      << report["cpu"].get<std::string>()
      << "\n\n  rung       backend  threads  ns a character-step  speed-up  state hash\n"
      << std::fixed << std::setprecision(1);
  for (const OrderedJson& rung : report["rungs"]) {
    out << "  " << std::left << std::setw(11) << rung["name"].get<std::string>() << std::setw(7)
        << rung["backend"].get<std::string>() << std::right << std::setw(9) << rung["threads"].get<int>()
        << std::setw(21) << rung["ns_per_character_step"].get<double>() << std::setw(9)
        << rung["speedup"].get<double>() << "x  " << rung["state_hash"].get<std::string>() << '\n';
  }
}

}  // namespace

bool run_bench(const BenchOptions& options, std::ostream& out, std::ostream& log) {
  Input input = load_input(options.input, kDefaults);
  if (!options.input.file || !is_scenario_file(*options.input.file))
    input.scenario.duration = kSecondsWithoutScenario;
  input.scenario.duration = options.duration.value_or(input.scenario.duration);
  const auto thread_limit = jobs::allow_threads(options.threads);
  const std::vector<bench::Rung> rungs = bench::throng_rungs(options.threads);

  // The rungs take turns, so that a change in the machine's load falls on them all.
  std::vector<bench::Outcome> runs;
  for (ProgressBar progress(options.repeats * rungs.size(), "run");
       runs.size() < options.repeats * rungs.size();) {
    runs.push_back(
        bench::take_turns({{input.name, input.scenario, rungs[runs.size() % rungs.size()]}}, 1)[0]);
    progress.show(runs.size());
  }
  for (const std::string& warning : input.warnings) log << "throng: warning: " << warning << '\n';
  const bool agree = bench::hashes_agree(runs, log);
  OrderedJson report{{"scenario", input.name},           {"cpu", bench::cpu_name()},
                     {"characters", runs[0].characters}, {"ticks", tick_count(input.scenario)},
                     {"repeats", options.repeats},       {"hashes_agree", agree}};
  const auto median = [&](const bench::Rung& rung) { return bench::median_run(runs, rung.name); };
  for (const bench::Rung& rung : rungs)
    report["rungs"].push_back(describe(median(rung), rung.def, median(rungs[0]).nanoseconds));
  if (options.as_json) {
    out << report.dump(2, ' ', false, OrderedJson::error_handler_t::replace) << '\n';
  } else {
    print_table(report, out);
  }
  return agree;
}

}  // namespace throng::tools
