#include "tools/output/never_arrived.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "tools/names.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

constexpr std::size_t kMostStragglersListed = 1000;
constexpr std::size_t kMostStragglersShown = 3;  // of each cause

// Reasons are the engine's causes and then these, so that what needs mending comes first.
constexpr std::uint32_t kNoExitOpen = UINT32_MAX - 3;
constexpr std::uint32_t kOnItsWay = UINT32_MAX - 2;
constexpr std::uint32_t kAtWaypoint = UINT32_MAX - 1;
constexpr std::uint32_t kNotSetOff = UINT32_MAX;

std::string reason_text(std::uint32_t reason) {
  if (reason == kNoExitOpen) return "none of its exits is open";
  if (reason == kOnItsWay) return "still on its way";
  if (reason == kAtWaypoint) return "waiting at a waypoint";
  if (reason == kNotSetOff) return "not yet set off";
  return reason < kCauseNames.size() ? std::string(kCauseNames[reason]) : "cause " + std::to_string(reason);
}

// Of someone for whom the engine has no cause.
std::uint32_t own_reason(const Journeys& journeys, std::uint32_t route, double delay) {
  if (journeys.timetable.has_none_open(route)) return kNoExitOpen;
  if (delay <= 0) return kOnItsWay;
  return journeys.follows_wait(route) ? kAtWaypoint : kNotSetOff;
}

struct Straggler {
  Vec3d feet;
  std::uint32_t id;
};

struct Stragglers {
  std::uint64_t count = 0;
  std::vector<Straggler> first;  // in order of id
};

// By reason, of this process's own.
std::map<std::uint32_t, Stragglers> find_stragglers(Simulation& simulation) {
  const std::vector<double> routes = simulation.numbers(THRONG_ROUTE);
  const std::vector<double> causes = simulation.numbers(THRONG_UNREACHABLE);
  const std::vector<double> delays = simulation.numbers(THRONG_START_DELAY);
  const std::vector<const Group*> groups = simulation.groups_of_starters();
  std::map<std::uint32_t, Stragglers> found;
  for (std::size_t row = 0; row < routes.size(); ++row) {
    // A follower whose quarry has left keeps its cause, but not its route.
    const bool has_goal =
        routes[row] != 0 || causes[row] != 0 || (row < groups.size() && is_lone_traveller(*groups[row]));
    if (!has_goal || simulation.has_arrived(row)) continue;
    const std::uint32_t otherwise =
        own_reason(simulation.journeys(), static_cast<std::uint32_t>(routes[row]), delays[row]);
    Stragglers& alike = found[causes[row] != 0 ? static_cast<std::uint32_t>(causes[row]) : otherwise];
    if (alike.count++ >= kMostStragglersListed) continue;
    Straggler& straggler = alike.first.emplace_back(Straggler{{}, simulation.ids()[row]});
    must(simulation.world().read(THRONG_POSITION, {&simulation.characters()[row], 1},
                                 into<double>({&straggler.feet, 1})));
  }
  return found;
}

void pool_stragglers(std::map<std::uint32_t, Stragglers>& by_reason, jobs::Peers& peers) {
  std::vector<std::uint32_t> reasons;
  reasons.reserve(by_reason.size());
  for (const auto& [reason, alike] : by_reason) reasons.push_back(reason);
  peers.pool(reasons);
  for (const std::uint32_t reason : reasons) by_reason.try_emplace(reason);
  for (auto& [reason, alike] : by_reason) {
    alike.count = peers.total(alike.count);
    peers.pool(alike.first);
    std::ranges::sort(alike.first, {}, &Straggler::id);
  }
}

void show_stragglers(const Stragglers& alike, std::ostream& text) {
  const std::size_t shown = std::min(alike.first.size(), kMostStragglersShown);
  for (std::size_t i = 0; i < shown; ++i)
    text << (i == 0 ? "" : ", ") << "id " << alike.first[i].id << " at " << point_text(alike.first[i].feet);
  if (alike.count > shown) text << " and " << count_text(alike.count - shown) << " more";
  text << '\n';
}

}  // namespace

void describe_never_arrived(Simulation& simulation, nlohmann::ordered_json& json, std::ostream& text) {
  std::map<std::uint32_t, Stragglers> by_reason = find_stragglers(simulation);
  pool_stragglers(by_reason, simulation.peers());
  std::uint64_t count = 0;
  auto causes = nlohmann::ordered_json::object();
  auto list = nlohmann::ordered_json::array();
  for (const auto& [reason, alike] : by_reason) {
    count += alike.count;
    causes[reason_text(reason)] = alike.count;
    for (const auto& [feet, id] : alike.first) {
      if (list.size() == kMostStragglersListed) break;
      list.push_back({{"id", id}, {"position", {feet.x, feet.y, feet.z}}, {"cause", reason_text(reason)}});
    }
  }
  json["never_arrived"] = count;
  json["never_arrived_by_cause"] = std::move(causes);
  json["never_arrived_list"] = std::move(list);
  json["never_arrived_unlisted"] = count - std::min<std::uint64_t>(count, kMostStragglersListed);
  if (count > 0) text << "  not there   " << count_text(count) << " never arrived\n";
  for (const auto& [reason, alike] : by_reason) {
    text << "              " << reason_text(reason) << ": ";
    show_stragglers(alike, text);
  }
}

}  // namespace throng::tools
