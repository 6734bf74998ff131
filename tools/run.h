// The `throng run` command.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/output/summary.h"

namespace throng::tools {

struct RunOptions {
  std::optional<std::string> input;  // a scenario or a mesh; without one, the demo
  std::optional<std::size_t> count;
  std::optional<std::string> units, up;
  std::optional<double> duration;
  std::optional<std::string> out, summary;
  std::uint64_t every = 1;
  std::string columns = "basic";
  std::uint32_t threads = 0;
  std::string backend = "auto";
};

// Writes the files that the options name.
Summary run(const RunOptions& options);

}  // namespace throng::tools
