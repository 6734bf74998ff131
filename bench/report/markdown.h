// Text, numbers, tables and generated regions of a Markdown page.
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

// The first row is the heading. The first `text_columns` are aligned left, and the others right.
std::string table(const std::vector<Row>& rows, std::size_t text_columns = 1);

// In place of what `page` has between `<!-- begin NAME -->` and `<!-- end NAME -->`. Refuses a page that does
// not have them exactly once, naming it as `origin`. `content` ends with a line feed.
std::string with_region(std::string page, const std::string& name, const std::string& content,
                        const std::string& origin);

struct Target {
  enum Side { kAtLeast, kAtMost, kUnder };

  std::string measure;  // in Markdown
  double value;
  Side side;
  double bound;
};

// A trial's figures, which come from smaller crowds than the targets speak of, get no verdict.
std::string targets_table(const std::vector<Target>& targets, bool is_trial);

}  // namespace throng::bench
