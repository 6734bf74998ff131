// Lets nlohmann write vectors and boxes as lists, and times that may never come.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

#include "tools/scenario/mesh.h"

namespace throng {

inline void to_json(nlohmann::json& json, const Vec3d& v) { json = {v.x, v.y, v.z}; }

namespace tools {
inline void to_json(nlohmann::json& json, const Bounds& box) { json = {box.low, box.high}; }

// JSON has no infinity, so a time that never comes is null.
inline nlohmann::json ending(double time) { return std::isfinite(time) ? nlohmann::json(time) : nullptr; }
}  // namespace tools

}  // namespace throng
