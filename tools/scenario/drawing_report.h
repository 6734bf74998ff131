// What `throng inspect` says of a drawing's layers, exits and starting areas.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/import/dxf_file.h"
#include "tools/scenario/drawn_places.h"

namespace throng::tools {

// Of a level with no drawing, it says nothing.
struct DrawingReport {
  [[nodiscard]] std::string text() const;
  void add_to(nlohmann::ordered_json& report) const;

  std::vector<DrawnLayer> layers;
  DrawnPlaces places;
};

}  // namespace throng::tools
