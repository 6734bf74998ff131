// The runs of one command, and the files that they share.
#pragma once

#include <list>

#include "tools/output/output_file.h"
#include "tools/output/progress_bar.h"
#include "tools/output/trajectory_writer.h"
#include "tools/run.h"

namespace throng::tools {

// Teams of ranks may play several runs at once. Each rank has one of these, but only rank 0's files are real.
class Runs {
 public:
  // This rank is to play `ticks` in all.
  Runs(const RunOptions& options, const Scenario& scenario, jobs::Peers& everyone, std::uint64_t ticks);

  // Only the first run has trajectories. Its team calls this before playing it.
  void follow(const Simulation& first, const std::string& title);
  // To its end, or until it is interrupted.
  Summary play(Simulation& simulation);
  // Everyone calls this for each run in turn. Only its team has the other two.
  const Summary& record(const Simulation* simulation, const Summary& summary);
  Summary finish();

  [[nodiscard]] std::size_t recorded() const { return summaries_.size(); }

 private:
  OutputFile* open(const std::optional<std::string>& name);

  const RunOptions& options_;
  jobs::Peers& everyone_;
  std::list<OutputFile> files_;
  std::vector<std::unique_ptr<TrajectoryWriter>> writers_;
  std::vector<std::string> replays_;
  OutputFile *summary_file_, *people_file_, *exits_file_, *snapshot_file_;
  ProgressBar progress_;
  std::uint64_t ticks_played_ = 0;
  std::vector<Summary> summaries_;
};

}  // namespace throng::tools
