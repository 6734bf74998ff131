#include "tools/output/csv_writer.h"

#include "tools/names.h"
#include "tools/output/csv_cells.h"
#include "tools/output/extra_columns.h"
#include "tools/output/rows_in_order.h"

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
  write_rows_in_order(file_, simulation.peers(), simulation.ids(), [&](std::size_t row, std::string& text) {
    text.append(start).append(std::to_string(simulation.ids()[row])).push_back(',');
    for (const Vec3d& vector : {poses.positions[row], widen(poses.velocities[row])}) {
      for (const double value : {vector.x, vector.y, vector.z}) append_cell(text, value, kDecimals);
    }
    append_cell(text, poses.yaws[row], kDecimals);
    text.append(kModeNames.at(poses.modes[row])).push_back(',');
    for (std::size_t i = 0; i < extras.size(); ++i) {
      if (kExtraColumns[i].words.empty()) {
        append_cell(text, extras[i][row], kDecimals);
      } else {
        text.append(kExtraColumns[i].words[static_cast<std::size_t>(extras[i][row])]).push_back(',');
      }
    }
    text.back() = '\n';
  });
}

}  // namespace throng::tools
