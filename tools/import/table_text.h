// The fields of a table, as spreadsheets write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace throng::tools {

using Fields = std::vector<std::string>;

// Makes each row one line with no # inside quotes. The line feeds move to the row's end, so line numbers
// hold.
std::string with_rows_on_one_line(std::string text);

// Without their quotes and outer blanks. A space as the separator stands for any run of blanks.
Fields split_fields(std::string_view line, char separator);

}  // namespace throng::tools
