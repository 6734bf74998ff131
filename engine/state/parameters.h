// Each profile parameter's name, default and range.
#pragma once

#include <throng/throng.h>

#include <string_view>

namespace throng::engine {

throng_profile_def default_profile_def();

// With its lengths in a unit of so many cm.
throng_profile_def in_unit(throng_profile_def def, double unit);

// Null past the last.
const throng_parameter* parameter_at(std::size_t index);

double parameter_value(const throng_profile_def& def, std::size_t index);

// These refuse what is out of range.
void set_parameter(throng_profile_def& def, std::string_view name, double value);
void check_parameters(const throng_profile_def& def);

}  // namespace throng::engine
