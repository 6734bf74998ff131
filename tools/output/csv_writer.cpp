#include "tools/output/csv_writer.h"

#include <array>
#include <charconv>

namespace throng::tools {
namespace {

constexpr int kDecimals = 4;
constexpr int kTimeDecimals = 6;

constexpr std::array<std::string_view, 3> kModeNames{"none", "walking", "falling"};

void append_cell(std::string& row, double value, int decimals) {
  std::array<char, 64> buffer{};
  std::string_view text(
      buffer.data(),
      std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed, decimals).ptr);
  const bool is_minus_zero = text.starts_with('-') && text.find_first_not_of("-0.") == std::string_view::npos;
  if (is_minus_zero) text.remove_prefix(1);
  row.append(text).push_back(',');
}

}  // namespace

CsvWriter::CsvWriter(const std::filesystem::path& path) : file_(path) {
  file_.write("tick,time,id,x,y,z,vx,vy,vz,yaw,mode\n");
}

void CsvWriter::write(std::uint64_t tick, double time, const Poses& poses) {
  std::string start = std::to_string(tick) + ',';
  append_cell(start, time, kTimeDecimals);
  for (std::size_t id = 0; id < poses.positions.size(); ++id) {
    row_.assign(start).append(std::to_string(id)).push_back(',');
    for (const Vec3d& vector : {poses.positions[id], widen(poses.velocities[id])}) {
      for (const double value : {vector.x, vector.y, vector.z}) append_cell(row_, value, kDecimals);
    }
    append_cell(row_, poses.yaws[id], kDecimals);
    row_.append(kModeNames.at(poses.modes[id])).push_back('\n');
    file_.write(row_);
  }
}

}  // namespace throng::tools
