// Small SVG charts. They have no background, and their mid tones show on light pages and on dark ones.
#pragma once

#include <string>
#include <vector>

namespace throng::bench {

// Its text is plain. Values are above zero, and there is at least one.
struct Chart {
  struct Point {
    std::string label;
    double value;
  };
  enum class Kind { kBars, kLine };

  Kind kind;
  std::string title;
  std::vector<Point> points{};
};

// The scale starts at zero, and each point shows its value. A line's points are evenly spaced.
std::string svg_of(const Chart& chart);

}  // namespace throng::bench
