// Text, numbers and tables for a Markdown page.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace throng::bench {

// Shows as it is written, on one line, even in a table's cell.
std::string markdown_text(std::string_view text);

// Safe in an XML element, or in an attribute between double quotes.
std::string xml_text(std::string_view text);

// To three significant figures or the nearest whole number, whichever says more.
std::string figure_text(double value);

using Row = std::vector<std::string>;

std::string table_row(const Row& cells);

// The first row is the heading. The first `text_columns` are aligned left, and the others right.
std::string table(const std::vector<Row>& rows, std::size_t text_columns = 1);

}  // namespace throng::bench
