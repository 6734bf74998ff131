#include "tools/scenario/heightfield_reader.h"

namespace throng::tools {
namespace {

std::array<JsonNode, 2> pair_of(const JsonNode& node, const std::string& form) {
  const std::vector<JsonNode> both = node.elements();
  if (both.size() != 2) node.refuse("must be two numbers, " + form);
  return {both[0], both[1]};
}

}  // namespace

Shape read_heightfield(const JsonNode& entry) {
  entry.allow_keys({"heights", "spacing", "holes"});
  Heightfield field;
  const std::vector<JsonNode> rows = entry.require("heights").elements();
  if (rows.size() < 2 || rows[0].elements().size() < 2)
    entry.require("heights").refuse("needs at least two rows of two heights");
  field.columns = static_cast<std::uint32_t>(rows[0].elements().size());
  for (const JsonNode& row : rows) {
    const std::vector<JsonNode> heights = row.elements();
    if (heights.size() != field.columns)
      row.refuse("has " + std::to_string(heights.size()) + " heights, but the first row has " +
                 std::to_string(field.columns));
    for (const JsonNode& height : heights)
      field.heights.push_back(
          static_cast<float>(height.number(-THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE)));
  }
  const JsonNode spacing = entry.require("spacing");
  const auto [x, y] = spacing.is_number() ? std::array{spacing, spacing} : pair_of(spacing, "[x, y]");
  field.spacing = {x.number(THRONG_MIN_SPACING, THRONG_MAX_COORDINATE),
                   y.number(THRONG_MIN_SPACING, THRONG_MAX_COORDINATE)};

  for (const JsonNode& hole : entry.elements_of("holes")) {
    const auto [column, row] = pair_of(hole, "[column, row]");
    field.holes.resize((rows.size() - 1) * (field.columns - 1));
    field.holes[row.whole_number(rows.size() - 2) * (field.columns - 1) +
                column.whole_number(field.columns - 2)] = 1;
  }
  return shape_of(std::move(field));
}

}  // namespace throng::tools
