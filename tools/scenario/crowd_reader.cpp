#include "tools/scenario/crowd_reader.h"

#include "tools/limits.h"
#include "tools/names.h"

namespace throng::tools {
namespace {

throng_distribution read_distribution(const JsonNode& node, double least, double most) {
  if (node.is_number()) return {node.number(least, most), node.number(least, most), 0, 0};
  node.allow_keys({"min", "max", "mean", "deviation"});
  throng_distribution distribution{node.require("min").number(least, most), 0, 0, 0};
  distribution.most = node.require("max").number(distribution.least, most);
  if (node.find("mean") || node.find("deviation")) {
    distribution.mean = node.require("mean").number(distribution.least, distribution.most);
    distribution.deviation = node.require("deviation").number(1e-6, most);
  }
  return distribution;
}

}  // namespace

void read_journey(const JsonNode& entry, Group& group) {
  if (const auto arrival = entry.find("on_arrival"))
    group.leaves = arrival->one_of("on_arrival", words("stop", "leave")) == 1;
  if (const auto speed = entry.find("speed")) group.speed = read_distribution(*speed, 1e-3, THRONG_MAX_SPEED);
  if (const auto delay = entry.find("start_delay"))
    group.start_delay = read_distribution(*delay, 0, THRONG_MAX_DELAY);
  if (group.stages.empty() && group.start_delay)
    entry.refuse(R"("start_delay" needs "goals" to set off for)");
  if (!group.stages.empty() && entry.find("wander"))
    entry.refuse(R"(takes "goals" or "wander", but not both)");
}

PartySize read_party_size(const JsonNode& node) {
  const auto size_from = [](const JsonNode& number, double least) {
    const double size = number.number(least, static_cast<double>(kPartySizeLimit.most));
    if (size != std::floor(size)) number.refuse("must be a whole number, but is " + number_text(size));
    return static_cast<std::uint32_t>(size);
  };
  if (node.is_number()) return {size_from(node, 1), size_from(node, 1)};
  node.allow_keys({"min", "max"});
  const std::uint32_t least = size_from(node.require("min"), 1);
  return {least, size_from(node.require("max"), least)};
}

Measure read_measure(const JsonNode& entry) {
  entry.allow_keys({"name", "line", "area", "from", "until"});
  const auto line = entry.find("line");
  if (line.has_value() == entry.find("area").has_value())
    entry.refuse(R"(needs exactly one of "line" and "area")");
  Measure measure{entry.require("name").text(), (line ? *line : entry.require("area")).box(),
                  line.has_value()};
  if (line) {
    const std::vector<JsonNode> ends = line->elements();
    measure.place = {ends[0].vector(THRONG_MAX_COORDINATE), ends[1].vector(THRONG_MAX_COORDINATE)};
  }
  const Vec3d size = measure.place.high - measure.place.low;
  if (line ? flat(size) == Vec3d{} : size.x * size.y == 0) entry.refuse("has no extent, seen from above");
  if (const auto from = entry.find("from")) measure.from = from->number(0, kMaxDuration);
  if (const auto until = entry.find("until")) measure.until = until->number(measure.from, kMaxDuration);
  return measure;
}

}  // namespace throng::tools
