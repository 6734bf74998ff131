#pragma once

#include "tools/output/output_file.h"
#include "tools/output/trajectory_writer.h"

namespace throng::tools {

// Trajectories as PedPy's load_trajectory reads them: metres, and frames counted without gaps.
class PedPyWriter : public TrajectoryWriter {
 public:
  // Every `every`th tick will be written.
  PedPyWriter(OutputFile& file, double tick_rate, std::uint64_t every);

  void write(Simulation& simulation) override;

 private:
  OutputFile& file_;
  std::uint64_t every_;
};

}  // namespace throng::tools
