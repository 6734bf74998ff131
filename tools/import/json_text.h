#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace throng::tools {

// Comments are allowed. A repeated key is refused, since one of its values would be lost.
nlohmann::json parse_json(const std::string& text, const std::string& file);

// Extends a route such as "crowds[0]" by a key, which is quoted unless it is a plain word.
std::string route_to(const std::string& route, const std::string& key);

}  // namespace throng::tools
