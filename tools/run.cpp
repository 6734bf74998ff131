#include "tools/run.h"

#include <algorithm>
#include <iostream>

#include "jobs/own_threads.h"
#include "tools/import/input_file.h"
#include "tools/interruption.h"
#include "tools/messages.h"
#include "tools/names.h"
#include "tools/output/output_names.h"
#include "tools/replay/viewer_page.h"
#include "tools/runs.h"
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
                                  const std::optional<std::string>& saved_file, Cluster* team) {
  try {
    auto simulation = std::make_unique<Simulation>(input.scenario, def, saved_file, team);
    for (const std::string& warning : input.warnings) std::cerr << "throng: warning: " << warning << '\n';
    return simulation;
  } catch (const BadInput& fault) {
    if (input.warnings.empty()) throw;
    throw BadInput(fault.what(), input.warnings.back());
  }
}

// With several runs, the ranks form a team for each, as far as they go. Teams take the seeds in rounds.
class Teams {
 public:
  Teams(Cluster* cluster, std::size_t runs)
      : everyone_(cluster != nullptr ? *cluster : nobody_else_),
        count_(std::min(runs, everyone_.size())),
        own_(everyone_.rank() * count_ / everyone_.size()),
        part_(count_ > 1 ? cluster->split(own_) : nullptr),
        team_(part_ ? part_.get() : cluster) {}

  [[nodiscard]] jobs::Peers& everyone() const { return everyone_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t own() const { return own_; }
  [[nodiscard]] Cluster* team() const { return team_; }

  void hear_failures() const { everyone_.any(false); }
  // If a rank fails in `work`, its whole team throws that failure.
  template <class Work>
  void together(Work work) const {
    if (!part_) return work();
    try {
      work();
      part_->any(false);
    } catch (const std::exception&) {
      throw part_->fail(Failure::current());
    }
  }

 private:
  jobs::Peers nobody_else_;
  jobs::Peers& everyone_;
  std::size_t count_, own_;
  std::unique_ptr<Cluster> part_;
  Cluster* team_;
};

// What one team has of a round.
struct Turn {
  std::unique_ptr<Simulation> simulation;
  Summary summary{};
  std::string refusal{};
};

// Crowds that share a tight space may fit with one seed and not with the next. That must not lose the runs
// before it.
Turn begin_later_run(const Scenario& scenario, const throng_world_def& def, const Teams& teams) {
  Turn turn;
  try {
    teams.together(
        [&] { turn.simulation = std::make_unique<Simulation>(scenario, def, std::nullopt, teams.team()); });
  } catch (const std::exception&) {
    const Failure failure = Failure::current();
    if (failure.status != Failure::kBadInput) throw;
    turn.simulation.reset();
    if (teams.team() == nullptr || teams.team()->rank() == 0) turn.refusal = failure.what();
  }
  return turn;
}

// In order of seed. It yields false once a run has been interrupted.
bool record_round(const Turn& turn, const Teams& teams, const RunOptions& options, Runs& runs) {
  for (std::size_t team = 0; team < teams.count() && runs.recorded() < options.runs.value_or(1); ++team) {
    std::string refusal = team == teams.own() ? turn.refusal : "";
    teams.everyone().pool(refusal);
    if (!refusal.empty()) {
      runs.finish();
      throw BadInput("with seed " + std::to_string(options.seed + runs.recorded()),
                     refusal + "; the files hold the " + counted(runs.recorded(), "run") + " before it");
    }
    if (runs.record(team == teams.own() ? turn.simulation.get() : nullptr, turn.summary).is_interrupted)
      return false;
  }
  return true;
}

}  // namespace

bool writes_to_standard_output(const RunOptions& options) {
  const auto is_it = [](const std::optional<std::string>& file) { return file && is_standard_output(*file); };
  return std::ranges::any_of(options.out, is_standard_output) ||
         std::ranges::any_of(std::array{options.summary, options.people, options.exits, options.save}, is_it);
}

Summary run(RunOptions options, Cluster* cluster) {
  if (cluster != nullptr && options.threads == 0) options.threads = cluster->fair_threads();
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

  const auto thread_limit = jobs::allow_threads(options.threads);
  throng_world_def def = world_def_for(backend, options.threads);
  def.muted_events = 1U << THRONG_EVENT_IMPACT;  // no output has them

  const std::size_t count = options.runs.value_or(1);
  const Teams teams(cluster, count);
  const auto begin_run = [&](std::size_t number) {
    scenario.seed = options.seed + number;
    Turn turn = number > 0 && number < count ? begin_later_run(scenario, def, teams) : Turn{};
    if (number == 0)
      teams.together([&] { turn.simulation = start(input, def, options.resume, teams.team()); });
    if (turn.simulation) teams.together([&] { prepare_tables(*turn.simulation, options); });
    return turn;
  };
  Turn turn = begin_run(teams.own());

  // Until here, Ctrl-C ends the process at once, with nothing to lose.
  catch_interruptions();
  const std::uint64_t ticks = tick_count(scenario) - (turn.simulation ? turn.simulation->ticks_done() : 0);
  Runs runs(options, scenario, teams.everyone(), ticks * ((count + teams.count() - 1) / teams.count()));
  teams.hear_failures();
  if (teams.own() == 0) teams.together([&] { runs.follow(*turn.simulation, input.name); });
  teams.hear_failures();
  for (;;) {
    if (turn.simulation) teams.together([&] { turn.summary = runs.play(*turn.simulation); });
    if (!record_round(turn, teams, options, runs) || runs.recorded() == count) return runs.finish();
    turn = {};
    turn = begin_run(runs.recorded() + teams.own());
  }
}

}  // namespace throng::tools
