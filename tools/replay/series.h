// The totals that a replay plots. They cover every character.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/simulation/simulation.h"

namespace throng::tools {

class Series {
 public:
  // Keeps at most about a thousand, evenly spread, and the latest.
  void sample(const Simulation& simulation, const Poses& poses);

  [[nodiscard]] nlohmann::json json(const Measures& measures) const;

 private:
  struct Sample {
    double time, mean_speed;
    std::size_t present, arrived;
    std::vector<std::size_t> crossings;
  };

  std::vector<Sample> samples_;
  std::size_t offered_ = 0, stride_ = 1;
};

}  // namespace throng::tools
