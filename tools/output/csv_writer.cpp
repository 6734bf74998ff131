#include "tools/output/csv_writer.h"

#include "tools/names.h"
#include "tools/output/csv_cells.h"
#include "tools/output/extra_columns.h"

namespace throng::tools {

CsvWriter::CsvWriter(OutputFile& file, bool all_columns) : file_(file), all_columns_(all_columns) {
  std::string header = "tick,time,id,x,y,z,vx,vy,vz,yaw,mode";
  for (std::size_t i = 0; all_columns && i < kExtraColumns.size(); ++i)
    header.append(",").append(kExtraColumns[i].name);
  file_.write(header + '\n');
}

void CsvWriter::write(Simulation& simulation) {
  const Poses& poses = simulation.poses();
  std::vector<std::vector<double>> extras;
  for (std::size_t i = 0; all_columns_ && i < kExtraColumns.size(); ++i)
    extras.push_back(simulation.numbers(kExtraColumns[i].field, kExtraColumns[i].part));
  std::string start = std::to_string(simulation.ticks_done()) + ',';
  append_cell(start, simulation.time(), kTimeDecimals);
  for (std::size_t id = 0; id < poses.positions.size(); ++id) {
    row_.assign(start).append(std::to_string(simulation.ids()[id])).push_back(',');
    for (const Vec3d& vector : {poses.positions[id], widen(poses.velocities[id])}) {
      for (const double value : {vector.x, vector.y, vector.z}) append_cell(row_, value, kDecimals);
    }
    append_cell(row_, poses.yaws[id], kDecimals);
    row_.append(kModeNames.at(poses.modes[id])).push_back(',');
    for (std::size_t i = 0; i < extras.size(); ++i) {
      if (kExtraColumns[i].words.empty()) {
        append_cell(row_, extras[i][id], kDecimals);
      } else {
        row_.append(kExtraColumns[i].words[static_cast<std::size_t>(extras[i][id])]).push_back(',');
      }
    }
    row_.back() = '\n';
    file_.write(row_);
  }
}

}  // namespace throng::tools
