// Data as text that can lie inside a page's script element.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace throng::tools {

// It has no "<", so no name in it can end the element. Bytes that are not UTF-8 become U+FFFD.
std::string script_safe_json(const nlohmann::json& json);

std::string base64(std::string_view bytes);

}  // namespace throng::tools
