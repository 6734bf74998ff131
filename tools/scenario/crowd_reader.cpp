#include "tools/scenario/crowd_reader.h"

#include "tools/limits.h"
#include "tools/names.h"
#include "tools/scenario/distribution_reader.h"

namespace throng::tools {
namespace {

Bounds read_ends(const JsonNode& line) {
  const std::vector<JsonNode> ends = line.elements();
  if (ends.size() != 2) line.refuse("must be its two ends, [[x, y, z], [x, y, z]]");
  return {ends[0].vector(THRONG_MAX_COORDINATE), ends[1].vector(THRONG_MAX_COORDINATE)};
}

}  // namespace

void read_journey(const JsonNode& entry, Group& group) {
  if (const auto arrival = entry.find("on_arrival"))
    group.leaves = arrival->one_of("on_arrival", words("stop", "leave")) == 1;
  if (const auto node = entry.find("speed")) {
    const Distribution speed = read_distribution(*node, 1e-3, THRONG_MAX_SPEED);
    group.speed = speed.values;
    group.speed_kind = speed.kind;
  }
  if (const auto node = entry.find("start_delay")) {
    const Distribution delay =
        read_distribution(*node, 0, THRONG_MAX_DELAY, entry.find("rate") ? Shift::kRefused : Shift::kAllowed);
    group.start_delay = delay.values;
    group.start_delay_kind = delay.kind;
    group.start_delay_shift = delay.shift;
  }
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
  Measure measure{entry.require("name").text(), line ? read_ends(*line) : entry.require("area").box(),
                  line.has_value()};
  const Vec3d size = measure.place.high - measure.place.low;
  if (line ? flat(size) == Vec3d{} : size.x * size.y == 0) entry.refuse("has no extent, seen from above");
  if (const auto from = entry.find("from")) measure.from = from->number(0, kMaxDuration);
  if (const auto until = entry.find("until")) measure.until = until->number(measure.from, kMaxDuration);
  return measure;
}

void add_gate(const JsonNode& entry, Scenario& scenario) {
  entry.allow_keys({"name", "line", "rate"});
  const Bounds ends = read_ends(entry.require("line"));
  if (const double width = length(flat(ends.high - ends.low)); width < 1 || width > THRONG_MAX_SWEEP) {
    entry.require("line").refuse("must be from 1 to " + number_text(THRONG_MAX_SWEEP) +
                                 " cm long, seen from above, but is " + number_text(width));
  }
  throng_gate_def def = throng_default_gate_def();
  assign(def.from, ends.low);
  assign(def.to, ends.high);
  def.rate = entry.require("rate").number(0, THRONG_MAX_RATE);
  scenario.gates.push_back({def, entry.place()});
  if (const auto name = entry.find("name")) scenario.measures.push_back({name->name(), ends, true});
}

}  // namespace throng::tools
