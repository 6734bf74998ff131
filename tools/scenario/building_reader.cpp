#include "tools/scenario/building_reader.h"

#include "tools/import/text_file.h"
#include "tools/limits.h"
#include "tools/names.h"

namespace throng::tools {
namespace {

// All in centimetres. The least also catch a length that was written in metres.
constexpr double kLeastWidth = 30, kMostWidth = 100'000;
constexpr double kLeastRiser = 5, kMostRiser = 100;
constexpr double kLeastGoing = 10, kMostGoing = 1000;
constexpr double kLeastStorey = 200, kMostStorey = 2000;  // in a stairwell; the least is headroom
constexpr double kMostRise = 100'000;

void read_length(const JsonNode& owner, const std::string& key, double& value, double least, double most) {
  if (const auto node = owner.find(key)) value = node->number(least, most);
}

Vec3d read_door(const JsonNode& node) {
  const std::vector<JsonNode> both = node.elements();
  if (both.size() != 2) node.refuse(R"(must be two numbers, [x, y]; its heights are the "elevations")");
  return {both[0].number(-THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE),
          both[1].number(-THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE), 0};
}

void check_storeys(const JsonNode& node, const std::vector<double>& elevations) {
  if (elevations.size() < 2 && node.find("elevations"))
    node.require("elevations").refuse("needs at least two");
  if (elevations.size() < 2) {
    node.refuse("its door opens onto " + counted(elevations.size(), "plan") +
                R"(, but it needs two; "door" is in centimetres, and "direction" leads into the stairwell)");
  }
  require_within(kStoreyLimit, elevations.size(), node.place());
  for (std::size_t i = 1; i < elevations.size(); ++i) {
    const double rise = elevations[i] - elevations[i - 1];
    if (rise >= kLeastStorey && rise <= kMostStorey) continue;
    node.refuse("its storeys must be from " + number_text(kLeastStorey) + " to " + number_text(kMostStorey) +
                " cm apart, but two are at " + number_text(elevations[i - 1]) + " and " +
                number_text(elevations[i]));
  }
}

}  // namespace

Plan read_plan(const JsonNode& node, const ImportOptions& options) {
  if (node.is_text() && is_plan_file(node.text())) return {node.path(), options};
  std::string text;
  if (node.is_list()) {
    for (const JsonNode& line : node.elements()) text += line.text() + '\n';
  } else {
    text = node.text();
  }
  if (text.find('(') == std::string::npos)
    node.refuse(
        R"~(must name a .wkt or .dxf file, or be WKT such as "POLYGON ((0 0, 9 0, 9 6, 0 6, 0 0))")~");
  require_within(kPlanFileLimit, text.size(), node.place());
  return {as_text(std::move(text), node.place()), node.place(), options};
}

std::vector<double> read_elevations(const JsonNode& node) {
  const std::vector<JsonNode> listed = node.is_list() ? node.elements() : std::vector{node};
  if (listed.empty()) node.refuse("needs at least one number");
  require_within(kStoreyLimit, listed.size(), node.place());
  std::vector<double> elevations;
  for (const JsonNode& each : listed) {
    const double elevation = each.number(-THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    if (!elevations.empty() && elevation <= elevations.back()) each.refuse("must be above the one before it");
    elevations.push_back(elevation);
  }
  return elevations;
}

Flight read_flight(const JsonNode& node) {
  node.allow_keys({"from", "to", "width", "riser", "rail"});
  Flight flight{node.require("from").vector(THRONG_MAX_COORDINATE),
                node.require("to").vector(THRONG_MAX_COORDINATE),
                node.require("width").number(kLeastWidth, kMostWidth)};
  if (flight.foot.z > flight.head.z) std::swap(flight.foot, flight.head);
  read_length(node, "riser", flight.riser, kLeastRiser, kMostRiser);
  read_length(node, "rail", flight.rail, 0, kMostStorey);
  const Vec3d whole = flight.head - flight.foot;
  if (whole.z < kLeastRiser || whole.z > kMostRise) {
    node.refuse(R"("from" and "to" must differ in height by )" + number_text(kLeastRiser) + " to " +
                number_text(kMostRise) + " cm, but differ by " + number_text(whole.z));
  }
  const double least_run = kLeastGoing * static_cast<double>(flight.risers() - 1);
  if (length(flat(whole)) < least_run) {
    node.refuse("is too steep: for " + counted(flight.risers(), "riser") +
                R"(, "from" and "to" must be at least )" + number_text(least_run) +
                " cm apart, seen from above");
  }
  return flight;
}

Stairwell read_stairwell(const JsonNode& node, const Body& body, const Building& building) {
  node.allow_keys(
      {"door", "direction", "width", "door_width", "landing", "riser", "going", "turn", "elevations"});
  Stairwell well;
  well.door = read_door(node.require("door"));
  well.direction = node.require("direction").degrees();
  well.width = well.door_width = well.landing = node.require("width").number(kLeastWidth, kMostWidth);
  read_length(node, "door_width", well.door_width, kLeastWidth, well.inner_width());
  read_length(node, "landing", well.landing, kLeastWidth, kMostWidth);
  read_length(node, "riser", well.riser, kLeastRiser, kMostRiser);
  read_length(node, "going", well.going, kLeastGoing, kMostGoing);
  if (const auto turn = node.find("turn"))
    well.turns_right = turn->one_of("turn", words("left", "right")) == 1;
  const auto elevations = node.find("elevations");
  well.elevations =
      elevations ? read_elevations(*elevations) : building.elevations_at(body, well.mouth_at(0));
  check_storeys(node, well.elevations);
  return well;
}

}  // namespace throng::tools
