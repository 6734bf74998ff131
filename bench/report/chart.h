// Bar charts in SVG. They have no background, and their mid tones show on light pages and on dark ones.
#pragma once

#include <string>
#include <vector>

namespace throng::bench {

struct Bar {
  std::string label;
  double value;  // above zero
  bool is_peer = false;
};

// The text is plain, and the scale starts at zero.
std::string bar_chart(const std::string& title, const std::vector<Bar>& bars);

}  // namespace throng::bench
