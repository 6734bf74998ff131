#pragma once

#include "tools/output/output_file.h"
#include "tools/output/trajectory_writer.h"

namespace throng::tools {

// Trajectories as PedPy's load_trajectory reads them: metres, and frames counted without gaps.
class PedPyWriter : public TrajectoryWriter {
 public:
  // Every `every`th tick will be written.
  PedPyWriter(const std::filesystem::path& path, double tick_rate, std::uint64_t every);

  void write(Simulation& simulation) override;
  void finish(Simulation& /*simulation*/) override { file_.finish(); }

 private:
  OutputFile file_;
  std::uint64_t every_;
};

}  // namespace throng::tools
