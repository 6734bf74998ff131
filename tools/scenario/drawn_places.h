// The exits and starting areas that a level's drawings give, where the level puts them.
#pragma once

#include "tools/scenario/scenario.h"

namespace throng::tools {

struct DrawnExit {
  std::string layer;
  std::string name;           // the layer's, with a number if that has several
  std::vector<Bounds> boxes;  // one, unless it slants or curves
};

struct DrawnPlaces {
  std::vector<DrawnExit> exits;
  std::map<std::string, Mesh> starts;  // by layer
};

DrawnPlaces drawn_places_of(const std::vector<Body>& level);

}  // namespace throng::tools
