// Each appends a cell and a comma to a row of a CSV file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace throng::tools {

inline constexpr int kDecimals = 4;
inline constexpr int kTimeDecimals = 6;

void append_cell(std::string& row, double value, int decimals);
// Empty for none.
void append_optional_cell(std::string& row, std::optional<double> value, int decimals);

// In quotes, and after an apostrophe if a spreadsheet might take it for a formula, a number or a date.
void append_name(std::string& row, std::string_view name);

}  // namespace throng::tools
