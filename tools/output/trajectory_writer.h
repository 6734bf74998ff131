#pragma once

#include "tools/simulation/simulation.h"

namespace throng::tools {

// A file that follows a run.
class TrajectoryWriter {
 public:
  TrajectoryWriter() = default;
  TrajectoryWriter(const TrajectoryWriter&) = delete;
  TrajectoryWriter& operator=(const TrajectoryWriter&) = delete;
  virtual ~TrajectoryWriter() = default;

  // In each tick that --every picks.
  virtual void write(Simulation& simulation) = 0;
  // After the last tick, even if the run was interrupted.
  virtual void finish(Simulation& simulation) = 0;
};

}  // namespace throng::tools
