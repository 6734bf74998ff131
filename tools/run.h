// The `throng run` command.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/input.h"
#include "tools/output/summary.h"

namespace throng::tools {

struct RunOptions {
  InputOptions input;
  std::optional<double> duration;
  std::vector<std::string> out;
  std::optional<std::string> summary, people, exits, save, resume, navigation;
  std::uint64_t seed = 0;
  std::optional<std::uint32_t> runs;
  std::uint64_t every = 1;
  std::string columns = "basic";
  std::uint32_t threads = 0;
  std::string backend = "auto";
};

bool writes_to_standard_output(const RunOptions& options);

// Writes the files that the options name. They are whole even if the run is interrupted.
// With a cluster it is collective, and rank 0 writes them.
Summary run(RunOptions options, Cluster* cluster = nullptr);

}  // namespace throng::tools
