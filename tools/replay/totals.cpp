#include "tools/replay/totals.h"

namespace throng::tools {
namespace {

constexpr double kMeanSpeedUnit = 0.1;  // cm/s

}  // namespace

Column totals_of(std::span<const Glance> everyone, const Measures& measures) {
  std::array<std::int32_t, kProgressCount> counts{};
  double speed = 0;
  for (const Glance& glance : everyone) {
    ++counts.at(static_cast<std::size_t>(glance.progress));
    speed += glance.speed / static_cast<double>(everyone.size());
  }
  Column totals{static_cast<std::int32_t>(everyone.size()), static_cast<std::int32_t>(measures.arrivals),
                in_units(speed, kMeanSpeedUnit)};
  totals.insert(totals.end(), counts.begin() + kFirstTrouble, counts.end());
  for (const LineCount& line : measures.lines) totals.push_back(static_cast<std::int32_t>(line.crossings));
  return totals;
}

Table table_of_totals(const Film& film, const Measures& measures) {
  std::vector<Heading> headings{{"present"}, {"arrived"}, {"speed", kMeanSpeedUnit}};
  headings.insert(headings.end(), kProgressCount - kFirstTrouble, {"troubled"});
  headings.insert(headings.end(), measures.lines.size(), {"crossed"});
  Table table(std::move(headings));
  for (const Film::Frame& frame : film.frames()) table.add_whole(frame.totals);
  return table;
}

}  // namespace throng::tools
