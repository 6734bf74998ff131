#pragma once

#include "tools/simulation/simulation.h"

namespace throng::tools {

// Follows a run into a file, which must outlive it.
class TrajectoryWriter {
 public:
  TrajectoryWriter() = default;
  TrajectoryWriter(const TrajectoryWriter&) = delete;
  TrajectoryWriter& operator=(const TrajectoryWriter&) = delete;
  virtual ~TrajectoryWriter() = default;

  // In each tick that --every picks.
  virtual void write(Simulation& simulation) = 0;
  // After the last tick, even if the run was interrupted.
  virtual void finish(Simulation& /*simulation*/) {}
};

}  // namespace throng::tools
