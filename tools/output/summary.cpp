#include "tools/output/summary.h"

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/messages.h"

namespace throng::tools {
namespace {

double ns_per_character_step(const Summary& run) {
  const double steps = static_cast<double>(run.characters) * static_cast<double>(run.ticks);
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
  const nlohmann::ordered_json summary{{"characters", characters},
                                       {"ticks", ticks},
                                       {"threads", threads},
                                       {"backend", backend},
                                       {"state_hash", hash_text(state_hash)},
                                       {"ns_per_character_step", ns_per_character_step(*this)},
                                       {"worst_tick_ms", worst_tick_seconds * 1e3},
                                       {"respawns", respawns},
                                       {"stuck", stuck}};
  return summary.dump(2) + '\n';
}

std::string Summary::text() const {
  std::ostringstream text;
  text << "Moved " << counted(characters, "character") << " over " << counted(triangles, "triangle")
       << " for " << counted(ticks, "tick") << " (" << simulated_seconds << " s).\n"
       << std::fixed << std::setprecision(1);
  if (ticks > 0) {
    text << "  speed       " << ns_per_character_step(*this) << " ns a character-step, on " << backend
         << " with " << counted(threads, "thread") << '\n'
         << std::setprecision(2) << "  tick        " << step_seconds * 1e3 / static_cast<double>(ticks)
         << " ms on average, " << worst_tick_seconds * 1e3 << " ms at worst\n";
  }
  text << "  at the end  " << count_text(walking) << " walking, " << count_text(characters - walking - stuck)
       << " off the ground, " << count_text(stuck) << " stuck; " << counted(respawns, "respawn") << '\n'
       << "  state hash  " << hash_text(state_hash) << '\n';
  return text.str();
}

}  // namespace throng::tools
