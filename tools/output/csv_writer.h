#pragma once

#include "tools/output/output_file.h"
#include "tools/output/trajectory_writer.h"

namespace throng::tools {

// Trajectories: a header, then a row for each character in each tick that is written.
class CsvWriter : public TrajectoryWriter {
 public:
  CsvWriter(OutputFile& file, bool all_columns);

  void write(Simulation& simulation) override;

 private:
  OutputFile& file_;
  bool all_columns_;
};

}  // namespace throng::tools
