#include "bench/report/chart.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "bench/report/markdown.h"
#include "tools/messages.h"

namespace throng::bench {
namespace {

constexpr const char* kInk = "#76808c";
constexpr const char* kAccent = "#3d8bdb";

// In pixels.
constexpr int kWidth = 560;
constexpr int kTitleHeight = 34;
constexpr int kGap = 8;

int scaled(const Chart& chart, double value, int longest) {
  const double most = std::ranges::max(chart.points, {}, &Chart::Point::value).value;
  return static_cast<int>(std::lround(value / most * longest));
}

void draw_text(std::ostream& svg, int x, int y, const char* anchor, std::string_view text) {
  svg << "<text x=\"" << x << "\" y=\"" << y << "\" text-anchor=\"" << anchor << "\">" << xml_text(text)
      << "</text>\n";
}

// These two return the chart's height.
int draw_bars(std::ostream& svg, const Chart& chart) {
  constexpr int kLeft = 150, kLongest = 350, kPitch = 22, kThickness = 14, kBaseline = 12;
  constexpr std::size_t kLongestLabel = 18;
  int y = kTitleHeight;
  for (const Chart::Point& point : chart.points) {
    const int length = scaled(chart, point.value, kLongest);
    draw_text(svg, kLeft - kGap, y + kBaseline, "end", tools::printable(point.label, kLongestLabel));
    svg << "<rect x=\"" << kLeft << "\" y=\"" << y << "\" width=\"" << length << "\" height=\"" << kThickness
        << "\" rx=\"2\" fill=\"" << kAccent << "\"/>\n";
    draw_text(svg, kLeft + length + kGap, y + kBaseline, "start", figure_text(point.value));
    y += kPitch;
  }
  return y;
}

int draw_line(std::ostream& svg, const Chart& chart) {
  constexpr int kTallest = 120, kTextHeight = 20, kZero = kTitleHeight + kTextHeight + kTallest;
  const int pitch = kWidth / static_cast<int>(chart.points.size());
  std::ostringstream corners;
  int x = pitch / 2;
  for (const Chart::Point& point : chart.points) {
    const int y = kZero - scaled(chart, point.value, kTallest);
    corners << ' ' << x << ',' << y;
    svg << "<circle cx=\"" << x << "\" cy=\"" << y << "\" r=\"4\" fill=\"" << kAccent << "\"/>\n";
    draw_text(svg, x, y - 2 * kGap, "middle", figure_text(point.value));
    draw_text(svg, x, kZero + kTextHeight, "middle", point.label);
    x += pitch;
  }
  svg << "<path d=\"M" << corners.str() << "\" fill=\"none\" stroke=\"" << kAccent
      << "\" stroke-width=\"2\"/>\n"
      << "<path d=\"M 0," << kZero << " H " << kWidth << "\" stroke=\"" << kInk << "\"/>\n";
  return kZero + kTextHeight + kGap;
}

}  // namespace

std::string svg_of(const Chart& chart) {
  std::ostringstream marks;
  const int height = chart.kind == Chart::Kind::kBars ? draw_bars(marks, chart) : draw_line(marks, chart);
  std::ostringstream svg;
  svg << "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" << kWidth << "\" height=\"" << height
      << "\" viewBox=\"0 0 " << kWidth << ' ' << height
      << "\" font-family=\"sans-serif\" font-size=\"13\" fill=\"" << kInk << "\">\n"
      << "<text y=\"18\" font-weight=\"bold\">" << xml_text(chart.title) << "</text>\n"
      << marks.str() << "</svg>\n";
  return svg.str();
}

}  // namespace throng::bench
