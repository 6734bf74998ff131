#include "tools/replay/totals.h"

namespace throng::tools {
namespace {

constexpr double kMeanSpeedUnit = 0.1;  // cm/s

}  // namespace

// Speeds are summed as whole numbers, so that their order does not matter.
Column totals_of(std::span<const Glance> own, const Measures& measures, jobs::Peers& peers) {
  constexpr double kPartsOfSpeed = 1024;
  std::array<std::uint64_t, kProgressCount + 2> counts{};
  std::uint64_t& present = counts[kProgressCount] = own.size();
  std::uint64_t& speed = counts[kProgressCount + 1];
  for (const Glance& glance : own) {
    ++counts.at(static_cast<std::size_t>(glance.progress));
    speed += static_cast<std::uint64_t>(glance.speed * kPartsOfSpeed);
  }
  peers.sum(std::span(counts));
  const double mean_speed =
      present > 0 ? static_cast<double>(speed) / kPartsOfSpeed / static_cast<double>(present) : 0;
  Column totals{static_cast<std::int32_t>(present), static_cast<std::int32_t>(measures.arrivals),
                in_units(mean_speed, kMeanSpeedUnit)};
  for (std::size_t i = kFirstTrouble; i < kProgressCount; ++i)
    totals.push_back(static_cast<std::int32_t>(counts[i]));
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
