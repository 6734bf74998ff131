#pragma once

#include "tools/output/output_file.h"
#include "tools/simulation/simulation.h"

namespace throng::tools {

// Trajectories: a header, then a row for each character in each tick that is written.
class CsvWriter {
 public:
  explicit CsvWriter(const std::filesystem::path& path);

  void write(std::uint64_t tick, double time, const Poses& poses);
  void finish() { file_.finish(); }

 private:
  OutputFile file_;
  std::string row_;
};

}  // namespace throng::tools
