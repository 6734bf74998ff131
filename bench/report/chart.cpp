#include "bench/report/chart.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "bench/report/markdown.h"
#include "tools/messages.h"

namespace throng::bench {

std::string bar_chart(const std::string& title, const std::vector<Bar>& bars) {
  constexpr const char *kInk = "#76808c", *kAccent = "#3d8bdb";
  constexpr long kWidth = 620, kTop = 34, kLeft = 200, kLongest = 350, kPitch = 22, kGap = 8;  // pixels
  constexpr std::size_t kLongestLabel = 26;
  const long height = kTop + kPitch * std::ssize(bars);
  std::ostringstream svg;
  svg << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << kWidth << R"(" height=")" << height
      << R"(" viewBox="0 0 )" << kWidth << ' ' << height
      << R"(" font-family="sans-serif" font-size="13" fill=")" << kInk << "\">\n"
      << R"(<text y="18" font-weight="bold">)" << xml_text(title) << "</text>\n";
  for (long y = kTop; const Bar& bar : bars) {
    const long length = std::lround(bar.value / std::ranges::max(bars, {}, &Bar::value).value * kLongest);
    svg << R"(<g transform="translate()" << kLeft << ' ' << y << R"x()"><text x=")x" << -kGap
        << R"(" y="12" text-anchor="end">)" << xml_text(tools::printable(bar.label, kLongestLabel))
        << R"(</text><rect width=")" << length << R"(" height="14" rx="2" fill=")"
        << (bar.is_peer ? kInk : kAccent) << R"("/><text x=")" << length + kGap << R"(" y="12">)"
        << figure_text(bar.value) << "</text></g>\n";
    y += kPitch;
  }
  return svg.str() + "</svg>\n";
}

}  // namespace throng::bench
