// Rows of numbers under named columns, packed for the page as a frame is.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "simd/vector.h"
#include "tools/replay/packed_frame.h"

namespace throng::tools {

inline constexpr double kLengthUnit = 0.25;  // cm; 32 bits of it reach 5,000 km

inline std::int32_t in_units(double value, double unit) {
  return static_cast<std::int32_t>(
      clamp<double>(value / unit + (value < 0 ? -0.5 : 0.5), INT32_MIN, INT32_MAX));
}

struct Heading {
  const char* name;
  double unit = 1;  // what the least change of a value is
};

void to_json(nlohmann::json& json, const Heading& heading);

class Table {
 public:
  explicit Table(std::vector<Heading> headings)
      : headings_(std::move(headings)), columns_(headings_.size()) {}

  // A value for each heading.
  void add(std::initializer_list<double> row);
  // The same, already in their units.
  void add_whole(const Column& row);
  [[nodiscard]] std::size_t rows() const { return columns_[0].size(); }

  // Appends it to `data`, and gives its entry in the manifest.
  nlohmann::json pack(std::string& data) const;

 private:
  std::vector<Heading> headings_;
  std::vector<Column> columns_;
};

}  // namespace throng::tools
