// The RiMEA and IMO set-ups, each judged by its criterion. docs/pedestrians.md gives the sources.
#pragma once

#include <iomanip>
#include <sstream>

#include "bench/pedestrians/trial.h"

namespace throng::pedestrians {

struct Row {
  std::string test, set_up, result, criterion;
  bool is_met;
};
using Rows = std::vector<Row>;

inline std::string fixed(double value, int decimals) {
  if (std::isnan(value)) return "(unfinished)";
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

inline bool is_within(double value, double least, double most) { return value >= least && value <= most; }

// People who are not in each other's way.
Rows corridor_times(const SetUps& set_ups);
Rows stair_times(const SetUps& set_ups);
Rows start_delays(const SetUps& set_ups);
Rows drawn_speeds(const SetUps& set_ups);
Rows assigned_exits(const SetUps& set_ups);

// Speed against density.
Rows narrow_corridor_speeds(const SetUps& set_ups);
Rows wide_corridor_speeds(const SetUps& set_ups);
Rows single_file_speeds(const SetUps& set_ups);

// Crowds that queue.
Rows door_flow(const SetUps& set_ups);
Rows corner(const SetUps& set_ups);
Rows counterflow(const SetUps& set_ups);
Rows closed_exits(const SetUps& set_ups);
Rows bottlenecks(const SetUps& set_ups);
Rows crowded_stairs(const SetUps& set_ups);
Rows crowded_corner(const SetUps& set_ups);

// Flows beside measured ones.
Rows exit_flows(const SetUps& set_ups);
Rows corridor_flows(const SetUps& set_ups);
Rows stairwell_flows(const SetUps& set_ups);

}  // namespace throng::pedestrians
