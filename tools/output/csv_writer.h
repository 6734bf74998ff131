#pragma once

#include "tools/output/output_file.h"
#include "tools/simulation/simulation.h"

namespace throng::tools {

// Trajectories: a header, then a row for each character in each tick that is written.
class CsvWriter {
 public:
  CsvWriter(const std::filesystem::path& path, bool all_columns);

  void write(Simulation& simulation);
  void finish() { file_.finish(); }

 private:
  OutputFile file_;
  bool all_columns_;
  std::string row_;
};

}  // namespace throng::tools
