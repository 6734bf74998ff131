#include "tools/output/pedpy_writer.h"

#include <array>
#include <charconv>

#include "tools/output/rows_in_order.h"

namespace throng::tools {
namespace {

template <class... Precision>
std::string fixed(double value, Precision... decimals) {
  std::array<char, 64> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed, decimals...).ptr};
}

}  // namespace

// PedPy finds the units by searching the header's words, so it says nothing more.
PedPyWriter::PedPyWriter(OutputFile& file, double tick_rate, std::uint64_t every)
    : file_(file), every_(every) {
  file_.write("# framerate: " + fixed(tick_rate / static_cast<double>(every)) + "\n# id frame x/m y/m z/m\n");
}

void PedPyWriter::write(Simulation& simulation) {
  constexpr int kPlaces = 4;
  const std::string frame = " " + std::to_string(simulation.ticks_done() / every_);
  const std::vector<Vec3d>& positions = simulation.poses().positions;
  write_rows_in_order(file_, simulation.peers(), simulation.ids(), [&](std::size_t i, std::string& row) {
    row.append(std::to_string(simulation.ids()[i])).append(frame);
    for (const double cm : {positions[i].x, positions[i].y, positions[i].z})
      row.append(" ").append(fixed(cm / 100, kPlaces));
    row.push_back('\n');
  });
}

}  // namespace throng::tools
