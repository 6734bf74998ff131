#include "tools/output/spread.h"

#include <algorithm>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>

#include "tools/messages.h"

namespace throng::tools {
namespace {

using OrderedJson = nlohmann::ordered_json;
using JsonList = std::vector<const OrderedJson*>;  // the same part of each run's summary

constexpr int kColumnWidth = 11;
constexpr std::array kStatistics{"mean", "deviation", "min", "max", "p95"};

struct Quantity {
  const char *key, *label;
};

struct MeasureKind {
  const char *key, *label;
  std::vector<Quantity> quantities;
};

// Of a sample, so the deviation divides by one less than its size. The percentile is interpolated.
OrderedJson statistics_of(std::vector<double> values) {
  if (values.empty()) return nullptr;
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += square(value - mean);
  const double rank = 0.95 * (count - 1);
  const auto below = static_cast<std::size_t>(rank);
  const double above = values[std::min(below + 1, values.size() - 1)];
  return {{"runs", values.size()},
          {"mean", mean},
          {"deviation", values.size() > 1 ? OrderedJson(std::sqrt(squares / (count - 1))) : nullptr},
          {"min", values.front()},
          {"max", values.back()},
          {"p95", std::lerp(values[below], above, rank - std::floor(rank))}};
}

// A line gives 0 where it has no time or flow, and anything else gives null.
bool has_value(const OrderedJson& part, const std::string& key) {
  if (!part.contains("crossings") || key == "crossings") return !part.at(key).is_null();
  return part.at(key) != 0;
}

OrderedJson spread_of(const JsonList& parts, const std::string& key) {
  std::vector<double> values;
  for (const OrderedJson* part : parts) {
    if (has_value(*part, key)) values.push_back(part->at(key));
  }
  return statistics_of(std::move(values));
}

void show_spread(const OrderedJson& spread, const std::string& label, std::size_t runs, std::ostream& text) {
  if (spread.is_null()) return;
  for (const char* key : kStatistics) {
    text << std::setw(kColumnWidth);
    if (spread[key].is_null()) {
      text << '-';
    } else {
      text << spread[key].get<double>();
    }
  }
  text << "  " << label;
  if (spread["runs"] != runs) text << " (in " << counted(spread["runs"], "run") << ')';
  text << '\n';
}

// The runs that did not empty are the slowest, so a spread of the others would flatter the building.
void spread_arrivals(const JsonList& runs, OrderedJson& spread, std::ostream& text) {
  if (!runs[0]->contains("arrived")) return;
  std::vector<std::uint64_t> unfinished;
  for (const OrderedJson* run : runs) {
    if (run->at("evacuation_time").is_null()) unfinished.push_back(run->at("seed"));
  }
  spread["evacuation_time"] = unfinished.empty() ? spread_of(runs, "evacuation_time") : nullptr;
  spread["unfinished_seeds"] = unfinished;
  show_spread(spread["evacuation_time"], "evacuation time, s", runs.size(), text);
  if (!unfinished.empty()) {
    text << "  no evacuation time: in " << count_text(unfinished.size()) << " of "
         << counted(runs.size(), "run") << " some had not arrived, first with --seed " << unfinished[0]
         << '\n';
  }
  spread["arrived"] = spread_of(runs, "arrived");
  spread["never_arrived"] = spread_of(runs, "never_arrived");
  show_spread(spread["arrived"], "arrived", runs.size(), text);
}

void spread_measures(const JsonList& runs, const MeasureKind& kind, OrderedJson& spread, std::ostream& text) {
  if (!runs[0]->contains(kind.key)) return;
  const std::size_t count = runs[0]->at(kind.key).size();
  const std::size_t shown = kind.key == std::string_view("exits") ? std::min(count, kMostExitsShown) : count;
  for (std::size_t i = 0; i < count; ++i) {
    JsonList parts;
    for (const OrderedJson* run : runs) parts.push_back(&run->at(kind.key).at(i));
    const std::string name = parts[0]->at("name");
    OrderedJson entry{{"name", name}};
    for (const auto& [key, label] : kind.quantities) {
      entry[key] = spread_of(parts, key);
      if (i < shown)
        show_spread(entry[key], kind.label + (' ' + in_quotes(name)) + ": " + label, runs.size(), text);
    }
    spread[kind.key].push_back(std::move(entry));
  }
  if (shown < count) text << "  and " << counted(count - shown, "more exit") << ", which --summary has\n";
}

OrderedJson spread_all(const JsonList& runs, std::ostream& text) {
  const Quantity first{"first_time", "first, s"};
  const Quantity last{"last_time", "last, s"};
  const Quantity flow{"flow_per_s", "a second"};
  const std::array<MeasureKind, 3> kinds{
      {{"exits", "exit", {{"count", "arrived"}, first, last, flow}},
       {"lines", "line", {{"crossings", "crossed"}, first, last, flow}},
       {"areas", "area", {{"density_per_m2", "a square metre"}, {"speed_m_per_s", "m/s"}}}}};
  OrderedJson spread = OrderedJson::object();
  if (runs.empty()) return spread;
  std::ostringstream rows;
  rows << std::fixed << std::setprecision(2);
  spread_arrivals(runs, spread, rows);
  for (const MeasureKind& kind : kinds) spread_measures(runs, kind, spread, rows);
  if (spread.empty()) {
    text << "  With no goals and no measures, there is nothing to compare.\n";
    return spread;
  }
  for (const char* key : kStatistics) text << std::setw(kColumnWidth) << key;
  text << '\n' << rows.str();
  return spread;
}

}  // namespace

Summary summarise_runs(std::span<const Summary> runs) {
  OrderedJson list = OrderedJson::array();
  for (const Summary& run : runs) list.push_back(OrderedJson::parse(run.json));
  JsonList whole;
  for (const OrderedJson& run : list) {
    if (!run.contains("interrupted")) whole.push_back(&run);
  }
  std::ostringstream text;
  text << "With seed " << list[0]["seed"] << ":\n" << runs[0].text;
  if (!whole.empty()) {
    text << "\nOver " << counted(whole.size(), "run") << ", with seeds " << whole.front()->at("seed")
         << " to " << whole.back()->at("seed") << ":\n";
  }
  OrderedJson json = list[0];
  if (runs.back().is_interrupted) json["interrupted"] = true;
  json["spread"] = spread_all(whole, text);
  json["runs"] = std::move(list);
  return {json.dump(2) + '\n', text.str(), runs.back().is_interrupted};
}

}  // namespace throng::tools
