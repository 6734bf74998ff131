#include "tools/replay/table.h"

#include <nlohmann/json.hpp>

namespace throng::tools {

void to_json(nlohmann::json& json, const Heading& heading) {
  json = {{"name", heading.name}, {"unit", heading.unit}};
}

void Table::add(std::initializer_list<double> row) {
  for (std::size_t i = 0; const double value : row) {
    columns_.at(i).push_back(in_units(value, headings_[i].unit));
    ++i;
  }
}

void Table::add_whole(const Column& row) {
  for (std::size_t i = 0; i < row.size(); ++i) columns_.at(i).push_back(row[i]);
}

nlohmann::json Table::pack(std::string& data) const {
  nlohmann::json entry{{"at", data.size()}, {"rows", rows()}, {"columns", headings_}};
  data += PackedFrame::of(columns_).bytes;
  return entry;
}

}  // namespace throng::tools
