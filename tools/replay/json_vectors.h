// Lets nlohmann write vectors and boxes as lists.
#pragma once

#include <nlohmann/json.hpp>

#include "tools/scenario/mesh.h"

namespace throng {

inline void to_json(nlohmann::json& json, const Vec3d& v) { json = {v.x, v.y, v.z}; }

namespace tools {
inline void to_json(nlohmann::json& json, const Bounds& box) { json = {box.low, box.high}; }
}  // namespace tools

}  // namespace throng
