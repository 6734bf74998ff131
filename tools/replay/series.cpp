#include "tools/replay/series.h"

#include <nlohmann/json.hpp>

namespace throng::tools {

void Series::sample(const Simulation& simulation, const Poses& poses) {
  constexpr std::size_t kMostSamples = 1024;
  // The last was kept only for being the latest.
  if (offered_ > 0 && (offered_ - 1) % stride_ != 0) samples_.pop_back();
  if (samples_.size() == kMostSamples) {
    for (std::size_t i = 1; i < kMostSamples / 2; ++i) samples_[i] = std::move(samples_[2 * i]);
    samples_.resize(kMostSamples / 2);
    stride_ *= 2;
  }
  ++offered_;

  const std::size_t present = poses.velocities.size();
  double speed = 0;
  for (const Vec3f& velocity : poses.velocities)
    speed += length(flat(velocity)) / static_cast<double>(present);
  samples_.push_back({simulation.time(), speed, present, simulation.measures().arrivals, {}});
  for (const LineCount& count : simulation.measures().lines)
    samples_.back().crossings.push_back(count.crossings);
}

nlohmann::json Series::json(const Measures& measures) const {
  nlohmann::json series{{"lines", nlohmann::json::array()}};
  for (const LineCount& count : measures.lines) series["lines"].push_back({{"name", count.line->name}});
  for (const Sample& sample : samples_) {
    series["times"].push_back(sample.time);
    series["speed"].push_back(std::round(10 * sample.mean_speed) / 10);
    series["present"].push_back(sample.present);
    series["arrived"].push_back(sample.arrived);
    for (std::size_t i = 0; i < measures.lines.size(); ++i)
      series["lines"][i]["totals"].push_back(sample.crossings[i]);
  }
  return series;
}

}  // namespace throng::tools
