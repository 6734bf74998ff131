#include "tools/output/summary.h"

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/messages.h"

namespace throng::tools {
namespace {

double ns_per_character_step(const Summary& run) {
  const auto steps = static_cast<double>(run.character_steps);
  return steps > 0 ? run.step_seconds * 1e9 / steps : 0;
}

std::string counted(std::size_t count, const std::string& noun) {
  return count_text(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace

std::string hash_text(std::uint64_t hash) {
  std::ostringstream text;
  text << std::hex << std::setfill('0') << std::setw(16) << hash;
  return text.str();
}

std::string Summary::json() const {
  nlohmann::ordered_json summary{{"characters", characters},
                                 {"ticks", ticks},
                                 {"threads", threads},
                                 {"backend", backend},
                                 {"state_hash", hash_text(state_hash)},
                                 {"ns_per_character_step", ns_per_character_step(*this)},
                                 {"worst_tick_ms", worst_tick_seconds * 1e3},
                                 {"respawns", respawns},
                                 {"stuck", stuck}};
  if (is_interrupted) summary["interrupted"] = true;
  if (travellers > 0) {
    summary["arrived"] = arrivals;
    summary["unreachable"] = unreachable;
    summary["evacuation_time"] = evacuation_time ? nlohmann::ordered_json(*evacuation_time) : nullptr;
  }
  for (const Line& line : lines) {
    summary["lines"].push_back({{"name", line.name},
                                {"crossings", line.crossings},
                                {"first_time", line.first_time},
                                {"last_time", line.last_time},
                                {"flow_per_s", line.flow}});
  }
  for (const Area& area : areas)
    summary["areas"].push_back(
        {{"name", area.name}, {"density_per_m2", area.density}, {"speed_m_per_s", area.speed}});
  return summary.dump(2) + '\n';
}

std::string Summary::text() const {
  std::ostringstream text;
  text << "Moved " << counted(characters, "character") << " over " << counted(triangles, "triangle")
       << " for " << counted(ticks, "tick") << " (" << simulated_seconds << " s).\n"
       << std::fixed << std::setprecision(1);
  if (ticks > first_tick) {
    text << "  speed       " << ns_per_character_step(*this) << " ns a character-step, on " << backend
         << " with " << counted(threads, "thread") << '\n'
         << std::setprecision(2) << "  tick        "
         << step_seconds * 1e3 / static_cast<double>(ticks - first_tick) << " ms on average, "
         << worst_tick_seconds * 1e3 << " ms at worst\n";
  }
  text << "  at the end  " << count_text(walking) << " walking, " << count_text(remaining - walking - stuck)
       << " off the ground, " << count_text(stuck) << " stuck; " << counted(respawns, "respawn") << '\n'
       << std::setprecision(2);
  if (travellers > 0) {
    text << "  goals       " << count_text(arrivals) << " arrived";
    if (evacuation_time) text << ", the last at " << *evacuation_time << " s";
    if (unreachable > 0) text << "; no way was found " << counted(unreachable, "time");
    text << '\n';
  }
  for (const Line& line : lines)
    text << "  line        " << in_quotes(line.name) << ": " << count_text(line.crossings) << " crossed, "
         << line.flow << " a second\n";
  for (const Area& area : areas)
    text << "  area        " << in_quotes(area.name) << ": " << area.density << " a square metre, at "
         << area.speed << " m/s\n";
  text << "  state hash  " << hash_text(state_hash) << '\n';
  for (const std::string& path : replays) text << "  replay      " << path << '\n';
  return text.str();
}

}  // namespace throng::tools
