#include "tools/output/summary.h"

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/output/never_arrived.h"
#include "tools/simulation/backends.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// The numbers of characters who are stuck, and of the others who walk and who do not.
std::array<std::uint64_t, 3> count_states(Simulation& simulation) {
  std::array<std::uint64_t, 3> counts{};
  in_batches(simulation.characters().size(), [&](std::size_t first, std::size_t count) {
    const auto some = std::span(simulation.characters()).subspan(first, count);
    std::vector<std::array<std::uint8_t, 2>> states(count);
    must(simulation.world().read(THRONG_STUCK, some, target(states[0].data(), 2)));
    must(simulation.world().read(THRONG_MODE, some, target(&states[0][1], 2)));
    for (const auto [stuck, mode] : states)
      ++counts[stuck != 0 ? 0 : mode == THRONG_MODE_WALKING || mode == THRONG_MODE_NAV_WALKING ? 1 : 2];
  });
  simulation.peers().sum(std::span(counts));
  return counts;
}

nlohmann::ordered_json number_or_null(std::optional<double> value) {
  return value ? nlohmann::ordered_json(*value) : nullptr;
}

void describe_exits(const Simulation& simulation, nlohmann::ordered_json& json, std::ostream& text) {
  const std::vector<Passages>& exits = simulation.measures().exits;
  for (std::size_t i = 0; i < exits.size(); ++i) {
    const std::string& name = simulation.scenario().exit_names[i];
    json["exits"].push_back({{"name", name},
                             {"count", exits[i].count},
                             {"first_time", number_or_null(exits[i].first())},
                             {"last_time", number_or_null(exits[i].last())},
                             {"flow_per_s", number_or_null(exits[i].flow())}});
    if (i >= kMostExitsShown) continue;
    text << "  exit        " << in_quotes(name) << ": " << count_text(exits[i].count) << " arrived";
    if (const auto flow = exits[i].flow()) text << ", " << *flow << " a second";
    text << '\n';
  }
  if (exits.size() > kMostExitsShown)
    text << "              and " << counted(exits.size() - kMostExitsShown, "more exit") << '\n';
}

void describe_measures(Simulation& simulation, nlohmann::ordered_json& json, std::ostream& text) {
  const Measures& measures = simulation.measures();
  if (measures.travellers > 0) {
    const std::optional<double> last = measures.evacuation_time();
    json["arrived"] = measures.arrivals;
    json["unreachable"] = measures.unreachable;
    json["evacuation_time"] = number_or_null(last);
    text << "  goals       " << count_text(measures.arrivals) << " arrived";
    if (last) text << ", the last at " << *last << " s";
    if (measures.unreachable > 0) text << "; no way was found " << counted(measures.unreachable, "time");
    text << '\n';
    describe_never_arrived(simulation, json, text);
    describe_exits(simulation, json, text);
  }
  for (const LineCount& count : measures.lines) {
    json["lines"].push_back({{"name", count.line->name},
                             {"crossings", count.crossings},
                             {"first_time", count.first_time},
                             {"last_time", count.last_time},
                             {"flow_per_s", count.flow()}});
    text << "  line        " << in_quotes(count.line->name) << ": " << count_text(count.crossings)
         << " crossed, " << count.flow() << " a second\n";
  }
  for (const AreaCount& count : measures.areas) {
    json["areas"].push_back(
        {{"name", count.area->name}, {"density_per_m2", count.density()}, {"speed_m_per_s", count.speed()}});
    text << "  area        " << in_quotes(count.area->name) << ": " << count.density()
         << " a square metre, at " << count.speed() << " m/s\n";
  }
}

}  // namespace

std::string hash_text(std::uint64_t hash) {
  std::ostringstream text;
  text << std::hex << std::setfill('0') << std::setw(16) << hash;
  return text.str();
}

Summary summarise(Simulation& simulation, const RunRecord& record) {
  const throng_world_info info = simulation.info();
  const std::uint64_t characters = simulation.entered();
  const std::uint64_t respawns = simulation.measures().respawns;
  const std::uint64_t ticks = simulation.ticks_done();
  const auto steps = static_cast<double>(simulation.peers().total(simulation.character_steps()));
  const double nanoseconds = steps > 0 ? record.step_seconds * 1e9 / steps : 0;
  const std::string hash = hash_text(simulation.state_hash());
  const auto [stuck, walking, off_ground] = count_states(simulation);
  const bool is_interrupted = ticks < tick_count(simulation.scenario());

  nlohmann::ordered_json json{{"characters", characters},
                              {"ticks", ticks},
                              {"seed", simulation.scenario().seed},
                              {"threads", info.threads},
                              {"backend", backend_name(info.backend)},
                              {"state_hash", hash},
                              {"ns_per_character_step", nanoseconds},
                              {"worst_tick_ms", record.worst_tick_seconds * 1e3},
                              {"respawns", respawns},
                              {"stuck", stuck}};
  if (is_interrupted) json["interrupted"] = true;

  std::size_t triangles = 0;
  for (const Body& body : simulation.scenario().level) triangles += body.shape->mesh.triangle_count();
  std::ostringstream text;
  text << "Moved " << counted(characters, "character") << " over " << counted(triangles, "triangle")
       << " for " << counted(ticks, "tick") << " (" << simulation.time() << " s).\n"
       << std::fixed << std::setprecision(1);
  if (ticks > record.first_tick) {
    text << "  speed       " << nanoseconds << " ns a character-step, on " << backend_name(info.backend)
         << " with " << counted(info.threads, "thread") << '\n'
         << std::setprecision(2) << "  tick        "
         << record.step_seconds * 1e3 / static_cast<double>(ticks - record.first_tick) << " ms on average, "
         << record.worst_tick_seconds * 1e3 << " ms at worst\n";
    if (simulation.regions() != nullptr) text << simulation.regions()->describe();
  }
  text << "  at the end  " << count_text(walking) << " walking, " << count_text(off_ground)
       << " off the ground, " << count_text(stuck) << " stuck; " << counted(respawns, "respawn") << '\n'
       << std::setprecision(2);
  describe_measures(simulation, json, text);
  text << "  state hash  " << hash << '\n';
  for (const std::string& path : record.replays) text << "  replay      " << path << '\n';
  return {json.dump(2) + '\n', text.str(), is_interrupted};
}

}  // namespace throng::tools
