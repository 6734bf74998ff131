#include "tools/ladder/ladder_table.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <map>
#include <set>

#include "tools/output/summary.h"

namespace throng::bench {
namespace {

// Peers first, then ours from the slowest up.
std::vector<std::string> rungs_in(const std::vector<Outcome>& outcomes) {
  std::vector<std::string> names;
  for (const Rung& rung : throng_rungs()) names.push_back(rung.name);
  for (const Outcome& run : outcomes) {
    if (std::ranges::count(names, run.rung) == 0) names.insert(names.begin(), run.rung);
  }
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::count(outcomes, name, &Outcome::rung) == 0;
  });
  return names;
}

}  // namespace

std::optional<Outcome> median_run(std::vector<Outcome> runs, const std::string& scenario,
                                  const std::string& rung) {
  std::erase_if(runs, [&](const Outcome& run) { return run.scenario != scenario || run.rung != rung; });
  if (runs.empty()) return std::nullopt;
  std::ranges::sort(runs, {}, &Outcome::nanoseconds);
  return runs[runs.size() / 2];
}

void print_table(const std::vector<Outcome>& outcomes, std::ostream& out) {
  const std::vector<std::string> rungs = rungs_in(outcomes);
  std::set<std::string> scenarios;
  for (const Outcome& run : outcomes) scenarios.insert(run.scenario);

  out << "\nns a character-step (metres walked, share grounded)\n\n| Scenario |" << std::fixed;
  for (const std::string& rung : rungs) out << ' ' << rung << " |";
  out << "\n|---|";
  for (std::size_t i = 0; i < rungs.size(); ++i) out << "--:|";

  std::map<std::string, std::vector<double>> log_ratios;
  for (const std::string& scenario : scenarios) {
    out << "\n| " << scenario << " |";
    const std::optional<Outcome> tuned = median_run(outcomes, scenario, kTunedRung);
    for (const std::string& rung : rungs) {
      if (const std::optional<Outcome> run = median_run(outcomes, scenario, rung)) {
        out << ' ' << std::lround(run->nanoseconds) << " (" << std::setprecision(1) << run->metres << ", "
            << std::lround(100 * run->grounded) << "%)";
        if (tuned) log_ratios[rung].push_back(std::log(run->nanoseconds / tuned->nanoseconds));
      }
      out << " |";
    }
  }
  out << "\n| Time over " << kTunedRung << "'s, geometric mean |" << std::setprecision(2);
  for (const std::string& rung : rungs) {
    double mean = 0;
    for (const double ratio : log_ratios[rung]) mean += ratio / static_cast<double>(log_ratios[rung].size());
    if (!log_ratios[rung].empty()) out << ' ' << std::exp(mean);
    out << " |";
  }
  out << '\n';
}

bool hashes_agree(const std::vector<Outcome>& outcomes, std::ostream& out) {
  std::map<std::string, std::pair<std::string, std::uint64_t>> first_of_scenario;
  bool agree = true;
  for (const Outcome& run : outcomes) {
    if (!run.state_hash) continue;
    const auto& [rung, hash] =
        first_of_scenario.try_emplace(run.scenario, run.rung, *run.state_hash).first->second;
    if (hash == *run.state_hash) continue;
    out << run.scenario << ": " << run.rung << " ends in state " << tools::hash_text(*run.state_hash)
        << ", but " << rung << " in " << tools::hash_text(hash) << '\n';
    agree = false;
  }
  return agree;
}

}  // namespace throng::bench
