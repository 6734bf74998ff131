// Summaries of measurements. None takes an empty list.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace throng::bench {

// By nearest rank: the least value that `percent` of them do not exceed.
inline double percentile(std::vector<double> values, std::size_t percent) {
  std::ranges::sort(values);
  return values.at(std::max<std::size_t>((values.size() * percent + 99) / 100, 1) - 1);
}

inline double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

}  // namespace throng::bench
