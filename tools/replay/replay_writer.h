// A run as one web page of under 50 MB. tools/viewer/src/manifest.ts describes what it holds.
#pragma once

#include <nlohmann/json.hpp>

#include "tools/output/output_file.h"
#include "tools/output/trajectory_writer.h"
#include "tools/replay/character_columns.h"
#include "tools/replay/film.h"
#include "tools/replay/legs.h"

namespace throng::tools {

class ReplayWriter : public TrajectoryWriter {
 public:
  // Every `every`th tick will be written.
  ReplayWriter(OutputFile& file, const std::string& title, const Simulation& simulation, std::uint64_t every);

  void write(Simulation& simulation) override;
  void finish(Simulation& simulation) override;

 private:
  void record(Simulation& simulation);
  void pin_the_troubled(std::span<const Glance> own, jobs::Peers& peers);

  OutputFile& file_;
  Vec3d origin_;
  Legs legs_;
  std::string data_;
  nlohmann::json manifest_;
  Film film_;                               // only rank 0's has frames
  std::optional<std::uint64_t> last_tick_;  // that was recorded
  std::optional<Bounds> crowd_bounds_;
};

}  // namespace throng::tools
